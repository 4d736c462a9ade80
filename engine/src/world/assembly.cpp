// Closing a mechanism by moving its bodies: Gauss-Newton on the errors of its stiff rows. Each
// step is the shortest that would cancel them, found by conjugate gradients.
#include "joints/evaluate.hpp"
#include "state/awake.hpp"
#include "world/impl.hpp"

#include <map>
#include <numeric>
#include <utility>

namespace fulcrum {
namespace detail {
namespace {

class Assembler {
public:
    Assembler(const State& state, std::span<const JointId> joints, bool motorsHold)
        : state_(&state) {
        for (const JointId id : joints) {
            const Joint& joint = state.joints[id.index];
            if (isWorking(state, joint) && !traitsOf(joint.def.kind).capped()) {
                add(joint, motorsHold);
            }
        }
    }

    bool close() {
        for (int step = 0; step < assemblySteps; ++step) {
            linearise();
            const auto met = [](const Equation& each) {
                return std::abs(each.error) < assemblyError;
            };
            if (std::ranges::all_of(equations_, met)) {
                return true;
            }
            move(responseTo(multipliers()));
        }
        return false;
    }

    /// Each body's index, and its place in poses().
    [[nodiscard]] const std::map<std::uint32_t, std::size_t>& places() const { return places_; }
    [[nodiscard]] const std::vector<JointBody>& poses() const { return poses_; }

private:
    using Places = std::array<std::size_t, maxJointBodies>;
    using Numbers = std::vector<double>;

    struct Equation {
        Places places{};
        std::array<Gradient, maxJointBodies> gradient{};
        double error = 0;
    };

    struct Link {
        const Joint* joint = nullptr;
        Places places{};
        std::vector<std::pair<double, double>> ranges{}; ///< of its rows
    };

    void add(const Joint& joint, bool motorsHold) {
        const JointFrame frame = frameOf(*state_, joint);
        Link& link = links_.emplace_back(Link{&joint});
        for (std::size_t i = 0; i < maxJointBodies; ++i) {
            const auto [entry, fresh] = places_.emplace(joint.bodies[i], poses_.size());
            link.places[i] = entry->second;
            if (fresh) {
                poses_.push_back(frame.bodies[i]);
                mobilities_.push_back(mobilityOf(state_->bodies[joint.bodies[i]]));
            }
        }
        evaluate(*state_, joint, frame, rows_);
        for (const Row& row : rows_.all()) {
            const double now = row.coordinate.value;
            // A soft pin is still a pin, but a spring between two points may stretch.
            const bool holds = row.role == Row::Role::Hold &&
                               (joint.def.stiff ||
                                traitsOf(joint.def.kind).anchors == JointTraits::Anchors::Together);
            link.ranges.push_back(holds ? std::pair(row.min, row.max)
                                  : row.role == Row::Role::Motor && motorsHold
                                      ? std::pair(now, now)
                                      : std::pair(-infinity, infinity));
        }
    }

    /// Along x, and turning along y. All get one mass, so that a heavy part is no harder to move.
    static Vec2 mobilityOf(const Body& body) {
        const double reach = body.reach > 0 ? body.reach : 1;
        return body.dynamic() ? Vec2{1, body.invInertia > 0 ? 1 / (reach * reach) : 0} : Vec2{};
    }

    void linearise() {
        equations_.clear();
        for (const Link& link : links_) {
            JointFrame frame = frameOf(*state_, *link.joint);
            for (std::size_t i = 0; i < maxJointBodies; ++i) {
                frame.bodies[i] = poses_[link.places[i]];
            }
            evaluate(*state_, *link.joint, frame, rows_);
            for (std::size_t row = 0; row < link.ranges.size(); ++row) {
                const Coordinate& coordinate = rows_.all()[row].coordinate;
                const auto [min, max] = link.ranges[row];
                if (const double error = excess(coordinate.value, min, max);
                    error != 0 || min == max) {
                    equations_.push_back({link.places, coordinate.gradient, error});
                }
            }
        }
    }

