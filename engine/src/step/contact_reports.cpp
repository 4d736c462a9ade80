#include "step/contact_reports.hpp"

#include "collision/pairs.hpp"
#include "solver/motions.hpp"

namespace fulcrum::detail {
namespace {

bool touchesNow(const Pair& pair) {
    return pair.totals.normal() > 0 ||
           pair.leastSeparation() < (pair.touching ? partingGap : touchingGap);
}

bool hitsNow(const State& state, const Pair& pair) {
    return pair.approach > 0 && pair.approach >= static_cast<float>(state.def.hitSpeed) &&
           pair.totals.normal() > 0;
}

/// The contact's point that took most of the blow, at the end of the step.
HitEvent hitOf(const State& state, const Pair& pair) {
    const Body& a = state.bodies[pair.bodies[0]];
    const Body& b = state.bodies[pair.bodies[1]];
    const double share = pair.totals.points[1] / pair.totals.normal();
    const Vec2 normal = pair.normal.wide();
    const Vec2 arm = lerp(pair.arm(0, 0), pair.arm(0, 1), share);
    // `approach` is from the start of the step, and the bodies fell on until they met.
    const double gap = std::max(pair.foundGap, 0.0F);
    const double wait = std::min(gap / pair.approach, state.def.timeStep);
    const Vec2 pull = freeAcceleration(state, b, {}) - freeAcceleration(state, a, {});
    const double speed = pair.approach - dot(pull, normal) * wait;
    return {state.shapeId(pair.parts[0]),
            state.shapeId(pair.parts[1]),
            a.centre + arm + wait * a.velocity,
            normal,
            speed,
            pair.totals.normal()};
}

template <class Event> void moveAll(std::vector<Event>& from, std::vector<Event>& to) {
    if (!from.empty()) {
        to.insert(to.end(), from.begin(), from.end());
        from.clear();
    }
}

} // namespace

void ContactReports::note(State& state, std::uint32_t id, std::size_t task) {
    Task& lists = tasks_[task];
    Pair& pair = state.pairs[id];
    if (touchesNow(pair) != pair.touching) {
        if (state.parts[pair.parts[0]].alone && state.parts[pair.parts[1]].alone) {
            pair.touching = !pair.touching;
            (pair.touching ? lists.begins : lists.ends)
                .push_back({state.shapeId(pair.parts[0]), state.shapeId(pair.parts[1])});
        } else {
            lists.compound.push_back(id);
        }
    }
    // One blow can straddle two steps.
    const bool hit = hitsNow(state, pair);
    if (hit && !pair.justHit) {
        lists.hits.push_back(hitOf(state, pair));
    }
    pair.justHit = hit;
}

void ContactReports::publish(State& state, NarrowPhase& narrow) {
    for (Task& lists : tasks_) {
        state.touchingCount = state.touchingCount + lists.begins.size() - lists.ends.size();
        moveAll(lists.begins, state.coming.contactBegins);
        moveAll(lists.ends, state.coming.contactEnds);
        moveAll(lists.hits, state.coming.hits);
        for (const std::uint32_t id : lists.compound) {
            if (state.pairs[id].touching) {
                narrow.endTouch(id);
            } else {
                setTouching(state, state.pairs[id], true);
            }
        }
        lists.compound.clear();
    }
}

} // namespace fulcrum::detail
