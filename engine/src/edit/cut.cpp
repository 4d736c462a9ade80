// The pieces of a body keep its frame, so a joint's anchors and angles hold on any of them.
#include "edit/anchors.hpp"
#include "edit/sever.hpp"
#include "query/search.hpp"

namespace fulcrum::editing {
namespace {

struct Piece {
    BodyDef def{};
    double share = 0; ///< of the whole body's mass
    BodyState own{};  ///< its mass, inertia and centre, in the body's frame
};

/// The mass of some shapes, their area and their length: the first that a body has any of says how
/// its mass is spread.
std::array<double, 3> amountsOf(std::span<const ShapeDef> shapes) {
    std::array<double, 3> amounts{};
    for (const ShapeDef& shape : shapes) {
        const double area = momentsOf(shape).area;
        amounts[0] += shape.density * area;
        amounts[1] += area;
        for (const Convex& part : convexParts(shape)) {
            amounts[2] += length(part.vertices[1] - part.vertices[0]);
        }
    }
    return amounts;
}

/// Largest first, each with a share that is above zero.
std::vector<Piece> piecesOf(const BodyDef& whole, std::vector<std::vector<ShapeDef>> shapeLists) {
    const auto amounts = amountsOf(whole.shapes);
    std::size_t measure = 0;
    while (measure < 2 && amounts[measure] == 0) {
        ++measure;
    }
    std::vector<Piece> pieces;
    double total = 0;
    for (auto& shapes : shapeLists) {
        Piece& piece = pieces.emplace_back(Piece{.def = whole});
        piece.share = std::max(amountsOf(shapes)[measure], 1e-6 * amounts[measure]);
        piece.def.shapes = std::move(shapes);
        total += piece.share;
    }
    for (Piece& piece : pieces) {
        piece.share /= total;
    }
    std::stable_sort(pieces.begin(), pieces.end(),
                     [](const Piece& a, const Piece& b) { return a.share > b.share; });
    return pieces;
}

/// The pieces' joint centre and inertia.
BodyState togetherOf(const std::vector<Piece>& pieces) {
    BodyState sum;
    for (const Piece& piece : pieces) {
        sum.centre += piece.share * piece.own.centre;
    }
    for (const Piece& piece : pieces) {
        const Vec2 arm = piece.own.centre - sum.centre;
        sum.inertia += piece.own.inertia + piece.own.mass * dot(arm, arm);
    }
    return sum;
}

/// A mass is written down only where the shapes would not give it. A centre or an inertia that the
/// user gave shifts or scales those of the pieces alike.
void shareMass(const BodyDef& whole, const BodyState& before, std::vector<Piece>& pieces) {
    for (Piece& piece : pieces) {
        piece.def.mass = piece.def.customInertia = std::nullopt;
        piece.def.customCentre = std::nullopt;
        piece.own = massProperties(piece.def);
        const double mass = piece.share * before.mass;
        if (whole.mass || std::abs(piece.own.mass - mass) > 1e-12 * mass) {
            piece.def.mass = mass;
            piece.own = massProperties(piece.def);
        }
    }
    const BodyState natural = togetherOf(pieces);
    double spinning = 0; // the inertia that is not due to the pieces' distances from the centre
    for (const Piece& piece : pieces) {
        spinning += piece.own.inertia;
    }
    for (Piece& piece : pieces) {
        if (whole.customCentre) {
            piece.def.customCentre = piece.own.centre + (before.centre - natural.centre);
        }
        if (whole.customInertia && spinning > 0) {
            // No pieces can add up to less than their distances give. The spin then makes it up.
            const double factor = std::max(1 + (before.inertia - natural.inertia) / spinning,
                                           0.1 * before.inertia / natural.inertia);
            piece.def.customInertia = before.inertia > 0 ? factor * piece.own.inertia : 0;
        }
        piece.own = massProperties(piece.def);
    }
}

/// The pieces move as one. Their spin makes up for any change of inertia or centre.
void shareMotion(const BodyState& now, const BodyState& before, std::vector<Piece>& pieces) {
    if (now.type != BodyType::Dynamic) {
        return; // such a body moves by its origin, which the pieces share
    }
    const BodyState after = togetherOf(pieces);
    const Rotation turn = now.pose.rotation;
    double spin = now.angularVelocity;
    if (now.inertia > 0 && after.inertia > 0) {
        const Vec2 shift = rotate(turn, before.centre - after.centre);
        spin = (now.inertia * spin + now.mass * cross(shift, now.velocity)) / after.inertia;
    }
    for (Piece& piece : pieces) {
        piece.def.awake = true;
        piece.def.angularVelocity = spin;
        piece.def.velocity =
            now.velocity + spin * perp(rotate(turn, piece.own.centre - after.centre));
    }
}

std::size_t pieceAt(const std::vector<Piece>& pieces, Vec2 point) {
    std::pair<double, std::size_t> best{infinity, 0};
    for (std::size_t i = 0; i < pieces.size(); ++i) {
        for (const ShapeDef& shape : pieces[i].def.shapes) {
            for (const Convex& part : convexParts(shape)) {
                best = std::min(best, {separationOf(part, search::pointPart(point)).distance, i});
            }
        }
    }
    return best.second;
}

void shareForces(const BodyDef& whole, std::vector<Piece>& pieces) {
    for (std::size_t i = 0; i < pieces.size(); ++i) {
        BodyDef& def = pieces[i].def;
        def.force *= pieces[i].share;
        def.torque *= pieces[i].share;
        def.forces.clear();
        for (NamedForce force : whole.forces) {
            if (!force.point || pieceAt(pieces, *force.point) == i) {
                force.force *= force.point ? 1 : pieces[i].share;
                def.forces.push_back(std::move(force));
            }
        }
    }
}

/// All that a cut will do, worked out before anything changes.
std::vector<Piece> planCut(const World& world, BodyId body, Vec2 from, Vec2 to) {
    const BodyState now = world.state(body);
    const BodyDef whole = world.def(body);
    auto shapeLists = sever(whole.shapes, now.pose.toLocal(from), now.pose.toLocal(to));
    if (shapeLists.size() < 2) {
        return {};
    }
    std::vector<Piece> pieces = piecesOf(whole, std::move(shapeLists));
    const BodyState before = massProperties(whole);
    shareMass(whole, before, pieces);
    shareMotion(now, before, pieces);
    shareForces(whole, pieces);
    return pieces;
}

void applyCut(World& world, BodyId body, std::vector<Piece> pieces, std::vector<BodyId>& out) {
    if (pieces.empty()) {
        return;
    }
    world.set(body, pieces[0].def);
    std::vector ids{body};
    for (std::size_t i = 1; i < pieces.size(); ++i) {
        pieces[i].def.name = freeName(world, pieces[i].def.name);
        ids.push_back(world.add(pieces[i].def));
    }
    for (const JointId joint : world.jointsOf(body)) {
        JointDef def = world.def(joint);
        const bool hasPlace = traitsOf(def.kind).anchors != JointTraits::Anchors::None;
        visitEnds(def, [&](BodyId& end, const Vec2* point) {
            if (end == body && point != nullptr && hasPlace) {
                end = ids[pieceAt(pieces, *point)];
            }
        });
        if (def != world.def(joint)) {
            world.set(joint, def);
        }
    }
    out.insert(out.end(), ids.begin(), ids.end());
}

void requireBlade(Vec2 from, Vec2 to) {
    planar::requireFinite("the cut's start", from);
    planar::requireFinite("the cut's end", to);
    planar::requireFinite("the cut's length", length(to - from));
}

} // namespace
} // namespace fulcrum::editing

