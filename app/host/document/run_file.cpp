#include "host/document/run_file.hpp"

#include <fulcrum/scene_file.hpp>
#include <fulcrum/scene_part.hpp>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <fstream>
#include <sstream>

namespace fulcrum::host {
namespace runs {
namespace {

using Json = nlohmann::json;
using Written = nlohmann::ordered_json;
using namespace std::string_view_literals;

constexpr unsigned version = 1;

// Each type names its members and its kinds once, for writing and for reading. These names are the
// format: add to them, and change none.

template <class T> struct Member {
    const char* name;
    T* value;
    bool needed = false; ///< the others are left out while they are empty or 0
};

template <class T> Member<T> needed(const char* name, T& value) { return {name, &value, true}; }
template <class T> Member<T> member(const char* name, T& value) { return {name, &value}; }

/// A mask of sdk::Key, as a list of their names.
struct KeyMask {
    std::uint32_t bits = 0;
};

struct Hands {
    KeyMask keys{};
    std::optional<Vec2> cursor{};
    bool down = false;
};

// clang-format off
auto members(Unset& /*none*/) { return std::tuple{}; }
auto members(WholeWorld& /*none*/) { return std::tuple{}; }
auto members(Release& /*none*/) { return std::tuple{}; }
auto members(ShapeId& id) { return std::tuple{needed("body", id.body), needed("index", id.index)}; }
auto members(ForceId& id) { return std::tuple{needed("body", id.body), needed("index", id.index)}; }
auto members(Path& p) {
    return std::tuple{needed("of", p.subject), needed("field", p.field), member("component", p.component)};
}
auto members(NamedForce& f) {
    return std::tuple{needed("name", f.name), needed("force", f.force), member("point", f.point),
                      member("local", f.local)};
}
auto members(Compound& c) { return std::tuple{member("bodies", c.bodies), member("joints", c.joints)}; }
auto members(Displacement& d) {
    return std::tuple{needed("shift", d.shift), needed("angle", d.angle), needed("pivot", d.pivot)};
}
auto members(SetValue& c) { return std::tuple{needed("path", c.path), needed("value", c.value)}; }
auto members(Grab& c) {
    return std::tuple{needed("body", c.body), needed("point", c.point), needed("strength", c.strength)};
}
auto members(MoveGrab& c) { return std::tuple{needed("target", c.target)}; }
auto members(Hands& c) {
    return std::tuple{needed("keys", c.keys), member("cursor", c.cursor), member("down", c.down)};
}
auto members(Align& c) { return std::tuple{needed("body", c.body)}; }
auto members(AddForce& c) { return std::tuple{needed("body", c.body), needed("force", c.force)}; }
auto members(RemoveForce& c) { return std::tuple{needed("body", c.body), needed("name", c.name)}; }
auto members(Add& c) { return std::tuple{needed("part", c.part)}; }
auto members(Remove& c) { return members(c.things); }
auto members(Move& c) { return std::tuple_cat(members(c.things), members(c.by)); }
auto members(SetShapes& c) { return std::tuple{needed("body", c.body), needed("part", c.shapes)}; }
auto members(SetSetup& c) { return std::tuple{needed("sections", c.setup)}; }
auto members(StoredEdit& t) { return std::tuple{needed("path", t.path), needed("value", t.value)}; }
auto members(Recorded& r) {
    return std::tuple{needed("step", r.step), needed("time", r.time), needed("do", r.command)};
}
auto members(SavedRun& r) {
    return std::tuple{member("scene", r.scene), member("sceneText", r.sceneText), member("layout", r.choices.layout),
                      member("pixelsPerMetre", r.choices.pixelsPerMetre), member("solid", r.choices.solid),
                      member("changes", r.changes), member("finalChanges", r.finalChanges),
                      needed("commands", r.commands), needed("steps", r.steps), needed("time", r.time),
                      needed("hash", r.hash)};
}

// In the order of each variant's types.
constexpr auto kindsOf(const Subject* /*type*/) {
    return std::array{"world"sv, "body"sv, "shape"sv, "force"sv, "joint"sv};
}
constexpr auto kindsOf(const Value* /*type*/) {
    return std::array{"unset"sv, "flag"sv, "number"sv, "vector"sv, "text"sv, "points"sv, "body"sv, "joint"sv};
}
constexpr auto kindsOf(const Command* /*type*/) {
    return std::array{"set"sv, "grab"sv, "drag"sv, "release"sv, "input"sv, "align"sv, "addForce"sv,
                      "removeForce"sv, "add"sv, "remove"sv, "move"sv, "shapes"sv, "setup"sv};
}
// clang-format on

constexpr std::array componentNames{"whole"sv, "x"sv, "y"sv};

template <class T, template <class...> class Template> constexpr bool isOne = false;
template <template <class...> class Template, class... T>
constexpr bool isOne<Template<T...>, Template> = true;

Written encode(double value) {
    return std::isfinite(value) ? Written(value) : Written(value > 0 ? "inf" : "-inf");
}
Written encode(Vec2 value) { return Written::array({encode(value.x), encode(value.y)}); }
Written encode(Component value) { return componentNames.at(static_cast<std::size_t>(value)); }

Written encode(KeyMask mask) {
    Written names = Written::array();
    for (std::size_t key = 0; key < keyNames.size(); ++key) {
        if ((mask.bits & sdk::bitOf(static_cast<sdk::Key>(key))) != 0) {
            names.push_back(keyNames.at(key));
        }
    }
    return names;
}

template <class T> bool isBlank(const T& value) {
    if constexpr (requires { value.empty(); }) {
        return value.empty();
    } else if constexpr (isOne<T, std::optional>) {
        return !value;
    } else if constexpr (std::is_scalar_v<T>) {
        return value == T{};
    } else {
        return false;
    }
}

template <class T> Written encode(const T& value) {
    if constexpr (std::is_scalar_v<T> || std::is_same_v<T, std::string>) {
        return value;
    } else if constexpr (std::is_same_v<T, Edit>) {
        return encode(stored(value));
    } else if constexpr (std::is_same_v<T, SetInput>) {
        return encode(Hands{{value.keys}, value.cursor, value.down});
    } else if constexpr (isOne<T, Handle>) {
        return Written::array({value.index, value.generation});
    } else if constexpr (isOne<T, std::optional>) {
        return value ? encode(*value) : Written();
    } else if constexpr (isOne<T, std::variant>) {
        Written tagged;
        tagged[std::string(kindsOf(&value).at(value.index()))] =
            std::visit([](const auto& each) { return encode(each); }, value);
        return tagged;
    } else if constexpr (isOne<T, std::vector>) {
        Written list = Written::array();
        for (const auto& each : value) {
            list.push_back(encode(each));
        }
        return list;
    } else {
        Written object = Written::object();
        [[maybe_unused]] const auto put = [&](const auto& each) {
            if (each.needed || !isBlank(*each.value)) {
                object[each.name] = encode(*each.value);
            }
        };
        T record = value;
        std::apply([&](const auto&... each) { (put(each), ...); }, members(record));
        return object;
    }
}

void expect(bool holds, const Json& json, const char* wanted) {
    if (!holds) {
        throw Error(fmt::format("expected {}, found {}", wanted,
                                json.is_number() ? json.dump() : json.type_name()));
    }
}

std::size_t placeAmong(std::span<const std::string_view> names, const Json& name) {
    expect(name.is_string(), name, "a name");
    const auto found = std::ranges::find(names, name.get<std::string>());
    if (found == names.end()) {
        throw Error(fmt::format("{} is unknown", name.dump()));
    }
    return static_cast<std::size_t>(found - names.begin());
}

void decode(const Json& json, double& value) {
    expect(json.is_number() || json == "inf" || json == "-inf", json, "a number");
    value = json == "inf" ? infinity : -infinity;
    value = json.is_number() ? json.get<double>() : value;
}

void decode(const Json& json, bool& value) {
    expect(json.is_boolean(), json, "true or false");
    value = json.get<bool>();
}

void decode(const Json& json, std::string& value) {
    expect(json.is_string(), json, "text");
    value = json.get<std::string>();
}

void decode(const Json& json, Vec2& value) {
    expect(json.is_array() && json.size() == 2, json, "[x, y]");
    decode(json[0], value.x);
    decode(json[1], value.y);
}

void decode(const Json& json, Component& value) {
    value = static_cast<Component>(placeAmong(componentNames, json));
}

void decode(const Json& json, KeyMask& mask) {
    expect(json.is_array(), json, "a list");
    for (const Json& name : json) {
        mask.bits |= sdk::bitOf(static_cast<sdk::Key>(placeAmong(keyNames, name)));
    }
}

NamedForce parseForce(std::string_view text) {
    World bench;
    const Compound part = addPart(bench, text);
    if (part.bodies.size() != 1 || bench.def(part.bodies.front()).forces.size() != 1) {
        throw Error("a force must be given on one body");
    }
    return bench.def(part.bodies.front()).forces.front();
}

template <class T> void decode(const Json& json, T& value);

template <class Variant, std::size_t... Index>
void decodeVariant(const Json& json, Variant& value, std::index_sequence<Index...> /*all*/) {
    constexpr auto kinds = kindsOf(static_cast<const Variant*>(nullptr));
    static_assert(kinds.size() == sizeof...(Index));
    expect(json.is_object() && json.size() == 1, json, "an object with one key");
    const std::size_t kind = placeAmong(kinds, json.begin().key());
    text::within(kinds.at(kind), [&] {
        ((kind == Index ? decode(json.front(), value.template emplace<Index>()) : void()), ...);
    });
}

template <class T> void decodeMember(const Json& object, const Member<T>& member) {
    text::within(member.name, [&] {
        if (const auto found = object.find(member.name); found != object.end()) {
            decode(*found, *member.value);
        } else if (member.needed) {
            throw Error("it is missing");
        }
    });
}

template <class T> void decode(const Json& json, T& value) {
    if constexpr (std::is_unsigned_v<T>) {
        expect(json.is_number_unsigned() &&
                   json.get<std::uint64_t>() <= std::numeric_limits<T>::max(),
               json, "a whole number");
        value = json.get<T>();
    } else if constexpr (std::is_same_v<T, Edit>) {
        StoredEdit edit;
        decode(json, edit);
        value = editOf(edit);
    } else if constexpr (std::is_same_v<T, SetInput>) {
        Hands hands;
        decode(json, hands);
        value = {hands.keys.bits, hands.cursor, hands.down};
    } else if constexpr (isOne<T, Handle>) {
        expect(json.is_array() && json.size() == 2, json, "[slot, generation]");
        decode(json[0], value.index);
        decode(json[1], value.generation);
    } else if constexpr (isOne<T, std::optional>) {
        if (!json.is_null()) {
            decode(json, value.emplace());
        }
    } else if constexpr (isOne<T, std::variant>) {
        decodeVariant(json, value, std::make_index_sequence<std::variant_size_v<T>>{});
    } else if constexpr (isOne<T, std::vector>) {
        expect(json.is_array(), json, "a list");
        for (const Json& each : json) {
            text::within(std::to_string(value.size()), [&] { decode(each, value.emplace_back()); });
        }
    } else {
        expect(json.is_object(), json, "an object");
        std::apply([&](const auto&... each) { (decodeMember(json, each), ...); }, members(value));
    }
}

SavedRun decodeRun(const Json& json) {
    const auto given = json.find("fulcrumRun");
    if (given == json.end()) {
        throw Error("it is not a saved run");
    }
    if (!given->is_number() || *given != version) {
        throw Error(fmt::format("fulcrumRun: this program reads version {}, and the file is {}",
                                version, given->is_number() ? given->dump() : "of no version"));
    }
    SavedRun run;
    decode(json, run);
    if (!std::ranges::is_sorted(run.commands, {}, &Recorded::step) ||
        (!run.commands.empty() && run.commands.back().step > run.steps)) {
        throw Error("commands: they must be in order, and within the run's steps");
    }
    return run;
}

// What a stored edit has for its value.
std::string valueOf(const Add& command) { return command.part; }
std::string valueOf(const SetShapes& command) { return command.shapes; }
std::string valueOf(const SetSetup& command) { return command.setup; }
std::string valueOf(const RemoveForce& command) { return command.name; }
std::string valueOf(const AddForce& command) {
    World bench;
    return partText(bench, {{bench.add(BodyDef{.forces = {command.force}})}});
}
std::string valueOf(const auto& /*other*/) { return {}; }

/// A line for each change and each command.
std::string textOf(const SavedRun& run) {
    const auto oneLine = [](const Written& json) {
        return json.dump(-1, ' ', false, Written::error_handler_t::replace);
    };
    std::string text = fmt::format("{{\n  \"fulcrumRun\": {}", version);
    const Written root = encode(run);
    for (const auto& [key, value] : root.items()) {
        text += fmt::format(",\n  \"{}\": ", key);
        if (!value.is_array() || value.empty()) {
            text += oneLine(value);
            continue;
        }
        for (std::size_t i = 0; i < value.size(); ++i) {
            text += (i == 0 ? "[\n    " : ",\n    ") + oneLine(value[i]);
        }
        text += "\n  ]";
    }
    return text + "\n}\n";
}

} // namespace
} // namespace runs

Edit editOf(const StoredEdit& stored) {
    const auto& [path, value] = stored;
    const std::size_t colon = path.find(':');
    if (colon == std::string::npos) {
        return Assignment{path, value};
    }
    const std::string verb = path.substr(0, colon);
    const std::string target = path.substr(colon + 1);
    if (verb == "move" || verb == "mark") {
        return verb == "move" ? Edit(Assignment{target, value, true}) : SaveMark{};
    }
    if (verb == "add" || verb == "setup") {
        return NamedCommand{verb == "add" ? Command(Add{value}) : SetSetup{value}};
    }
    if (verb == "remove") {
        NamedCommand removal{Remove{}};
        std::istringstream names(value);
        for (std::string name; std::getline(names, name, ',');) {
            removal.names.push_back(name);
        }
        return removal;
    }
    const std::map<std::string, Command> onBody{
        {"shapes", SetShapes{{}, value}},
        {"align", Align{}},
        {"addForce", AddForce{{}, verb == "addForce" ? runs::parseForce(value) : NamedForce{}}},
        {"removeForce", RemoveForce{{}, value}}};
    if (!onBody.contains(verb)) {
        throw Error(fmt::format("there is no edit \"{}\"", verb));
    }
    return NamedCommand{onBody.at(verb), {target}};
}

StoredEdit stored(const Edit& edit) {
    if (const auto* assignment = std::get_if<Assignment>(&edit)) {
        return {(assignment->placed ? "move:" : "") + assignment->path, assignment->value};
    }
    if (std::holds_alternative<SaveMark>(edit)) {
        return {"mark:", "saved"};
    }
    const Command& command = std::get<NamedCommand>(edit).command;
    const std::string verb = fmt::format("{}:", runs::kindsOf(&command).at(command.index()));
    const std::string names = fmt::format("{}", fmt::join(std::get<NamedCommand>(edit).names, ","));
    if (std::holds_alternative<Remove>(command)) {
        return {verb, names};
    }
    return {verb + names,
            std::visit([](const auto& each) { return runs::valueOf(each); }, command)};
}

void writeRun(const std::filesystem::path& file, const SavedRun& run) {
    writeFileAtomically(file, runs::textOf(run));
}

SavedRun readRun(const std::filesystem::path& file) {
    std::error_code failure;
    const std::uintmax_t size = std::filesystem::file_size(file, failure);
    std::ifstream stream(file, std::ios::binary);
    if (failure || !stream) {
        throw Error(fmt::format("{}: cannot read it: {}", file.string(),
                                failure ? failure.message() : "it does not open"));
    }
    try {
        if (size > SceneLimits{}.bytes) {
            throw Error(fmt::format("it is larger than {} bytes", SceneLimits{}.bytes));
        }
        return runs::decodeRun(runs::Json::parse(stream));
    } catch (const runs::Json::exception& cause) {
        throw Error(fmt::format("{}: it is not valid JSON: {}", file.string(), cause.what()));
    } catch (const Error& cause) {
        throw Error(fmt::format("{}: {}", file.string(), cause.what()));
    }
}

} // namespace fulcrum::host
