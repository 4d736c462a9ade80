// A scene that needs a library of its own.
#include <fulcrum/sdk.hpp>

double helperMass();

namespace {

struct HelpedScene {
    static constexpr fulcrum::sdk::Info info{.title = "Helped"};

    static void build(fulcrum::World& world) {
        world.add(fulcrum::BodyDef{.name = "load", .mass = helperMass()});
    }
};

} // namespace

FULCRUM_SCENE(HelpedScene)
