#include "scene/reader.hpp"

#include <fulcrum/scene_part.hpp>

#include <fmt/core.h>

#include <bitset>
#include <set>
#include <unordered_map>

namespace fulcrum::formats {
namespace {

using Keys = std::initializer_list<std::string_view>;

constexpr std::size_t mostWarnings = 100;
constexpr std::size_t mostKeys = 64; // of any table, with the keys read apart from it

double numberIn(Json json) {
    json.expect(JsonType::Number, "a number");
    return json.number();
}

Vec2 vectorIn(Json json) {
    json.expect(JsonType::List, "two numbers, [x, y]");
    if (json.size() != 2) {
        json.refuse(fmt::format("must be two numbers, [x, y], not a list of {}", json.size()));
    }
    return {numberIn(json.at(0)), numberIn(json.at(1))};
}

/// An optional list, refused if it is too long.
Json listIn(Json json, std::size_t limit) {
    if (json) {
        json.expect(JsonType::List, "a list");
        if (json.size() > limit) {
            json.refuse(fmt::format("has {} items, and the limit is {}", json.size(), limit));
        }
    }
    return json;
}

Json requiredIn(Json object, std::string_view key) {
    const Json member = object[key];
    if (!member) {
        object.refuse(fmt::format("\"{}\" is missing", key));
    }
    return member;
}

template <class Action> auto at(Json json, const Action& action) {
    try {
        return action();
    } catch (const Error& error) {
        json.refuse(error.what());
    }
}

/// Adds the keys of an object, and of a body's shapes, that have no effect in `def`.
void findIdle(Json object, Owner def, const World& world, const Subject& subject,
              std::vector<Path>& idle) {
    for (const Json member : object) {
        const Entry* entry = findEntry(tableOf(def), member.key());
        if (entry != nullptr && !idleReason(world, subject, *entry, def).empty()) {
            idle.push_back({subject, entry->field.name});
        }
    }
    if (const auto* body = std::get_if<BodyId>(&subject)) {
        std::uint32_t index = 0;
        for (const Json shape : object["shapes"]) {
            findIdle(shape, &as<BodyDef>(def).shapes.at(index), world, ShapeId{*body, index}, idle);
            ++index;
        }
    }
}

class SceneReader {
public:
    explicit SceneReader(const LoadOptions& options) : options_(&options) {}

    LoadedScene read(Json root) {
        readSections(root);
        const Json bodies = listIn(root["bodies"], options_->limits.bodies);
        const Json joints = listIn(root["joints"], options_->limits.joints);
        if (options_->beforeBuild) {
            options_->beforeBuild(scene_.sections);
        }
        WorldDef settings;
        if (const Json world = root["world"]) {
            if (const Json shapes = world["shapes"]) {
                shapes.refuse("the world has no shapes; give them to a static body");
            }
            readFields(world, &settings);
            findIdle(world, &settings, scene_.world, WholeWorld{}, scene_.idle);
        }
        scene_.world = World(settings, options_->kinds);
        for (const Json body : bodies) {
            readBody(body);
        }
        readJoints(joints);
        if (warningCount_ > mostWarnings) {
            scene_.warnings.push_back(
                fmt::format("{}: and {} more", root.place(), warningCount_ - mostWarnings));
        }
        return std::move(scene_);
    }

    Compound readInto(World& world, Json root) {
        root.expect(JsonType::Object, "an object that describes a scene");
        std::swap(world, scene_.world);
        try {
            for (const Json body : listIn(root["bodies"], options_->limits.bodies)) {
                readBody(body);
            }
            readJoints(listIn(root["joints"], options_->limits.joints));
        } catch (const Error&) {
            std::swap(world, scene_.world);
            remove(world, {bodies_, joints_});
            throw;
        }
        std::swap(world, scene_.world);
        return listed();
    }

    [[nodiscard]] Compound listed() const { return {bodies_, joints_}; }

private:
    /// Finding a place is slow, so only the first warnings are worded.
    template <class Words> void warn(Json json, const Words& words) {
        if (++warningCount_ <= mostWarnings) {
            scene_.warnings.push_back(fmt::format("{}: {}", json.place(), words()));
        }
    }

    void readSections(Json root) {
        std::vector<std::string> known{"fulcrum", "world", "bodies", "joints"};
        const std::set<std::string, std::less<>> own(known.begin(), known.end());
        std::ranges::copy(options_->sections, std::back_inserter(known));
        std::set<std::string_view> seen;
        for (const Json member : root) {
            if (!seen.insert(member.key()).second) {
                member.refuse("the key is given twice");
            }
            if (!own.contains(member.key())) {
                scene_.sections.emplace(member.key(), member.dump());
            }
            if (std::ranges::count(known, member.key()) == 0) {
                warn(member, [&] { return "unknown key" + suggestion(member.key(), known); });
            }
        }
    }

    template <class Id> Id byPlace(Json json, const std::vector<Id>& all, std::string_view what) {
        json.expect(JsonType::Number, fmt::format("a {}'s name, or its place in the list", what));
        const double place = json.number();
        if (place < 0 || place >= static_cast<double>(all.size()) || place != std::floor(place)) {
            json.refuse(fmt::format("there is no {} {}: the file has {}, numbered from 0", what,
                                    numberText(place), all.size()));
        }
        return all[static_cast<std::size_t>(place)];
    }

