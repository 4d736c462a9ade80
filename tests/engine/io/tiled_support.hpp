// Small Tiled maps, and ways to look at what they make.
#pragma once

#include "gdevelop_support.hpp"

#include <fulcrum/outline.hpp>

namespace fulcrum::io_test {

/// Cells of 100 pixels, so of 1 m. Tile 1 is full, 2 has a shape in its top left, 3 is half as high
/// as a cell, 4 is ice and 5 is bare.
inline constexpr std::string_view tilesText =
    R"(name="tiles" tilewidth="100" tileheight="100">
  <tile id="0"><properties><property name="collides" type="bool" value="true"/></properties></tile>
  <tile id="1"><objectgroup><object x="0" y="0" width="40" height="20"/></objectgroup></tile>
  <tile id="2"><objectgroup><object x="0" y="50" width="100" height="50"/></objectgroup></tile>
  <tile id="3"><properties><property name="collides" type="bool" value="true"/>
    <property name="friction" type="float" value="0.01"/></properties></tile>
  <tile id="4"/>
 </tileset>)";

inline std::string mapOf(std::string_view layers, std::string_view tileset = {}) {
    return fmt::format(
        "<map orientation=\"orthogonal\" tilewidth=\"100\" tileheight=\"100\">\n {}\n {}\n</map>\n",
        tileset.empty() ? "<tileset firstgid=\"1\" " + std::string(tilesText) : tileset, layers);
}

inline std::string tileLayer(int width, int height, std::string_view cells,
                             std::string_view format = R"(encoding="csv")") {
    return fmt::format(R"(<layer name="Ground" width="{}" height="{}"><data {}>{}</data></layer>)",
                       width, height, format, cells);
}

inline std::string solidObjects(std::string_view objects) {
    return fmt::format(R"(<objectgroup name="Things"><properties>
        <property name="collidable" type="bool" value="true"/></properties>{}</objectgroup>)",
                       objects);
}

inline LoadedScene openMap(const std::string& text, const LoadOptions& options = {}) {
    return parseScene(text, "level.tmx", options);
}

inline void checkBounds(const World& world, std::string_view name, Vec2 min, Vec2 max) {
    const Bounds bounds = world.bounds(world.findBody(name).value());
    INFO(name << " is from " << bounds.min.x << ", " << bounds.min.y << " to " << bounds.max.x
              << ", " << bounds.max.y);
    CHECK(length(bounds.min - min) + length(bounds.max - max) < 1e-9);
}

inline std::string seedOf(std::string_view name) {
    return contentOf(std::filesystem::path(FULCRUM_SOURCE_DIR "/tests/fuzz/seeds") / name);
}

} // namespace fulcrum::io_test
