#include "common/matching.hpp"

#include <fulcrum/schema.hpp>

#include <set>

namespace fulcrum::formats {
namespace {

std::array<double, 3> standingOf(const World& world, BodyId body) {
    const BodyState state = world.state(body);
    return {state.pose.position.x, state.pose.position.y, state.angle};
}

std::array<double, 5> standingOf(const World& world, JointId joint) {
    const JointState state = world.state(joint);
    return {static_cast<double>(world.def(joint).kind.index()), state.anchorA.x, state.anchorA.y,
            state.anchorB.x, state.anchorB.y};
}

template <class Id>
Matching<Id> pairUp(const World& before, const std::vector<Id>& older, const World& after,
                    const std::vector<Id>& newer) {
    std::set<Id> unmatched(older.begin(), older.end());
    std::map<Id, Id> matches;
    // Pairs, in order, those that are left and have the same key.
    const auto matchBy = [&](const auto& keyOf) {
        std::multimap<decltype(keyOf(before, Id{})), Id> byKey;
        for (const Id id : unmatched) {
            byKey.emplace(keyOf(before, id), id);
        }
        for (const Id id : newer) {
            if (matches.contains(id)) {
                continue;
            }
            const auto key = keyOf(after, id);
            const auto found = byKey.lower_bound(key);
            if (key && found != byKey.end() && found->first == key) {
                matches.emplace(id, found->second);
                unmatched.erase(found->second);
                byKey.erase(found);
            }
        }
    };
    matchBy([](const World& world, Id id) {
        const std::string_view name = world.name(id);
        return name.empty() ? std::nullopt : std::optional(name);
    });
    matchBy([](const World& world, Id id) {
        return std::optional(std::pair(id, standingOf(world, id)));
    });
    // In a saved copy, those that follow a removed one have other handles.
    matchBy([](const World& world, Id id) {
        const auto standing = standingOf(world, id);
        return world.name(id).empty() ? std::optional(standing) : std::nullopt;
    });
    matchBy([](const World&, Id id) { return std::optional(id); });

    Matching<Id> matching;
    for (const Id id : newer) {
        if (const auto found = matches.find(id); found != matches.end()) {
            matching.kept.emplace_back(found->second, id);
        } else {
            matching.added.push_back(id);
        }
    }
    std::ranges::copy_if(older, std::back_inserter(matching.removed),
                         [&](Id id) { return unmatched.contains(id); });
    return matching;
}

} // namespace

Matching<BodyId> matchBodies(const World& before, const World& after) {
    return pairUp(before, before.bodies(), after, after.bodies());
}

Matching<JointId> matchJoints(const World& before, const World& after) {
    return pairUp(before, schema::savedJoints(before), after, schema::savedJoints(after));
}

std::vector<std::size_t> matchShapes(std::span<const ShapeDef> before,
                                     std::span<const ShapeDef> after) {
    std::vector<std::size_t> matches(after.size(), nowhere);
    std::set<std::size_t> left;
    for (std::size_t i = 0; i < before.size(); ++i) {
        left.insert(i);
    }
    const auto match = [&](const std::function<bool(std::size_t, std::size_t)>& fits) {
        for (std::size_t i = 0; i < after.size(); ++i) {
            const auto found =
                matches[i] != nowhere
                    ? left.end()
                    : std::ranges::find_if(left, [&](std::size_t old) { return fits(old, i); });
            if (found != left.end()) {
                matches[i] = *found;
                left.erase(found);
            }
        }
    };
    const auto alike = [&](std::size_t old, std::size_t now) {
        return before[old].geometry == after[now].geometry &&
               before[old].offset == after[now].offset;
    };
    if (before.size() == after.size()) {
        match([&](std::size_t old, std::size_t now) { return old == now && alike(old, now); });
    }
    match([&](std::size_t old, std::size_t now) { return before[old] == after[now]; });
    match(alike);
    if (before.size() == after.size()) {
        match([](std::size_t, std::size_t) { return true; });
    }
    return matches;
}

} // namespace fulcrum::formats
