// Borders are split wherever they meet, which makes a plane graph. Each face of it has one winding
// number, and the answer is the boundary of the faces that are filled.
#include "geometry/regions.hpp"

#include <map>
#include <numeric>

namespace fulcrum::planar {
namespace {

class PlaneGraph {
public:
    explicit PlaneGraph(std::span<const Border> borders) {
        Outline ends;
        for (const Border& border : borders) {
            ends.insert(ends.end(), {border.from, border.to});
        }
        noise_ = noiseOf(ends);
        if (noise_ > 0) {
            addArcs(borders);
            sortArcs();
        }
    }

    Regions regions(Fill fill) {
        std::vector<bool> filled(arcs_.size());
        for (const auto& face : cycles()) {
            const int winding = windingLeftOf(face);
            for (const std::size_t arc : face) {
                filled[arc] = fill == Fill::Odd ? winding % 2 != 0 : winding > 0;
            }
        }
        for (std::size_t i = 0; i < arcs_.size(); ++i) {
            arcs_[i].kept = filled[i] && (arcs_[i].wall || !filled[i ^ 1U]);
        }
        Regions out;
        std::vector<std::size_t> places(points_.size(), none);
        for (const auto& face : cycles()) {
            addLoops(face, places, out);
        }
        return out;
    }

private:
    /// One way along an edge. Arcs 2k and 2k + 1 are the two ways.
    struct Arc {
        std::size_t from = none;
        int weight = 0; ///< the winding number on its left, less that on its right
        bool wall = false;
        bool kept = true;
        std::size_t clockwise = none; ///< the next arc about `from`
    };

    [[nodiscard]] Vec2 start(std::size_t arc) const { return points_[arcs_[arc].from]; }
    [[nodiscard]] Vec2 along(std::size_t arc) const { return start(arc ^ 1U) - start(arc); }

    /// Points within the noise are one vertex.
    std::size_t vertexAt(Vec2 point) {
        const double cell = 2 * noise_;
        const Vec2 low{std::floor(point.x / cell - 0.5), std::floor(point.y / cell - 0.5)};
        for (const Vec2 step : {Vec2{0, 0}, Vec2{1, 0}, Vec2{0, 1}, Vec2{1, 1}}) {
            const auto [first, last] = cells_.equal_range({low.x + step.x, low.y + step.y});
            for (auto found = first; found != last; ++found) {
                if (length(points_[found->second] - point) <= noise_) {
                    return found->second;
                }
            }
        }
        cells_.emplace(std::pair{std::floor(point.x / cell), std::floor(point.y / cell)},
                       points_.size());
        points_.push_back(point);
        return points_.size() - 1;
    }

    /// The vertices on each border.
    std::vector<std::vector<std::size_t>> stopsOf(std::span<const Border> borders) {
        std::vector<std::vector<std::size_t>> stops;
        std::vector<Bounds> boxes;
        for (const Border& border : borders) {
            stops.push_back({vertexAt(border.from), vertexAt(border.to)});
            boxes.push_back(boundsOf(std::array{border.from, border.to}).padded(noise_));
        }
        const auto addEnds = [&](std::size_t on, std::size_t of) {
            for (const std::size_t end : {stops[of][0], stops[of][1]}) {
                if (distanceToSegment(borders[on].from, borders[on].to, points_[end]) <= noise_) {
                    stops[on].push_back(end);
                }
            }
        };
        visitOverlaps(boxes, [&](std::size_t i, std::size_t j) {
            addEnds(i, j);
            addEnds(j, i);
            if (const auto point = meeting(borders[i].from, borders[i].to, borders[j].from,
                                           borders[j].to, noise_)) {
                stops[i].push_back(vertexAt(*point));
                stops[j].push_back(stops[i].back());
            }
            return true;
        });
        return stops;
    }

    void addArcs(std::span<const Border> borders) {
        std::map<std::pair<std::size_t, std::size_t>, Arc> edges;
        auto allStops = stopsOf(borders);
        for (std::size_t i = 0; i < borders.size(); ++i) {
            const Border& border = borders[i];
            auto& stops = allStops[i];
            const auto rank = [&](std::size_t v) {
                return std::pair{dot(points_[v] - border.from, border.to - border.from), v};
            };
            std::sort(stops.begin(), stops.end(),
                      [&](std::size_t a, std::size_t b) { return rank(a) < rank(b); });
            stops.erase(std::unique(stops.begin(), stops.end()), stops.end());
            for (std::size_t k = 1; k < stops.size(); ++k) {
                Arc& edge = edges[std::minmax(stops[k - 1], stops[k])];
                if (border.wall) {
                    edge.wall = true;
                } else {
                    edge.weight += stops[k - 1] < stops[k] ? 1 : -1;
                }
            }
        }
        for (const auto& [ends, edge] : edges) {
            if (edge.weight != 0 || edge.wall) {
                arcs_.push_back({ends.first, edge.weight, edge.wall});
                arcs_.push_back({ends.second, -edge.weight, edge.wall});
            }
        }
    }

