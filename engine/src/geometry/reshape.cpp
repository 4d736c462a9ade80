// The outline tools that draw a tangle of borders and take its regions.
#include "geometry/regions.hpp"
#include "geometry/stroke.hpp"

#include <fmt/core.h>

namespace fulcrum::planar {
namespace {

/// The part of a segment that is in a box, so that a very long one costs no digits.
std::optional<Border> wallWithin(const Bounds& box, Vec2 from, Vec2 to) {
    double enter = 0;
    double leave = 1;
    for (const auto axis : {&Vec2::x, &Vec2::y}) {
        if (const double run = to.*axis - from.*axis; run != 0) {
            const double low = (box.min.*axis - from.*axis) / run;
            const double high = (box.max.*axis - from.*axis) / run;
            enter = std::max(enter, std::min(low, high));
            leave = std::min(leave, std::max(low, high));
        }
    }
    const Border wall{lerp(from, to, enter), lerp(from, to, leave), true};
    const bool inside = enter < leave && box.overlaps(boundsOf(std::array{wall.from, wall.to}));
    return inside ? std::optional{wall} : std::nullopt;
}

/// Where the moved sides part they are mitred, or bevelled if the mitre would be over twice the
/// distance. Where they overlap the loop goes back to the corner, which keeps the winding right.
void appendMovedCorner(Vec2 corner, Vec2 before, Vec2 after, double distance, Outline& loop) {
    if (distance * cross(before, after) < 0) {
        loop.insert(loop.end(), {corner + distance * before, corner, corner + distance * after});
        return;
    }
    const auto mitre = [&](Vec2 a, Vec2 b) {
        loop.push_back(corner + distance / (1 + dot(a, b)) * (a + b));
    };
    if (dot(before, after) >= -0.5 - 1e-9) {
        mitre(before, after);
    } else {
        const Vec2 middle = (distance > 0 ? 1 : -1) * outward(before, after);
        mitre(before, middle);
        mitre(middle, after);
    }
}

/// The core, with a strip along each side and a fan at each convex corner.
Outline roundedConcaveOutline(const Solid& solid, double tolerance) {
    std::vector<Border> borders;
    appendLoop(solid.core, borders);
    std::size_t side = 0;
    visitStrokes(solid.core, solid.radius, {}, [&](const Stroke& stroke) {
        Outline piece{solid.core[side]};
        appendChords(stroke, tolerance, piece);
        piece.push_back(stroke.to);
        if (stroke.radius == 0) {
            piece.push_back(solid.core[++side % solid.core.size()]);
        }
        appendLoop(piece, borders);
    });
    const auto outlines = regionsOf(borders, Fill::Positive).outlines;
    return outlines.empty() ? solid.core : outlines.front();
}

Outline ownOutline(const Solid& solid, double tolerance) {
    if (solid.radius == 0) {
        return solid.core;
    }
    if (solid.core.size() > 2 && !isConvex(solid.core)) {
        return roundedConcaveOutline(solid, tolerance);
    }
    Outline outline;
    visitStrokes(solid.core, solid.radius, {},
                 [&](const Stroke& stroke) { appendChords(stroke, tolerance, outline); });
    return outline;
}

/// A field's values on a grid, and the borders of where it is below zero.
class FieldGrid {
public:
    FieldGrid(const std::function<double(Vec2)>& field, const Bounds& region, double cellSize)
        : region_(region) {
        constexpr double mostCells = 16'000'000;
        const double across = std::max(std::round(region.size().x / cellSize), 1.0);
        const double up = std::max(std::round(region.size().y / cellSize), 1.0);
        if (across * up > mostCells) {
            throw Error(fmt::format("a cellSize of {} makes {} by {} cells, and the limit is {}",
                                    cellSize, across, up, mostCells));
        }
        columns_ = static_cast<std::size_t>(across);
        rows_ = static_cast<std::size_t>(up);
        for (std::size_t i = 0; i < (columns_ + 1) * (rows_ + 1); ++i) {
            const Vec2 point = position(i);
            values_.push_back(field(point));
            if (!std::isfinite(values_.back())) {
                requireFinite(fmt::format("the field at ({}, {})", point.x, point.y), values_[i]);
            }
        }
    }

    [[nodiscard]] std::vector<Border> borders() const {
        std::vector<Border> out;
        for (std::size_t y = 0; y < rows_; ++y) {
            for (std::size_t x = 0; x < columns_; ++x) {
                const std::size_t low = y * (columns_ + 1) + x;
                const std::size_t high = low + columns_ + 1;
                addCell({low, low + 1, high + 1, high},
                        {y == 0, x + 1 == columns_, y + 1 == rows_, x == 0}, out);
            }
        }
        return out;
    }

private:
    [[nodiscard]] Vec2 position(std::size_t node) const {
        const auto share = [](std::size_t i, std::size_t count) {
            return static_cast<double>(i) / static_cast<double>(count);
        };
        return region_.min + Vec2{region_.size().x * share(node % (columns_ + 1), columns_),
                                  region_.size().y * share(node / (columns_ + 1), rows_)};
    }

