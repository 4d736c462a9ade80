#pragma once

#include "host/run/logic.hpp"

namespace fulcrum::host {

/// The state of a run's logic: its variables, and which rules have fired.
class Reactions {
public:
    /// A value that a formula or a rule could not give in the last step.
    struct Fault {
        std::string place{};
        std::string cause{};
    };

    /// A variable or a rule that is in both keeps its state.
    void change(const Logic& before, const Logic& after, const Simulation& simulation);
    /// Before each step: the formulas that set paths, then the rules.
    void act(Simulation& simulation);
    /// After each step: looks for a rule that will only pause.
    void foresee(const Simulation& simulation);

    [[nodiscard]] double read(const Simulation& simulation, Logic::Own own) const;
    void setVariable(std::size_t index, double value) { variables_[index] = value; }
    [[nodiscard]] std::uint32_t timesFired(std::size_t rule) const { return rules_[rule].fired; }
    [[nodiscard]] const std::vector<Fault>& faults() const { return faults_; }
    /// The rule that pauses the window now. One that sets nothing does so as soon as its condition
    /// holds, and any other after the step in which its values are set.
    [[nodiscard]] std::optional<std::size_t> pausingRule() const { return paused_; }

private:
    struct RuleState {
        bool held = false; ///< its condition, when it was last looked at
        std::uint32_t fired = 0;
        bool foreseen = false; ///< it has paused the window, and has yet to fire
    };

    class Evaluator;

    [[nodiscard]] bool isReady(const Script::Rule& rule, std::size_t index) const;
    void perform(Simulation& simulation, Evaluator& evaluator, const Logic::Entry& entry,
                 const char* section, std::size_t index);

    std::vector<double> variables_;
    std::vector<RuleState> rules_;
    std::vector<Fault> faults_;
    std::optional<std::size_t> paused_;
};

} // namespace fulcrum::host
