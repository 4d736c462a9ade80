#include "io/import/gdevelop_level.hpp"

#include "io/text.hpp"

#include <fmt/core.h>

namespace fulcrum::io::gdevelop {
namespace {

/// For an object whose size the files do not give.
constexpr Vec2 guessedSize{32, 32};
constexpr std::string_view olderPhysicsType = "PhysicsBehavior::PhysicsBehavior";

Vec2 pointOf(Json json) { return {numberOf(json["x"]), numberOf(json["y"])}; }
Vec2 eachTimes(Vec2 a, Vec2 b) { return {a.x * b.x, a.y * b.y}; }

Json physicsOf(Json definition) {
    for (const Json behaviour : definition["behaviors"]) {
        if (behaviour["type"].text() == physicsType) {
            return behaviour;
        }
    }
    return {};
}

Json entryNamed(Json list, std::string_view name) {
    for (const Json item : list) {
        if (item["name"].text() == name) {
            return item;
        }
    }
    return {};
}

/// The first item if there is none at `index`.
Json itemAt(Json list, double index) {
    double place = 0;
    for (const Json item : list) {
        if (place++ == index) {
            return item;
        }
    }
    return list.begin() != list.end() ? *list.begin() : Json{};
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

Vec2 Instance::middle() const {
    const Vec2 half = 0.5 * size;
    const Vec2 pivot = eachTimes(centre, scale);
    return position - eachTimes(origin, scale) + pivot + eachTimes(half - pivot, flip);
}

Vec2 Instance::inScene(Vec2 point) const {
    const Vec2 arm = eachTimes(eachTimes(point - centre, flip), scale);
    return position + eachTimes(centre - origin, scale) + rotate(rotation(radians(angle)), arm);
}

Vec2 Instance::namedPoint(std::string_view name) const {
    if (name == "Centre" || name == "Center") {
        return inScene(centre);
    }
    const Json point = entryNamed(frame["points"], name);
    if (point && !image) {
        throw Error(fmt::format("the point {} of {} needs its image", cited(name), cited(object)));
    }
    return inScene(point ? pointOf(point) : origin);
}

Level::Level(const Project& project, Json layout, Import& import) : import_(&import) {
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
    Json shared;
    for (const Json data : layout["behaviorsSharedData"]) {
        if (data["type"].text() == physicsType && !shared) {
            shared = data;
        }
    }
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
        import_->attempt(label, [&] { placeOne(json, shift); });
    }
}

ImageFile Level::imageOf(std::string_view resource) {
    if (!images_.contains(resource)) {
        const auto listed = resources_.find(resource);
        images_[resource] = findImage(
            import_->file(), listed != resources_.end() ? listed->second["file"].text() : resource);
    }
    return images_.at(resource);
}

void Level::measureSprite(Instance& instance, Json json, Json definition, bool physical) {
    const Json chosen = entryNamed(json["numberProperties"], "animation");
    const Json animation = itemAt(definition["animations"], numberOf(chosen["value"]));
    double direction = 0;
    if (flagOf(animation["useMultipleDirections"])) {
        direction = std::fmod(std::fmod(std::round(instance.angle / 45), 8) + 8, 8);
        instance.angle = 45 * direction;
    }
    instance.frame = itemAt(itemAt(animation["directions"], direction)["sprites"], 0);
    instance.origin = pointOf(instance.frame["originPoint"]);
    const bool custom = flagOf(json["customSize"]);
    try {
        instance.image = imageOf(instance.frame["image"].text());
    } catch (const Error& error) {
        const bool exact = custom && instance.origin == Vec2{} && instance.flip == Vec2{1, 1};
        if (physical) {
            import_->report("object " + cited(instance.object),
                            fmt::format("{}{}", error.what(),
                                        exact ? "" : ", so its size or place is a guess"));
        }
    }
    if (!custom) {
        instance.size = instance.image ? numberOf(definition["preScale"], 1) * instance.image->size
                                       : guessedSize;
    }
    const Vec2 pixels = instance.image ? instance.image->size : instance.size;
    const Json centre = instance.frame["centerPoint"];
    instance.centre = !centre || flagOf(centre["automatic"]) ? 0.5 * pixels : pointOf(centre);
    if (instance.image) {
        instance.scale = {instance.size.x / pixels.x, instance.size.y / pixels.y};
    }
}

void Level::measure(Instance& instance, Json json, Json definition, bool physical) {
    const std::string_view type = definition["type"].text();
    const bool custom = flagOf(json["customSize"]);
    instance.size = {numberOf(json["width"]), numberOf(json["height"])};
    if (type == "Sprite") {
        measureSprite(instance, json, definition, physical);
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
    if (guessed && physical) {
        import_->report(
            "object " + cited(instance.object),
            fmt::format("only the running game knows the size of a {}, so it is a guess",
                        cited(type)));
    }
}

void Level::addSprite(const Instance& instance, Json definition, double order) {
    const Json texture = definition["texture"]; // of a tiled sprite or a panel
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
        return;
    }
    Sprite sprite{.image = image->path,
                  .body = instance.body,
                  .size = eachTimes(instance.size, instance.flip) / scale_};
    if (definition["type"].text() == "TiledSpriteObject::TiledSprite") {
        sprite.repeats = {instance.size.x / image->size.x, instance.size.y / image->size.y};
    }
    if (const auto listed = resources_.find(resource); listed != resources_.end()) {
        sprite.smooth = !listed->second["smoothed"] || flagOf(listed->second["smoothed"]);
    }
    sprites_.emplace(order, std::move(sprite));
}

void Level::placeOne(Json json, Vec2 shift) {
    const Json definition = object(json["name"].text());
    if (!definition) {
        throw Error("there is no such object");
    }
    const Json physics = physicsOf(definition);
    Instance instance{
        .object = json["name"].text(),
        .position = pointOf(json) + shift,
        .angle = numberOf(json["angle"]),
        .flip = {flagOf(json["flippedX"]) ? -1.0 : 1.0, flagOf(json["flippedY"]) ? -1.0 : 1.0},
        .behaviour = physics["name"].text()};
    for (const Json behaviour : definition["behaviors"]) {
        const std::string_view type = behaviour["type"].text();
        if (behaviour != physics &&
            (type == physicsType || type == olderPhysicsType || type.starts_with("Physics3D::"))) {
            import_->report("object " + cited(instance.object),
                            fmt::format("its behaviour {} is left out; only one Physics 2 is read",
                                        cited(behaviour["name"].text())));
        }
    }
    readVariables(definition["variables"], instance.variables);
    readVariables(json["initialVariables"], instance.variables);
    measure(instance, json, definition, static_cast<bool>(physics));
    const double order = numberOf(json["zOrder"]);
    if (physics) {
        const Json own = entryNamed(json["behaviorOverridings"], instance.behaviour);
        const auto field = [&](std::string_view key) { return own[key] ? own[key] : physics[key]; };
        instance.body = import_->world().add(bodyOf(instance, field, *this, *import_));
        addSprite(instance, definition, order);
    }
    Instance& placed = instances_.emplace_back(std::move(instance));
    byObject_[placed.object].push_back(&placed);
}

void Level::finish() {
    for (const auto& [order, sprite] : sprites_) {
        import_->scene().sprites.push_back(sprite);
    }
}

std::span<const std::string_view> Level::objectsOf(std::string_view name) const {
    const auto found = members_.find(name);
    return found == members_.end() ? std::span<const std::string_view>{} : found->second;
}

std::span<Instance* const> Level::instancesOf(std::string_view object) const {
    const auto found = byObject_.find(object);
    return found == byObject_.end() ? std::span<Instance* const>{} : found->second;
}

Json Level::object(std::string_view name) const {
    const auto found = objects_.find(name);
    return found == objects_.end() ? Json{} : found->second;
}

bool Level::isPhysical(std::string_view name) const {
    return std::ranges::any_of(objectsOf(name), [&](std::string_view member) {
        return static_cast<bool>(physicsOf(object(member)));
    });
}

} // namespace fulcrum::io::gdevelop
