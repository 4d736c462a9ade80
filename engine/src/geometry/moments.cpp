#include "geometry/stroke.hpp"

namespace fulcrum::planar {
namespace {

/// Where a line and a circle cross.
void addLineCrossings(const Stroke& line, const Stroke& arc, Outline& points) {
    const Vec2 along = normalised(line.to - line.from);
    const Vec2 foot = line.from + dot(arc.centre - line.from, along) * along;
    const double squared = arc.radius * arc.radius - dot(foot - arc.centre, foot - arc.centre);
    const double half = std::sqrt(std::max(squared, 0.0));
    points.insert(points.end(), {foot - half * along, foot + half * along});
}

/// Where the lines or circles of two strokes cross, or else come nearest. Arcs share one radius.
Outline crossingsOf(const Stroke& a, const Stroke& b) {
    Outline points;
    if (a.radius == 0 && b.radius == 0) {
        const double before = cross(b.to - b.from, a.from - b.from);
        const double after = cross(b.to - b.from, a.to - b.from);
        if (before != after) {
            points.push_back(lerp(a.from, a.to, before / (before - after)));
        }
    } else if (a.radius == 0 || b.radius == 0) {
        addLineCrossings(a.radius == 0 ? a : b, a.radius == 0 ? b : a, points);
    } else if (a.centre != b.centre) {
        const Vec2 middle = lerp(a.centre, b.centre, 0.5);
        addLineCrossings({.from = middle, .to = middle + perp(b.centre - a.centre)}, a, points);
    }
    return points;
}

/// The stroke's point that is over a share of its chord.
Vec2 pointOver(const Stroke& stroke, double share) {
    const Vec2 point = lerp(stroke.from, stroke.to, share);
    return stroke.radius == 0 ? point
                              : stroke.centre + stroke.radius * normalised(point - stroke.centre);
}

/// The inverse of pointOver.
double shareOf(const Stroke& stroke, Vec2 point) {
    const Vec2 chord = stroke.to - stroke.from;
    if (stroke.radius == 0) {
        return dot(point - stroke.from, chord) / dot(chord, chord);
    }
    const Vec2 ray = point - stroke.centre;
    return cross(stroke.from - stroke.centre, ray) / cross(ray, chord);
}

/// A concave core's rounding overlaps itself. Strokes are split where they cross, and a piece
/// counts only if it is a full radius from all of the core.
AreaMoments roundedConcaveMoments(const Outline& core, double radius) {
    std::vector<Stroke> strokes;
    std::vector<Bounds> boxes;
    visitStrokes(core, radius, {}, [&](const Stroke& stroke) {
        strokes.push_back(stroke);
        // Wide enough to meet the strokes of every side that may cover this one.
        boxes.push_back(boundsOf(std::array{stroke.from, stroke.to}).padded(1.5 * radius));
    });
    std::vector<std::vector<double>> splits(strokes.size(), {0, 1});
    std::vector<std::vector<std::size_t>> near(strokes.size());
    const auto compare = [&](std::size_t i, std::size_t j) {
        for (const Vec2 point : crossingsOf(strokes[i], strokes[j])) {
            if (const double share = shareOf(strokes[i], point); share > 0 && share < 1) {
                splits[i].push_back(share);
            }
        }
        if (strokes[j].radius == 0) {
            near[i].push_back(j);
        }
    };
    visitOverlaps(boxes, [&](std::size_t i, std::size_t j) {
        compare(i, j);
        compare(j, i);
        return true;
    });

    const double clear = radius - 1e-3 * noiseOf(core) - 1e-13 * radius;
    MomentSum sum;
    for (std::size_t i = 0; i < strokes.size(); ++i) {
        const Stroke& stroke = strokes[i];
        std::sort(splits[i].begin(), splits[i].end());
        for (std::size_t k = 1; k < splits[i].size(); ++k) {
            const Vec2 middle = pointOver(stroke, (splits[i][k - 1] + splits[i][k]) / 2);
            const bool covered = std::any_of(near[i].begin(), near[i].end(), [&](std::size_t j) {
                const Stroke& side = strokes[j];
                const Vec2 lift = radius * outward(side.from, side.to);
                return distanceToSegment(side.from, side.to, middle + lift) < clear;
            });
            if (!covered) {
                sum.add({pointOver(stroke, splits[i][k - 1]), pointOver(stroke, splits[i][k]),
                         stroke.centre, stroke.radius});
            }
        }
    }
    return sum.total();
}

} // namespace

double angleBetween(Vec2 from, Vec2 to) {
    // Halve the angle three times, so that the series of the arc tangent is done in a few terms.
    const double c = dot(from, to);
    const double s = cross(from, to);
    double tangent = s / (std::sqrt(c * c + s * s) + c);
    for (int i = 0; i < 2; ++i) {
        tangent /= 1 + std::sqrt(1 + tangent * tangent);
    }
    double series = 0;
    for (int odd = 23; odd > 0; odd -= 2) {
        series = 1.0 / odd - tangent * tangent * series;
    }
    return 8 * tangent * series;
}

void MomentSum::addLine(Vec2 from, Vec2 to) {
    const double area = cross(from, to) / 2;
    area_ += area;
    first_ += (area / 3) * (from + to);
    second_ += area * (dot(from, from) + dot(from, to) + dot(to, to)) / 6;
}

void MomentSum::add(const Stroke& stroke) {
    if (stroke.radius == 0) {
        addLine(stroke.from, stroke.to);
        return;
    }
    // In to the centre, out again, and the sector between.
    const Vec2 centre = stroke.centre;
    addLine(stroke.from, centre);
    addLine(centre, stroke.to);
    const double squared = stroke.radius * stroke.radius;
    const double area = squared * angleBetween(stroke.from - centre, stroke.to - centre) / 2;
    const Vec2 first = (squared / 3) * perp(stroke.from - stroke.to);
    area_ += area;
    first_ += first + area * centre;
    second_ += area * (squared / 2 + dot(centre, centre)) + 2 * dot(first, centre);
}

AreaMoments MomentSum::total() const {
    if (area_ <= 0) {
        return {};
    }
    const Vec2 centre = first_ / area_;
    return {area_, centre, std::max(second_ - area_ * dot(centre, centre), 0.0)};
}

} // namespace fulcrum::planar

namespace fulcrum {

AreaMoments momentsOf(const ShapeDef& shape) {
    auto solid = planar::solidOf(shape);
    if (!solid) {
        return {};
    }
    const Vec2 origin = planar::boundsOf(solid->core).centre();
    for (Vec2& vertex : solid->core) {
        vertex -= origin;
    }

    // The centre of a circle, box or capsule is left free of rounding, so that it balances exactly.
    const bool polygon = std::holds_alternative<Polygon>(shape.geometry);
    AreaMoments own;
    if (polygon && solid->radius > 0 && !isConvex(solid->core)) {
        own = planar::roundedConcaveMoments(solid->core, solid->radius);
    } else {
        planar::MomentSum sum;
        planar::visitStrokes(solid->core, solid->radius, {},
                             [&](const planar::Stroke& stroke) { sum.add(stroke); });
        own = sum.total();
    }
    const double squared = shape.scale * shape.scale;
    return {.area = own.area * squared,
            .centre = planar::ShapeTransform(shape).toBody(polygon ? origin + own.centre : origin),
            .inertia = own.inertia * squared * squared};
}

} // namespace fulcrum
