// Runs the program as a user does.
#pragma once

#include "workshop.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

namespace fulcrum::testing {

using Words = std::vector<std::string>;

struct Outcome {
    int status = -1;
    std::string out{};
    std::string err{};

    /// The CSV's numbers, less its header.
    [[nodiscard]] std::vector<std::vector<double>> rows() const {
        std::vector<std::vector<double>> all;
        std::istringstream lines(out.substr(out.find('\n') + 1));
        for (std::string line; std::getline(lines, line);) {
            std::istringstream cells(line);
            all.emplace_back();
            for (std::string cell; std::getline(cells, cell, ',');) {
                all.back().push_back(std::stod(cell));
            }
        }
        return all;
    }
};

/// Runs it in the workshop, with its plugins and no display.
inline Outcome runProgram(const Workshop& shop, Words words, std::string variable = "LANG=C") {
    words.insert(words.begin(), FULCRUM_PROGRAM);
    std::vector<char*> arguments;
    for (std::string& word : words) {
        arguments.push_back(word.data());
    }
    arguments.push_back(nullptr);
    std::string scenes = "FULCRUM_SCENES=" + shop.path("");
    std::array<char*, 3> environment{scenes.data(), variable.data(), nullptr};

    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_addchdir_np(&files, shop.path("").c_str());
    constexpr int flags = O_WRONLY | O_CREAT | O_TRUNC;
    posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, shop.path("out").c_str(), flags, 0600);
    posix_spawn_file_actions_addopen(&files, STDERR_FILENO, shop.path("err").c_str(), flags, 0600);
    pid_t child = 0;
    const int failure =
        posix_spawn(&child, FULCRUM_PROGRAM, &files, nullptr, arguments.data(), environment.data());
    posix_spawn_file_actions_destroy(&files);
    REQUIRE(failure == 0);
    int status = 0;
    REQUIRE(waitpid(child, &status, 0) == child);
    REQUIRE(WIFEXITED(status));
    return {WEXITSTATUS(status), shop.read("out"), shop.read("err")};
}

} // namespace fulcrum::testing
