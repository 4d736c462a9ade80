// A change is a command. A run is a start state and its commands, which are plain data.
#pragma once

#include <fulcrum/edit.hpp>
#include <fulcrum/property.hpp>
#include <fulcrum/sdk/input.hpp>

namespace fulcrum::host {

struct SetValue {
    Path path{};
    Value value{};
    bool operator==(const SetValue&) const = default;
};

/// Takes hold of a dynamic body at a point of the world.
struct Grab {
    BodyId body{};
    Vec2 point{};
    double strength = 100; ///< the most force, in Earth weights of the body and all jointed to it
    bool operator==(const Grab&) const = default;
};

struct MoveGrab {
    Vec2 target{};
    bool operator==(const MoveGrab&) const = default;
};

/// Lets go. The body keeps its speed, and so is thrown.
struct Release {
    bool operator==(const Release&) const = default;
};

/// The keys and the mouse from now on. Presses and clicks since the last step add up.
struct SetInput {
    std::uint32_t keys = 0; ///< held, by sdk::bitOf
    std::optional<Vec2> cursor{};
    bool down = false;
    bool operator==(const SetInput&) const = default;
};

/// Moves a body's origin to its centre of mass.
struct Align {
    BodyId body{};
    bool operator==(const Align&) const = default;
};

struct AddForce {
    BodyId body{};
    NamedForce force{};
    bool operator==(const AddForce&) const = default;
};

struct RemoveForce {
    BodyId body{};
    std::string name{};
    bool operator==(const RemoveForce&) const = default;
};

/// Adds bodies and joints, as partText() writes them.
struct Add {
    std::string part{};
    bool operator==(const Add&) const = default;
};

struct Remove {
    Compound things{};
    bool operator==(const Remove&) const = default;
};

struct Move {
    Compound things{};
    Displacement by{};
    bool operator==(const Move&) const = default;
};

struct SetShapes {
    BodyId body{};
    std::string shapes{}; ///< as shapesText() writes them
    bool operator==(const SetShapes&) const = default;
};

/// Replaces the key bindings, the rules, the pins and the camera.
struct SetSetup {
    std::string setup{}; ///< as setupText() writes it
    bool operator==(const SetSetup&) const = default;
};

/// run_file.cpp names them in this order.
using Command = std::variant<SetValue, Grab, MoveGrab, Release, SetInput, Align, AddForce,
                             RemoveForce, Add, Remove, Move, SetShapes, SetSetup>;

/// Whether it changes what the scene is made of, and is neither a value nor the user's hands.
bool editsScene(const Command& command);

/// The one body that it acts on. Null if it is not of such a kind.
BodyId* bodyIn(Command& command);

std::string shapesText(const std::vector<ShapeDef>& shapes);
/// Throws Error for text that shapesText() could not have written.
std::vector<ShapeDef> parseShapes(std::string_view text);

} // namespace fulcrum::host
