// What an event's instructions can see, and the expressions that read it.
#pragma once

#include "gdevelop/level.hpp"

namespace fulcrum::formats::gdevelop {

/// A condition or an action.
struct Instruction {
    explicit Instruction(Json json);
    /// Empty if it is missing.
    [[nodiscard]] std::string_view operator[](std::size_t index) const {
        return index < parameters.size() ? parameters[index] : std::string_view{};
    }
    [[nodiscard]] bool isOneOf(std::initializer_list<std::string_view> types) const {
        return std::ranges::find(types, type) != types.end();
    }
    [[nodiscard]] bool creates() const { return isOneOf({"Create", "CreateByName"}); }

    Json source;
    std::string_view type;
    std::vector<std::string_view> parameters;
    bool inverted;
    Json children; ///< of "and", "or" and "not"
};

/// The instructions of a list that are not disabled.
std::vector<Json> enabledIn(Json list);

struct OutOfWork {};

/// Bounds the time and the memory that a project's events can take. Each throws OutOfWork.
class Work {
public:
    /// For events run, instances visited and characters evaluated.
    void spend(std::size_t amount);
    /// For joints and instances.
    void make(std::size_t count);

private:
    std::size_t spent_ = 0;
    std::size_t made_ = 0;
};

/// The instances of one object that instructions act on.
struct Picks {
    std::vector<Instance*> instances{};
    std::string doubt{}; ///< why the game may have picked others
};

/// It is copied for each sub-event.
struct Scope {
    Level* level = nullptr;
    Work* work = nullptr;
    Variables* scene = nullptr;
    Variables* global = nullptr;
    std::vector<Variables*> locals{}; ///< the innermost event's last
    /// By object. One that no instruction has named yet is not here.
    std::map<std::string_view, Picks> picks{};
    /// The one that an instruction is acting on or testing.
    Instance* current = nullptr;
    std::string_view pickedAtRandom{}; ///< an object or a group, whose first instance was taken
    bool onlyAtStart = false;          ///< it will not run in a later frame
    bool wantsJointId = false;

    /// A copy that counts as work.
    [[nodiscard]] Scope copy() const;
    /// Picks all the present instances of what an expression names, unless some are picked.
    /// While an instruction acts on `subject`, a group that has it means it alone.
    void declare(std::string_view expression, std::string_view subject = {});
    void declare(const Instruction& instruction);
    void pickAll(std::string_view object);
    /// Leaves one instance of an object or a group picked.
    void pickOnly(std::string_view name, Instance* instance);

    // These take an object or a group, and throw Unknown if the picks are in doubt.
    [[nodiscard]] std::vector<Instance*> picked(std::string_view name) const;
    /// The instance that a parameter means: the current one if it fits, else the first, or null.
    [[nodiscard]] Instance* first(std::string_view name) const;
    /// The one that an expression reads. It differs in trying a group's objects from the last.
    [[nodiscard]] Instance* read(std::string_view name) const;
    /// The current instance's object in place of a group that has it.
    [[nodiscard]] std::string_view narrowed(std::string_view name) const;
    [[nodiscard]] std::span<Instance* const> pickedOfObject(std::string_view object) const;
    template <class Action> void forEachPicked(std::string_view name, const Action& action) {
        for (Instance* instance : picked(name)) {
            current = instance;
            action(*instance);
        }
        current = nullptr;
    }

    /// The nearest that declares it, or else the scene's.
    [[nodiscard]] Variables& holderOf(std::string_view key) const;
    /// The same, where GDevelop needs a declaration. It reports if there is none.
    [[nodiscard]] Variables& declarerOf(std::string_view key) const;
    /// For a Physics 2 action that may have run on any instance of an object or a group.
    void mayMakeBodies(std::string_view name, const std::string& cause) const;
};

// A malformed expression gives 0 or no text, as in GDevelop. One that only the running game could
// evaluate throws Error, which says why.
double evaluateNumber(std::string_view expression, const Scope& scope);
std::string evaluateText(std::string_view expression, const Scope& scope);
/// Turns `a.b[1 + 1]` into the key "a.b.2".
std::string variableKey(std::string_view expression, const Scope& scope);
/// The part of that key which needs no evaluation: "a.b".
std::string fixedKey(std::string_view expression);

bool saysYes(std::string_view word);
/// With an operator such as "<=" or "startsWith". Throws Error for one that is not known.
bool compared(double a, std::string_view sign, double b);
bool compared(const std::string& a, std::string_view sign, const std::string& b);
/// With an operator such as "=" or "*". `old` is called only if it is needed.
double modified(const std::function<double()>& old, std::string_view sign, double operand);

} // namespace fulcrum::formats::gdevelop