    [[nodiscard]] bool solid(std::size_t node) const { return values_[node] < 0; }

    /// The node if it is solid, or else where the field is zero on the way to `other`, which is.
    [[nodiscard]] Vec2 solidEnd(std::size_t node, std::size_t other) const {
        const double share = solid(node) ? 0 : values_[node] / (values_[node] - values_[other]);
        return lerp(position(node), position(other), share);
    }

    void addCell(const std::array<std::size_t, 4>& nodes, const std::array<bool, 4>& atRim,
                 std::vector<Border>& out) const {
        const auto node = [&](std::size_t k) { return nodes[k % 4]; };
        // The middle of a saddle says whether its two solid corners are joined.
        const bool joined =
            values_[nodes[0]] + values_[nodes[1]] + values_[nodes[2]] + values_[nodes[3]] < 0;
        const std::size_t turn = joined ? 1 : 3;
        for (std::size_t k = 0; k < 4; ++k) {
            const std::size_t a = node(k);
            const std::size_t b = node(k + 1);
            if (atRim[k] && (solid(a) || solid(b))) {
                out.push_back({solidEnd(a, b), solidEnd(b, a)});
            }
            if (solid(a) && !solid(b)) {
                std::size_t entry = k + turn;
                while (solid(node(entry)) || !solid(node(entry + 1))) {
                    entry += turn;
                }
                out.push_back({solidEnd(b, a), solidEnd(node(entry), node(entry + 1))});
            }
        }
    }

    Bounds region_;
    std::size_t columns_ = 0;
    std::size_t rows_ = 0;
    std::vector<double> values_;
};

} // namespace
} // namespace fulcrum::planar

namespace fulcrum {

Outline outlineOf(const ShapeDef& shape, double tolerance) {
    planar::requirePositive("tolerance", tolerance);
    Outline outline;
    if (const auto solid = planar::solidOf(shape)) {
        outline = planar::ownOutline(*solid, tolerance / shape.scale);
    } else if (const auto* edge = std::get_if<Edge>(&shape.geometry)) {
        outline = {edge->a, edge->b};
    } else {
        outline = std::get<Chain>(shape.geometry).vertices;
    }
    const planar::ShapeTransform transform(shape);
    for (Vec2& vertex : outline) {
        vertex = transform.toBody(vertex);
    }
    return outline;
}

std::vector<Outline> simpleDecomposition(std::span<const Vec2> outline) {
    planar::requireFinite(outline);
    std::vector<planar::Border> borders;
    planar::appendLoop(outline, borders);
    return planar::holelessRegionsOf(std::move(borders), planar::Fill::Odd);
}

std::vector<Outline> cutOutline(std::span<const Vec2> outline, Vec2 from, Vec2 to) {
    planar::requireFinite("the cut's start", from);
    planar::requireFinite("the cut's end", to);
    const Outline simple = planar::simpleCorners(outline);
    const Bounds box = planar::boundsOf(simple);
    const auto wall = planar::wallWithin(box.padded(length(box.size()) / 8), from, to);
    if (!wall) {
        return {simple};
    }
    std::vector<planar::Border> borders;
    planar::appendLoop(simple, borders);
    borders.push_back(*wall);
    auto pieces = planar::regionsOf(borders, planar::Fill::Positive).outlines;
    return pieces.size() > 1 ? pieces : std::vector<Outline>{simple};
}

std::vector<Outline> inflated(std::span<const Vec2> outline, double distance) {
    planar::requireFinite("distance", distance);
    const Outline simple = planar::simpleCorners(outline);
    Outline loop;
    Vec2 before = planar::outward(simple.back(), simple.front());
    for (std::size_t i = 0; i < simple.size(); ++i) {
        const Vec2 after = planar::outward(simple[i], simple[(i + 1) % simple.size()]);
        planar::appendMovedCorner(simple[i], before, after, distance, loop);
        before = after;
    }
    std::vector<planar::Border> borders;
    planar::appendLoop(loop, borders);
    return planar::regionsOf(borders, planar::Fill::Positive).outlines;
}

std::vector<Outline> traceField(const std::function<double(Vec2)>& field, const Bounds& region,
                                double cellSize) {
    planar::requirePositive("the region's width", region.size().x);
    planar::requirePositive("the region's height", region.size().y);
    planar::requirePositive("cellSize", cellSize);
    if (!field) {
        throw Error("there is no field to trace: the function is empty");
    }
    return planar::holelessRegionsOf(planar::FieldGrid(field, region, cellSize).borders(),
                                     planar::Fill::Positive);
}

} // namespace fulcrum
