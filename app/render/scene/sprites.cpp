#include "render/scene/sprites.hpp"

namespace fulcrum::render {
namespace {

/// Fewer than this are all drawn, however far away.
constexpr std::size_t fewSprites = 20'000;

double meanScale(const World& world) {
    return std::sqrt(world.def().scale.x * world.def().scale.y);
}

std::array<int, 4> partOf(const Sprite& sprite) {
    if (sprite.region.empty()) {
        return {};
    }
    const auto whole = [](double pixels) {
        return static_cast<int>(std::lround(std::clamp(pixels, 0.0, 1e6)));
    };
    const auto& [min, max] = sprite.region;
    return {whole(min.x), whole(min.y), whole(max.x), whole(max.y)};
}

/// What a view shows of a body's frame.
Bounds seenFrom(const Pose& pose, const Bounds& view, double unit) {
    Bounds seen;
    for (const Vec2 corner :
         {view.min, view.max, Vec2{view.min.x, view.max.y}, Vec2{view.max.x, view.min.y}}) {
        seen.include(pose.toLocal(corner) / unit);
    }
    return seen;
}

} // namespace

Bounds Sprites::Placed::bounds() const {
    const auto [c, s] = pose.rotation;
    const Vec2 reach{std::abs(c * half.x) + std::abs(s * half.y),
                     std::abs(s * half.x) + std::abs(c * half.y)};
    return {pose.position - reach, pose.position + reach};
}

Sprites::Sprites(const LoadedScene& scene) : scale_(meanScale(scene.world)) {
    // A map has many tiles and few kinds, and text is quicker to compare than a path.
    using Name = std::basic_string_view<std::filesystem::path::value_type>;
    std::map<std::pair<std::array<int, 4>, Name>, std::uint32_t> kinds;
    std::vector<Cutout> cutouts;
    std::vector<Placed> placed;
    placed.reserve(scene.sprites.size());
    for (const Sprite& sprite : scene.sprites) {
        const auto [kind, isNew] = kinds.try_emplace({partOf(sprite), sprite.image.native()},
                                                     static_cast<std::uint32_t>(cutouts.size()));
        if (isNew) {
            cutouts.push_back({sprite.image, partOf(sprite)});
        }
        placed.push_back({sprite.body,
                          {sprite.centre, rotation(sprite.angle)},
                          0.5 * sprite.size,
                          sprite.repeats,
                          kind->second,
                          sprite.smooth});
    }
    atlas_ = std::make_shared<const Atlas>(std::set(cutouts.begin(), cutouts.end()));
    std::vector<bool> dark;
    for (const Cutout& cutout : cutouts) {
        regions_.push_back(atlas_->regionOf(cutout).value_or(Bounds{}));
        dark.push_back(!regions_.back().empty() && atlas_->isDark(regions_.back()));
    }
    std::erase_if(placed, [&](const Placed& sprite) { return regions_[sprite.region].empty(); });
    for (const Placed& sprite : placed) {
        bool& allDark = dressed_.try_emplace(sprite.body, true).first->second;
        allDark = allDark && dark[sprite.region];
        const Vec2 size = sprite.bounds().size();
        smallest_ = std::min(smallest_, std::max(size.x, size.y));
    }
    all_ = layerOf(std::move(placed));
}

Sprites::Layer Sprites::layerOf(std::vector<Placed> sprites) {
    constexpr std::size_t batchSize = 64;
    Layer layer{std::move(sprites)};
    for (std::size_t i = 0; i < layer.sprites.size(); ++i) {
        if (i == 0 || layer.batches.back().count == batchSize ||
            layer.sprites[i].body != layer.sprites[i - 1].body) {
            layer.batches.push_back({i});
        }
        ++layer.batches.back().count;
        layer.batches.back().bounds.include(layer.sprites[i].bounds());
    }
    return layer;
}

/// Of the small sprites in each square, the hindmost and the foremost stand for all, and cover
/// what all did.
const Sprites::Layer& Sprites::thinned(int level) const {
    const double side = std::ldexp(1.0, level);
    if (all_.sprites.size() < fewSprites || side < 1.5 * smallest_ || level < -40) {
        return all_;
    }
    if (const auto known = thinned_.find(level); known != thinned_.end()) {
        return known->second;
    }
    std::vector<Placed> sprites = thinned(level - 1).sprites;
    using Square = std::tuple<std::uint32_t, double, double>;
    std::vector<std::pair<Square, std::size_t>> small;
    for (std::size_t i = 0; i < sprites.size(); ++i) {
        const Bounds bounds = sprites[i].bounds();
        if (std::max(bounds.size().x, bounds.size().y) < side) {
            const Vec2 place = bounds.centre() / side;
            small.emplace_back(
                Square{sprites[i].body.index, std::floor(place.y), std::floor(place.x)}, i);
        }
    }
    std::ranges::sort(small);
    for (auto first = small.begin(), end = first; first != small.end(); first = end) {
        Bounds covered;
        for (; end != small.end() && end->first == first->first; ++end) {
            covered.include(sprites[end->second].bounds());
        }
        for (auto each = first; each != end; ++each) {
            Placed& sprite = sprites[each->second];
            const bool kept = each == first || each + 1 == end;
            sprite = {kept ? sprite.body : BodyId{},
                      {covered.centre()},
                      covered.size() / 2,
                      {1, 1},
                      sprite.region};
        }
    }
    std::erase_if(sprites, [](const Placed& sprite) { return !sprite.body; });
    sprites.shrink_to_fit();
    return thinned_[level] = layerOf(std::move(sprites));
}

std::span<const std::string> Sprites::failures() const {
    return atlas_ ? atlas_->failures() : std::span<const std::string>{};
}

void Sprites::draw(const Stage& stage, Figures& figures) const {
    const auto shown = [&](BodyId body) {
        return stage.world.contains(body) && !figures[body].hidden;
    };
    // Dark line art was made for a game's light background.
    constexpr Colour paper = rgb(0xE9ECF1);
    for (const auto& [body, dark] : dressed_) {
        if (shown(body)) {
            figures.dress(body);
            if (dark) {
                paintBody(stage, body, {.fill = paper});
            }
        }
    }
    const double unit = scale_ / meanScale(stage.world);
    const Layer& layer =
        thinned(static_cast<int>(std::ceil(std::log2(stage.canvas.metres(4) / unit))));
    BodyId last;
    Bounds seen;
    for (const Batch& batch : layer.batches) {
        const BodyId body = layer.sprites[batch.first].body;
        if (body != last) {
            last = body;
            seen =
                shown(body) ? seenFrom(figures[body].pose, stage.canvas.visible(), unit) : Bounds{};
        }
        if (seen.empty() || !seen.overlaps(batch.bounds)) {
            continue;
        }
        const Pose& frame = figures[body].pose;
        for (const Placed& sprite : std::span(layer.sprites).subspan(batch.first, batch.count)) {
            const Pose pose{frame.toWorld(unit * sprite.pose.position),
                            frame.rotation * sprite.pose.rotation};
            stage.canvas.sprite(atlas_, regions_[sprite.region], pose, unit * sprite.half,
                                sprite.repeats, sprite.smooth);
        }
    }
}

} // namespace fulcrum::render
