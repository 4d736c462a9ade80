// What the joints carry, and the breaking that follows from it.
#include "joints/breaking.hpp"
#include "joints/evaluate.hpp"
#include "solver/direct/joint_rows.hpp"

namespace fulcrum::detail {

std::array<double, maxJointRows> JointRows::impulsesOf(const Entry& entry) const {
    std::array<double, maxJointRows> impulses{};
    std::ranges::transform(rowsOf(entry), impulses.begin(), &GeneralRow::impulse);
    entry.coupling.unmix(impulses);
    return impulses;
}

void JointRows::addTension(Tension kind) {
    for (const Entry& entry : entries()) {
        const std::span<GeneralRow> rows = rowsOf(entry);
        for (std::size_t side = 0; side < 2; ++side) {
            Twist<double> load;
            for (std::size_t i = 0; i < rows.size(); ++i) {
                const Row& stated = entry.stated.all()[i];
                if (stated.role != Row::Role::Sway && stated.measure == Measure::Length) {
                    const double size = kind == Tension::OfImpulses
                                            ? rows[i].impulse
                                            : rows[i].weight * rows[i].error;
                    load += size * rows[i].jacobian[entry.member->entries[side]];
                }
            }
            const double levered =
                entry.arms[side] > 0 ? length(load.linear()) * entry.arms[side] : 0;
            system_.links[entry.member->links[side]].sumOf(kind) +=
                std::max(levered, std::abs(load.turn));
        }
    }
}

double JointRows::idleWork() const {
    double work = 0;
    eachRow(entries(), [&](const Entry&, const Row& stated, std::size_t, const GeneralRow& row) {
        if (row.impulse != 0 && (row.rigid || stated.role == Row::Role::Sway)) {
            work += row.impulse * 0.5 *
                    (row.rateOf(system_.before.data()) + row.rateOf(system_.velocities.data()));
        }
    });
    return work;
}

void JointRows::tally(double times) {
    const double perStep = times / state_->def.timeStep;
    for (Entry& entry : entries()) {
        Reaction& reaction = entry.joint->reaction;
        const std::array<double, maxJointRows> impulses = impulsesOf(entry);
        Wrench onB;
        for (std::size_t i = 0; i < rowsOf(entry).size(); ++i) {
            const Row& stated = entry.stated.all()[i];
            if (impulses[i] == 0) {
                continue;
            }
            onB.add(wrenchOf(stated.coordinate.gradient[1], impulses[i]));
            for (std::size_t role = 0; role < entry.member->roles; ++role) {
                reaction.loads[role].add(
                    wrenchOf(stated.coordinate.gradient[role], impulses[i] * perStep));
            }
            reaction.motorEffort += stated.role == Row::Role::Motor ? impulses[i] * perStep : 0;
        }
        const Vec2 arm =
            rotate(poses_[entry.member->links[1]].rotation, state_->hinges[entry.id].anchors[1]);
        onB.torque -= cross(arm, onB.force);
        reaction.torque += onB.torque * perStep;
        reaction.firstRowForce += impulses[0] * perStep;
        reaction.size += scale_.split > 1 ? length(onB.force) * perStep : 0;
        entry.load = onB;
    }
}

// A chain parts at one link, which relieves the rest. So joints that are barely overloaded wait a
// substep for a worse one.
void JointRows::breakOverloaded(double time, std::vector<BreakEvent>& breaks) {
    for (Entry& entry : entries()) {
        const JointDef& def = entry.joint->def;
        if (!def.breakUnderForce || entry.gone) {
            continue;
        }
        const Wrench load{isGeared(def) ? Vec2{impulsesOf(entry)[0], 0} : entry.load.force,
                          entry.load.torque};
        const bool capped =
            isAlwaysSoft(def) ||
            std::ranges::count(entry.stated.all(), Row::Role::Follow, &Row::role) > 0;
        if (const std::optional<BreakEvent> event =
                judgeLoad(*entry.joint, load, scale_.h, capped)) {
            overloads_.push_back({&entry, *event});
        }
    }
    const auto share = [](const Overload& it) { return it.event.load / it.event.bound; };
    const auto worst = std::ranges::max_element(overloads_, {}, share);
    for (const Overload& overload : overloads_) {
        if (&overload == &*worst || share(overload) > grossOverload) {
            breakJoint(*overload.entry, overload.event, time, breaks);
        }
    }
    overloads_.clear();
}

bool JointRows::breakOverstretched(double time, std::vector<BreakEvent>& breaks) {
    const std::size_t before = breaks.size();
    for (Entry& entry : entries()) {
        const JointDef& def = entry.joint->def;
        if (def.breakUnderError && !entry.gone) {
            if (const double error = errorOf(def, entry.stated).size; error > def.maxError) {
                breakJoint(
                    entry,
                    {.cause = BreakEvent::Cause::Error, .load = error, .bound = def.maxError}, time,
                    breaks);
            }
        }
    }
    return breaks.size() > before;
}

void JointRows::breakJoint(Entry& entry, BreakEvent event, double time,
                           std::vector<BreakEvent>& breaks) {
    // Its rows keep their impulses until the substep is over, but mend nothing.
    for (GeneralRow& row : rowsOf(entry)) {
        row.rigid = false;
        row.error = 0;
    }
    entry.gone = true;
    entry.stated.clear();
    entry.coupling.clear();
    event.joint = state_->jointId(entry.id);
    event.time = time;
    breaks.push_back(event);
}

} // namespace fulcrum::detail
