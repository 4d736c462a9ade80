#include "host/document/gaps.hpp"

#include <fulcrum/scene_part.hpp>

#include <set>

namespace fulcrum::host {
namespace {

template <class Id>
std::vector<std::uint32_t> placesMissing(const std::vector<Id>& all, const World& world) {
    std::vector<std::uint32_t> places;
    for (std::uint32_t place = 0; place < all.size(); ++place) {
        if (!world.contains(all[place])) {
            places.push_back(place);
        }
    }
    return places;
}

/// Calls `add` with each run of things between two gaps, and `fill` at each gap.
template <class Id, class AddRun, class Fill>
void addAroundGaps(const std::vector<Id>& all, const std::vector<std::uint32_t>& gaps,
                   const AddRun& add, const Fill& fill) {
    auto next = all.begin();
    std::ptrdiff_t filled = 0;
    for (const std::uint32_t gap : std::set(gaps.begin(), gaps.end())) {
        const auto end = all.begin() + std::min<std::ptrdiff_t>(gap - filled++, std::ssize(all));
        add(std::vector<Id>(next, end));
        fill();
        next = end;
    }
    add(std::vector<Id>(next, all.end()));
}

} // namespace

Gaps gapsBetween(const World& built, const World& edited) {
    return {placesMissing(built.bodies(), edited), placesMissing(built.joints(), edited)};
}

World withGaps(const World& world, const Gaps& gaps) {
    World spaced(world.def(), world.customKinds());
    const BodyDef filler{.type = BodyType::Static};
    Compound fillers;
    std::map<Subject, Subject> copies;
    addAroundGaps(
        world.bodies(), gaps.bodies,
        [&](const std::vector<BodyId>& run) {
            for (const BodyId body : run) {
                copies[body] = spaced.add(world.def(body));
            }
        },
        [&] { fillers.bodies.push_back(spaced.add(filler)); });

    const BodyId post = fillers.bodies.emplace_back(spaced.add(filler));
    const OutsideName copyOf = [&](const Subject& held) {
        const auto copy = copies.find(held);
        if (copy == copies.end()) {
            throw Error("a gear must come after its joints in a file with removedJoints");
        }
        return subjectText(spaced, copy->second);
    };
    addAroundGaps(
        world.joints(), gaps.joints,
        [&](const std::vector<JointId>& run) {
            const Compound added = addPart(spaced, partText(world, {.joints = run}, copyOf));
            for (std::size_t i = 0; i < run.size(); ++i) {
                copies[run[i]] = added.joints[i];
            }
        },
        [&] { spaced.add(JointDef{.bodyB = post}); });
    remove(spaced, fillers);
    return spaced;
}

} // namespace fulcrum::host
