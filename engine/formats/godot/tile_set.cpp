#include "godot/tile_set.hpp"

#include "common/base64.hpp"

#include <fmt/core.h>

#include <set>

namespace fulcrum::formats::godot {
namespace {

/// From integers of 32 bits, of which the first of each cell is its place.
std::vector<Cell> cellsOfWords(const Variant& data, std::size_t stride) {
    const std::vector<double> words = data.numbers();
    if (words.size() % stride != 0 ||
        std::ranges::any_of(words, [](double word) { return std::abs(word) > allLayers; })) {
        data.refuse(fmt::format("{} numbers of 32 bits for each cell", stride));
    }
    const auto word = [&](std::size_t i) -> std::uint64_t {
        return static_cast<std::uint32_t>(static_cast<std::int64_t>(words[i]));
    };
    std::vector<Cell> cells;
    cells.reserve(words.size() / stride);
    for (std::size_t i = 0; i < words.size(); i += stride) {
        cells.push_back({static_cast<std::int16_t>(word(i)),
                         static_cast<std::int16_t>(word(i) >> 16U),
                         word(i + 1) | (stride > 2 ? word(i + 2) << 32U : 0)});
    }
    return cells;
}

std::vector<std::uint8_t> bytesOf(const Variant& data) {
    std::vector<std::uint8_t> bytes;
    if (data.source.find('"') == std::string_view::npos) {
        for (const double byte : data.numbers()) {
            bytes.push_back(static_cast<std::uint8_t>(std::clamp(byte, 0.0, 255.0)));
        }
        return bytes;
    }
    return decodeBase64(data.text());
}

std::vector<Cell> cellsOfBytes(const Variant& data) {
    constexpr std::size_t header = 2;
    constexpr std::size_t stride = 12;
    const std::vector<std::uint8_t> bytes = bytesOf(data);
    const auto read = [&](std::size_t at, std::size_t count) {
        std::uint64_t value = 0;
        while (count-- > 0) {
            value = value << 8U | bytes[at + count];
        }
        return value;
    };
    if (!bytes.empty() && (bytes.size() % stride != header || read(0, header) != 0)) {
        data.refuse("the version 0, and then 12 bytes for each cell");
    }
    std::vector<Cell> cells;
    cells.reserve(bytes.size() / stride);
    for (std::size_t at = header; at < bytes.size(); at += stride) {
        cells.push_back({static_cast<std::int16_t>(read(at, 2)),
                         static_cast<std::int16_t>(read(at + 2, 2)), read(at + 4, 8)});
    }
    return cells;
}

/// From the lowest bit: flip across, flip down, and transpose, which comes first.
Affine flipsOf(std::uint64_t bits) {
    const Affine mirror{{(bits & 1U) != 0 ? -1.0 : 1.0, 0}, {0, (bits & 2U) != 0 ? -1.0 : 1.0}};
    return (bits & 4U) != 0 ? mirror * Affine{{0, 1}, {1, 0}} : mirror;
}

double signedHalf(std::uint64_t bits) { return static_cast<std::int16_t>(bits); }

Vec2 transposed(Vec2 point) { return {point.y, point.x}; }

/// A tile is solid whether or not it can be drawn.
std::optional<Texture> tileTexture(Level& level, const Node& map, const Variant& reference) {
    try {
        return reference ? std::optional(level.project.texture(reference)) : std::nullopt;
    } catch (const Error& error) {
        level.report(map, fmt::format("tiles are not drawn: {}", error.what()));
        return std::nullopt;
    }
}

void cutOut(std::optional<Texture>& texture, Vec2 corner, Vec2 size) {
    if (texture) {
        texture->region = {texture->region.min + corner, texture->region.min + corner + size};
    }
}

Grid gridOfThree(const Node& node) {
    const Vec2 size = node["cell_size"].vector({64, 64});
    Grid grid{.steps = {{size.x, 0}, {0, size.y}}};
    if (node["mode"].whole() == 1) {
        grid.steps = {size / 2, {-size.x / 2, size.y / 2}, {-size.x / 2, 0}};
    } else if (node["mode"].whole() == 2) {
        grid.steps = node["cell_custom_transform"].transform({{64, 0}, {0, 64}});
        grid.steps.origin = {std::min({0.0, grid.steps.x.x, grid.steps.y.x}),
                             std::min({0.0, grid.steps.x.y, grid.steps.y.y})};
    }
    const std::int64_t half = node["cell_half_offset"].whole(2);
    grid.oddRows = (half == 0 ? 0.5 : half == 3 ? -0.5 : 0) * grid.steps.x;
    grid.oddColumns = (half == 1 ? 0.5 : half == 4 ? -0.5 : 0) * grid.steps.y;
    return grid;
}

Tile tileOfThree(Level& level, const Node& node, const Resource& set, ShapeDef surface,
                 std::uint64_t code) {
    constexpr unsigned idBits = 29;
    const std::string id = fmt::format("{}/", code & ((1U << idBits) - 1));
    const Vec2 coordinates{signedHalf(code >> 32U), signedHalf(code >> 48U)};
    const bool single = set[id + "tile_mode"].whole() == 0;
    const Vec2 cell = node["cell_size"].vector({64, 64});
    Tile tile{.texture = tileTexture(level, node, set[id + "texture"]),
              .depth = set[id + "z_index"].number()};
    const Bounds region = set[id + "region"].rectangle();
    Vec2 corner = region.empty() ? Vec2{} : region.min;
    Vec2 size = !region.empty() ? region.size() : tile.texture ? tile.texture->region.size() : cell;
    if (!single) {
        const double spacing = set[id + "autotile/spacing"].number();
        size = set[id + "autotile/tile_size"].vector({64, 64});
        corner += times(size + Vec2{spacing, spacing}, coordinates);
    }
    cutOut(tile.texture, corner, size);
    // It is flipped within its image, whose top left stays at the cell's.
    const Affine flips = flipsOf(code >> idBits);
    const Vec2 span = flips.x.x == 0 ? transposed(size) : size;
    const Affine centred = shiftBy((node["centered_textures"].flag() ? cell : span) / 2) * flips;
    tile.picture = centred * shiftBy(set[id + "tex_offset"].vector());
    const auto add = [&](const Variant& shape, const Affine& place, bool oneWay) {
        surface.oneWay = oneWay;
        if (shape) {
            tile.solids.push_back({figureOf(level.project.resource(shape), level.version),
                                   centred * shiftBy(-size / 2) * place, surface});
        }
    };
    const Variant shapes = set[id + "shapes"];
    level.spend(shapes.source.size() / 100);
    for (const Variant& each : shapes.items()) {
        if (!each.source.starts_with('{')) {
            add(each, {}, false);
        } else if (single || each["autotile_coord"].vector() == coordinates) {
            add(each["shape"],
                each["shape_transform"].transform(shiftBy(each["shape_offset"].vector())),
                each["one_way"].flag());
        }
    }
    if (!shapes) {
        add(set[id + "shape"],
            set[id + "shape_transform"].transform(shiftBy(set[id + "shape_offset"].vector())),
            set[id + "shape_one_way"].flag());
    }
    return tile;
}

Grid gridOfFour(const Resource& set) {
    const Vec2 size = set["tile_size"].vector({16, 16});
    const std::int64_t shape = set["tile_shape"].whole();
    Grid grid;
    if (shape != 0) {
        // Isometric, half-offset and hexagonal grids are rows that are set off by half a cell.
        constexpr auto layouts = std::to_array<Grid>({{.oddRows = {0.5, 0}},
                                                      {{.origin = {0.5, 0}}, {-0.5, 0}},
                                                      {{{1, 0}, {0.5, 1}}},
                                                      {{{0.5, 1}, {0, 2}}},
                                                      {{{0.5, -1}, {0.5, 1}}},
                                                      {{{0.5, 1}, {-0.5, 1}}}});
        const bool columns = set["tile_offset_axis"].whole() == 1;
        const auto layout = static_cast<std::size_t>(set["tile_layout"].whole()) % layouts.size();
        grid = layouts[columns && layout >= 2 ? layout ^ 1U : layout];
        grid.steps = Affine{.y = {0, shape == 1 ? 0.5 : shape == 3 ? 0.75 : 1}} * grid.steps;
        if (const Affine swap{{0, 1}, {1, 0}}; columns) {
            grid = {.steps = swap * grid.steps * swap, .oddColumns = transposed(grid.oddRows)};
        }
    }
    return {Affine{{size.x, 0}, {0, size.y}, size / 2} * grid.steps, times(grid.oddRows, size),
            times(grid.oddColumns, size)};
}

void readPolygons(Level& level, const Node& node, const Resource& set,
                  std::span<const Variant> properties, const Resource& source, const Affine& flips,
                  ShapeDef surface, Tile& tile) {
    // Such as "2:0/0/physics_layer_0/polygon_1/points".
    for (const Variant& points : properties) {
        const std::size_t layerStart = points.key.find("physics_layer_");
        const std::size_t layerEnd = points.key.find('/', layerStart) + 1;
        if (!points.key.ends_with("/points")) {
            continue;
        }
        const std::string layer(points.key.substr(layerStart, layerEnd - layerStart));
        const std::string polygon(points.key.substr(0, points.key.rfind('/')));
        const std::string belt = std::string(points.key.substr(0, layerEnd)) + "linear_velocity";
        surface.layers = static_cast<std::uint32_t>(set[layer + "collision_layer"].whole(1));
        surface.masks = static_cast<std::uint32_t>(set[layer + "collision_mask"].whole(1));
        surface.friction = 1;
        surface.restitution = 0;
        surface.oneWay = source[polygon + "/one_way"].flag();
        surface.surfaceSpeed = source[belt].vector().x / level.units.pixels;
        readMaterial(level, node, set[layer + "physics_material"], surface);
        // The points are flipped and not the frame, so that a one-way tile is still solid on top.
        Figure figure{.points = points.points()};
        std::ranges::transform(figure.points, figure.points.begin(), flips);
        if (figure.points.size() >= 3) {
            tile.solids.push_back({std::move(figure), {}, surface});
        }
    }
}

Tile tileOfFour(Level& level, const Node& node, const Resource& set, const ShapeDef& surface,
                std::uint64_t code) {
    constexpr std::uint64_t half = 0xFFFF;
    const Resource source = level.project.resource(set[fmt::format("sources/{}", code & half)]);
    if (source.type == "TileSetScenesCollectionSource") {
        level.report(node, "its tiles that are scenes are left out");
        return {};
    }
    const std::uint64_t column = code >> 16U & half;
    const std::uint64_t row = code >> 32U & half;
    const std::string base = fmt::format("{}:{}/", column, row);
    const std::string own = fmt::format("{}{}/", base, code >> 48U & 0xFFFU);
    if (!source || source.section->startingWith(base).empty()) {
        return {};
    }
    Tile tile{.texture = tileTexture(level, node, source["texture"]),
              .depth = source[own + "z_index"].number()};
    const Vec2 gap = source["separation"].vector();
    const Vec2 pitch = source["texture_region_size"].vector({16, 16}) + gap;
    cutOut(tile.texture,
           source["margins"].vector() +
               times(pitch, {static_cast<double>(column), static_cast<double>(row)}),
           times(pitch, source[base + "size_in_atlas"].vector({1, 1})) - gap);
    // An alternative's own flips are already in its polygons, but not in its image.
    const std::uint64_t flips = code >> 60U;
    const std::uint64_t ownFlips = (source[own + "flip_h"].flag() ? 1U : 0U) |
                                   (source[own + "flip_v"].flag() ? 2U : 0U) |
                                   (source[own + "transpose"].flag() ? 4U : 0U);
    tile.picture = shiftBy(-source[own + "texture_origin"].vector()) * flipsOf(flips ^ ownFlips);
    if (node["collision_enabled"].flag(true)) {
        readPolygons(level, node, set, source.section->startingWith(own + "physics_layer_"), source,
                     flipsOf(flips), surface, tile);
    }
    return tile;
}

std::vector<TileLayer> layersOfFour(const Node& node) {
    if (node.type == "TileMapLayer") {
        return {{node["enabled"].flag(true) ? cellsOfBytes(node["tile_map_data"])
                                            : std::vector<Cell>{}}};
    }
    constexpr std::string_view prefix = "layer_";
    std::set<std::size_t> numbers;
    for (const Section* section : node.sections) {
        for (const Variant& each : section->startingWith(prefix)) {
            const std::string_view digits =
                each.key.substr(0, each.key.find('/')).substr(prefix.size());
            numbers.insert(numberFrom<std::size_t>(digits).value_or(0));
        }
    }
    std::vector<TileLayer> layers;
    for (const std::size_t number : numbers) {
        const std::string layer = fmt::format("{}{}/", prefix, number);
        if (node[layer + "enabled"].flag(true)) {
            layers.push_back(
                {cellsOfWords(node[layer + "tile_data"], 3), node[layer + "z_index"].number()});
        }
    }
    return layers;
}

} // namespace

TileMap tileMapOfThree(Level& level, const Node& node, const ShapeDef& model) {
    const Resource set = level.project.resource(node["tile_set"]);
    ShapeDef surface = model;
    if (!node["collision_use_parent"].flag()) {
        surface.friction = std::abs(node["collision_friction"].number(1));
        surface.restitution = std::max(0.0, node["collision_bounce"].number());
        surface.layers = static_cast<std::uint32_t>(node["collision_layer"].whole(1));
        surface.masks = static_cast<std::uint32_t>(node["collision_mask"].whole(1));
    }
    if (node["compatibility_mode"].flag()) {
        level.report(node, "compatibility_mode is not carried over, so some tiles may be shifted");
    }
    return {.grid = gridOfThree(node),
            .layers = {{cellsOfWords(node["tile_data"], node["format"].whole() == 0 ? 2 : 3)}},
            .tileOf = [&level, &node, set, surface](std::uint64_t code) {
                return tileOfThree(level, node, set, surface, code);
            }};
}

TileMap tileMapOfFour(Level& level, const Node& node, const ShapeDef& model) {
    const Resource set = level.project.resource(node["tile_set"]);
    return {.grid = gridOfFour(set),
            .layers = layersOfFour(node),
            .tileOf = [&level, &node, set, model](std::uint64_t code) {
                return tileOfFour(level, node, set, model, code);
            }};
}

} // namespace fulcrum::formats::godot