    [[noreturn]] void refuseName(Json json, std::string_view what) const {
        std::vector<std::string> names = allNames(scene_.world);
        std::erase(names, json.text());
        json.refuse(fmt::format("no {} is named {}{}", what, cited(json.text()),
                                suggestion(json.text(), names)));
    }

    BodyId bodyIn(Json json) {
        if (!json.is(JsonType::Text)) {
            return byPlace(json, bodies_, "body");
        }
        const auto body = bodyCalled(scene_.world, json.text());
        if (!body) {
            refuseName(json, "body");
        }
        return *body;
    }

    /// A handle to nothing if that joint has not been made yet.
    JointId jointIn(Json json) {
        if (!json.is(JsonType::Text)) {
            return byPlace(json, joints_, "joint");
        }
        const auto found = jointPlaces_.find(json.text());
        if (found != jointPlaces_.end()) {
            return joints_[found->second];
        }
        const auto joint = jointCalled(scene_.world, json.text());
        if (!joint) {
            refuseName(json, "joint");
        }
        return *joint;
    }

    Value plainValueIn(Json json, const Field& field) {
        switch (field.type) {
        case ValueType::Flag:
            json.expect(JsonType::Flag, "true or false");
            return json.flag();
        case ValueType::Colour:
            if (const auto colour = parseColour(json.text())) {
                return *colour;
            }
            json.expect(JsonType::Number, "a colour, \"#rrggbb\"");
            return json.number();
        case ValueType::Vector:
            if (json.is(JsonType::Number) && field.dimension == Dimension::Resolution) {
                return json.number();
            }
            return vectorIn(json);
        case ValueType::Points: {
            std::vector<Vec2> points;
            for (const Json point : listIn(json, options_->limits.vertices)) {
                points.push_back(vectorIn(point));
            }
            return points;
        }
        case ValueType::Choice:
        case ValueType::Text:
            json.expect(JsonType::Text, "text in quotes");
            return std::string(json.text());
        case ValueType::Body:
            return bodyIn(json);
        case ValueType::Joint:
            return jointIn(json);
        default:
            return numberIn(json);
        }
    }

    Value valueIn(Json json, const Field& field) {
        if (json.is(JsonType::Null) && (field.range.open != 0 || field.optional)) {
            return field.range.open != 0 ? Value{field.range.open} : Value{};
        }
        Value value = plainValueIn(json, field);
        return at(json, [&] { return checked(field, std::move(value)); });
    }

    void warnOfKey(Json member, const Table& table, Keys apart) {
        warn(member, [&]() -> std::string {
            if (findEntry(table, member.key()) != nullptr) {
                return "this is only read through a path, and is ignored in a file";
            }
            if (&table == &bodyTable() && findEntry(shapeTable(0), member.key()) != nullptr) {
                return "unknown key, ignored; it belongs in one of the body's shapes";
            }
            std::vector<std::string> names(apart.begin(), apart.end());
            for (const Entry& entry : table) {
                if (entry.slot != nullptr) {
                    names.push_back(entry.field.name);
                }
            }
            return "unknown key, ignored" + suggestion(member.key(), names);
        });
    }

    /// Fills a def from an object, but for the keys `apart`, which the caller reads.
    void readFields(Json object, Owner def, Keys apart = {}) {
        object.expect(JsonType::Object, "an object");
        const Table& table = tableOf(def);
        std::bitset<mostKeys> seen;
        for (const Json member : object) {
            const auto other = std::ranges::find(apart, member.key());
            const Entry* entry = other == apart.end() ? findEntry(table, member.key()) : nullptr;
            if (other == apart.end() && (entry == nullptr || entry->slot == nullptr)) {
                warnOfKey(member, table, apart);
                continue;
            }
            const auto bit = static_cast<std::size_t>(
                entry != nullptr ? entry - table.data()
                                 : std::ssize(table) + (other - apart.begin()));
            if (seen.test(bit)) {
                member.refuse("the key is given twice");
            }
            seen.set(bit);
            if (entry != nullptr) {
                store(entry->slot(def), valueIn(member, entry->field));
            }
        }
        for (const Entry& entry : table) {
            if (entry.required) {
                requiredIn(object, entry.field.name);
            }
        }
    }

    ShapeDef readShape(Json json) {
        json.expect(JsonType::Object, "an object");
        const Value kind = valueIn(requiredIn(json, "kind"), shapeTable(0).front().field);
        const auto& names = geometryNames();
        const auto place = std::ranges::find(names, std::get<std::string>(kind)) - names.begin();
        ShapeDef shape{.geometry = geometryAt(static_cast<std::size_t>(place))};
        readFields(json, &shape, {"kind"});
        return shape;
    }

