// How a scene presents itself: its controls, in order, and how the window opens on it. Controls
// name property paths, such as "pin.frequency" or "scene.mass", which give them their type, unit
// and tooltip.
#pragma once

#include <fulcrum/math.hpp>

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

namespace fulcrum::sdk {

/// The ends of a slider, in SI. With both at 0, it takes the property's own.
struct SliderRange {
    double min = 0;
    double max = 0;
    bool log = false;
};

struct Control {
    enum class Kind : std::uint8_t {
        Section, ///< a heading over what follows
        Note,    ///< the label, as a sentence
        Value,   ///< a slider, switch, list or read-out, as the path's type and access call for
        Limits,  ///< two handles, for PATH.min and PATH.max; the path is a joint
        Bound,   ///< a slider with a switch, which sets infinity when off and `initial` when on
        Button,  ///< sets the path to true
        Restore, ///< a button and an active or broken label; the path is a joint
        Filter,  ///< a grid of layers and masks; the path is a body
        Matrix,  ///< who collides with whom, among the bodies in `also`, named by `names`
    };

    Kind kind = Kind::Value;
    std::string path{};
    std::string label{}; ///< the property's own if empty
    SliderRange range{};
    double initial = 0;
    int bits = 0;                    ///< how many layers a Filter shows
    std::vector<std::string> also{}; ///< more paths, like `path`, that each edit sets too
    std::vector<std::string> names{};

    /// One control for many: `panel.slider("rear.damping", ...).with({"front.damping"})`.
    void with(std::vector<std::string> paths) { also = std::move(paths); }
};

struct Panel {
    std::vector<Control> controls{};
    Bounds view{};        ///< the region to open on; everything, if it is empty
    std::string follow{}; ///< a body that the camera follows
    std::string select{}; ///< the body or joint that the inspector opens on

    void section(std::string title) { add(Control::Kind::Section, {}, std::move(title)); }
    void note(std::string text) { add(Control::Kind::Note, {}, std::move(text)); }
    /// Any path: a number, a switch, a choice or a reading.
    Control& value(std::string path, std::string label = {}) {
        return add(Control::Kind::Value, std::move(path), std::move(label));
    }
    Control& slider(std::string path, std::string label, SliderRange range) {
        return add(Control::Kind::Value, std::move(path), std::move(label), range);
    }
    Control& limits(std::string joint, std::string label, SliderRange range) {
        return add(Control::Kind::Limits, std::move(joint), std::move(label), range);
    }
    Control& bound(std::string path, std::string label, SliderRange range, double initial) {
        Control& control = add(Control::Kind::Bound, std::move(path), std::move(label), range);
        control.initial = initial;
        return control;
    }
    Control& button(std::string path, std::string label = {}) {
        return add(Control::Kind::Button, std::move(path), std::move(label));
    }
    Control& restore(std::string joint, std::string label = "Restore") {
        return add(Control::Kind::Restore, std::move(joint), std::move(label));
    }
    Control& filter(std::string body, std::string label, int bits = 4) {
        Control& control = add(Control::Kind::Filter, std::move(body), std::move(label));
        control.bits = bits;
        return control;
    }
    void matrix(std::vector<std::string> bodies, std::vector<std::string> names = {}) {
        Control& control = add(Control::Kind::Matrix, {}, "Who collides with whom");
        control.names = std::move(names);
        control.also = std::move(bodies);
        if (control.names.size() != control.also.size()) {
            control.names = control.also;
        }
    }

    /// A joint's stiff switch, frequency and damping.
    void softness(const std::string& joint) {
        value(joint + ".stiff", "Stiff");
        slider(joint + ".frequency", "Frequency", {0.2, 50, true});
        slider(joint + ".damping", "Damping", {0, 2});
    }
    /// A joint's bounds, its break switches and Restore. `force` is a telling load for it, in N.
    void breaking(const std::string& joint, double force) {
        bound(joint + ".maxForce", "Max force", {force / 100, force * 100, true}, force);
        value(joint + ".breakUnderForce", "Break under force");
        bound(joint + ".maxError", "Max error", {0, 2}, 1);
        value(joint + ".breakUnderError", "Break under error");
        restore(joint);
    }

private:
    Control& add(Control::Kind kind, std::string path, std::string label, SliderRange range = {}) {
        return controls.emplace_back(Control{kind, std::move(path), std::move(label), range});
    }
};

} // namespace fulcrum::sdk
