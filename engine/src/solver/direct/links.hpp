// A batch's bodies: their way in and out of a system, and their traffic with the wide solver.
#pragma once

#include "kernels/wide.hpp"
#include "solver/direct/system.hpp"
#include "solver/motions.hpp"

namespace fulcrum::detail {

template <class Real> class Links {
    using Vector = Twist<Real>;

public:
    explicit Links(System<Real>& system) : system_(system) {}

    /// Returns the farthest that a link that moves is from the first.
    Real load(State& state, Motions& motions, const Batch& batch, Scale<Real>& scale) {
        state_ = &state;
        motions_ = &motions;
        laneCount_ = batch.count;
        const std::size_t count = system_.layout->appearances.size();
        bodies_.resize(count);
        system_.links.resize(count);
        system_.velocities.resize(count);
        system_.before.resize(count);
        system_.step.resize(count);
        halvings_ = batch.halvings;
        scale = {
            .h = substepOf(state, halvings_), .split = 1 << halvings_, .pace = paceOf(state.def)};
        Real spread{};
        for (std::size_t i = 0; i < count; ++i) {
            loadLink(batch, i, scale.h);
            const Link<Real>& link = system_.links[i];
            const Real reach = i < system_.dynamicCount() ? read(i, &Body::reach) : Real{};
            const auto speedOf = [&](const Vector& v) {
                return magnitude(v.x) + magnitude(v.y) + magnitude(v.turn) * reach;
            };
            scale.speed =
                greater(scale.speed, speedOf(system_.velocities[i]) + 100 * speedOf(link.gain));
            if (i < system_.dynamicCount()) {
                const Planar<Real> offset = read(i, &Body::centre) - read(0, &Body::centre);
                spread = greater(spread, dot(offset, offset));
                scale.mass += link.mass;
                scale.radius = greater(scale.radius, reach);
            }
        }
        for (std::size_t i = 0; i < system_.dynamicCount() && batch.company != Company::None; ++i) {
            for (const std::uint32_t slot : bodies_[i].slots) {
                motions.decays[slot] = {1, 1, 1};
                motions.gains[slot] = {};
            }
        }
        return squareRoot(spread);
    }

    /// Starts a substep.
    void drift() {
        for (std::size_t i = 0; i < system_.dynamicCount(); ++i) {
            Link<Real>& link = system_.links[i];
            const Vector v = system_.before[i] = system_.velocities[i];
            link.free = link.gain + Vector{link.linearDecay * v.x, link.linearDecay * v.y,
                                           link.angularDecay * v.turn};
        }
    }

    /// Takes in what the wide solver has changed. It works in float, so taking only the change
    /// keeps the digits of the rest.
    void receive(bool atOnce) {
        for (std::size_t i = 0; i < system_.dynamicCount(); ++i) {
            const Vector change = changeIn(motions_->velocities, i, system_.velocities[i]);
            system_.links[i].free += change;
            if (atOnce) {
                system_.velocities[i] += change;
            }
        }
    }

    /// A bounce moves its bodies as well. Returns whether one has.
    bool receiveShifts() {
        bool moved = false;
        for (std::size_t i = 0; i < system_.dynamicCount(); ++i) {
            const Vector change = changeIn(motions_->shifts, i, system_.links[i].shift);
            if (anyLane(dot(change, change) > 0)) {
                move(system_.links[i], change);
                moved = true;
            }
        }
        return moved;
    }

    void send() {
        for (std::size_t i = 0; i < system_.dynamicCount(); ++i) {
            write(motions_->velocities, i, system_.velocities[i]);
        }
    }
    void sendShifts() {
        for (std::size_t i = 0; i < system_.dynamicCount(); ++i) {
            write(motions_->shifts, i, system_.links[i].shift);
        }
    }

    void advance(double h) {
        for (std::size_t i = 0; i < system_.links.size(); ++i) {
            Link<Real>& link = system_.links[i];
            move(link, splat<Real>(h) * system_.velocities[i]);
            link.slowSpin += slowShare * (system_.velocities[i].turn - link.slowSpin);
        }
    }

    [[gnu::always_inline]] static void move(Link<Real>& link, const Vector& by) {
        link.shift += by;
        link.facing = rotate(rotationBy(by.turn), link.facing);
    }

    void store() {
        for (std::size_t i = 0; i < system_.dynamicCount(); ++i) {
            const Link<Real>& link = system_.links[i];
            for (std::size_t lane = 0; lane < laneCount_; ++lane) {
                const auto linear = [&](const Vector& v) {
                    return Vec2{laneOf(v.x, lane), laneOf(v.y, lane)};
                };
                Body& body = *bodies_[i].records[lane];
                body.slowSpin = laneOf(link.slowSpin, lane);
                body.halvings = halvings_ & 7U;
                motions_->standings[body.slot].arrived = true;
                motions_->arrivals[body.slot] = {body.centre + linear(link.shift),
                                                 body.angle + laneOf(link.shift.turn, lane),
                                                 linear(system_.velocities[i]),
                                                 laneOf(system_.velocities[i].turn, lane),
                                                 linear(link.jump),
                                                 laneOf(link.jump.turn, lane)};
            }
        }
    }

private:
    struct Entry {
        std::array<Body*, laneCount<Real>> records{};
        std::array<std::uint32_t, laneCount<Real>> slots{};
    };

    static Planar<Real> rotationBy(Real turn) {
        const Real square = turn * turn;
        const Real fourth = square * square;
        const Planar<Real> series{
            (1 - 0.5 * square) +
                fourth * ((1.0 / 24 - square * (1.0 / 720)) + fourth * (1.0 / 40320)),
            turn * ((1 - square * (1.0 / 6)) + fourth * (1.0 / 120 - square * (1.0 / 5040)))};
        // The series is good to 1e-12 up to a fifth of a radian.
        if (const MaskOf<Real> far = square > 0.04; anyLane(far)) [[unlikely]] {
            const auto exact = [&](double Rotation::* part) {
                return gather<Real>(
                    [&](std::size_t lane) { return rotation(laneOf(turn, lane)).*part; });
            };
            return choose(far, Planar<Real>{exact(&Rotation::c), exact(&Rotation::s)}, series);
        }
        return series;
    }

    [[nodiscard]] Real read(std::size_t link, double Body::* field) const {
        return gather<Real>([&](std::size_t lane) { return bodies_[link].records[lane]->*field; });
    }
    [[nodiscard]] Planar<Real> read(std::size_t link, Vec2 Body::* field) const {
        const auto& records = bodies_[link].records;
        return {gather<Real>([&](std::size_t lane) { return (records[lane]->*field).x; }),
                gather<Real>([&](std::size_t lane) { return (records[lane]->*field).y; })};
    }

    void loadLink(const Batch& batch, std::size_t i, double h) {
        Entry& entry = bodies_[i];
        std::array<Drift, laneCount<Real>> drifts;
        for (std::size_t lane = 0; lane < laneCount<Real>; ++lane) {
            const std::uint32_t index = batch.lanes[lane].bodyOf(i);
            entry.records[lane] = &state_->bodies[index];
            entry.slots[lane] = entry.records[lane]->slot;
            drifts[lane] = driftOf(*state_, index, motions_->loads[entry.slots[lane]], h);
        }
        const auto each = [&](const auto& valueOf) {
            return gather<Real>(
                [&](std::size_t lane) { return valueOf(*entry.records[lane], drifts[lane]); });
        };
        const Planar<Real> velocity = read(i, &Body::velocity);
        const Real invMass = read(i, &Body::invMass);
        const Real invInertia = read(i, &Body::invInertia);
        system_.before[i] = system_.velocities[i] = {velocity.x, velocity.y, read(i, &Body::spin)};
        system_.links[i] = {
            .mass = only(invMass > 0, 1 / invMass),
            .inertia = only(invInertia > 0, 1 / invInertia),
            .invMass = invMass,
            .invInertia = invInertia,
            .gain = {each([](const Body&, const Drift& it) { return it.linearGain.x; }),
                     each([](const Body&, const Drift& it) { return it.linearGain.y; }),
                     each([](const Body&, const Drift& it) { return it.angularGain; })},
            .slowSpin = read(i, &Body::slowSpin),
            .facing = {each([](const Body& body, const Drift&) { return body.rotation.c; }),
                       each([](const Body& body, const Drift&) { return body.rotation.s; })},
            .linearDecay = each([](const Body&, const Drift& it) { return it.linearDecay; }),
            .angularDecay = each([](const Body&, const Drift& it) { return it.angularDecay; })};
    }

    [[nodiscard]] Vector changeIn(const std::vector<Motion>& bySlot, std::size_t link,
                                  const Vector& sent) const {
        return changeFrom(sent,
                          [&](std::size_t lane) { return &bySlot[bodies_[link].slots[lane]]; });
    }

    void write(std::vector<Motion>& bySlot, std::size_t link, const Vector& value) const {
        scatter(value, [&](std::size_t lane) { return &bySlot[bodies_[link].slots[lane]]; });
    }

    using Floats = float __attribute__((vector_size(16)));

    static Floats narrowed(Real value) {
        if constexpr (laneCount<Real> == 4) {
            return __builtin_convertvector(value, Floats);
        } else {
            return Floats{static_cast<float>(laneOf(value, 0)),
                          static_cast<float>(laneOf(value, laneCount<Real> - 1))};
        }
    }
    static Real widened(Floats value) {
        if constexpr (laneCount<Real> == 4) {
            return __builtin_convertvector(value, Real);
        } else {
            return gather<Real>([&](std::size_t lane) { return double{value[lane]}; });
        }
    }

    template <class PlaceOf> static Vector changeFrom(const Vector& sent, const PlaceOf& placeOf) {
        if constexpr (isScalar<Real>) {
            const Motion now = *placeOf(0);
            return {now.x - static_cast<float>(sent.x), now.y - static_cast<float>(sent.y),
                    now.turn - static_cast<float>(sent.turn)};
        } else {
            const auto [xy, turn] =
                Four::gather([&](std::size_t lane) { return placeOf(lane % laneCount<Real>); });
            return {widened(xy.x - narrowed(sent.x)), widened(xy.y - narrowed(sent.y)),
                    widened(turn.x - narrowed(sent.turn))};
        }
    }

    // Spare lanes repeat the first, so they may write what it does.
    template <class PlaceOf> static void scatter(const Vector& value, const PlaceOf& placeOf) {
        if constexpr (isScalar<Real>) {
            *placeOf(0) = motionOf({value.x, value.y}, value.turn);
        } else {
            Four::scatter(
                placeOf, (1U << laneCount<Real>)-1,
                {{narrowed(value.x), narrowed(value.y)}, {narrowed(value.turn), Floats{}}});
        }
    }

    struct FourFloats {
        using Vector = Floats;
    };
    using Four = Wide<FourFloats>;

    System<Real>& system_;
    State* state_ = nullptr;
    Motions* motions_ = nullptr;
    std::vector<Entry> bodies_;
    std::size_t laneCount_ = 0;
    std::uint8_t halvings_ = 0;
};

} // namespace fulcrum::detail
