// What has been tuned since a file was imported, for the writer that puts it back into that file.
#pragma once

#include "common/matching.hpp"

#include <fulcrum/schema.hpp>

namespace fulcrum::formats {

/// One stored field, by the name that docs/reference.md gives it, or a custom joint's value.
struct Difference {
    Subject subject{}; ///< in the opened world. A shape's fields are the shape's, never its body's.
    std::string field{};
    Value before{};
    Value after{}; ///< a body or a joint is the opened world's, or a handle to nothing if it is new
};

/// A writer claims the differences that it handles, and notes() names all the rest.
/// Rounding noise is no difference, and nor is a body's waking, which any edit nearby causes.
class Differences {
public:
    /// Both worlds must outlive this. If the scale has been changed, that is one difference, and
    /// all else is as it would be at the opened world's scale.
    Differences(const World& opened, const World& tuned);
    Differences(Differences&&) = delete;

    [[nodiscard]] const World& opened() const { return *opened_; }
    /// At the opened world's scale.
    [[nodiscard]] const World& tuned() const { return *tuned_; }
    /// What something of the opened world is in the tuned one, unless it has been removed.
    [[nodiscard]] std::optional<BodyId> tunedOf(BodyId body) const;
    [[nodiscard]] std::optional<JointId> tunedOf(JointId joint) const;
    [[nodiscard]] std::optional<ShapeId> tunedOf(ShapeId shape) const;

    /// Claimed or not: the world's, each body's with its shapes' and forces', and the joints'.
    [[nodiscard]] const std::vector<Difference>& all() const { return all_; }
    /// Null if the field has not changed.
    [[nodiscard]] const Difference* find(const Subject& subject, std::string_view field) const;
    /// As find(), and the caller answers for it.
    const Difference* claim(const Subject& subject, std::string_view field);
    /// Claims one that is not written, and notes that with `reason`: "it comes from a script".
    void leave(const Subject& subject, std::string_view field, std::string_view reason);
    /// Whether one of all() has been claimed, and not left.
    [[nodiscard]] bool isWritten(const Difference& difference) const;
    /// For a writer that adds and removes things itself.
    void claimAddedAndRemoved() {
        added_.clear();
        removed_.clear();
    }
    /// A sentence of the writer's own, such as what else a change will reach.
    void note(std::string sentence);

    /// Such as `wheel.friction`.
    [[nodiscard]] std::string pathOf(const Subject& subject, std::string_view field) const;
    /// The writer's own; then what was left, or never claimed; then what was added or removed.
    [[nodiscard]] std::vector<std::string> notes(std::string_view tool) const;

private:
    void compareBodies(BodyId was, BodyId is);
    void compareJoints(JointId was, JointId is);
    void compare(const Subject& subject, schema::Owner was, schema::Owner is);
    void add(Difference difference);
    [[nodiscard]] Value inOpenedTerms(Value value) const;
    template <class Id> void noteComings(const Matching<Id>& matching);

    const World* opened_;
    const World* tuned_;
    std::optional<World> rescaled_;
    std::map<BodyId, BodyId> tunedBodies_{{ground, ground}};
    std::map<BodyId, BodyId> openedBodies_{{ground, ground}};
    std::map<JointId, JointId> tunedJoints_;
    std::map<JointId, JointId> openedJoints_;
    std::map<ShapeId, std::optional<ShapeId>> movedShapes_; ///< those not where they were
    std::vector<Difference> all_;
    std::map<std::pair<Subject, std::string>, std::size_t> places_;
    /// For each difference: unset while it is unclaimed, and then why it was left, if it was.
    std::vector<std::optional<std::string>> verdicts_;
    std::vector<std::string> own_;
    std::vector<std::string> added_;
    std::vector<std::string> removed_;
};

/// By default, within what rounding does to a position by way of the centre of mass.
bool isSameValue(const Value& a, const Value& b, double tolerance = 1e-11);
/// The first few, and how many more there are: "a, b, c and 9 more".
std::string someOf(std::span<const std::string> names);

} // namespace fulcrum::formats
