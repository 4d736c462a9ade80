// What makes a scene file playable: its keys, its rules, its panel, plots, marks and camera.
#pragma once

#include "host/run/key_bindings.hpp"
#include "host/run/logic.hpp"
#include "host/sections/markup.hpp"

#include <fulcrum/scene_file.hpp>

namespace fulcrum::host {

/// A property on the scene's own panel.
struct PinnedControl {
    std::vector<Path> paths{}; ///< it shows the first, and sets them all
    std::string label{};       ///< the first path, if empty
    bool operator==(const PinnedControl&) const = default;
};

/// The ends of a plot's axis, in SI. One that is unset follows the data.
struct AxisRange {
    std::optional<double> low{};
    std::optional<double> high{};
    bool operator==(const AxisRange&) const = default;
};

struct Plot {
    std::vector<Path> curves{};
    std::optional<Path> against{}; ///< time, if unset
    AxisRange range{};
    AxisRange rangeX{}; ///< of `against`
    bool operator==(const Plot&) const = default;
};

/// It holds handles, so it outlasts a change of name. Some may be of things that have gone.
struct Setup {
    std::vector<KeyBinding> keys{};
    std::shared_ptr<const Logic> logic = std::make_shared<const Logic>();
    std::vector<PinnedControl> pins{};
    std::vector<Plot> plots{};
    BodyId follow{};              ///< by the camera
    std::optional<Bounds> view{}; ///< the region to open on
    std::string hint{};
    Markup markup{};
    bool paused = false; ///< when it opens
};

/// The sections of a scene file that hold it.
inline constexpr std::array setupKeys{"arrangement", "camera", "formulas", "hint",
                                      "keys",        "marks",  "paused",   "pins",
                                      "plots",       "rules",  "variables"};

/// Throws Error, naming the place, for a section of the wrong form, or as bindScript() does. Any
/// other entry whose path does not exist is left out, and a sentence in `leftOut` says why.
/// Images are named from `folder`.
Setup readSetup(const Simulation& simulation, const Sections& sections,
                std::vector<std::string>& leftOut, const std::filesystem::path& folder = {});
/// Replaces those sections. It leaves out what has gone. With no `folder`, images are named from
/// the root.
void writeSetup(const Simulation& simulation, const Setup& setup, Sections& sections,
                const std::filesystem::path& folder = {});
/// The sections that `setup` was read from, with its images named from the root.
Sections withWholePaths(const World& world, const Setup& setup, Sections sections);
/// Gives the lists in `written` an entry for each of those in `given`: `null` for one left out.
void markLeftOut(const Simulation& simulation, const Sections& given, Sections& written);

/// As readSetup() and writeSetup(), with the sections as one JSON object.
Setup parseSetup(const Simulation& simulation, std::string_view text,
                 std::vector<std::string>& leftOut);
std::string setupText(const Simulation& simulation, const Setup& setup);

/// Throws Error for a path that no key, formula or rule could set in mid-run.
void checkSettable(const Simulation& simulation, const Path& path);
/// Throws Error if no key could give that value to that path.
void checkBinding(const Simulation& simulation, const KeyBinding& binding);

} // namespace fulcrum::host
