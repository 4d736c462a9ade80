#pragma once

#include "gdevelop/events.hpp"
#include "gdevelop/scope.hpp"

namespace fulcrum::formats::gdevelop {

/// A joint whose bodies are not in the world yet, as later actions may still move or delete them.
struct PlannedJoint {
    std::string label{};
    JointDef def{};
    Instance* a = nullptr; ///< null for the world
    Instance* b = nullptr;
    std::array<std::size_t, 2> geared{}; ///< a gear's joints, by their places in the plan
    Json action{};
    JointId made{}; ///< once it is in the world
};

/// Carries out the actions that add joints.
class JointMaker {
public:
    explicit JointMaker(Import& import) : import_(&import) {}

    static bool handles(std::string_view type);
    /// For each picked instance. What it cannot follow is reported.
    void run(const Instruction& action, Scope& scope);
    /// Reports an action that does not run in the first frame.
    void leaveOut(const Instruction& action, std::string_view reason);
    /// Reports one that may, after which IDs are not known.
    void passOver(const Instruction& action, const Scope& scope, const Error& reason);
    /// Adds the joints to the world, once the level has added its bodies.
    std::vector<JointOrigin> finish();

    /// Whether an action is on a joint that is known not to exist, and so does nothing.
    [[nodiscard]] bool lacksJointFor(const Instruction& action, const Scope& scope) const;
    /// The place in the plan of the joint with an ID. Throws Error if there is none.
    [[nodiscard]] std::size_t placeOf(double id) const;
    [[nodiscard]] const PlannedJoint& at(std::size_t place) const { return plan_[place]; }

private:
    void plan(const Instruction& action, const Scope& scope);

    Import* import_;
    std::vector<PlannedJoint> plan_;
    std::map<double, std::size_t> places_; ///< by ID
    double lastId_ = 0;
    std::string idDoubt_; ///< why the game's IDs may be others
};

} // namespace fulcrum::formats::gdevelop
