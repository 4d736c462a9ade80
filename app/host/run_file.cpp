#include "host/run_file.hpp"

#include <fulcrum/scene_file.hpp>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <fstream>

namespace fulcrum::host {
namespace {

using RunJson = nlohmann::json;

constexpr int runFileVersion = 1;

// Each type lists its members once, for writing and reading. A record is an array of its members,
// and a variant is [index, value]. Handles are kept as they are: the same run makes the same ones.

auto members(Vec2& v) { return std::tie(v.x, v.y); }
template <class Tag> auto members(Handle<Tag>& h) { return std::tie(h.index, h.generation); }
auto members(Unset& /*none*/) { return std::tie(); }
auto members(WholeWorld& /*none*/) { return std::tie(); }
auto members(ShapeId& id) { return std::tie(id.body, id.index); }
auto members(ForceId& id) { return std::tie(id.body, id.index); }
auto members(Path& p) { return std::tie(p.subject, p.field, p.component); }
auto members(NamedForce& f) { return std::tie(f.name, f.force, f.point, f.local); }
auto members(SetValue& c) { return std::tie(c.path, c.value); }
auto members(Grab& c) { return std::tie(c.body, c.point, c.strength); }
auto members(MoveGrab& c) { return std::tie(c.target); }
auto members(Release& /*none*/) { return std::tie(); }
auto members(SetInput& c) { return std::tie(c.keys, c.cursor, c.down); }
auto members(Align& c) { return std::tie(c.body); }
auto members(AddForce& c) { return std::tie(c.body, c.force); }
auto members(RemoveForce& c) { return std::tie(c.body, c.name); }
auto members(Compound& c) { return std::tie(c.bodies, c.joints); }
auto members(Displacement& d) { return std::tie(d.shift, d.angle, d.pivot); }
auto members(Add& c) { return std::tie(c.part); }
auto members(Remove& c) { return std::tie(c.things); }
auto members(Move& c) { return std::tie(c.things, c.by); }
auto members(SetShapes& c) { return std::tie(c.body, c.shapes); }
auto members(SetSetup& c) { return std::tie(c.setup); }
auto members(Tuned& t) { return std::tie(t.path, t.value); }
auto members(Recorded& r) { return std::tie(r.step, r.time, r.command); }

template <class T, template <class...> class Template> constexpr bool isOne = false;
template <template <class...> class Template, class... T>
constexpr bool isOne<Template<T...>, Template> = true;

template <class T> RunJson encode(const T& value) {
    if constexpr (std::is_same_v<T, double>) {
        return std::isfinite(value) ? RunJson(value) : RunJson(value > 0 ? "inf" : "-inf");
    } else if constexpr (std::is_scalar_v<T> || std::is_same_v<T, std::string>) {
        return value;
    } else if constexpr (isOne<T, std::optional>) {
        return value ? encode(*value) : RunJson();
    } else if constexpr (isOne<T, std::variant>) {
        const auto inner = std::visit([](const auto& each) { return encode(each); }, value);
        return RunJson::array({value.index(), inner});
    } else {
        RunJson array = RunJson::array();
        if constexpr (isOne<T, std::vector>) {
            for (const auto& each : value) {
                array.push_back(encode(each));
            }
        } else {
            T record = value;
            std::apply([&](const auto&... each) { (array.push_back(encode(each)), ...); },
                       members(record));
        }
        return array;
    }
}

void expect(bool holds, const RunJson& json, const char* wanted) {
    if (!holds) {
        throw Error(fmt::format("expected {}, found {}", wanted,
                                json.is_number() ? json.dump() : json.type_name()));
    }
}

template <class T> void decode(const RunJson& json, T& value);

template <class Variant, std::size_t... Index>
void decodeVariant(const RunJson& json, Variant& value, std::index_sequence<Index...> /*all*/) {
    expect(json.is_array() && json.size() == 2, json, "a kind and its value");
    const bool known =
        ((json[0] == Index && (decode(json[1], value.template emplace<Index>()), true)) || ...);
    expect(known, json[0], "a known kind");
}

template <class T> void decode(const RunJson& json, T& value) {
    if constexpr (std::is_same_v<T, double>) {
        expect(json.is_number() || json == "inf" || json == "-inf", json, "a number");
        value = json.is_number() ? json.get<double>() : json == "inf" ? infinity : -infinity;
    } else if constexpr (std::is_same_v<T, bool>) {
        expect(json.is_boolean(), json, "true or false");
        value = json.get<bool>();
    } else if constexpr (std::is_same_v<T, Component>) {
        expect(json.is_number_unsigned() && json <= Component::Y, json, "a component");
        value = json.get<Component>();
    } else if constexpr (std::is_unsigned_v<T>) {
        expect(json.is_number_unsigned() &&
                   json.get<std::uint64_t>() <= std::numeric_limits<T>::max(),
               json, "a whole number");
        value = json.get<T>();
    } else if constexpr (std::is_same_v<T, std::string>) {
        expect(json.is_string(), json, "text");
        value = json.get<std::string>();
    } else if constexpr (isOne<T, std::optional>) {
        if (!json.is_null()) {
            decode(json, value.emplace());
        }
    } else if constexpr (isOne<T, std::variant>) {
        decodeVariant(json, value, std::make_index_sequence<std::variant_size_v<T>>{});
    } else if constexpr (isOne<T, std::vector>) {
        expect(json.is_array(), json, "a list");
        for (const RunJson& each : json) {
            decode(each, value.emplace_back());
        }
    } else {
        auto fields = members(value);
        expect(json.is_array() && json.size() == std::tuple_size_v<decltype(fields)>, json,
               "a record of the right length");
        [[maybe_unused]] std::size_t index = 0;
        std::apply([&](auto&... each) { (decode(json[index++], each), ...); }, fields);
    }
}

/// Calls `visit` with each key of the file and its member.
template <class Run, class Visit> void forEachKey(Run& run, const Visit& visit) {
    visit("scene", run.scene);
    visit("layout", run.layout);
    visit("tuning", run.tuning);
    visit("commands", run.commands);
    visit("steps", run.steps);
    visit("time", run.time);
    visit("hash", run.hash);
}

SavedRun decodeRun(const RunJson& json) {
    const auto version = json.find("fulcrumRun");
    if (version == json.end()) {
        throw Error("it is not a saved run");
    }
    if (!version->is_number() || *version != runFileVersion) {
        throw Error(fmt::format("fulcrumRun: this program reads version {}", runFileVersion));
    }
    SavedRun run;
    forEachKey(run, [&](const char* key, auto& member) {
        try {
            const auto found = json.find(key);
            if (found == json.end()) {
                throw Error("it is missing");
            }
            decode(*found, member);
        } catch (const Error& failure) {
            throw Error(fmt::format("{}: {}", key, failure.what()));
        }
    });
    if (!std::ranges::is_sorted(run.commands, {}, &Recorded::step) ||
        (!run.commands.empty() && run.commands.back().step > run.steps)) {
        throw Error("commands: they must be in order, and within the run's steps");
    }
    return run;
}

} // namespace

void writeRun(const std::filesystem::path& file, const SavedRun& run) {
    RunJson json{{"fulcrumRun", runFileVersion}};
    forEachKey(run, [&](const char* key, const auto& member) { json[key] = encode(member); });
    writeFileAtomically(file, json.dump(-1, ' ', false, RunJson::error_handler_t::replace) + '\n');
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
        return decodeRun(RunJson::parse(stream));
    } catch (const RunJson::exception& cause) {
        throw Error(fmt::format("{}: it is not valid JSON: {}", file.string(), cause.what()));
    } catch (const Error& cause) {
        throw Error(fmt::format("{}: {}", file.string(), cause.what()));
    }
}

} // namespace fulcrum::host
