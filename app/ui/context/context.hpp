#pragma once

#include "host/document/session.hpp"
#include "platform/files.hpp"
#include "ui/context/actions.hpp"
#include "ui/context/comparison.hpp"
#include "ui/context/plots.hpp"
#include "ui/context/settings.hpp"
#include "ui/context/tool.hpp"
#include "ui/context/tracers.hpp"
#include "ui/context/view.hpp"
#include "ui/widgets/dialog.hpp"

namespace fulcrum::ui {

/// A body or a joint. The world stands for nothing.
using Selection = std::variant<WholeWorld, BodyId, JointId>;

struct Toast {
    host::Notice notice{};
    double secondsLeft = 0;
    bool refusal = false; ///< of an edit; the next one takes its place
};

/// What one part of the window asks of another, which clears it once it has seen to it.
struct Requests {
    enum class Shot : std::uint8_t { None, WithPanels, WorldOnly };

    Shot screenshot = Shot::None;
    bool fullScreen = false;
    bool quit = false;
    std::optional<std::string> palette{}; ///< to open, with this typed in
    std::vector<Path> sweep{};            ///< to vary together
    std::vector<Path> tune{};             ///< likewise
};

/// A journey to a step of the run. In a large scene that can take long, so it is spread over
/// frames.
struct Scrub {
    std::optional<std::uint64_t> goal{};
    /// As the last frame left it. Whatever else moves the run ends the journey.
    std::optional<std::pair<host::Timeline::Version, std::uint64_t>> leftAt{};
};

/// What the instruments show, for whoever drives the window.
using Readout = std::variant<std::string, double, std::vector<double>>;

/// What panels, tools and actions share. What only one of them needs is its own.
struct Context {
    host::Session& session;
    Settings settings{};
    std::filesystem::path captures{}; ///< the folder for screenshots and exports
    std::vector<Action> actions{};

    host::Document& document = session.document;
    host::Player& player = session.player;
    host::History& history = session.history;
    host::Editor& editor = session.editor;

    View view{};
    Selection selection{};             ///< the one of `selected` that the inspector shows
    std::vector<Selection> selected{}; ///< sorted; change both through select()
    std::optional<std::size_t> mark{}; ///< the selected one of the scene's, in place of those
    Selection hovered{};               ///< in the view or in a list, for this frame
    std::optional<Vec2> cursor{};      ///< in the world, while it is over the view
    std::optional<Vec2> menuPlace{};   ///< where the view's menu was asked for, while it is open
    bool doubleClick = false;          ///< the last press was the second of one

    std::string tool = "hand"; ///< the name of the one that has the left button
    HeldTool heldTool{};
    ToolOptions toolOptions{};
    SnapChoices snapping{};

    Plots plots{};
    Tracers tracers{};
    Comparison comparison{};
    Comparison bestRun{}; ///< of a tune
    Scrub scrub{};
    bool recording = false; ///< a clip
    double clipSeconds = 0;
    double stepMilliseconds = 0;         ///< smoothed
    std::vector<std::string> warnings{}; ///< the world's, as of a moment ago
    std::map<std::string, Readout> readouts{};

    Dialogs dialogs{};
    std::string dock{};     ///< the name of the page that it shows, if any
    bool showWorld = false; ///< the inspector's other tab
    bool showShortcuts = false;
    bool showProfile = false;
    bool focusSearch = false;
    bool focusName = false; ///< the inspector's box
    /// The last choice, which an imported scene starts at its own tool.
    struct {
        std::size_t target = 0;
        std::uint64_t scene = 0; ///< the document's openCount when it was made
    } lastExport{};
    std::vector<Toast> toasts{};
    Requests requests{};
    std::vector<std::function<void()>> deferred{};

    /// The run's.
    [[nodiscard]] const World& world() const { return player.world(); }
    [[nodiscard]] const host::Simulation& simulation() const { return player.simulation(); }

    [[nodiscard]] const host::Markup& markup() const { return player.setup().markup; }

    void selectMark(std::size_t index);
    void select(const Selection& chosen);
    /// The inspector shows the first.
    void selectAll(std::vector<Selection> chosen);
    void toggleSelected(const Selection& thing);
    [[nodiscard]] bool isSelected(const Selection& thing) const;
    [[nodiscard]] std::vector<BodyId> selectedBodies() const;
    [[nodiscard]] std::vector<JointId> selectedJoints() const;

    void notify(host::Notice::Level level, std::string text);
    void inform(std::string text) { notify(host::Notice::Level::Info, std::move(text)); }
    void warn(std::string text) { notify(host::Notice::Level::Warning, std::move(text)); }
    /// Notes one for this frame, if landmarks are being noted.
    void readout(std::string name, Readout value);
    /// Runs `change`. If that throws Error, the user is told why and it returns false.
    bool attempt(const std::function<void()>& change);
    /// Attempts it once the panels are drawn, so that nothing changes under them.
    void defer(std::function<void()> change) { deferred.push_back(std::move(change)); }
    /// Takes one step, as the Step button does.
    void step();
    void afterStep();

    /// What the files that are saved from this scene are named after.
    [[nodiscard]] std::string captureStem() const;
    /// Writes a new file in the captures folder, and tells the user where. Throws Error.
    void saveCapture(std::string_view extension, std::string_view content);
};

/// Its name, or its kind and number if it has none.
std::string displayName(const World& world, BodyId body);
std::string displayName(const World& world, JointId joint);

/// A round length that takes about a hundred points of the screen.
struct ScaleBar {
    double metres = 0;
    std::string label{};
};

ScaleBar scaleBarOf(const Context& context);

} // namespace fulcrum::ui
