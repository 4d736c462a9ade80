// What every exporter starts from: the things to write, their identifiers, and the notes.
#pragma once

#include "common/code.hpp"

#include <fulcrum/export.hpp>

#include <set>

namespace fulcrum::formats {

class Job {
public:
    Job(const World& world, ExportTarget target, const ExportOptions& options);

    [[nodiscard]] const World& world() const { return *world_; }
    [[nodiscard]] const ExportOptions& options() const { return *options_; }
    [[nodiscard]] ExportTarget target() const { return target_; }
    [[nodiscard]] bool forBox2d3() const {
        return target_ == ExportTarget::Box2D31 || target_ == ExportTarget::Box2D3;
    }
    [[nodiscard]] std::string_view tool() const;
    [[nodiscard]] bool whole() const { return !options_->selection; }

    [[nodiscard]] const std::vector<BodyId>& bodies() const { return bodies_; }
    /// Each gear comes after its joints.
    [[nodiscard]] const std::vector<JointId>& joints() const { return joints_; }
    /// Bodies that the joints hold and the selection lacks, less `ground`.
    [[nodiscard]] const std::vector<BodyId>& outsiders() const { return outsiders_; }

    /// Such as `body_front_wheel`. The prefix keeps it from being a keyword or a macro.
    [[nodiscard]] const std::string& identifier(BodyId body) const { return bodyNames_.at(body); }
    [[nodiscard]] const std::string& identifier(JointId id) const { return jointNames_.at(id); }
    /// How code reaches it: in a whole scene it is a member of `scene`.
    template <class Id> [[nodiscard]] std::string variable(Id id) const {
        return (whole() ? "scene." : "") + identifier(id);
    }
    /// Its name in quotes, or its identifier if it has none.
    template <class Id> [[nodiscard]] std::string label(Id id) const {
        return world_->name(id).empty() ? identifier(id) : stringLiteral(world_->name(id));
    }

    /// In `reason`, "{tool}" stands for the target's name.
    template <class Id> void note(Id id, std::string_view reason) { noteOn(label(id), reason); }
    void noteOn(const std::string& subject, std::string_view reason);
    /// Drops the notes that another job has too.
    void dropNotesOf(const Job& other);
    /// A line for each reason, with the first few things that it concerns.
    [[nodiscard]] std::vector<std::string> notes() const;
    /// The comment at the top of generated code: what it is, `usage`, and the notes.
    [[nodiscard]] std::string preamble(std::string_view usage) const;

private:
    void takeJoint(JointId joint);
    void takeBody(BodyId body, std::vector<BodyId>& list);
    std::string freshIdentifier(std::string_view prefix, std::string_view name, std::size_t place);

    const World* world_;
    const ExportOptions* options_;
    ExportTarget target_;
    std::vector<BodyId> bodies_;
    std::vector<BodyId> outsiders_;
    std::vector<JointId> joints_;
    std::map<BodyId, std::string> bodyNames_{{ground, "ground"}};
    std::map<JointId, std::string> jointNames_;
    std::map<std::string, std::size_t> identifierUses_;
    std::vector<std::string> reasons_;
    std::map<std::string, std::vector<std::string>> subjects_; ///< by reason
};

/// Notes what the target cannot do about the world as a whole, and the speeds that it cannot reach.
void noteLimits(Job& job);
/// Whether Box2D 2.3, and so R.U.B.E. and GDevelop, has a value that follows a field. `joint` is
/// the one that has it, or null for a field of anything else.
bool inBox2d(const JointDef* joint, std::string_view field);
/// For a target whose gears keep whatever phase they start in.
void noteGearPhase(Job& job, JointId gear);

/// A body's centre of mass in its own frame.
Vec2 localCentre(const World& world, BodyId body);
/// Pixels to the metre.
double pixelScale(const World& world);
/// Where a point of a shape's geometry lies in its body's frame.
Vec2 inBody(const ShapeDef& shape, Vec2 point);

/// A value under another tool's name, in its unit and sign.
struct Setting {
    std::string key{};
    std::string value{};
    std::string_view unit{};
};

using Settings = std::vector<Setting>;

/// All of a job's values, for comparing two states of a scene.
struct Sheets {
    Settings world{};
    std::map<BodyId, Settings> bodies{};
    std::map<JointId, Settings> joints{};
};

} // namespace fulcrum::formats
