// A small game for the terminal: dig down to the gems. Type a line of keys, and press Enter.
//   a, d  roll left or right     s  dig below     u  undo the last move     q  quit
#include <fulcrum/fulcrum.hpp>

#include <algorithm>
#include <iostream>

namespace {

using namespace fulcrum;

constexpr int columns = 12;
constexpr int rows = 4;

/// What a shape is to the game. It is kept in the shape's user data.
enum Stuff : std::uint8_t { Rock, Soil, Gem };

/// The game's renderer, which has six characters by three for each square metre.
class Screen : public DebugDraw {
public:
    void line(Vec2 from, Vec2 to, std::uint32_t /*colour*/) override {
        const bool level = std::abs(to.x - from.x) > std::abs(to.y - from.y);
        const int dots = 1 + static_cast<int>(12 * length(to - from));
        for (int i = 0; i <= dots; ++i) {
            const Vec2 at = lerp(from, to, static_cast<double>(i) / dots);
            const auto x = static_cast<std::size_t>(std::lround(6 * (at.x + 0.5)));
            const auto y = static_cast<std::size_t>(std::lround(3 * (1 - at.y)));
            if (y < text_.size() && x < text_[y].size()) {
                text_[y][x] = level ? '-' : '|';
            }
        }
    }
    void show() const {
        for (const std::string& row : text_) {
            std::cout << row << '\n';
        }
    }

private:
    std::vector<std::string> text_{3 * rows + 4, std::string(6 * columns + 1, ' ')};
};

World makeLevel() {
    World world;
    const Chain walls{{{-0.5, 3}, {-0.5, -rows}, {columns - 0.5, -rows}, {columns - 0.5, 3}}};
    const BodyId land =
        world.add(BodyDef{.name = "land", .type = BodyType::Static, .shapes = {{walls}}});
    for (int y = 0; y < rows; ++y) {
        for (int x = 0; x < columns; ++x) {
            const Vec2 centre{static_cast<double>(x), -0.5 - y};
            if (y > 0 && (x + 2 * y) % 7 == 0) {
                world.add(
                    land,
                    {.geometry = Circle{0.2}, .offset = centre, .sensor = true, .userData = Gem});
            } else {
                world.add(land, {.geometry = Box{}, .offset = centre, .userData = Soil});
            }
        }
    }
    world.add(BodyDef{.name = "digger", .position = {5, 0.4}, .shapes = {{Circle{0.4}}}});
    return world;
}

void dig(World& world, BodyId digger) {
    const auto hit = castRay(world, world.state(digger).centre, {0, -1}, {.except = digger});
    if (hit && world.userData(hit->shape.handle()) == Soil) {
        world.remove(hit->shape.handle());
    }
}

/// Handles last, so it is safe to remove shapes while reading events.
void takeGems(World& world) {
    for (const SensorEvent& event : world.events().sensorEnters) {
        if (world.contains(event.sensor.handle())) {
            world.remove(event.sensor.handle());
        }
    }
}

/// One second of play, as frames of 20 ms.
void play(World& world, char key) {
    const BodyId digger = world.findBody("digger").value_or(ground);
    if (key == 's') {
        dig(world, digger);
    }
    const double speed = key == 'a' ? -1 : (key == 'd' ? 1 : 0);
    for (int frame = 0; frame < 50; ++frame) {
        world.setVelocity(digger, {speed, world.state(digger).velocity.y});
        world.setAngularVelocity(digger, -speed / 0.4);
        world.advanceAtMost(0.02, 4, [&] { takeGems(world); });
    }
}

void show(const World& world) {
    Screen screen;
    debugDraw(world, screen);
    screen.show();
    const std::span<const ShapeDef> land = world.shapes(world.findBody("land").value_or(ground));
    std::cout << std::ranges::count(land, Gem, &ShapeDef::userData) << " gems and "
              << std::ranges::count(land, Soil, &ShapeDef::userData) << " tiles are left\n";
}

} // namespace

int main() try {
    World world = makeLevel();
    std::vector<std::vector<std::byte>> saves; // they could as well go to a file, or to a peer
    show(world);
    for (char key = 0; std::cin >> key && key != 'q';) {
        if (key != 'u') {
            saves.push_back(world.snapshot());
            play(world, key);
        } else if (!saves.empty()) {
            world = World::fromSnapshot(saves.back());
            saves.pop_back();
        }
        show(world);
    }
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
