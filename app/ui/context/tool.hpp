// What the context holds of the mouse tools. The tools themselves are in ui/tools.
#pragma once

#include "host/sketch/generators.hpp"
#include "host/sketch/joints.hpp"
#include "host/sketch/shapes.hpp"
#include "render/scene/stage.hpp"

#include <map>

namespace fulcrum::ui {

struct Context;

/// The left button and the pointer, as the view sees them in one frame.
struct Pointer {
    Vec2 screen{};
    Vec2 motion{}; ///< on the screen, since the last frame
    Vec2 world{};
    bool over = false;    ///< the view, and no panel
    bool pressed = false; ///< went down over the view
    bool down = false;    ///< since such a press, wherever it is now
    bool dragged = false; ///< has moved since the press, by more than a click does
    bool released = false;
    bool shift = false;
    bool control = false;
    bool doubled = false; ///< this press is the second of a double click
};

/// What the left button does in the view.
class Tool {
public:
    virtual ~Tool() = default;
    virtual void update(Context& context, const Pointer& pointer) = 0;
    /// Its marks, over the world.
    virtual void draw(Context& /*context*/, const render::Stage& /*stage*/) {}
    /// Its settings, on one line of the bar above the view.
    virtual void options(Context& /*context*/) {}
    /// What to do next, in a sentence or two. Empty leaves the tool's own help.
    [[nodiscard]] virtual std::string prompt() const { return {}; }

    enum class Key : std::uint8_t { Cancel, Confirm, Back };
    /// Esc, Enter and Backspace. False if it had no use for the key.
    virtual bool press(Context& /*context*/, Key /*key*/) { return false; }
    /// While something is being drawn, its size can be typed. This is where those keys go.
    virtual std::string* typedSize() { return nullptr; }
    /// The scene stands still while this is true, so that nothing moves from under the pointer.
    [[nodiscard]] virtual bool holdsTime() const { return false; }
};

struct HeldTool {
    std::unique_ptr<Tool> tool{};
    std::string name{};
    std::uint64_t openCount = 0;
};

struct SnapChoices {
    bool on = true;
    bool grid = true;
    bool centres = true;
    bool corners = true;
};

/// What is set in the bar above the view, which outlasts each tool.
struct ToolOptions {
    struct Vehicle {
        sketch::CarPlan plan{};
        double speed = 0;
    };

    std::map<std::string, sketch::BodyOptions> bodies{}; ///< by the tool's name
    std::map<std::string, sketch::Fitting> joints{};
    sketch::Terrain terrain{};
    sketch::ChainPlan chain{};
    sketch::BridgePlan bridge{};
    Vehicle car{{.mass = 400}, 6};
    Vehicle truck{{.mass = 2000, .truck = true}, 3};
    sketch::RagdollPlan ragdoll{};
    sketch::StackPlan stack{};
    bool pinsBars = true;
    std::optional<double> dotsEvery{}; ///< of a new tracer, which else draws a line
};

} // namespace fulcrum::ui
