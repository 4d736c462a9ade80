// GDevelop stores no joints: events make them. This follows a layout's events through the first
// frame, as far as the files alone decide them.
#pragma once

#include "io/import/gdevelop_level.hpp"

namespace fulcrum::io::gdevelop {

/// Makes the joints, places external layouts, and reports what it has to pass over.
void runFirstFrame(const Project& project, Json layout, Level& level, Import& import);

/// What an event's instructions can see. It is copied for each sub-event.
struct Scope {
    const Level* level = nullptr;
    Variables* scene = nullptr;
    Variables* global = nullptr;
    /// By object. One that is not here has all its instances picked.
    std::map<std::string_view, std::vector<Instance*>> picks{};
    /// The one that an instruction is acting on or testing.
    Instance* current = nullptr;

    /// Of an object or a group.
    [[nodiscard]] std::vector<Instance*> picked(std::string_view name) const;
    [[nodiscard]] std::span<Instance* const> pickedOfObject(std::string_view object) const;
    /// Null if there is none.
    [[nodiscard]] Instance* firstPicked(std::string_view name) const;
    /// The instance that an expression reads, or null.
    [[nodiscard]] Instance* first(std::string_view name) const;
    /// The scene's variables, unless only the project declares that name.
    [[nodiscard]] Variables& holderOf(std::string_view name) const;
};

// A malformed expression gives 0 or no text, as in GDevelop. One that only the running game could
// evaluate throws Error, which says why.
double evaluateNumber(std::string_view expression, const Scope& scope);
std::string evaluateText(std::string_view expression, const Scope& scope);
/// Turns `a.b[1 + 1]` into the key "a.b.2".
std::string variableKey(std::string_view expression, const Scope& scope);
/// Throws Error if its value is not known.
Variable variableIn(const Variables& variables, std::string_view key);

/// A condition or an action.
struct Instruction {
    explicit Instruction(Json json);
    /// Empty if it is missing.
    [[nodiscard]] std::string_view operator[](std::size_t index) const {
        return index < parameters.size() ? parameters[index] : std::string_view{};
    }

    std::string_view type;
    std::vector<std::string_view> parameters;
};

/// Carries out the actions that add joints.
class JointMaker {
public:
    explicit JointMaker(Import& import) : import_(&import) {}

    static bool handles(std::string_view type);
    /// "AddWeldJoint on "Crate"", for the report.
    static std::string label(const Instruction& action);
    /// For the scope's current instance.
    void make(const Instruction& action, const Scope& scope);

private:
    Import* import_;
    std::vector<JointId> made_; ///< by GDevelop's ID less 1; a handle to nothing if left out
};

} // namespace fulcrum::io::gdevelop
