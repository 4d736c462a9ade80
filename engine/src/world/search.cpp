// The broad phase as queries see it.
#include "geometry/crossing.hpp"
#include "world/impl.hpp"

namespace fulcrum {
namespace {

bool visitPart(const detail::State& state, std::uint32_t id, const PartVisitor& visit) {
    const detail::Part& part = state.parts[id];
    return visit(state.shapeId(id),
                 transformed(state.hullOf(id).convex, state.bodies[part.body].frame()));
}

} // namespace

void World::visitParts(const Bounds& region, const PartVisitor& visit) const {
    bool going = true;
    impl_->state.grid.search(
        region, [&](std::uint32_t id) { going = going && visitPart(impl_->state, id, visit); });
}

// A long slanting path has a huge bounding box, so it is searched in pieces. Each part is visited
// by the piece in which the path enters it.
void World::visitParts(const Bounds& region, Vec2 travel, const PartVisitor& visit) const {
    const detail::Grid& grid = impl_->state.grid;
    const double slant = std::min(std::abs(travel.x), std::abs(travel.y));
    const int pieces = static_cast<int>(std::clamp(slant / (2 + length(region.size())), 1.0, 32.0));
    bool going = true;
    for (int piece = 0; piece < pieces && going; ++piece) {
        Bounds swept;
        for (const int end : {piece, piece + 1}) {
            const Vec2 shift = static_cast<double>(end) / pieces * travel;
            swept.include({region.min + shift, region.max + shift});
        }
        grid.search(swept.padded(1e-9 * (1 + length(travel))), [&](std::uint32_t id) {
            const auto [enter, leave] =
                crossing(detail::Sweep::of(region, travel), detail::Sweep::of(grid.bounds(id), {}));
            if (going && enter <= leave &&
                std::min(static_cast<int>(enter * pieces), pieces - 1) == piece) {
                going = visitPart(impl_->state, id, visit);
            }
        });
    }
}

} // namespace fulcrum