    void sortArcs() {
        std::vector<std::tuple<std::size_t, double, std::size_t>> order;
        for (std::size_t i = 0; i < arcs_.size(); ++i) {
            // It rises with the angle, from -1 to 3 over a turn.
            const Vec2 way = along(i);
            const double rise = way.y / (std::abs(way.x) + std::abs(way.y));
            order.emplace_back(arcs_[i].from, way.x >= 0 ? rise : 2 - rise, i);
        }
        std::sort(order.begin(), order.end());
        for (std::size_t first = 0, i = 0; i < order.size(); ++i) {
            const std::size_t arc = std::get<2>(order[i]);
            if (std::get<0>(order[i]) != std::get<0>(order[first])) {
                first = i;
            }
            arcs_[arc].clockwise = std::get<2>(order[i == first ? i : i - 1]);
            arcs_[std::get<2>(order[first])].clockwise = arc;
        }
    }

    /// The kept arcs, as walks that have one face on their left.
    [[nodiscard]] std::vector<std::vector<std::size_t>> cycles() const {
        std::vector<std::vector<std::size_t>> out;
        std::vector<bool> seen(arcs_.size());
        for (std::size_t first = 0; first < arcs_.size(); ++first) {
            std::vector<std::size_t> walk;
            for (std::size_t arc = first; arcs_[arc].kept && !seen[arc];) {
                seen[arc] = true;
                walk.push_back(arc);
                const std::size_t back = arc ^ 1U;
                arc = arcs_[back].clockwise;
                while (!arcs_[arc].kept && arc != back) {
                    arc = arcs_[arc].clockwise;
                }
            }
            if (!walk.empty()) {
                out.push_back(std::move(walk));
            }
        }
        return out;
    }

    /// Counts what a ray crosses, from the middle of the face's longest side into the face.
    [[nodiscard]] int windingLeftOf(const std::vector<std::size_t>& face) const {
        const std::size_t side = *std::max_element(face.begin(), face.end(), [&](auto a, auto b) {
            return dot(along(a), along(a)) < dot(along(b), along(b));
        });
        const Vec2 origin = start(side);
        const Vec2 half = along(side) / 2;
        // In the ray's own frame, a side that lies along it is judged the same way at both ends.
        const auto seen = [&](std::size_t arc) {
            return unrotate({half.x, half.y}, start(arc) - origin - half);
        };
        int winding = 0;
        for (std::size_t arc = 0; arc < arcs_.size(); ++arc) {
            const Vec2 a = seen(arc);
            const Vec2 b = seen(arc ^ 1U);
            if (a.x > 0 && b.x <= 0 && cross(a, b) > 0 && arc / 2 != side / 2) {
                winding += arcs_[arc].weight;
            }
        }
        return winding;
    }

    /// Where a walk comes back to a vertex it has closed a loop. That of a loose wall has no area.
    void addLoops(const std::vector<std::size_t>& face, std::vector<std::size_t>& places,
                  Regions& out) const {
        std::vector<std::size_t> path;
        for (std::size_t i = 0; i <= face.size(); ++i) {
            const std::size_t vertex = arcs_[face[i % face.size()]].from;
            if (const std::size_t place = places[vertex]; place != none) {
                Outline loop;
                for (std::size_t k = place; k < path.size(); ++k) {
                    loop.push_back(points_[path[k]]);
                    places[path[k]] = none;
                }
                path.resize(place);
                loop = corners(loop, noise_);
                if (const double area = signedArea(loop); area != 0) {
                    (area > 0 ? out.outlines : out.holes).push_back(std::move(loop));
                }
            }
            places[vertex] = path.size();
            path.push_back(vertex);
        }
        places[path.front()] = none;
    }

    double noise_ = 0;
    Outline points_;
    std::multimap<std::pair<double, double>, std::size_t> cells_;
    std::vector<Arc> arcs_;
};

/// A level wall from a point to the first side that it meets, to the right if `way` is 1.
Border wallFrom(Vec2 point, double way, const Regions& regions) {
    double reach = infinity;
    for (const auto* loops : {&regions.outlines, &regions.holes}) {
        for (const Outline& loop : *loops) {
            for (std::size_t i = 0; i < loop.size(); ++i) {
                const Vec2 a = loop[i] - point;
                const Vec2 b = loop[(i + 1) % loop.size()] - point;
                if (a.y * b.y <= 0 && a.y != b.y && b != Vec2{}) {
                    const double x = way * lerp(a, b, a.y / (a.y - b.y)).x;
                    reach = x > 0 ? std::min(reach, x) : reach;
                }
            }
        }
    }
    return {point, reach == infinity ? point : point + Vec2{way * reach, 0}, true};
}

} // namespace

void appendLoop(std::span<const Vec2> loop, std::vector<Border>& borders) {
    for (std::size_t i = 0; i < loop.size(); ++i) {
        borders.push_back({loop[i], loop[(i + 1) % loop.size()]});
    }
}

Regions regionsOf(std::span<const Border> borders, Fill fill) {
    return PlaneGraph(borders).regions(fill);
}

std::vector<Outline> holelessRegionsOf(std::vector<Border> borders, Fill fill) {
    const Regions regions = regionsOf(borders, fill);
    if (regions.holes.empty()) {
        return regions.outlines;
    }
    for (const Outline& hole : regions.holes) {
        const auto [left, right] =
            std::minmax_element(hole.begin(), hole.end(), [](Vec2 a, Vec2 b) { return a.x < b.x; });
        borders.push_back(wallFrom(*left, -1, regions));
        borders.push_back(wallFrom(*right, 1, regions));
    }
    return regionsOf(borders, fill).outlines;
}

} // namespace fulcrum::planar
