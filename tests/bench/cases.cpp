// Runs the hard acceptance cases in Fulcrum and in the system's Box2D, and prints a Markdown table.
#include "acceptance/case.hpp"
#include "peer.hpp"

#include <fulcrum/property.hpp>

namespace fulcrum::bench {
namespace {

using acceptance::Case;
using acceptance::Expectation;
using acceptance::Trace;

double componentOf(b2Vec2 vector, const Path& path) {
    return path.component == Component::X ? vector.x : vector.y;
}

double energyOf(const b2Body& body, b2Vec2 gravity) {
    const Vec2 velocity = widened(body.GetLinearVelocity());
    const Vec2 centre = widened(body.GetLocalCenter());
    const double mass = body.GetMass();
    const double spin = body.GetAngularVelocity();
    const double inertia = body.GetInertia() - mass * dot(centre, centre);
    return (mass * dot(velocity, velocity) + inertia * spin * spin) / 2 -
           mass * body.GetGravityScale() * dot(widened(gravity), widened(body.GetWorldCenter()));
}

double readWorld(Peer& peer, const Path& path) {
    const b2World& world = peer.world();
    const auto sum = [&](const auto& term) {
        double total = 0;
        for (const b2Body* body = world.GetBodyList(); body != nullptr; body = body->GetNext()) {
            total += term(*body);
        }
        return total;
    };
    if (path.field == "maxJointError") {
        return peer.maxJointError();
    }
    if (path.field == "jointCount") {
        return world.GetJointCount();
    }
    if (path.field == "energy") {
        return sum([&](const b2Body& body) { return energyOf(body, world.GetGravity()); });
    }
    if (path.field == "momentum") {
        return sum([&](const b2Body& body) {
            return body.GetMass() * componentOf(body.GetLinearVelocity(), path);
        });
    }
    throw Error("the world's " + path.field + " is not read from Box2D");
}

double readBody(const b2Body& body, const Path& path) {
    if (path.field == "position") {
        return componentOf(body.GetPosition(), path);
    }
    if (path.field == "velocity") {
        return componentOf(body.GetLinearVelocity(), path);
    }
    if (path.field == "angle") {
        return body.GetAngle();
    }
    if (path.field == "angularVelocity") {
        return body.GetAngularVelocity();
    }
    throw Error("a body's " + path.field + " is not read from Box2D");
}

double readJoint(const b2Joint* joint, float rate, const Path& path) {
    if (path.field == "broken") {
        return joint == nullptr ? 1 : 0;
    }
    if (joint == nullptr) {
        return 0;
    }
    if (path.field == "force") {
        return joint->GetReactionForce(rate).Length();
    }
    if (path.field == "torque") {
        return std::abs(joint->GetReactionTorque(rate));
    }
    if (joint->GetType() == e_revoluteJoint) {
        const auto* pivot = static_cast<const b2RevoluteJoint*>(joint);
        if (path.field == "angle") {
            return pivot->GetJointAngle();
        }
        if (path.field == "motorTorque") {
            return pivot->GetMotorTorque(rate);
        }
    }
    throw Error("a joint's " + path.field + " is not read from Box2D");
}

double readPeer(Peer& peer, const Path& path) {
    if (const auto* body = std::get_if<BodyId>(&path.subject)) {
        return readBody(*peer.body(*body), path);
    }
    if (const auto* joint = std::get_if<JointId>(&path.subject)) {
        return readJoint(peer.joint(*joint), peer.rate(), path);
    }
    return readWorld(peer, path);
}

void writePeer(Peer& peer, const Path& path, double value) {
    const auto edited = [&](b2Vec2 vector) {
        (path.component == Component::X ? vector.x : vector.y) = narrowed(value);
        return vector;
    };
    b2World& world = peer.world();
    if (path.field == "gravity") {
        world.SetGravity(edited(world.GetGravity()));
    } else if (path.field == "velocity") {
        b2Body* body = peer.body(std::get<BodyId>(path.subject));
        body->SetLinearVelocity(edited(body->GetLinearVelocity()));
    } else {
        throw Error(path.field + " is not written to Box2D");
    }
    // Box2D leaves it to its user to wake what an edit affects.
    for (b2Body* body = world.GetBodyList(); body != nullptr; body = body->GetNext()) {
        body->SetAwake(true);
    }
}

Trace peerTraceOf(const Case& test, Skin skin) {
    const World source = test.world();
    Peer peer(source, skin);
    const auto read = [&](const std::string& path) {
        return readPeer(peer, parsePath(source, path));
    };
    const auto assign = [&](const std::string& edit) {
        const std::size_t equals = edit.find('=');
        writePeer(peer, parsePath(source, edit.substr(0, equals)),
                  std::stod(edit.substr(equals + 1)));
    };
    const auto step = [&] {
        peer.step();
        peer.breakOverloadedJoints();
        return peer.time();
    };
    return traceWith(test, {.read = read, .assign = assign, .step = step});
}

const Expectation* firstMiss(const Case& test, const Trace& trace) {
    const auto found = std::ranges::find_if_not(
        test.expectations, [&](const Expectation& wanted) { return meets(trace, wanted); });
    return found == test.expectations.end() ? nullptr : &*found;
}

/// Each skin suits some scenes, so Box2D gets the one with which it meets more expectations.
Trace bestPeerTraceOf(const Case& test) {
    const auto met = [&](const Trace& trace) {
        return std::ranges::count_if(
            test.expectations, [&](const Expectation& wanted) { return meets(trace, wanted); });
    };
    const Trace outside = peerTraceOf(test, Skin::Outside);
    const Trace inside = peerTraceOf(test, Skin::Inside);
    return met(inside) > met(outside) ? inside : outside;
}

/// To four figures, or to as many more as tell the two bounds apart.
std::string figure(double value, const Expectation& wanted) {
    const double width = wanted.high - wanted.low;
    const double needed = width > 0 ? std::log10(std::abs(wanted.high) / width) + 2 : 0;
    return fmt::format("{:.{}g}", value, static_cast<int>(std::ceil(std::max(4.0, needed))));
}

std::string rangeOf(const Expectation& wanted) {
    constexpr double open = 1e30; // as the cases write a missing bound
    if (wanted.low <= -open) {
        return "at most " + figure(wanted.high, wanted);
    }
    if (wanted.high >= open) {
        return "at least " + figure(wanted.low, wanted);
    }
    const std::string low = figure(wanted.low, wanted);
    return wanted.low == wanted.high ? low
                                     : fmt::format("{} to {}", low, figure(wanted.high, wanted));
}

/// The value of the measure shown, and the verdict on the whole case.
std::string cellsOf(const Case& test, const Trace& trace, const Expectation& shown) {
    const Expectation* miss = firstMiss(test, trace);
    std::string verdict = miss == nullptr ? "pass" : "**miss**";
    if (miss != nullptr && meets(trace, shown)) {
        verdict += fmt::format(" on {} `{}`", miss->measure, miss->path);
    }
    return fmt::format("{} | {}", figure(measured(trace, shown), shown), verdict);
}

struct Totals {
    int passed = 0;
    int peerRan = 0;
    int peerPassed = 0;
};

void compareCase(const Case& test, Totals& totals) {
    const Expectation* shown = &test.expectations.front();
    std::string peerCells;
    try {
        const Trace peerTrace = bestPeerTraceOf(test);
        const Expectation* miss = firstMiss(test, peerTrace);
        shown = miss == nullptr ? shown : miss;
        peerCells = cellsOf(test, peerTrace, *shown);
        ++totals.peerRan;
        totals.peerPassed += miss == nullptr ? 1 : 0;
    } catch (const MissingFeature& missing) {
        peerCells = fmt::format("- | cannot run: {}", missing.what());
    }
    const Trace trace = traceOf(test);
    totals.passed += firstMiss(test, trace) == nullptr ? 1 : 0;
    fmt::print("| {} | {} `{}` | {} | {} | {} |\n", test.name, shown->measure, shown->path,
               rangeOf(*shown), cellsOf(test, trace, *shown), peerCells);
}

void compareCases() {
    const std::vector<Case> cases = acceptance::casesOf("hard");
    fmt::print("| Case | Measure | Wanted | Fulcrum | Result | {} | Result |\n"
               "|---|---|--:|--:|---|--:|---|\n",
               peerName());
    Totals totals;
    for (const Case& test : cases) {
        compareCase(test, totals);
    }
    fmt::print("\nFulcrum passes {} of {}. {} can run {}, and passes {}.\n", totals.passed,
               cases.size(), peerName(), totals.peerRan, totals.peerPassed);
}

} // namespace
} // namespace fulcrum::bench

int main() {
    try {
        fulcrum::bench::compareCases();
        return 0;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "bench_cases: %s\n", error.what());
        return 2;
    }
}
