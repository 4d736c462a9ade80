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
    std::vector<bool> taken(before.size());
    const auto pair = [&](std::size_t old, std::size_t now) {
        matches[now] = old;
        taken[old] = true;
    };
    const bool asMany = before.size() == after.size();
    // By offset, so that a level's thousands of tiles are not each tried against all.
    std::map<std::pair<double, double>, std::vector<std::size_t>> left;
    for (std::size_t i = 0; i < before.size(); ++i) {
        if (asMany && before[i].geometry == after[i].geometry &&
            before[i].offset == after[i].offset) {
            pair(i, i);
        } else {
            left[{before[i].offset.x, before[i].offset.y}].push_back(i);
        }
    }
    for (const bool exactly : {true, false}) {
        for (std::size_t i = 0; i < after.size(); ++i) {
            if (matches[i] != nowhere) {
                continue;
            }
            const std::vector<std::size_t>& there = left[{after[i].offset.x, after[i].offset.y}];
            const auto found = std::ranges::find_if(there, [&](std::size_t old) {
                return !taken[old] && (exactly ? before[old] == after[i]
                                               : before[old].geometry == after[i].geometry);
            });
            if (found != there.end()) {
                pair(*found, i);
            }
        }
    }
    for (std::size_t i = 0, old = 0; asMany && i < after.size(); ++i) {
        if (matches[i] == nowhere) {
            while (taken[old]) {
                ++old;
            }
            pair(old, i);
        }
    }
    return matches;
}

} // namespace fulcrum::formats