    void readBody(Json json) {
        BodyDef def;
        readFields(json, &def, {"shapes", "forces"});
        for (const Json shape : listIn(json["shapes"], options_->limits.shapes)) {
            def.shapes.push_back(readShape(shape));
        }
        for (const Json force : listIn(json["forces"], options_->limits.shapes)) {
            readFields(force, &def.forces.emplace_back());
        }
        bodies_.push_back(at(json, [&] { return scene_.world.add(def); }));
        findIdle(json, &def, scene_.world, bodies_.back(), scene_.idle);
    }

    void readCustomValues(Json json, Custom& custom) {
        if (!json) {
            return;
        }
        json.expect(JsonType::Object, "an object");
        const auto& parameters = scene_.world.customKinds()->at(custom.kind).parameters;
        std::vector<std::string> names;
        std::ranges::transform(parameters, std::back_inserter(names), &CustomKind::Parameter::name);
        for (const Json member : json) {
            const auto known =
                std::ranges::find(parameters, member.key(), &CustomKind::Parameter::name);
            if (known == parameters.end()) {
                warn(member,
                     [&] { return "unknown key, ignored" + suggestion(member.key(), names); });
            } else if (std::ranges::count(custom.values, known->name, &Custom::Value::name) > 0) {
                member.refuse("the key is given twice");
            } else {
                custom.values.push_back(
                    {known->name, std::get<double>(valueIn(member, parameterField(*known)))});
            }
        }
    }

    double shortcutIn(Json json, const JointDef& def) {
        return std::get<double>(valueIn(json, findEntry(tableOf(&def), json.key())->field));
    }

    JointDef readJoint(Json json, const Field& kinds) {
        const Value kind = valueIn(requiredIn(json, "kind"), kinds);
        JointDef def{.kind = jointKindNamed(std::get<std::string>(kind))};
        if (auto* rod = std::get_if<Distance>(&def.kind)) {
            if (const Json size = json["length"]) {
                rod->min = rod->max = shortcutIn(size, def);
            }
            readFields(json, &def, {"kind", "anchor", "length"});
        } else if (auto* custom = std::get_if<Custom>(&def.kind)) {
            readCustomValues(json["values"], *custom);
            readFields(json, &def, {"kind", "anchor", "values"});
        } else if (std::holds_alternative<Gear>(def.kind)) {
            readFields(json, &def, {"kind", "anchor", "bodyA", "bodyB"});
        } else {
            readFields(json, &def, {"kind", "anchor"});
        }
        if (const Json anchor = json["anchor"]) {
            if (def.anchorA || def.anchorB) {
                anchor.refuse("give either anchor, or anchorA and anchorB");
            }
            def.anchor = vectorIn(anchor);
        }
        return def;
    }

    void readJoints(Json list) {
        for (const Json json : list) {
            json.expect(JsonType::Object, "an object");
            if (const std::string_view name = json["name"].text(); !name.empty()) {
                jointPlaces_.emplace(name, joints_.size());
            }
            joints_.emplace_back();
        }
        const Field kinds{.type = ValueType::Choice, .choices = kindChoices(scene_.world)};
        const auto add = [&](Json json, std::size_t place) {
            const JointDef def = readJoint(json, kinds);
            joints_[place] = at(json, [&] { return scene_.world.add(def); });
            findIdle(json, &def, scene_.world, joints_[place], scene_.idle);
        };
        const auto waitsFor = [&](Json json) { return json && !jointIn(json); };
        std::vector<std::pair<Json, std::size_t>> early; // gears that come before their joints
        std::size_t place = 0;
        for (const Json json : list) {
            if (json["kind"].text() == "gear" &&
                (waitsFor(json["jointA"]) || waitsFor(json["jointB"]))) {
                early.emplace_back(json, place);
            } else {
                add(json, place);
            }
            ++place;
        }
        for (const auto& [json, gear] : early) {
            if (waitsFor(json["jointA"]) || waitsFor(json["jointB"])) {
                json.refuse("a gear needs two pivot or prismatic joints, not another gear");
            }
            add(json, gear);
        }
    }

    const LoadOptions* options_;
    LoadedScene scene_;
    std::vector<BodyId> bodies_;
    std::vector<JointId> joints_;
    std::unordered_map<std::string_view, std::size_t> jointPlaces_;
    std::size_t warningCount_ = 0;
};

} // namespace

LoadedScene readSceneFile(Json root, const LoadOptions& options, Compound* listed) {
    const Json version = root["fulcrum"];
    version.expect(JsonType::Number, "the format's version number");
    if (version.number() > sceneFileVersion) {
        version.refuse(fmt::format("format version {} is newer than this Fulcrum, which reads {}",
                                   numberText(version.number()), sceneFileVersion));
    }
    if (version.number() != sceneFileVersion) {
        version.refuse("there is no format version " + numberText(version.number()));
    }
    SceneReader reader(options);
    LoadedScene scene = reader.read(root);
    if (listed != nullptr) {
        *listed = reader.listed();
    }
    return scene;
}

} // namespace fulcrum::formats

namespace fulcrum {

Compound addPart(World& world, std::string_view text) {
    const LoadOptions options;
    const formats::JsonDocument document(text, "part", options.limits);
    return formats::SceneReader(options).readInto(world, document.root());
}

} // namespace fulcrum
