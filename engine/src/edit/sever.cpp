// Each shape is cut alone, into fragments. Fragments that still touch are one piece.
#include "edit/sever.hpp"

#include "geometry/planar.hpp"

#include <numeric>

namespace fulcrum::editing {
namespace {

/// Curves become chords, and the outline grows by the little that they cut off.
Outline polygonOfEqualArea(const ShapeDef& own) {
    const AreaMoments exact = momentsOf(own);
    Outline outline = outlineOf(own, 0.003 * std::sqrt(exact.area));
    if (const double growth = std::sqrt(exact.area / signedArea(outline)); growth > 1 + 1e-9) {
        for (Vec2& vertex : outline) {
            vertex = lerp(exact.centre, vertex, growth);
        }
    }
    return outline;
}

std::vector<Geometry> cutSolid(const Geometry& geometry, Vec2 from, Vec2 to) {
    const Outline whole = polygonOfEqualArea({.geometry = geometry});
    std::vector<Geometry> pieces;
    for (Outline& piece : cutOutline(whole, from, to)) {
        // A shaving would be too thin to collide. Its mass goes to the rest.
        if (signedArea(piece) > 1e-6 * signedArea(whole) && !faultOf(piece)) {
            pieces.emplace_back(Polygon{std::move(piece)});
        }
    }
    return pieces;
}

std::vector<Geometry> cutPath(Outline path, bool loop, Vec2 from, Vec2 to) {
    if (loop && path.back() != path.front()) {
        path.push_back(path.front());
    }
    const double noise = 1e3 * planar::noiseOf(path);
    std::vector<Outline> runs{{path.front()}};
    const auto extend = [&](Vec2 point) {
        if (length(point - runs.back().back()) > noise) {
            runs.back().push_back(point);
        }
    };
    for (std::size_t i = 1; i < path.size(); ++i) {
        if (const auto point = planar::meeting(path[i - 1], path[i], from, to, noise / 2)) {
            extend(*point);
            runs.push_back({runs.back().back()});
        }
        extend(path[i]);
    }
    if (loop && runs.size() > 1) {
        runs.back().insert(runs.back().end(), runs.front().begin() + 1, runs.front().end());
        runs.erase(runs.begin());
    }
    std::vector<Geometry> pieces;
    for (Outline& run : runs) {
        if (run.size() > 1) {
            pieces.emplace_back(Chain{std::move(run)});
        }
    }
    return pieces;
}

std::vector<Geometry> cutGeometry(const Geometry& geometry, Vec2 from, Vec2 to) {
    if (const auto* chain = std::get_if<Chain>(&geometry)) {
        return cutPath(chain->vertices, chain->loop, from, to);
    }
    if (const auto* edge = std::get_if<Edge>(&geometry)) {
        return cutPath({edge->a, edge->b}, false, from, to);
    }
    return cutSolid(geometry, from, to);
}

class DisjointSets {
public:
    explicit DisjointSets(std::size_t count) : parents_(count) {
        std::iota(parents_.begin(), parents_.end(), 0);
    }
    std::size_t find(std::size_t i) {
        while (parents_[i] != i) {
            i = parents_[i] = parents_[parents_[i]];
        }
        return i;
    }
    void join(std::size_t i, std::size_t j) { parents_[find(j)] = find(i); }

private:
    std::vector<std::size_t> parents_;
};

class Severing {
public:
    Severing(std::span<const ShapeDef> shapes, Vec2 from, Vec2 to)
        : shapes_(shapes), reach_(length(to - from)) {
        const Vec2 way = (to - from) / reach_;
        const Pose blade{from, {way.x, way.y}};
        for (std::size_t i = 0; i < shapes.size(); ++i) {
            const planar::ShapeTransform transform(shapes[i]);
            auto pieces =
                cutGeometry(shapes[i].geometry, transform.toShape(from), transform.toShape(to));
            if (pieces.size() < 2) {
                pieces = {shapes[i].geometry};
            }
            for (Geometry& geometry : pieces) {
                ShapeDef fragment = shapes[i];
                fragment.geometry = std::move(geometry);
                addFragment(std::move(fragment), i, blade);
            }
        }
        tolerance_ = 1e-6 * length(all_.size());
    }

    std::vector<std::vector<ShapeDef>> pieces() {
        DisjointSets after(fragments_.size());
        std::vector<std::pair<std::size_t, std::size_t>> parted;
        planar::visitOverlaps(paddedBoxes(), [&](std::size_t i, std::size_t j) {
            const std::pair pair{parts_[i].fragment, parts_[j].fragment};
            if (separationOf(parts_[i].convex, parts_[j].convex).distance <= tolerance_) {
                if (bladeLiesBetween(parts_[i].convex, parts_[j].convex)) {
                    parted.push_back(pair);
                } else {
                    after.join(pair.first, pair.second);
                }
            }
            return true;
        });
        joinLooseShapes(after, parted);
        return shapesOf(after);
    }

private:
    struct Fragment {
        ShapeDef shape{};
        std::size_t source = 0;
        Vec2 middle{};
    };

