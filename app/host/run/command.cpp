#include "host/run/command.hpp"

#include <fulcrum/scene_part.hpp>

namespace fulcrum::host {
namespace {

template <class... Kinds> bool isAnyOf(const Command& command) {
    return (std::holds_alternative<Kinds>(command) || ...);
}

} // namespace

bool editsScene(const Command& command) {
    return !isAnyOf<SetValue, Grab, MoveGrab, Release, SetInput>(command);
}

BodyId* bodyIn(Command& command) {
    return std::visit(
        [](auto& each) -> BodyId* {
            if constexpr (requires { each.body; }) {
                return &each.body;
            }
            return nullptr;
        },
        command);
}

std::string shapesText(const std::vector<ShapeDef>& shapes) {
    World bench;
    const BodyId holder = bench.add(BodyDef{.type = BodyType::Static, .shapes = shapes});
    return partText(bench, {{holder}});
}

std::vector<ShapeDef> parseShapes(std::string_view text) {
    World bench;
    const Compound part = addPart(bench, text);
    if (part.bodies.size() != 1) {
        throw Error("shapes must be given as one body");
    }
    return bench.def(part.bodies.front()).shapes;
}

} // namespace fulcrum::host
