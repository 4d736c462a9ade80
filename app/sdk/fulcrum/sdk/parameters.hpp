// A scene's own values, reached as `scene.NAME`. Each is a member of the scene's struct, whose
// initialiser is its default.
#pragma once

#include <fulcrum/math.hpp>

#include <cstdint>
#include <string>
#include <utility>
#include <variant>
#include <vector>

namespace fulcrum::sdk {

struct ParameterOptions {
    std::string label{};    ///< its name if empty
    std::string unit{};     ///< SI, such as "m", "m/s", "rad", "kg" or "N"
    double min = -infinity; ///< other values are refused; also the range of its slider
    double max = infinity;
    bool log = false;     ///< a logarithmic slider
    bool rebuild = false; ///< a change restarts the scene; otherwise it acts live, through apply()
    std::vector<std::string> choices{}; ///< for an int: the names of 0, 1, ...
    std::string help{};
};

struct Parameter {
    enum class Role : std::uint8_t { Setting, Reading, Button };

    std::string name{};
    Role role = Role::Setting;
    std::variant<std::monostate, double*, int*, bool*> member{};
    ParameterOptions options{};
};

struct Parameters {
    std::vector<Parameter> all{};

    /// `member` is a double, an int or a bool of the scene's struct.
    template <class T> void add(std::string name, T& member, ParameterOptions options = {}) {
        all.push_back({std::move(name), Parameter::Role::Setting, &member, std::move(options)});
    }
    /// A member that the scene writes, and that the user can see and trace.
    template <class T> void reading(std::string name, T& member, ParameterOptions options = {}) {
        all.push_back({std::move(name), Parameter::Role::Reading, &member, std::move(options)});
    }
    /// Setting `scene.NAME` to true calls the scene's press() with this name.
    void button(std::string name, ParameterOptions options = {}) {
        all.push_back({std::move(name), Parameter::Role::Button, {}, std::move(options)});
    }
};

} // namespace fulcrum::sdk