    /// In the blade's frame: it runs along x, from 0 to reach_.
    struct Part {
        Convex convex{};
        std::size_t fragment = 0;
    };

    void addFragment(ShapeDef shape, std::size_t source, const Pose& blade) {
        Bounds box;
        for (Convex part : convexParts(shape)) {
            for (std::size_t i = 0; i < part.count; ++i) {
                part.vertices[i] = blade.toLocal(part.vertices[i]);
            }
            box.include(boundsOf(part));
            parts_.push_back({part, fragments_.size()});
        }
        all_.include(box);
        fragments_.push_back({std::move(shape), source, box.centre()});
    }

    [[nodiscard]] std::vector<Bounds> paddedBoxes() const {
        std::vector<Bounds> boxes;
        boxes.reserve(parts_.size());
        for (const Part& part : parts_) {
            boxes.push_back(boundsOf(part.convex).padded(tolerance_));
        }
        return boxes;
    }

    /// Whether two parts are on opposite sides of the blade, and meet only along it.
    [[nodiscard]] bool bladeLiesBetween(const Convex& a, const Convex& b) const {
        const auto above = [&](const Convex& part) { return boundsOf(part).min.y >= -tolerance_; };
        const auto below = [&](const Convex& part) { return boundsOf(part).max.y <= tolerance_; };
        const auto footprint = [&](const Convex& part) {
            Bounds span;
            for (const Vec2 vertex : part.core()) {
                if (std::abs(vertex.y) - part.radius <= tolerance_) {
                    span.include(vertex);
                }
            }
            return span;
        };
        return ((above(a) && below(b)) || (below(a) && above(b))) &&
               std::max(footprint(a).min.x, footprint(b).min.x) >= -tolerance_ &&
               std::min(footprint(a).max.x, footprint(b).max.x) <= reach_ + tolerance_;
    }

    /// A body's shapes need not touch. Join the nearest first, unless that would mend the cut.
    void joinLooseShapes(DisjointSets& sets,
                         const std::vector<std::pair<std::size_t, std::size_t>>& parted) const {
        DisjointSets before = sets;
        for (const auto& [i, j] : parted) {
            before.join(i, j);
        }
        std::vector<std::tuple<bool, double, std::size_t, std::size_t>> gaps;
        for (std::size_t i = 0; i < fragments_.size(); ++i) {
            for (std::size_t j = i + 1; j < fragments_.size(); ++j) {
                const Vec2 a = fragments_[i].middle;
                const Vec2 b = fragments_[j].middle;
                if (before.find(i) != before.find(j)) {
                    gaps.emplace_back(a.y * b.y < 0, length(b - a), i, j);
                }
            }
        }
        std::sort(gaps.begin(), gaps.end());
        for (const auto& gap : gaps) {
            const std::size_t a = sets.find(std::get<2>(gap));
            const std::size_t b = sets.find(std::get<3>(gap));
            if (a != b && !shareAnOrigin(sets, before, a, b)) {
                sets.join(a, b);
            }
        }
    }

    /// Whether two sets hold fragments that were one lump before the cut.
    bool shareAnOrigin(DisjointSets& sets, DisjointSets& before, std::size_t a,
                       std::size_t b) const {
        std::vector<unsigned> holders(fragments_.size());
        for (std::size_t i = 0; i < fragments_.size(); ++i) {
            holders[before.find(i)] |=
                (sets.find(i) == a ? 1U : 0U) | (sets.find(i) == b ? 2U : 0U);
        }
        return std::find(holders.begin(), holders.end(), 3U) != holders.end();
    }

    /// A shape whose fragments all stay in one piece is left as it was.
    std::vector<std::vector<ShapeDef>> shapesOf(DisjointSets& sets) const {
        std::vector<std::vector<ShapeDef>> out(fragments_.size());
        for (std::size_t first = 0; first < fragments_.size();) {
            const std::size_t source = fragments_[first].source;
            std::size_t end = first;
            bool together = true;
            for (; end < fragments_.size() && fragments_[end].source == source; ++end) {
                together = together && sets.find(end) == sets.find(first);
            }
            for (std::size_t i = first; i < (together ? first + 1 : end); ++i) {
                out[sets.find(i)].push_back(together ? shapes_[source] : fragments_[i].shape);
            }
            first = end;
        }
        std::erase_if(out, [](const auto& shapes) { return shapes.empty(); });
        return out;
    }

    std::span<const ShapeDef> shapes_;
    double reach_;
    double tolerance_ = 0;
    Bounds all_;
    std::vector<Fragment> fragments_;
    std::vector<Part> parts_;
};

} // namespace

std::vector<std::vector<ShapeDef>> sever(std::span<const ShapeDef> shapes, Vec2 from, Vec2 to) {
    if (length(to - from) == 0) {
        return {{shapes.begin(), shapes.end()}};
    }
    return Severing(shapes, from, to).pieces();
}

} // namespace fulcrum::editing
