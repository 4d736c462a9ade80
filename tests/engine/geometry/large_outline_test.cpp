#include "samples.hpp"

namespace fulcrum::samples {
namespace {

Outline spiralBand(int count) {
    Outline outline;
    for (int i = 0; i < count; ++i) {
        const double angle = 0.1 * std::min(i, count - 1 - i);
        outline.push_back(
            rotate(rotation(angle), {(2 * i < count ? 2 : 1.5) + angle / (2 * pi), 0}));
    }
    return outline;
}

/// Whether two sides that are not neighbours share a point. It is exact for whole numbers.
bool anySidesMeet(const Outline& outline) {
    const std::size_t count = outline.size();
    const auto box = [](Vec2 a, Vec2 b) {
        Bounds bounds{a, a};
        bounds.include(b);
        return bounds;
    };
    for (std::size_t i = 0; i < count; ++i) {
        for (std::size_t j = i + 2; j < count - (i == 0 ? 1 : 0); ++j) {
            const auto [a, b, c, d] =
                std::array{outline[i], outline[i + 1], outline[j], outline[(j + 1) % count]};
            if (box(a, b).overlaps(box(c, d)) && cross(b - a, c - a) * cross(b - a, d - a) <= 0 &&
                cross(d - c, a - c) * cross(d - c, b - c) <= 0) {
                return true;
            }
        }
    }
    return false;
}

bool hasStraightCorner(const Outline& outline) {
    for (std::size_t i = 0; i < outline.size(); ++i) {
        const Vec2 corner = outline[(i + 1) % outline.size()];
        if (cross(corner - outline[i], outline[(i + 2) % outline.size()] - corner) == 0) {
            return true;
        }
    }
    return false;
}

} // namespace

TEST_CASE("a large outline is filled exactly", "[geometry]") {
    const Outline outline = GENERATE(spiralBand(20000), Dice(1).star(20000), Dice(2).skyline(5000));
    double area = 0;
    for (const Outline& part : convexDecomposition(outline, 8)) {
        area += isConvex(part) ? signedArea(part) : 0;
    }
    CHECK(area == Approx(signedArea(outline)).epsilon(1e-9));
}

TEST_CASE("an outline is refused just when two of its sides meet", "[geometry]") {
    Dice dice(3);
    int simple = 0;
    for (int round = 0; round < 20000; ++round) {
        Outline outline(4 + dice.below(5));
        for (Vec2& vertex : outline) {
            vertex = {static_cast<double>(dice.below(6)), static_cast<double>(dice.below(6))};
        }
        if (!hasStraightCorner(outline)) {
            CAPTURE(round);
            const bool meet = anySidesMeet(outline);
            REQUIRE(faultOf(outline).has_value() == meet);
            simple += meet ? 0 : 1;
        }
    }
    CHECK(simple > 1000);
}

} // namespace fulcrum::samples
