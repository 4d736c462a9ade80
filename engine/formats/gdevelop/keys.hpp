// The events that set a motor or push a body while a key is down, as a scene's bound keys.
#pragma once

#include "gdevelop/joints.hpp"

namespace fulcrum::formats::gdevelop {

class KeyBinder {
public:
    /// The level's bodies and joints are in the world, and `start` has the first frame's values.
    KeyBinder(Import& import, const JointMaker& joints, Scope start)
        : import_(&import), joints_(&joints), start_(std::move(start)) {}

    /// For the last of `nest`, each of which is a sub-event of the one before.
    void bindEvent(std::span<const Json> nest);
    /// Gives the scene its `keys`.
    void finish();

private:
    /// What the conditions of an event and those above it ask of the keyboard.
    struct Trigger {
        std::vector<std::string> keys{}; ///< any of these, by GDevelop's names
        std::size_t tests = 0;           ///< more than one asks for keys together
        bool once = false;
        bool released = false;
        std::vector<Json> others{}; ///< the conditions that are not about keys
    };

    struct Binding {
        std::string key{};
        std::string path{};
        std::string value{}; ///< JSON
        std::string label{}; ///< for the report
    };

    using Setting = std::pair<std::string, std::string>; ///< a path and its value

    static bool takeKeys(const Instruction& condition, Trigger& trigger);
    static void takeConditions(Json conditions, Trigger& trigger);
    void meetConditions(const Trigger& trigger, Scope& scope, std::string_view label);
    void bindAction(const Instruction& action, const Trigger& trigger, std::span<const Json> nest);
    [[nodiscard]] Setting motorSetting(const Instruction& action, const Scope& scope) const;
    Setting forceSetting(const Instruction& action, Instance& instance, const Scope& scope);

    Import* import_;
    const JointMaker* joints_;
    Scope start_;
    std::vector<Binding> held_;
    std::vector<Binding> released_;
};

} // namespace fulcrum::formats::gdevelop
