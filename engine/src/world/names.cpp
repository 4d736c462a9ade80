// Handles and names.
#include "world/edits.hpp"

#include <fmt/core.h>

namespace fulcrum::detail {
namespace {

template <class Record, class Id>
std::uint32_t checkedIndex(const Paged<Record>& records, Id id, std::string_view what) {
    if (!id) {
        throw Error(fmt::format("no {} is given: the handle is empty", what));
    }
    if (id.index >= records.size() || records[id.index].generation < id.generation) {
        throw Error(fmt::format("{} {} is not of this world", what, id.id()));
    }
    if (!records[id.index].alive || records[id.index].generation != id.generation) {
        throw Error(fmt::format("{} {} has been removed", what, id.id()));
    }
    return id.index;
}

std::string described(std::string_view what, const std::string& name, std::uint64_t id) {
    return name.empty() ? fmt::format("{} {}", what, id) : fmt::format("{} \"{}\"", what, name);
}

} // namespace

std::uint32_t indexOf(const State& state, BodyId body) {
    return checkedIndex(state.infos, body, "body");
}

std::uint32_t indexOf(const State& state, JointId joint) {
    return checkedIndex(state.joints, joint, "joint");
}

std::uint32_t editableIndexOf(const State& state, BodyId body) {
    if (body == ground) {
        throw Error("the body \"world\" cannot be changed or removed: add a static body instead");
    }
    return indexOf(state, body);
}

std::string describeBody(const State& state, std::uint32_t body) {
    return described("body", state.infos[body].def.name, state.bodyId(body).id());
}

std::string describeJoint(const State& state, std::uint32_t joint) {
    return described("joint", state.joints[joint].def.name, state.jointId(joint).id());
}

void checkNameFree(const State& state, const std::string& name, const std::string& own) {
    if (name.empty() || name == own) {
        return;
    }
    if (const auto found = state.names.find(name); found != state.names.end()) {
        throw Error(fmt::format("the name \"{}\" is taken by a {}", name,
                                found->second.joint ? "joint" : "body"));
    }
}

void rename(State& state, const std::string& from, const std::string& to, NamedThing thing) {
    if (from == to) {
        return;
    }
    state.names.erase(from);
    if (!to.empty()) {
        state.names.emplace(to, thing);
    }
    ++state.revision;
}

} // namespace fulcrum::detail
