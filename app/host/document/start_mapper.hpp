#pragma once

#include "host/document/edits.hpp"

namespace fulcrum::host {

/// Maps what is done to a running scene to edits of its start. Handles are the run's. What the
/// start does not have, such as a body that a plugin has spawned, makes no edit.
class StartMapper {
public:
    /// `origin` is what the run began as, and `start` that with the changes made since.
    StartMapper(const Simulation& run, const World& origin, const Simulation& start)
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
    [[nodiscard]] Edits value(const SetValue& command) const;
    /// A Remove, or a command that acts on one body.
    [[nodiscard]] Edits edit(const Command& command) const;
    [[nodiscard]] Edits setup(const Setup& setup) const;
    /// As Editor::keepView. A view that follows a body is kept about that body's start.
    [[nodiscard]] Edits view(const std::vector<Plot>& plots, BodyId follow, const Bounds& view,
                             bool chosen) const;

    // After it

    /// Throws Error if its joints hold something that the start does not have.
    [[nodiscard]] Edits added(const Compound& part) const;
    /// Once the start has the part too: puts what its joints hold where they fit.
    [[nodiscard]] Edits joined(const Compound& part) const;
    /// With `toPlace`, things that no joint ties to anything else start where they now are.
    [[nodiscard]] Edits moved(const Compound& things, const Before& before, bool toPlace) const;
    /// Once the start has the changes too: as joined(), for the joints that they have pulled apart
    /// there. `before` is what errors() gave.
    [[nodiscard]] Edits refitted(const std::vector<JointId>& joints,
                                 const std::vector<double>& before) const;
    /// These start where they now are.
    [[nodiscard]] Edits placed(const std::vector<BodyId>& bodies) const;
    /// Every body's place and speed.
    [[nodiscard]] Edits present() const;

private:
    template <class Id> [[nodiscard]] std::optional<Id> counterpart(Id id) const;
    [[nodiscard]] std::optional<Subject> counterpart(const Subject& subject) const;
    [[nodiscard]] std::optional<Path> counterpart(const Path& path) const;
    [[nodiscard]] std::vector<Path> counterparts(const std::vector<Path>& paths) const;
    [[nodiscard]] std::vector<Plot> counterparts(std::vector<Plot> plots) const;
    [[nodiscard]] Edits replacing(const Setup& atStart) const;
    [[nodiscard]] std::optional<Value> counterpartValue(const Value& value) const;
    [[nodiscard]] std::string nameOf(const Subject& counterpart) const;
    [[nodiscard]] bool unmoved(BodyId body) const;
    [[nodiscard]] bool lasts(const Path& path) const;
    void put(Edits& out, const Subject& subject, const std::string& field,
             const Value& value) const;
    void place(Edits& out, BodyId body, BodyId reference) const;
    void shift(Edits& out, const BodyState& before, const BodyState& frame) const;
    void keepSpeed(Edits& out, BodyId body) const;

    const Simulation* run_;
    const World* origin_;
    const Simulation* start_;
    /// By a handle's index, for `body#3` and `joint#0`. They are filled on first use.
    mutable std::vector<std::size_t> bodyPlaces_;
    mutable std::vector<std::size_t> jointPlaces_;
};

} // namespace fulcrum::host
