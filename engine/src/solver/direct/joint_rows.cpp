// Where the joints' rows stand, from one substep to the next.
#include "solver/direct/joint_rows.hpp"

#include "joints/evaluate.hpp"

namespace fulcrum::detail {

double JointRows::load(State& state, const Batch& batch) {
    const Assembly& assembly = batch.lanes[0];
    system_.rows.clear();
    state_ = &state;
    count_ = 0;
    moved_ = false;
    for (std::uint32_t i = 0; i < assembly.jointCount; ++i) {
        const Member& member = assembly.layout->members[i];
        if (member.shape != Hinge::Other) {
            continue;
        }
        entries_.resize(std::max(entries_.size(), count_ + 1));
        Entry& entry = entries_[count_++];
        entry.member = &member;
        entry.id = assembly.ids[i];
        entry.joint = &state.joints[entry.id];
        entry.first = static_cast<std::uint32_t>(system_.rows.size());
        entry.soft = isSoft(entry.joint->def);
        entry.gone = false;
        entry.coupling.clear();
        entry.joint->reaction = {};
        for (std::size_t side = 0; side < 2; ++side) {
            const bool moves = member.links[side] < system_.dynamicCount();
            entry.arms[side] = moves ? length(state.hinges[entry.id].anchors[side]) : 0;
        }
        for (std::uint32_t k = 0; k < entry.joint->rowCount; ++k) {
            GeneralRow& row = system_.rows.emplace_back();
            row.stencil = &member.stencil;
            row.impulse = scale_.h * entry.joint->rowForces[k];
        }
    }
    starts_.resize(count_ > 0 ? system_.links.size() : 0);
    for (std::size_t link = 0; link < starts_.size(); ++link) {
        const std::uint32_t index = assembly.bodyOf(link);
        const Body& body = state.bodies[index];
        starts_[link] = {body.centre, body.rotation, body.angle, state.infos[index].localCentre};
    }
    poses_ = starts_;
    for (Entry& entry : entries()) {
        evaluate(entry);
        const auto isSpring = [](const Row& row) { return row.role == Row::Role::Spring; };
        if (entry.soft || std::ranges::any_of(entry.stated.all(), isSpring)) {
            const Stencil& stencil = entry.member->stencil;
            for (const std::uint32_t link : std::span(stencil.links).first(stencil.count)) {
                system_.links[link].springs += link < system_.dynamicCount() ? 1 : 0;
            }
        }
    }
    evaluated_ = true;
    eachRow(entries(), [](const Entry& entry, const Row& stated, std::size_t, GeneralRow& row) {
        setJacobian(entry, stated, row);
    });
    double longest = 0;
    for (const Entry& entry : entries()) {
        longest = std::max({longest, entry.arms[0], entry.arms[1]});
    }
    return longest;
}

void JointRows::evaluate(Entry& entry) {
    const std::array<std::uint32_t, maxJointBodies>& links = entry.member->links;
    const bool four = entry.member->roles > 2;
    const JointFrame frame{{poses_[links[0]], poses_[links[1]],
                            four ? poses_[links[2]] : JointBody{},
                            four ? poses_[links[3]] : JointBody{}},
                           entry.joint->def.anchorA.value_or(Vec2{}),
                           entry.joint->def.anchorB.value_or(Vec2{})};
    detail::evaluate(*state_, *entry.joint, frame, entry.stated);
}

void JointRows::setJacobian(const Entry& entry, const Row& stated, GeneralRow& row) {
    const auto gradientOf = [&](std::size_t role) {
        const Gradient& gradient = stated.coordinate.gradient[role];
        return Twist<double>{gradient.linear.x, gradient.linear.y, gradient.angular};
    };
    if (entry.member->roles == 2) {
        row.jacobian[0] = gradientOf(0);
        row.jacobian[1] = gradientOf(1);
        return;
    }
    // A body that plays two roles has one entry.
    row.jacobian = {};
    for (std::size_t role = 0; role < maxJointBodies; ++role) {
        row.jacobian[entry.member->entries[role]] += gradientOf(role);
    }
}

void JointRows::foresee() {
    moved_ = true;
    eachRow(entries(), [&](Entry& entry, const Row& stated, std::size_t i, const GeneralRow& row) {
        if (isCurved(entry, stated)) {
            entry.foreseen[i] =
                stated.coordinate.value + scale_.h * row.rateOf(system_.velocities.data());
        } else if (stated.role == Row::Role::Sway) {
            double& slow = entry.joint->slowRates[i];
            slow += slowShare * (row.rateOf(system_.velocities.data()) - slow);
        }
    });
}

void JointRows::measure(Misfit<double>& misfit) {
    const bool stale = !std::exchange(evaluated_, false);
    for (std::size_t i = 0; stale && i < poses_.size(); ++i) {
        const Link<double>& link = system_.links[i];
        poses_[i].centre = starts_[i].centre + Vec2{link.shift.x, link.shift.y};
        poses_[i].rotation = {link.facing.x, link.facing.y};
        poses_[i].angle = starts_[i].angle + link.shift.turn;
    }
    const bool mended = system_.layout->factored;
    for (Entry& entry : entries()) {
        if (stale && !entry.gone) {
            evaluate(entry);
        }
        const std::span<GeneralRow> rows = rowsOf(entry);
        for (std::size_t i = 0; i < rows.size() && mended; ++i) {
            const Row& stated = entry.stated.all()[i];
            const double value = stated.coordinate.value;
            // How it has left its tangent in this substep is the guess for the next.
            if (moved_ && isCurved(entry, stated)) {
                entry.joint->curvatures[i] = (value - entry.foreseen[i]) / scale_.h;
            }
            if (stated.role != Row::Role::Hold || entry.soft) {
                continue;
            }
            const double error = rows[i].error = excess(value, stated.min, stated.max);
            misfit.add(std::abs(error) * leverOf(stated), rows[i].stiffness * error * error);
        }
    }
    moved_ = false;
}

void JointRows::restate(bool /*lanes*/) {
    eachRow(entries(), [&](const Entry& entry, const Row& stated, std::size_t, GeneralRow& row) {
        if (row.rigid) {
            setJacobian(entry, stated, row);
        } else if (stated.role == Row::Role::Sway && stated.curvature < infinity) {
            const GeneralRow& line = system_.rows[entry.first];
            setJacobian(entry, stated, row);
            row.weight = std::abs(line.stiffness * line.error) * stated.curvature;
        }
    });
}

void JointRows::store(double conflict) {
    for (const Entry& entry : entries()) {
        entry.joint->turning = state_->hinges[entry.id].conflicting = false;
        entry.joint->rowForces = impulsesOf(entry);
        for (double& force : entry.joint->rowForces) {
            force /= scale_.h;
        }
    }
    eachRow(entries(), [&](Entry& entry, const Row& stated, std::size_t, const GeneralRow& row) {
        state_->hinges[entry.id].conflicting |=
            row.rigid && std::abs(row.error) * leverOf(stated) > conflict;
        const bool motor = stated.role == Row::Role::Motor ||
                           (stated.role == Row::Role::Follow && isGeared(entry.joint->def));
        entry.joint->turning |= motor && stated.speed != 0 &&
                                std::abs(row.rateOf(system_.velocities.data())) >
                                    stalledSpeedShare * std::abs(stated.speed);
    });
}

} // namespace fulcrum::detail
