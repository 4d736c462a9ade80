// A scene, opened through the host with no window, and worked as a user would work it.
#pragma once

#include "host/document/session.hpp"

#include <catch2/catch.hpp>
#include <fmt/core.h>

namespace fulcrum::test {

class Visit {
public:
    explicit Visit(const std::string& scene) {
        session.player.setExecution({.threads = 1});
        session.open(scene);
    }

    [[nodiscard]] const World& world() const { return session.player.world(); }
    [[nodiscard]] double operator[](std::string_view path) const {
        return session.player.simulation().readNumber(session.player.simulation().path(path));
    }
    void set(std::string_view path, double value) {
        session.editor.assign(fmt::format("{}={}", path, value));
    }
    void hold(sdk::Key key) { session.player.steer(host::SetInput{.keys = sdk::bitOf(key)}); }
    void point(Vec2 cursor, bool down = false) {
        session.player.steer(host::SetInput{.cursor = cursor, .down = down});
    }

    /// Fails the test if the scene throws or its motion stops being finite.
    void run(double seconds, const std::function<void()>& afterEachStep = {}) {
        for (auto steps = std::lround(seconds / world().def().timeStep); steps > 0; --steps) {
            if (!session.player.step()) {
                FAIL("At " << world().time() << " s: " << notices());
            }
            if (afterEachStep) {
                afterEachStep();
            }
        }
    }

    struct Spread {
        double min = infinity;
        double max = -infinity;
    };
    /// The least and the most that a path reads over the next seconds.
    Spread watch(std::string_view path, double seconds) {
        Spread spread;
        run(seconds, [&] {
            spread = {std::min(spread.min, (*this)[path]), std::max(spread.max, (*this)[path])};
        });
        return spread;
    }

    std::string notices() {
        std::string all;
        for (const host::Notice& notice : session.takeNotices()) {
            all += notice.text + "\n";
        }
        return all;
    }

    host::Session session;
};

} // namespace fulcrum::test
