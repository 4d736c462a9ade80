// What is not followed makes whatever it could have changed unknown.
#pragma once

#include "gdevelop/scope.hpp"

namespace fulcrum::formats::gdevelop {

class Doubts {
public:
    Doubts(const Project& project, Import& import);

    /// Whether an action changes only how the game looks or sounds.
    [[nodiscard]] bool isHarmless(const Instruction& action) const;
    /// For an action that runs or may run, and is not applied. It is reported if it is on a body.
    void ofAction(const Instruction& action, Scope& scope, const std::string& cause);
    /// For what extensions run by themselves before a scene's events.
    void ofSceneStart(Json layout, const Scope& scope);
    void ofJavaScript(Json event, Scope& scope);
    /// Reports the extension that a type belongs to, if it can make joints.
    void noteExtension(std::string_view type);

private:
    /// What an extension's events and scripts can change, besides their parameters.
    struct Reach {
        std::set<std::string> variables{}; ///< of the scene or the project
        bool allVariables = false;
        bool allObjects = false;
        bool joints = false;
    };

    static void findReach(Json json, Reach& reach);
    static void apply(const Reach& reach, Scope& scope, const std::string& cause);
    [[nodiscard]] const Reach* extensionOf(std::string_view type) const;
    void ofBehaviour(std::string_view object, Json behaviour, Scope& scope);
    void ofExternalLayout(const Instruction& action, Scope& scope, const std::string& cause);
    void report(const Instruction& action, std::string_view object, const std::string& cause);

    const Project* project_;
    Import* import_;
    std::map<std::string_view, Reach> extensions_;
};

/// The cause that an action is, when it runs and is not one of those that are followed.
std::string notFollowed(const Instruction& action);

} // namespace fulcrum::formats::gdevelop