namespace fulcrum {

std::vector<BodyId> cut(World& world, BodyId body, Vec2 from, Vec2 to) {
    editing::requireBlade(from, to);
    std::vector<BodyId> pieces;
    editing::applyCut(world, body, editing::planCut(world, body, from, to), pieces);
    return pieces;
}

std::vector<BodyId> cutAll(World& world, Vec2 from, Vec2 to, const QueryFilter& filter) {
    editing::requireBlade(from, to);
    QueryFilter dynamic = filter;
    dynamic.staticBodies = dynamic.kinematicBodies = false;
    const Convex blade{.vertices = {from, to}, .count = from == to ? 1U : 2U};
    std::vector<ShapeId> met;
    search::visit(world, {from, from}, to - from, dynamic, [&](ShapeId shape, const Convex& part) {
        if (separationOf(part, blade).distance <= 1e-9) {
            met.push_back(shape);
        }
    });

    std::vector<std::pair<BodyId, std::vector<editing::Piece>>> plans;
    for (const BodyId body : bodiesOf(met)) {
        plans.emplace_back(body, editing::planCut(world, body, from, to));
    }
    std::vector<BodyId> pieces;
    for (auto& [body, plan] : plans) {
        editing::applyCut(world, body, std::move(plan), pieces);
    }
    return pieces;
}

} // namespace fulcrum
