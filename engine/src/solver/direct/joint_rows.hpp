// Joints of every kind, as general rows: softness, limits, motors, bounds, loads and breaking are
// written here once for all of them.
#pragma once

#include "solver/direct/coupling.hpp"
#include "solver/direct/system.hpp"
#include "state/state.hpp"

namespace fulcrum::detail {

class JointRows {
public:
    JointRows(System<double>& system, const Scale<double>& scale)
        : system_(system), scale_(scale) {}

    // joint_rows.cpp
    /// Returns the longest arm of a link that moves.
    double load(State& state, const Batch& batch);
    /// Notes where the rows would come to along their tangents, just before the links move.
    void foresee();
    /// Evaluates the joints where the links are now.
    void measure(Misfit<double>& misfit);
    /// Gives the rigid rows the Jacobians that were last measured, and weighs their sway for
    /// errors.
    void restate(bool lanes);
    /// Joints that are open by more than `conflict` are named.
    void store(double conflict);

    // joint_aims.cpp
    void aim();
    /// Aims the rows along their tangents.
    void straighten(bool lanes);
    /// Adds inertia to the sway of lines that lack it `hysteresis` times over. Returns if any did.
    bool steady(double hysteresis);
    /// For a layout with no factor: stops pushing errors out, and holds the speeds that are left.
    void relax();

    // joint_loads.cpp
    void addTension(Tension kind);
    /// That of the rows which should do none, in this substep.
    [[nodiscard]] double idleWork() const;
    /// Adds the present impulses to the step's reactions, or with -1 takes them out again.
    void tally(double times);
    void breakOverloaded(double time, std::vector<BreakEvent>& breaks);
    /// Returns whether any broke.
    bool breakOverstretched(double time, std::vector<BreakEvent>& breaks);

private:
    struct Entry {
        const Member* member = nullptr;
        Joint* joint = nullptr;
        std::uint32_t id = 0;
        std::uint32_t first = 0; // of the system's rows
        bool soft = false;
        bool gone = false; // broken in this step
        std::array<double, 2> arms{};
        Wrench load{}; // on B and about its anchor, in the last substep
        std::array<double, maxJointRows> foreseen{};
        Coupling coupling{};
        Rows stated{};
    };

    struct Overload {
        Entry* entry = nullptr;
        BreakEvent event{};
    };

    [[nodiscard]] std::span<Entry> entries() { return {entries_.data(), count_}; }
    [[nodiscard]] std::span<const Entry> entries() const { return {entries_.data(), count_}; }
    /// As many as the joint has stated.
    [[nodiscard]] std::span<GeneralRow> rowsOf(const Entry& entry) const {
        return {system_.rows.data() + entry.first,
                std::min<std::size_t>(entry.stated.all().size(), entry.joint->rowCount)};
    }
    /// Calls visit(entry, stated row, its index, general row).
    template <class Entries, class Visit> void eachRow(Entries entries, const Visit& visit) const {
        for (auto& entry : entries) {
            const std::span<GeneralRow> rows = rowsOf(entry);
            for (std::size_t i = 0; i < rows.size(); ++i) {
                visit(entry, entry.stated.all()[i], i, rows[i]);
            }
        }
    }

    void evaluate(Entry& entry);
    /// Of the rows as stated, whatever the coupling has made of them.
    [[nodiscard]] std::array<double, maxJointRows> impulsesOf(const Entry& entry) const;
    static void setJacobian(const Entry& entry, const Row& stated, GeneralRow& row);
    /// Whether a row is solved for where the substep ends. Springs are not.
    [[nodiscard]] static bool isCurved(const Entry& entry, const Row& stated) {
        return stated.role == Row::Role::Hold
                   ? !entry.soft
                   : stated.role == Row::Role::Motor || stated.role == Row::Role::Follow;
    }
    [[nodiscard]] double leverOf(const Row& stated) const {
        return stated.measure == Measure::Length ? 1 : scale_.radius;
    }
    [[nodiscard]] double massOf(const Row& stated) const {
        return stated.measure == Measure::Length ? scale_.mass : scale_.inertia();
    }
    [[nodiscard]] double crowdOf(const Entry& entry) const;
    void aimRow(const Entry& entry, std::size_t index, GeneralRow& row);
    void aimRigid(const Row& stated, double curve, GeneralRow& row) const;
    void aimSoftJoint(Entry& entry);
    void shareForceBound(const Entry& entry);
    void breakJoint(Entry& entry, BreakEvent event, double time, std::vector<BreakEvent>& breaks);

    System<double>& system_;
    const Scale<double>& scale_;
    State* state_ = nullptr;
    std::vector<Entry> entries_; // it never shrinks, since they are slow to make
    std::size_t count_ = 0;
    std::vector<JointBody> starts_; // this and the next: by link
    std::vector<JointBody> poses_;
    bool evaluated_ = false; // by load(), so that the first measure() need not
    bool moved_ = false;     // since foresee()
    std::vector<Overload> overloads_;
};

} // namespace fulcrum::detail
