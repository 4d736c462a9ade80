// A temporary folder with test plugins and scene files in it.
#pragma once

#include "host/document/session.hpp"

#include <catch2/catch.hpp>

#include <cstdlib>
#include <deque>
#include <fstream>
#include <sstream>

namespace fulcrum::testing {

class Workshop {
public:
    Workshop() {
        std::string pattern = std::filesystem::temp_directory_path() / "fulcrum-test-XXXXXX";
        REQUIRE(mkdtemp(pattern.data()) != nullptr);
        folder_ = pattern;
    }
    Workshop(const Workshop&) = delete;
    Workshop& operator=(const Workshop&) = delete;
    ~Workshop() {
        std::error_code ignored;
        std::filesystem::remove_all(folder_, ignored);
    }

    [[nodiscard]] std::string path(const std::string& name) const { return folder_ / name; }

    [[nodiscard]] std::string read(const std::string& name) const {
        std::ostringstream text;
        text << std::ifstream(folder_ / name, std::ios::binary).rdbuf();
        return text.str();
    }

    /// In place, as a linker may. Each write gets a later time, however coarse the clock.
    std::string write(const std::string& name, const std::string& content) {
        std::ofstream(folder_ / name, std::ios::binary) << content;
        std::filesystem::last_write_time(folder_ / name, time_ += std::chrono::seconds(1));
        return path(name);
    }

    /// Puts one of tests/app/plugins here, as the scene `name`.
    std::string install(const std::string& plugin, const std::string& name) {
        return write(name + ".so", read(FULCRUM_TEST_PLUGINS "/" + plugin + ".so"));
    }

    [[nodiscard]] host::Session session() const {
        return host::Session(host::Catalogue({folder_}));
    }

    /// A session that lasts as long as the workshop.
    host::Session& open(const std::string& scene) {
        sessions_.emplace_back(host::Catalogue({folder_})).open(scene);
        return sessions_.back();
    }

    /// On the plugin `first`, under the name `bob`.
    host::Session& bobSession() {
        install("first", "bob");
        return open("bob");
    }

private:
    std::filesystem::path folder_;
    std::deque<host::Session> sessions_;
    std::filesystem::file_time_type time_ = std::filesystem::file_time_type::clock::now();
};

inline double numberAt(const host::Session& session, std::string_view path) {
    return session.player.simulation().readNumber(session.player.simulation().path(path));
}

inline void takeSteps(host::Session& session, int count) {
    for (int i = 0; i < count; ++i) {
        REQUIRE(session.player.step());
    }
}

/// All the notices since the last call, a line each.
inline std::string noticeText(host::Session& session) {
    std::string text;
    for (const host::Notice& notice : session.takeNotices()) {
        text += notice.text + '\n';
    }
    return text;
}

/// The start as the writer has it with no text to go by.
inline std::string plainStart(const host::Session& session) {
    const host::Simulation& start = session.document.start();
    return sceneText(start.world()) + host::setupText(start, start.setup());
}

/// A change is taken in on the second poll that sees it.
inline void settle(host::Session& session) {
    session.poll();
    session.poll();
}

inline const std::string fallingBall = R"({"fulcrum": 1, "world": {"gravity": [0, -10]},
    "bodies": [{"name": "ball", "mass": 2, "shapes": [{"kind": "circle", "radius": 0.5}]}]})";

} // namespace fulcrum::testing
