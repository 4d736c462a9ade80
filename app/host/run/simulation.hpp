#pragma once

#include "host/plugins/scene_code.hpp"
#include "host/run/command.hpp"
#include "host/run/key_bindings.hpp"
#include "host/run/reactions.hpp"
#include "host/run/setup.hpp"

namespace fulcrum::host {

/// The path of a scene's parameter is the world's, with "scene.NAME" for its field.
bool isScenePath(const Path& path);
/// Where a body is and how it moves, which mean something else at another time.
bool isMotion(const Path& path);
/// The mean of a world's two scales.
double pixelsPerMetre(const World& world);

/// A running scene: its world, its plugin's data, and the user's hands. It is a value, so a copy
/// is a snapshot with the same future, which may be stepped on another thread.
class Simulation {
public:
    Simulation() = default;
    explicit Simulation(World world, std::shared_ptr<const SceneCode> code = {},
                        SceneData data = {});

    [[nodiscard]] const World& world() const { return world_; }
    /// Null for a scene without code.
    [[nodiscard]] const std::shared_ptr<const SceneCode>& code() const { return code_; }
    [[nodiscard]] const sdk::Input& input() const { return input_; }
    [[nodiscard]] const Setup& setup() const { return *setup_; }
    void setSetup(Setup setup);
    [[nodiscard]] const Logic& logic() const { return *setup_->logic; }
    [[nodiscard]] const Reactions& reactions() const { return reactions_; }
    /// The mouse joint of a grab, which is no part of the scene. Null while nothing is held.
    [[nodiscard]] JointId grabJoint() const;
    void setExecution(Execution execution) { world_.setExecution(execution); }

    /// Throws Error for a command that does not fit, and then nothing has changed.
    void apply(const Command& command);
    /// The bound keys, the logic, the scene's hook, then the world's step. Throws Error if the
    /// plugin throws.
    void step();

    /// The scene's controls and view. Throws Error if the plugin throws, as does draw().
    [[nodiscard]] sdk::Panel panel() const;
    void draw(sdk::Overlay& overlay) const;

    // As in property.hpp, with the scene's own paths: its parameters, variables and formulas, and
    // its input as `scene.keys.right`, `scene.cursor` and `scene.mouseDown`.

    [[nodiscard]] Path path(std::string_view text) const;
    [[nodiscard]] std::string pathText(const Path& path) const;
    [[nodiscard]] bool exists(const Path& path) const;
    [[nodiscard]] Field describe(const Path& path) const;
    /// That a typed value is taken in. A variable or a formula has none, and so takes any.
    [[nodiscard]] std::optional<std::string> unitOf(const Path& path) const;
    [[nodiscard]] Value read(const Path& path) const;
    [[nodiscard]] double readNumber(const Path& path) const;
    [[nodiscard]] Value parseValue(const Path& path, std::string_view text) const;
    /// As parseValue(), and it also refuses what is out of a parameter's range.
    [[nodiscard]] Value checkedValue(const Path& path, std::string_view text) const;
    /// For a trace or a plot: a path that readNumber takes, and its number, or NaN once it has
    /// gone.
    [[nodiscard]] Path numberPath(std::string_view text) const;
    [[nodiscard]] double sample(const Path& path) const;
    /// From `PATH=VALUE`.
    [[nodiscard]] SetValue parseAssignment(std::string_view text) const;
    /// Null unless the path is a parameter that the scene has declared.
    [[nodiscard]] const SceneParameter* parameter(const Path& path) const;
    [[nodiscard]] bool isVariable(const Path& path) const;
    /// Whether it is one of the scene's own paths whose value is saved: no button, reading or
    /// input.
    [[nodiscard]] bool isSetting(const Path& path) const;

private:
    void perform(const SetValue& command);
    void perform(const Grab& command);
    void perform(const MoveGrab& command);
    void perform(Release command);
    void perform(const SetInput& command);
    void perform(Align command);
    void perform(const AddForce& command);
    void perform(const RemoveForce& command);
    void perform(const Add& command);
    void perform(const Remove& command);
    void perform(const Move& command);
    void perform(const SetShapes& command);
    void perform(const SetSetup& command);
    void setParameter(const SceneParameter& parameter, const Value& value);

    World world_;
    std::shared_ptr<const SceneCode> code_;
    SceneData data_;
    sdk::Input input_;
    JointId grab_;
    std::shared_ptr<const Setup> setup_ = std::make_shared<const Setup>();
    BoundKeys boundKeys_;
    Reactions reactions_;
};

} // namespace fulcrum::host
