// A mechanism: bodies tied by joints, and by the contacts that load them, solved as one system in
// double. It keeps nothing from step to step but its layout, which follows from its members alone.
#pragma once

#include "solver/motions.hpp"
#include "solver/row_solver.hpp"

namespace fulcrum::detail {

/// A joint or a contact, with all that a mechanism's layout depends on.
struct Tie {
    std::uint32_t id = 0;
    std::uint32_t rowCount = 0;
    std::array<std::uint32_t, maxJointBodies> bodies{};
    std::array<BodyType, maxJointBodies> types{};
    bool contact = false;

    friend bool operator==(const Tie&, const Tie&) = default;
};

/// Where a body's step has ended.
struct Arrival {
    Vec2 centre{};
    double angle = 0;
    Vec2 velocity{};
    double spin = 0;
    Vec2 jump{}; ///< the part of the way that mended joints, and was no motion
    double jumpAngle = 0;
};

class Mechanism {
public:
    Mechanism(std::vector<Tie> ties, JointSolver choice);

    /// Whether anything else in the step reads or changes its bodies' velocities.
    bool shared = true;

    [[nodiscard]] bool matches(std::span<const Tie> ties, JointSolver choice) const {
        return choice == choice_ && std::ranges::equal(ties, ties_);
    }
    [[nodiscard]] std::size_t rowCount() const { return rows_.size(); }
    [[nodiscard]] const Tie& firstTie() const { return ties_.front(); }
    [[nodiscard]] std::span<const BreakEvent> breaks() const { return breaks_; }

    // A step is start, then prepare and solve for each substep, then finish. Between any two of
    // them, the wide contacts may change the velocities in `motions`.
    void start(State& state, Motions& motions);
    void prepare();
    void solve();
    /// `arrivals` is by slot.
    void finish(std::span<std::optional<Arrival>> arrivals);

private:
    /// A body, of any type. Its velocity is that of the mover with the same index.
    struct Link {
        std::uint32_t body = 0;
        std::uint32_t slot = 0;
        bool dynamic = false;
        JointBody pose{};
        JointBody trial{};
        Rotation stated{}; // as it was when the rows were last stated
        Vec2 startCentre{};
        double startAngle = 0;
        Vec2 jump{};
        double jumpAngle = 0;
        Drift drift{};
        Mover before{}; // at the start of the substep, with its true inertia
        Vec2 freeVelocity{};
        double freeSpin = 0;
        double slowSpin = 0;
        double stiffness = 0;   // of its turning, from the forces on its anchors
        double heldInertia = 0; // the least that its pins leave it
        double addedInertia = 0;
        double springs = 0; // how many pull on it
        double lever = 0;   // the longest by which its turning closes a gap
        Motion sentVelocity{};
        Motion sentShift{};
    };

    struct Member {
        std::uint32_t id = 0;
        std::uint32_t first = 0; // row
        std::uint32_t rowCount = 0;
        std::uint32_t bodyCount = 2;
        std::array<std::uint32_t, maxJointBodies> links{};
        std::array<std::uint8_t, maxJointBodies> entries{}; // in the Jacobian; none if static
        std::array<double, 2> arms{};
        bool gone = false; // broken in this step
    };

    struct Overload {
        Member* member = nullptr;
        BreakEvent event{};
    };

    /// How hard anything here could need to push, short of a contradiction.
    struct Strength {
        double mass = 0;
        double inertia = 0;
        double radius = 0;
        double speed = 0;
    };

    static constexpr std::uint8_t noEntry = 0xFF;

    // mechanism.cpp
    void addMember(const Tie& tie, const std::array<std::uint32_t, maxJointBodies>& links);
    void loadLinks();
    void loadJoint(Member& member);
    void storeJoint(const Member& member);
    void receive();
    void send();

    // mechanism_rows.cpp
    void evaluateAt(const Member& member, JointBody Link::* pose);
    /// Of its rows' coordinates. Returns how many there are.
    std::size_t valuesAtTrial(const Member& member, std::span<double> values);
    void readRows(const Member& member);
    void setJacobian(const Member& member, std::uint32_t row);
    void aimJoint(const Member& member);
    void aimHold(const Member& member, std::uint32_t index);
    void aimSpring(const Member& member, std::uint32_t index, double stretch, bool ownSpring);
    void aimMotor(std::uint32_t index, double effort);
    void coupleSoftRows(const Member& member);
    void capJoint(const Member& member);
    void measureStrength();
    [[nodiscard]] double yieldOf(Measure measure, double speed) const;

    // mechanism_contacts.cpp
    void loadContact(const Member& member);
    void aimContact(const Member& member);
    void measureGaps();
    void storeGaps();
    void tallyContact(const Member& member);

    // steady.cpp
    void measureHeldInertia();
    void measureStiffness();
    bool steady(double hysteresis);
    bool aimSway(const Member& member, std::uint32_t index, double hysteresis);
    void restart();

    // energy_guard.cpp
    void guardEnergy();
    [[nodiscard]] double idleWork() const;

    // mechanism_step.cpp
    void solveDirectly();
    void followCurves();
    void followTangents();
    double measureCurves();
    void relax();
    void advance();
    void tallyJoint(Member& member);
    void breakOverloaded();
    void judgeError(Member& member);
    void breakJoint(Member& member, BreakEvent event);

    // projection.cpp
    struct Misfit {
        double largest = 0;
        double largestAngle = 0;
    };
    void project(bool atStart);
    Misfit measureMisfit();
    void aimProjection(const Misfit& misfit, bool evenMasses);
    double aimContactsApart(double most);
    void pushContactsApart();
    bool mendJoints(const Misfit& misfit);
    bool tryDisplacement(const Misfit& misfit, double wantedShare);
    double squaredError(JointBody Link::* pose);
    void placeTrial(double scale);
    void acceptTrial();
    void nameConflicts();
    [[nodiscard]] bool isRigid(const Member& member, std::uint32_t row) const;

    [[nodiscard]] Joint& jointOf(const Member& member) const { return state_->joints[member.id]; }

    std::vector<Tie> ties_;
    JointSolver choice_;
    bool direct_ = false;
    std::vector<Link> links_;
    std::vector<Member> joints_;
    std::vector<Member> contacts_;
    std::vector<Row> rows_; // what each of the solver's equations stands for
    RowSolver solver_;

    State* state_ = nullptr;
    Motions* motions_ = nullptr;
    double h_ = 0;
    int substep_ = 0;
    double tolerance_ = 0; // of a position, given how far from the origin this is
    bool fresh_ = false;   // rows_ hold for the present poses
    bool stalled_ = false; // no motion of the bodies mends the joints
    double surplus_ = 0;   // the work that rows which should do none have done
    Strength strength_{};
    Rows scratch_;
    std::vector<Overload> overloads_; // in this substep
    std::vector<BreakEvent> breaks_;
    std::vector<Mover> savedMovers_;
    std::vector<double> savedImpulses_;
};

} // namespace fulcrum::detail
