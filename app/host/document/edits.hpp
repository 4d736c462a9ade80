// Changes to a scene's start as text, and how a change in mid-run becomes one.
//
//   add:                   a part's text         move:PATH         a value, from a drag
//   remove:                names, with commas    shapes:BODY       as shapesText() writes them
//   align:BODY                                   addForce:BODY     the force, on a part's one body
//   setup:                 as setupText()        removeForce:BODY  the force's name
//   mark:                  changes nothing
#pragma once

#include "host/document/tuning.hpp"
#include "host/run/simulation.hpp"

namespace fulcrum::host {

/// Makes the changes. Those that no longer fit are taken out, and a sentence says why for each.
std::vector<std::string> applyTuning(Simulation& simulation, Tuning& tuning);

/// Words what is done to a running scene as changes to its start. Handles are the run's. What the
/// start does not have, such as a body that a plugin has spawned, makes no change.
class StartEditor {
public:
    /// `origin` is what the run began as, and `start` that with the changes made since.
    StartEditor(const Simulation& run, const World& origin, const Simulation& start)
        : run_(&run), origin_(&origin), start_(&start) {}

    /// How things stood in the run before they were moved.
    struct Before {
        std::map<BodyId, BodyState> bodies{};
        std::vector<std::vector<Property>> joints{};
    };

    // Before the run is given the command

    [[nodiscard]] Before before(const Compound& things) const;
    /// How far each joint is from holding, in the start.
    [[nodiscard]] std::vector<double> errors(const std::vector<JointId>& joints) const;
    [[nodiscard]] Tuning value(const SetValue& command) const;
    /// A Remove, SetShapes, Align, AddForce or RemoveForce.
    [[nodiscard]] Tuning edit(const Command& command) const;
    [[nodiscard]] Tuning setup(const Setup& setup) const;
    /// As Session::keepView. A view that follows a body is kept about that body's start.
    [[nodiscard]] Tuning view(const std::vector<Path>& plots, BodyId follow, const Bounds& view,
                              bool chosen) const;

    // After it

    /// Throws Error if its joints hold something that the start does not have.
    [[nodiscard]] Tuning added(const Compound& part) const;
    /// Once the start has the part too: puts what its joints hold where they fit.
    [[nodiscard]] Tuning joined(const Compound& part) const;
    /// With `toPlace`, things that no joint ties to anything else start where they now are.
    [[nodiscard]] Tuning moved(const Compound& things, const Before& before, bool toPlace) const;
    /// Once the start has the changes too: as joined(), for the joints that they have pulled apart
    /// there. `before` is what errors() gave.
    [[nodiscard]] Tuning refitted(const std::vector<JointId>& joints,
                                  const std::vector<double>& before) const;
    /// Every body's place and speed.
    [[nodiscard]] Tuning present() const;

private:
    template <class Id> [[nodiscard]] std::optional<Id> twin(Id id) const;
    [[nodiscard]] std::optional<Subject> twin(const Subject& subject) const;
    [[nodiscard]] std::optional<Path> twin(const Path& path) const;
    [[nodiscard]] std::vector<Path> twins(const std::vector<Path>& paths) const;
    [[nodiscard]] Tuning replacing(const Setup& atStart) const;
    [[nodiscard]] std::optional<Value> twinValue(const Value& value) const;
    [[nodiscard]] std::string nameOf(const Subject& twin) const;
    [[nodiscard]] bool unmoved(BodyId body) const;
    [[nodiscard]] bool lasts(const Path& path) const;
    void put(Tuning& out, const Subject& subject, const std::string& field,
             const Value& value) const;
    void place(Tuning& out, BodyId body, BodyId reference) const;
    void shift(Tuning& out, const BodyState& before, const BodyState& frame) const;
    void keepSpeed(Tuning& out, BodyId body) const;

    const Simulation* run_;
    const World* origin_;
    const Simulation* start_;
    /// By a handle's index, for `body#3` and `joint#0`. They are filled on first use.
    mutable std::vector<std::size_t> bodyPlaces_;
    mutable std::vector<std::size_t> jointPlaces_;
};

} // namespace fulcrum::host
