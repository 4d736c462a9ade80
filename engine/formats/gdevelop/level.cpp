#include "gdevelop/level.hpp"

#include <fmt/core.h>

namespace fulcrum::formats::gdevelop {
namespace {

/// For an object whose size the files do not give.
constexpr Vec2 guessedSize{32, 32};
constexpr std::string_view olderPhysicsType = "PhysicsBehavior::PhysicsBehavior";

Json physicsOf(Json definition) { return entryNamed(definition["behaviors"], physicsType, "type"); }

/// The first item if there is none at `index`, which is whole.
Json itemAt(Json list, double index) {
    const bool within = index >= 0 && index < static_cast<double>(list.size());
    return list.size() == 0 ? Json{} : list.at(within ? static_cast<std::size_t>(index) : 0);
}

/// A view of what a map has under a key, or an empty one.
template <class View, class Map> View viewOf(const Map& map, std::string_view key) {
    const auto found = map.find(key);
    return found == map.end() ? View{} : View(found->second);
}

/// A line of text is about half as wide for each letter as it is high.
Vec2 guessedTextSize(Json definition) {
    const Json content = definition["content"] ? definition["content"] : definition;
    const std::string_view text = (content["text"] ? content["text"] : content["string"]).text();
    const double height = numberOf(content["characterSize"], 20);
    const auto lines = static_cast<double>(std::ranges::count(text, '\n') + 1);
    return {0.5 * height * static_cast<double>(text.size()) / lines, 1.15 * height * lines};
}

} // namespace

Level::Level(const Project& project, Json layout, Import& import)
    : project_(&project), import_(&import) {
    readSettings(layout);
    for (const Json owner : {project.root(), layout}) { // the layout's hide the global ones
        for (const Json group : owner["objectsGroups"]) {
            auto& members = members_[group["name"].text()];
            members.clear();
            for (const Json member : group["objects"]) {
                members.push_back(member["name"].text());
            }
        }
        for (const Json definition : owner["objects"]) {
            const std::string_view name = definition["name"].text();
            objects_[name] = definition;
            members_[name] = {name};
        }
    }
    for (const Json resource : project.root()["resources"]["resources"]) {
        resources_[resource["name"].text()] = resource;
    }
    if (const Json instances = layout["instances"]) {
        instances.expect(JsonType::List, "a list");
        place(instances, {}, "");
    }
}

void Level::readSettings(Json layout) {
    const Json shared = entryNamed(layout["behaviorsSharedData"], physicsType, "type");
    const auto factor = [&](std::string_view key, double missing) {
        const double given = numberOf(shared[key]);
        return given != 0 ? given : missing;
    };
    try {
        scale_ = factor("worldScale", std::sqrt(factor("scaleX", 100) * factor("scaleY", 100)));
        import_->world() =
            World({.gravity = {numberOf(shared["gravityX"]), -numberOf(shared["gravityY"], 9.8)},
                   .scale = {scale_, scale_}});
    } catch (const Error& error) {
        shared.refuse(error.what());
    }
}

void Level::place(Json instances, Vec2 shift, std::string_view source) {
    std::size_t index = 0;
    for (const Json json : instances) {
        const std::string label =
            fmt::format("{}instance {} of {}", source, index++, cited(json["name"].text()));
        import_->attempt(label, [&] {
            add({.object = json["name"].text(),
                 .label = label,
                 .placement = json,
                 .position = pointOf(json) + shift,
                 .angle = numberOf(json["angle"]),
                 .flip = {flagOf(json["flippedX"]) ? -1.0 : 1.0,
                          flagOf(json["flippedY"]) ? -1.0 : 1.0}});
        });
    }
}

Instance& Level::create(std::string_view name, Vec2 position) {
    return add({.object = name, .label = "a created " + cited(name), .position = position});
}

void Level::remove(Instance& instance) {
    instance.deleted = true;
    std::erase(byObject_[instance.object], &instance);
}

ImageFile Level::imageOf(std::string_view resource) {
    if (!images_.contains(resource)) {
        const auto listed = resources_.find(resource);
        images_[resource] = findImage(
            import_->file(), listed != resources_.end() ? listed->second["file"].text() : resource);
    }
    return images_.at(resource);
}

/// The first frame of its animation. Without the image, its size is in doubt.
void Level::showFrame(Instance& instance) {
    const Json animation = itemAt(instance.definition["animations"], instance.animation);
    double direction = 0;
    if (flagOf(animation["useMultipleDirections"])) {
        direction = std::fmod(std::fmod(std::round(instance.angle / 45), 8) + 8, 8);
        instance.angle = 45 * direction;
    }
    instance.frame = itemAt(itemAt(animation["directions"], direction)["sprites"], 0);
    instance.origin = pointOf(instance.frame["originPoint"]);
    instance.image.reset();
    try {
        instance.image = imageOf(instance.frame["image"].text());
    } catch (const Error& error) {
        instance.sizeDoubt = error.what();
    }
    const Json centre = instance.frame["centerPoint"];
    instance.centre = centre && !flagOf(centre["automatic"])
                          ? pointOf(centre)
                          : 0.5 * (instance.image ? instance.image->size : instance.size);
}

void Level::animate(Instance& instance, double animation) {
    animation = std::trunc(animation);
    const auto count = static_cast<double>(instance.definition["animations"].size());
    if (!instance.isSprite()) {
        throw Error("only a sprite's animations are followed");
    }
    if (animation == instance.animation || !(animation >= 0 && animation < count)) {
        return;
    }
    Instance changed = instance;
    changed.animation = animation;
    showFrame(changed);
    if (!instance.image || !changed.image) {
        throw Error("an image of " + cited(instance.object) + " is missing");
    }
    changed.size = eachTimes(changed.image->size, changed.scale);
    instance = std::move(changed);
}

void Level::measureSprite(Instance& instance) {
    const bool custom = flagOf(instance.placement["customSize"]);
    const double chosen = std::trunc(
        numberOf(entryNamed(instance.placement["numberProperties"], "animation")["value"]));
    const auto count = static_cast<double>(instance.definition["animations"].size());
    instance.animation = chosen >= 0 && chosen < count ? chosen : 0;
    instance.size = custom ? instance.size : guessedSize;
    showFrame(instance);
    if (instance.image) {
        const Vec2 pixels = instance.image->size;
        instance.size =
            custom ? instance.size : numberOf(instance.definition["preScale"], 1) * pixels;
        instance.scale = {instance.size.x / pixels.x, instance.size.y / pixels.y};
        return;
    }
    const bool exact = custom && instance.origin == Vec2{} && instance.flip == Vec2{1, 1};
    if (instance.physics) {
        import_->report("object " + cited(instance.object),
                        instance.sizeDoubt + (exact ? "" : ", so its size or place is a guess"));
    }
    if (exact && instance.centre == 0.5 * instance.size) {
        instance.sizeDoubt.clear();
    }
}

void Level::measure(Instance& instance) {
    const Json definition = instance.definition;
    const std::string_view type = definition["type"].text();
    const bool custom = flagOf(instance.placement["customSize"]);
    instance.size = {numberOf(instance.placement["width"]), numberOf(instance.placement["height"])};
    if (instance.isSprite()) {
        measureSprite(instance);
        return;
    }
    const Json content = definition["content"]["width"] ? definition["content"] : definition;
    bool guessed = true;
    if (type == "TextObject::Text") {
        const Vec2 text = guessedTextSize(definition);
        instance.size = {custom ? instance.size.x : text.x, text.y};
    } else if (type == "PrimitiveDrawing::Drawer" || (!custom && !content["width"])) {
        instance.size = guessedSize;
    } else {
        guessed = false;
        if (!custom) {
            instance.size = {numberOf(content["width"]), numberOf(content["height"])};
        }
    }
    instance.centre = 0.5 * instance.size;
    if (guessed) {
        instance.sizeDoubt = "only the running game knows the size of a " + cited(type);
    }
    if (guessed && instance.physics) {
        import_->report("object " + cited(instance.object),
                        instance.sizeDoubt + ", so it is a guess");
    }
}

std::optional<Sprite> Level::spriteOf(const Instance& instance) {
    const Json texture = instance.definition["texture"]; // of a tiled sprite or a panel
    const std::string_view resource = texture ? texture.text() : instance.frame["image"].text();
    std::optional<ImageFile> image = instance.image;
    try {
        if (texture && !resource.empty()) {
            image = imageOf(resource);
        }
    } catch (const Error& error) {
        import_->report("object " + cited(instance.object), error.what());
    }
    if (!image) {
        return std::nullopt;
    }
    Sprite sprite{.image = image->path,
                  .body = instance.body,
                  .size = eachTimes(instance.size, instance.flip) / scale_};
    if (instance.definition["type"].text() == "TiledSpriteObject::TiledSprite") {
        sprite.repeats = {instance.size.x / image->size.x, instance.size.y / image->size.y};
    }
    if (const auto listed = resources_.find(resource); listed != resources_.end()) {
        sprite.smooth = !listed->second["smoothed"] || flagOf(listed->second["smoothed"]);
    }
    return sprite;
}

Instance& Level::add(Instance instance) {
    instance.definition = object(instance.object);
    if (!instance.definition) {
        throw Error("there is no such object");
    }
    instance.physics = physicsOf(instance.definition);
    for (const Json behaviour : instance.definition["behaviors"]) {
        const std::string_view type = behaviour["type"].text();
        if (behaviour != instance.physics &&
            (type == physicsType || type == olderPhysicsType || type.starts_with("Physics3D::"))) {
            import_->report("object " + cited(instance.object),
                            fmt::format("its behaviour {} is left out; only one Physics 2 is read",
                                        cited(behaviour["name"].text())));
        }
    }
    instance.variables.read(instance.definition["variables"]);
    instance.variables.read(instance.placement["initialVariables"]);
    measure(instance);
    instance.placed = {instance.position, instance.angle, instance.size};
    Instance& added = instances_.emplace_back(std::move(instance));
    byObject_[added.object].push_back(&added);
    return added;
}

Pose Level::poseOf(const Instance& instance) const {
    return {metres(instance.middle()), rotation(-radians(instance.angle))};
}

void Level::makeBody(Instance& instance) const {
    if (instance.madeAt) {
        return;
    }
    const Pose now = poseOf(instance);
    const Pose earlier = instance.perhapsMadeAt.value_or(now);
    if (!instance.placeDoubt.empty()) {
        instance.bodyDoubt = instance.placeDoubt;
    } else if (earlier.position == now.position && earlier.rotation.c == now.rotation.c &&
               earlier.rotation.s == now.rotation.s) {
        instance.madeAt = now;
    }
}

void Level::mayMakeBody(Instance& instance, const std::string& cause) const {
    if (!instance.madeAt && !instance.perhapsMadeAt) {
        instance.perhapsMadeAt = poseOf(instance);
        instance.bodyDoubt = cause;
    }
}

void Level::noteUndeclared(std::string_view variable) {
    import_->report("variable " + cited(variable),
                    "it is not declared, and is taken for the scene's; GDevelop 5.6 makes 0 of "
                    "an expression that uses it");
}

void Level::finish() {
    std::multimap<double, Sprite> sprites;
    for (Instance& instance : instances_) {
        if (!instance.physics || instance.deleted) {
            continue;
        }
        const Json own =
            entryNamed(instance.placement["behaviorOverridings"], instance.physics["name"].text());
        const auto field = [&](std::string_view key) {
            return own[key] ? own[key] : instance.physics[key];
        };
        import_->attempt(instance.label, [&] {
            // One that an action created is in front of those that were placed.
            const double order =
                instance.placement ? numberOf(instance.placement["zOrder"]) : infinity;
            instance.body = import_->world().add(bodyOf(instance, field, *this, *import_));
            if (auto sprite = spriteOf(instance)) {
                sprites.emplace(order, *std::move(sprite));
            }
        });
    }
    for (const auto& [order, sprite] : sprites) {
        import_->scene().sprites.push_back(sprite);
    }
}

void Level::forgetDoubts() {
    countDoubts_.clear();
    for (Instance& instance : instances_) {
        instance.placeDoubt.clear();
        instance.variables.forgetDoubts();
    }
}

std::string_view Level::countDoubt(std::string_view object) const {
    return viewOf<std::string_view>(countDoubts_, object);
}

std::span<const std::string_view> Level::objectsOf(std::string_view name) const {
    return viewOf<std::span<const std::string_view>>(members_, name);
}

std::span<Instance* const> Level::instancesOf(std::string_view object) const {
    return viewOf<std::span<Instance* const>>(byObject_, object);
}

Json Level::object(std::string_view name) const { return viewOf<Json>(objects_, name); }

bool Level::isPhysical(std::string_view name) const {
    return std::ranges::any_of(objectsOf(name), [&](std::string_view member) {
        return static_cast<bool>(physicsOf(object(member)));
    });
}

} // namespace fulcrum::formats::gdevelop
