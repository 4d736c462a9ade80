// Stiff pivots and welds, which are most joints, straight from their records and in lanes. What
// they do is what joint_rows.cpp would do with the rows of their kinds.
#pragma once

#include "joints/hinge.hpp"
#include "solver/direct/system.hpp"
#include "state/state.hpp"

namespace fulcrum::detail {

template <class Real> class HingeRows {
    using Vector = Twist<Real>;
    using Mask = MaskOf<Real>;

public:
    HingeRows(System<Real>& system, const Scale<Real>& scale) : system_(system), scale_(scale) {}

    /// Returns the longest arm of a link that moves.
    Real load(State& state, const Batch& batch) {
        const double h = scale_.h;
        state_ = &state;
        laneCount_ = batch.count;
        swept_ = batch.company == Company::WideSwept;
        std::size_t count = 0;
        std::size_t rowCount = 0;
        const std::span members(system_.layout->members.data(), batch.lanes[0].jointCount);
        for (const Member& member : members) {
            count += member.shape != Hinge::Other ? 1 : 0;
            rowCount += std::popcount<unsigned>(member.shape & (Hinge::Limit | Hinge::Motor));
        }
        hinges_.resize(count);
        system_.pins.resize(count);
        system_.turnRows.resize(rowCount);
        count = 0;
        TurnRow<Real>* rows = system_.turnRows.data();
        for (std::size_t i = 0; i < members.size(); ++i) {
            if (members[i].shape != Hinge::Other) {
                Entry& hinge = hinges_[count];
                for (std::size_t lane = 0; lane < laneCount<Real>; ++lane) {
                    hinge.records[lane] = &state.hinges[batch.lanes[lane].ids[i]];
                }
                loadPin(state, members[i], hinge, system_.pins[count++], h);
                loadTurnRows(members[i], hinge, rows, h);
            }
        }
        Real longest{};
        for (const Entry& hinge : hinges_) {
            longest = greater(longest, greater(hinge.reachA, hinge.reachB));
        }
        return longest;
    }

    void stiffen() {
        eachHinge([&](Entry& hinge, PointConstraint<Real>& pin) {
            Link<Real>& a = system_.links[pin.a];
            Link<Real>& b = system_.links[pin.b];
            const Real ofA = a.invInertia * hinge.reachA * hinge.reachA;
            const Real ofB = b.invInertia * hinge.reachB * hinge.reachB;
            const Real linear = a.invMass + b.invMass;
            const Real angular = a.invInertia + b.invInertia;
            pin.stiffness = tamed(jointStiffness * scale_.mass, linear + ofA + ofB);
            // A pinned body cannot turn without moving, or moving its partner.
            a.heldInertia = greater(a.heldInertia, hinge.reachA * hinge.reachA / (linear + ofB));
            b.heldInertia = greater(b.heldInertia, hinge.reachB * hinge.reachB / (linear + ofA));
            if (pin.locked) {
                pin.turnStiffness = tamed(jointStiffness * scale_.inertia(), angular);
            } else if (hinge.sprung) {
                weighSpring(hinge, pin, greater(a.springs, b.springs), angular);
            }
            if (hinge.limit != nullptr) {
                hinge.limit->mobility = angular;
                hinge.limit->stiffness = tamed(stopStiffness * scale_.inertia(), angular);
            }
            if (hinge.motor != nullptr) {
                hinge.motor->mobility = angular;
                hinge.motor->bound(
                    lesser(hinge.mostEffort, scale_.stall(hinge.speed, scale_.radius)),
                    jointStiffness * scale_.inertia());
            }
        });
    }

    void measure(Misfit<Real>& misfit) {
        eachHinge([&](Entry& hinge, PointConstraint<Real>& pin) {
            const Link<Real>& a = system_.links[pin.a];
            const Link<Real>& b = system_.links[pin.b];
            hinge.armA = rotate(a.facing, hinge.anchorA);
            hinge.armB = rotate(b.facing, hinge.anchorB);
            const Vector apart = hinge.start + (b.shift - a.shift);
            const Planar<Real> gap = apart.linear() + (hinge.armB - hinge.armA);
            hinge.angle = apart.turn;
            pin.error = {gap.x, gap.y, pin.locked ? apart.turn : Real{}};
            misfit.add(magnitude(gap.x) + magnitude(gap.y), pin.stiffness * dot(gap, gap));
            const auto noteAngle = [&](Real error, Real stiffness) {
                misfit.add(magnitude(error) * scale_.radius, stiffness * error * error);
            };
            if (pin.locked) {
                noteAngle(apart.turn, pin.turnStiffness);
            } else if (hinge.limit != nullptr && !swept_) {
                hinge.limit->error = hinge.excess();
                noteAngle(hinge.limit->error, hinge.limit->stiffness);
            }
        });
    }

    /// Gives the pins the arms that were last measured.
    void restate(Mask lanes) {
        eachHinge([&](const Entry& hinge, PointConstraint<Real>& pin) {
            pin.armA = choose(lanes, hinge.armA, pin.armA);
            pin.armB = choose(lanes, hinge.armB, pin.armB);
        });
    }

    void aim() {
        const double h = scale_.h;
        const Vector* before = system_.before.data();
        eachHinge([&](Entry& hinge, PointConstraint<Real>& pin) {
            pin.armA = hinge.armA;
            pin.armB = hinge.armB;
            const Planar<Real> curve =
                curveOf(pin.armB, before[pin.b].turn, h) - curveOf(pin.armA, before[pin.a].turn, h);
            const Real spin = before[pin.b].turn - before[pin.a].turn;
            pin.base = splat<Real>(carriedShare) * pin.impulse -
                       Vector{pin.stiffness * curve.x, pin.stiffness * curve.y, Real{}};
            if (hinge.sprung) {
                pin.base.turn = -(hinge.stretch * hinge.angle + hinge.drag * spin);
            }
            if (hinge.limit != nullptr) {
                const typename Law<Real>::Range range{hinge.angle, hinge.min, hinge.max, spin};
                swept_ ? hinge.limit->cushion(range, h) : hinge.limit->stop(range, Real{}, h);
            }
            if (hinge.motor != nullptr) {
                hinge.motor->drive(hinge.speed);
            }
        });
    }

    /// Aims the pins along their tangents.
    void straighten(Mask lanes) {
        const double h = scale_.h;
        const Vector* before = system_.before.data();
        for (PointConstraint<Real>& pin : system_.pins) {
            const Planar<Real> curve =
                curveOf(pin.armB, before[pin.b].turn, h) - curveOf(pin.armA, before[pin.a].turn, h);
            pin.base.x += only(lanes, pin.stiffness * curve.x);
            pin.base.y += only(lanes, pin.stiffness * curve.y);
        }
    }

    void addTension(Tension kind) {
        eachHinge([&](const Entry& hinge, const PointConstraint<Real>& pin) {
            const Real load = kind == Tension::OfImpulses
                                  ? length(pin.impulse.linear())
                                  : pin.stiffness * length(pin.error.linear());
            system_.links[pin.a].sumOf(kind) += load * hinge.reachA;
            system_.links[pin.b].sumOf(kind) += load * hinge.reachB;
        });
    }

    /// That of the rigid rows, in this substep.
    [[nodiscard]] Real idleWork() const {
        Real work{};
        for (const PointConstraint<Real>& pin : system_.pins) {
            const Vector each = pin.impulse * (pin.rateOf(system_.before.data()) +
                                               pin.rateOf(system_.velocities.data()));
            work += pin.locked ? sum(each) : each.x + each.y;
        }
        return 0.5 * work;
    }

    /// Adds the present impulses to the step's totals, or with -1 takes them out again.
    void tally(double times) {
        eachHinge([&](Entry& hinge, const PointConstraint<Real>& pin) {
            hinge.total += splat<Real>(times) * pin.impulse;
            if (scale_.split > 1) {
                hinge.totalSize += times * length(pin.impulse.linear());
            }
            if (hinge.limit != nullptr) {
                hinge.total.turn += times * hinge.limit->impulse;
            }
            if (hinge.motor != nullptr) {
                hinge.motorTotal += times * hinge.motor->impulse;
            }
        });
    }

    /// Joints that are open by more than `conflict` are named.
    void store(Real conflict) {
        const double perStep = 1 / state_->def.timeStep;
        const Real perSubstep = splat<Real>(1 / scale_.h);
        eachHinge([&](const Entry& hinge, const PointConstraint<Real>& pin) {
            const Vector force = perSubstep * pin.impulse;
            const Vector mean = splat<Real>(perStep) * hinge.total;
            const Real meanMotor = perStep * hinge.motorTotal;
            const auto torqueOf = [&](const TurnRow<Real>* row) {
                return row != nullptr ? perSubstep * row->impulse : Real{};
            };
            const Real limit = pin.locked ? force.turn : torqueOf(hinge.limit);
            const Real motor = torqueOf(hinge.motor);
            Real twist = magnitude(pin.error.turn);
            if (hinge.limit != nullptr) {
                twist = magnitude(hinge.limit->error);
            }
            const Mask open = greater(magnitude(pin.error.x) + magnitude(pin.error.y),
                                      twist * scale_.radius) > conflict;
            for (std::size_t lane = 0; lane < laneCount_; ++lane) {
                Hinge& record = *hinge.records[lane];
                record.force = {laneOf(force.x, lane), laneOf(force.y, lane)};
                record.limitTorque = laneOf(limit, lane);
                record.motorTorque = laneOf(motor, lane);
                record.meanForce = {laneOf(mean.x, lane), laneOf(mean.y, lane)};
                record.meanTorque = laneOf(mean.turn + meanMotor, lane);
                record.meanMotorTorque = laneOf(meanMotor, lane);
                record.conflicting = laneOf(open, lane) != 0;
                if (scale_.split > 1) {
                    state_->joints[idOf(record)].reaction.size =
                        perStep * laneOf(hinge.totalSize, lane);
                }
            }
        });
    }

private:
    struct Entry {
        std::array<Hinge*, laneCount<Real>> records{};
        TurnRow<Real>* limit = nullptr;
        TurnRow<Real>* motor = nullptr;
        bool sprung = false;
        Planar<Real> anchorA{};
        Planar<Real> anchorB{};
        Vector start{}; ///< link B from link A, and the joint's angle, as the step began
        Planar<Real> armA{};
        Planar<Real> armB{};
        Real angle{};
        Real reachA{}; ///< the arm's length, or 0 if the link does not move
        Real reachB{};
        Vector total{};
        Real totalSize{};
        Real motorTotal{};
        Real min{};
        Real max{};
        Real speed{};
        Real mostEffort{};
        Real stretch{}; ///< this and the next: the spring's impulse for its angle and its last spin
        Real drag{};

        template <class FieldOf> [[nodiscard]] Real read(const FieldOf& fieldOf) const {
            return gather<Real>([&](std::size_t lane) { return fieldOf(*records[lane]); });
        }
        [[nodiscard]] Real excess() const { return angle - clamped(angle, min, max); }
    };

    [[nodiscard]] std::size_t idOf(const Hinge& record) const {
        return static_cast<std::size_t>(&record - state_->hinges.data());
    }

    template <class Visit> [[gnu::always_inline]] void eachHinge(const Visit& visit) {
        PointConstraint<Real>* pin = system_.pins.data();
        for (Entry& hinge : hinges_) {
            visit(hinge, *pin++);
        }
    }

    /// The mean velocity, over a substep, by which an arm's tip leaves its tangent. Rows are solved
    /// for where the substep ends (Ryckaert, Ciccotti and Berendsen's SHAKE), with the last spin.
    static Planar<Real> curveOf(Planar<Real> arm, Real spin, double h) {
        const Real turn =
            clamped(h * spin, splat<Real>(-mostCurveTurn), splat<Real>(mostCurveTurn));
        const Real square = turn * turn;
        const Real scaled = square * (1 / h);
        return rotate(
            Planar<Real>{scaled * (square * (1.0 / 24) - 0.5), scaled * turn * (-1.0 / 6)}, arm);
    }

    void loadPin(const State& state, const Member& member, Entry& hinge, PointConstraint<Real>& pin,
                 double h) {
        pin.a = member.links[0];
        pin.b = member.links[1];
        pin.block = member.stencil.blocks[0];
        pin.locked = (member.shape & Hinge::Locked) != 0;
        hinge.sprung = (member.shape & Hinge::Spring) != 0;
        const auto anchor = [&](std::size_t side) {
            return Planar<Real>{hinge.read([&](const Hinge& it) { return it.anchors[side].x; }),
                                hinge.read([&](const Hinge& it) { return it.anchors[side].y; })};
        };
        const auto across = [&](const auto& fieldOf) {
            return hinge.read([&](const Hinge& it) {
                return fieldOf(state.bodies[it.bodies[1]]) - fieldOf(state.bodies[it.bodies[0]]);
            });
        };
        hinge.anchorA = anchor(0);
        hinge.anchorB = anchor(1);
        hinge.start = {across([](const Body& body) { return body.centre.x; }),
                       across([](const Body& body) { return body.centre.y; }),
                       across([](const Body& body) { return body.angle; }) -
                           hinge.read([](const Hinge& it) { return it.reference; })};
        hinge.reachA = pin.a < system_.dynamicCount() ? length(hinge.anchorA) : Real{};
        hinge.reachB = pin.b < system_.dynamicCount() ? length(hinge.anchorB) : Real{};
        hinge.total = {};
        hinge.totalSize = hinge.motorTotal = pin.turnStiffness = Real{};
        pin.impulse = {h * hinge.read([](const Hinge& it) { return it.force.x; }),
                       h * hinge.read([](const Hinge& it) { return it.force.y; }),
                       pin.locked ? h * hinge.read([](const Hinge& it) { return it.limitTorque; })
                                  : Real{}};
        for (const std::uint32_t link : {pin.a, pin.b}) {
            system_.links[link].springs += hinge.sprung && link < system_.dynamicCount() ? 1 : 0;
        }
    }

    void loadTurnRows(const Member& member, Entry& hinge, TurnRow<Real>*& next, double h) {
        const auto take = [&](double Hinge::* torque) {
            TurnRow<Real>& row = *next++;
            row.a = member.links[0];
            row.b = member.links[1];
            row.block = member.stencil.blocks[0];
            row.impulse = h * hinge.read([&](const Hinge& it) { return it.*torque; });
            row.grip = row.error = Real{};
            row.rigid = torque == &Hinge::limitTorque && !swept_;
            return &row;
        };
        hinge.limit = hinge.motor = nullptr;
        if ((member.shape & Hinge::Motor) != 0) {
            hinge.motor = take(&Hinge::motorTorque);
            hinge.speed = hinge.read([](const Hinge& it) { return it.motorSpeed; });
            hinge.mostEffort = h * hinge.read([](const Hinge& it) { return it.maxTorque; });
        }
        if ((member.shape & Hinge::Limit) != 0) {
            hinge.limit = take(&Hinge::limitTorque);
            hinge.min = hinge.read([](const Hinge& it) { return it.min; });
            hinge.max = hinge.read([](const Hinge& it) { return it.max; });
        }
    }

    void weighSpring(Entry& hinge, PointConstraint<Real>& pin, Real crowd, Real mobility) const {
        const auto term = [&](double SpringTerms<double>::* which) {
            return hinge.read([&](const Hinge& it) {
                return (scale_.split > 1 ? springOf(state_->joints[idOf(it)].def, scale_.h)
                                         : it.spring).*
                       which;
            });
        };
        using Terms = SpringTerms<double>;
        const auto terms =
            SpringTerms<Real>{term(&Terms::stretch), term(&Terms::after), term(&Terms::before)}
                .among(crowd, scale_.h);
        const Real inertia = only(mobility > 0, 1 / mobility);
        pin.turnStiffness = inertia * terms.after;
        hinge.stretch = inertia * terms.stretch;
        hinge.drag = inertia * terms.before;
    }

    System<Real>& system_;
    const Scale<Real>& scale_;
    std::vector<Entry> hinges_;
    State* state_ = nullptr;
    std::size_t laneCount_ = 0;
    bool swept_ = false;
};

} // namespace fulcrum::detail
