#pragma once

#include "render/canvas/colour.hpp"

#include <array>

namespace fulcrum::render {

/// The colours of the world's picture.
struct Palette {
    Colour background{};
    Colour grid{};
    Colour ink{};   ///< text and marks
    Colour faint{}; ///< what is inactive or only a guide
    Colour accent{};
    Colour fixed{}; ///< static bodies
    Colour kinematic{};
    Colour fluid{};
    Colour sensor{};
    std::array<Colour, 6> bodies{};
    double fillShare = 0; ///< of a body's colour in its fill, the rest being background

    // Blue against orange, each darker with more load, reads with every kind of colour blindness.
    Colour compressed{};
    Colour unloaded{};
    Colour loaded{};
    Colour overloaded{};

    /// From -1, the greatest compression, through 0 to 1, the greatest load or tension.
    [[nodiscard]] constexpr Colour load(double share) const {
        if (share < 0) {
            return mix(unloaded, compressed, -1.5 * share);
        }
        return share < 0.5 ? mix(unloaded, loaded, 2 * share)
                           : mix(loaded, overloaded, 2 * share - 1);
    }
    [[nodiscard]] constexpr Colour fillOf(Colour body) const {
        return faded(mix(background, body, fillShare), 0.9);
    }
};

inline constexpr Palette darkPalette{
    .background = rgb(0x14171D),
    .grid = rgb(0x2B313C),
    .ink = rgb(0xE4E8EF),
    .faint = rgb(0x7D8797),
    .accent = rgb(0x6CB2FF),
    .fixed = rgb(0x596375),
    .kinematic = rgb(0xB49CF0),
    .fluid = rgb(0x3D9BE9),
    .sensor = rgb(0xC9D65C),
    .bodies = {rgb(0x5CC8BE), rgb(0x7FA8F0), rgb(0xE58FA8), rgb(0x93CC7E), rgb(0xE3C07B),
               rgb(0x6FC3E8)},
    .fillShare = 0.42,
    .compressed = rgb(0x3D9BFF),
    .unloaded = rgb(0xD5DAE3),
    .loaded = rgb(0xFFC14D),
    .overloaded = rgb(0xFF5F33),
};

inline constexpr Palette lightPalette{
    .background = rgb(0xFBFBFC),
    .grid = rgb(0xD9DDE4),
    .ink = rgb(0x1F2530),
    .faint = rgb(0x7A8494),
    .accent = rgb(0x1F6FE0),
    .fixed = rgb(0x8791A1),
    .kinematic = rgb(0x7D5CD6),
    .fluid = rgb(0x2589DD),
    .sensor = rgb(0x84930F),
    .bodies = {rgb(0x1B968B), rgb(0x4373CF), rgb(0xC8537A), rgb(0x52993A), rgb(0xB48722),
               rgb(0x2790BD)},
    .fillShare = 0.34,
    .compressed = rgb(0x0B55D0),
    .unloaded = rgb(0x8F99A9),
    .loaded = rgb(0xB86C00),
    .overloaded = rgb(0x9E1208),
};

} // namespace fulcrum::render
