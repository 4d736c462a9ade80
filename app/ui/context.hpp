#pragma once

#include "host/session.hpp"
#include "ui/plots.hpp"
#include "ui/settings.hpp"
#include "ui/view.hpp"

namespace fulcrum::ui {

/// What the inspector shows.
using Selection = std::variant<WholeWorld, BodyId, JointId>;

struct Toast {
    host::Notice notice{};
    double secondsLeft = 0;
    bool refusal = false; ///< of an edit; the next one takes its place
};

/// What the panels ask of the window, which sees to it between frames.
struct Requests {
    enum class Shot : std::uint8_t { None, WithPanels, WorldOnly };

    Shot screenshot = Shot::None;
    bool fullScreen = false;
    bool quit = false;
};

/// All that panels, tools and actions share.
struct Context {
    host::Session& session;
    Settings settings{};
    std::filesystem::path captures{}; ///< the folder for screenshots and exports

    View view{};
    Plots plots{};
    Selection selection{};
    Selection hovered{};    ///< in the view or in a list, for this frame
    bool showWorld = false; ///< the inspector's other tab
    bool showShortcuts = false;
    bool focusSearch = false;
    std::vector<Toast> toasts{};
    Requests requests{};
    std::vector<std::function<void()>> deferred{};
    std::vector<std::string> warnings{}; ///< the world's, as of a moment ago
    std::optional<Vec2> cursor{};        ///< in the world, while it is over the view
    double stepMilliseconds = 0;         ///< smoothed

    [[nodiscard]] const World& world() const { return session.world(); }

    void select(const Selection& chosen);
    void notify(host::Notice::Level level, std::string text);
    /// Runs `change`. If that throws Error, the user is told why and it returns false.
    bool attempt(const std::function<void()>& change);
    /// Attempts it once the panels are drawn, so that nothing changes under them.
    void defer(std::function<void()> change) { deferred.push_back(std::move(change)); }
    /// Takes one step, as the Step button does.
    void step();
    void afterStep();
};

/// Its name, or its kind and number if it has none.
std::string displayName(const World& world, BodyId body);
std::string displayName(const World& world, JointId joint);

/// Writes `STEM-001.EXTENSION` in a folder, or the next number that is free. Throws Error.
std::filesystem::path writeNewFile(const std::filesystem::path& folder, std::string_view stem,
                                   std::string_view extension, std::string_view content);

} // namespace fulcrum::ui