    /// W J^T x
    [[nodiscard]] std::vector<Gradient> responseTo(const Numbers& pushes) const {
        std::vector<Gradient> moves(poses_.size());
        for (std::size_t row = 0; row < equations_.size(); ++row) {
            for (std::size_t i = 0; i < maxJointBodies; ++i) {
                const std::size_t place = equations_[row].places[i];
                const Gradient& gradient = equations_[row].gradient[i];
                moves[place].linear += pushes[row] * mobilities_[place].x * gradient.linear;
                moves[place].angular += pushes[row] * mobilities_[place].y * gradient.angular;
            }
        }
        return moves;
    }

    /// (J W J^T + e) x. The small e gives an answer where rows are redundant.
    [[nodiscard]] Numbers changeFrom(const Numbers& pushes) const {
        const std::vector<Gradient> moves = responseTo(pushes);
        Numbers changes;
        for (const Equation& equation : equations_) {
            double& change = changes.emplace_back(1e-10 * pushes[changes.size()]);
            for (std::size_t i = 0; i < maxJointBodies; ++i) {
                const Gradient& moved = moves[equation.places[i]];
                change += dot(equation.gradient[i].linear, moved.linear) +
                          equation.gradient[i].angular * moved.angular;
            }
        }
        return changes;
    }

    [[nodiscard]] Numbers multipliers() const {
        const auto inner = [](const Numbers& a, const Numbers& b) {
            return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
        };
        Numbers pushes(equations_.size());
        Numbers left;
        std::ranges::transform(equations_, std::back_inserter(left), &Equation::error);
        Numbers way = left;
        double size = inner(left, left);
        const double enough = 1e-12 * size;
        for (std::size_t pass = 0; pass < 3 * pushes.size() && size > enough; ++pass) {
            const Numbers change = changeFrom(way);
            const double stride = size / inner(way, change);
            for (std::size_t i = 0; i < pushes.size(); ++i) {
                pushes[i] -= stride * way[i];
                left[i] -= stride * change[i];
            }
            const double before = std::exchange(size, inner(left, left));
            for (std::size_t i = 0; i < pushes.size(); ++i) {
                way[i] = left[i] + size / before * way[i];
            }
        }
        return pushes;
    }

    void move(const std::vector<Gradient>& moves) {
        double turn = assemblyTurn;
        for (const Gradient& each : moves) {
            turn = std::max(turn, std::abs(each.angular));
        }
        for (std::size_t i = 0; i < poses_.size(); ++i) {
            poses_[i].centre += assemblyTurn / turn * moves[i].linear;
            poses_[i].angle += assemblyTurn / turn * moves[i].angular;
            poses_[i].rotation = rotation(poses_[i].angle);
        }
    }

    const State* state_;
    std::vector<Link> links_;
    std::map<std::uint32_t, std::size_t> places_;
    std::vector<JointBody> poses_;
    std::vector<Vec2> mobilities_;
    std::vector<Equation> equations_;
    Rows rows_;
};

} // namespace
} // namespace detail

bool World::assemble(BodyId body) {
    const Compound mechanism = mechanismOf(*this, body);
    for (const bool motorsHold : {true, false}) {
        detail::Assembler assembler(impl_->state, mechanism.joints, motorsHold);
        if (!assembler.close()) {
            continue;
        }
        for (const auto& [index, place] : assembler.places()) {
            const JointBody& pose = assembler.poses()[place];
            const detail::Body& now = impl_->state.bodies[index];
            if (now.dynamic() && (pose.centre != now.centre || pose.angle != now.angle)) {
                teleport(impl_->state.bodyId(index),
                         pose.centre - rotate(pose.rotation, pose.localCentre), pose.angle);
            }
        }
        return true;
    }
    return false;
}

} // namespace fulcrum
