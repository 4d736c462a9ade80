// Godot's rules for a pair of shapes, in Fulcrum's terms: whether they meet, and their friction.
#include "godot/level.hpp"

#include "common/differences.hpp"

#include <fmt/core.h>

#include <bit>
#include <set>
#include <utility>

namespace fulcrum::formats::godot {
namespace {

struct Filter {
    std::uint32_t layers = 0;
    std::uint32_t masks = 0;
    std::uint32_t seeks = 0; ///< the layers that it meets, whatever their masks are
    bool found = true;       ///< by those that seek its layers
    bool pushed = false;

    friend auto operator<=>(const Filter&, const Filter&) = default;
};

/// In Godot 4 a body's mask counts only if it can be pushed, and no body is pushed by an area.
Filter filterOf(const Level& level, const Body& body, const ShapeDef& shape) {
    const bool three = level.version == 3;
    const bool pushed = body.def.type == BodyType::Dynamic && !shape.sensor;
    return {.layers = shape.layers,
            .masks = shape.masks,
            .seeks = three || pushed || shape.sensor ? shape.masks : 0,
            .found = three || !shape.sensor,
            .pushed = pushed};
}

/// The bits by which one shape meets another whose mask does not answer.
std::uint32_t unansweredBits(Level& level, const std::map<Filter, const Node*>& sorts) {
    if (sorts.size() > mostSorts) {
        return allLayers;
    }
    std::uint32_t bits = 0;
    for (const auto& [a, nodeA] : sorts) {
        bool told = level.version == 3;
        for (const auto& [b, nodeB] : sorts) {
            const std::uint32_t sought = b.found ? a.seeks & b.layers : 0;
            if (sought == 0 || (b.masks & a.layers) != 0) {
                continue;
            }
            bits |= (bits & sought) == 0 ? std::bit_floor(sought) : 0;
            if (a.pushed && b.pushed && !std::exchange(told, true)) {
                level.report(*nodeA, fmt::format("in the game {} pushes it and is not pushed back; "
                                                 "here both are pushed",
                                                 nodeB->label()));
            }
        }
    }
    return bits;
}

/// Friction, below 0 if it is rough, and whether the body is dynamic.
using Grips = std::set<std::pair<double, bool>>;

bool largerAlwaysWins(const Grips& grips) {
    for (const auto& a : grips) {
        for (const auto& b : grips) {
            const double larger = std::max(std::abs(a.first), std::abs(b.first));
            if ((a.second || b.second) && std::abs(std::min(a.first, b.first)) != larger) {
                return false;
            }
        }
    }
    return true;
}

} // namespace

void reconcileLayers(Level& level) {
    std::map<Filter, const Node*> sorts;
    std::uint32_t used = 0;
    for (const Body& body : level.bodies) {
        for (const ShapeDef& shape : body.def.shapes) {
            sorts.try_emplace(filterOf(level, body, shape), body.node);
            used |= shape.layers;
        }
    }
    std::vector<std::pair<std::uint32_t, std::uint32_t>> answers;
    for (std::uint32_t left = unansweredBits(level, sorts) & used; left != 0; left &= left - 1) {
        const std::uint32_t spare = std::bit_floor(~(used | level.borrowedBits));
        if (spare == 0) {
            level.import.report("collision layers", "too many are in use to carry Godot's rule "
                                                    "over, so some pairs meet only if both masks "
                                                    "say so");
            break;
        }
        answers.emplace_back(1U << std::countr_zero(left), spare);
        level.borrowedBits |= spare;
    }
    for (Body& body : level.bodies) {
        for (ShapeDef& shape : body.def.shapes) {
            const Filter filter = filterOf(level, body, shape);
            shape.masks &= ~level.borrowedBits;
            for (const auto& [bit, spare] : answers) {
                shape.layers |= (filter.seeks & bit) != 0 ? spare : 0;
                shape.masks |= filter.found && (filter.layers & bit) != 0 ? spare : 0;
            }
        }
    }
}

void reconcileMaterials(Level& level) {
    Grips grips;
    std::vector<std::string> rough;
    for (Body& body : level.bodies) {
        bool isRough = false;
        for (ShapeDef& shape : body.def.shapes) {
            if (!shape.sensor) {
                grips.insert({shape.friction, body.def.type == BodyType::Dynamic});
            }
            isRough = isRough || shape.friction < 0;
            shape.friction = std::abs(shape.friction);
        }
        if (isRough) {
            rough.push_back(body.node->label());
        }
    }
    if (rough.empty()) {
        return;
    }
    if (grips.size() <= mostSorts && largerAlwaysWins(grips)) {
        WorldDef def = level.import.world().def();
        def.frictionMixing = Mixing::Max;
        level.import.world().set(def);
    } else {
        level.import.report(someOf(rough), "a rough material's friction wins in the game; here a "
                                           "pair has the lesser of its two");
    }
}

} // namespace fulcrum::formats::godot
