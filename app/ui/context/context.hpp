#pragma once

#include "host/document/session.hpp"
#include "ui/context/plots.hpp"
#include "ui/context/settings.hpp"
#include "ui/context/view.hpp"

#include <typeindex>

namespace fulcrum::ui {

/// A body or a joint. The world stands for nothing.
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
    Selection selection{};             ///< the one of `selected` that the inspector shows
    std::vector<Selection> selected{}; ///< sorted; change both through select()
    std::string tool = "hand";         ///< the name of the one that has the left button
    Selection hovered{};               ///< in the view or in a list, for this frame
    bool showWorld = false;            ///< the inspector's other tab
    bool showShortcuts = false;
    bool focusSearch = false;
    bool doubleClick = false; ///< the last press was the second of one
    std::vector<Toast> toasts{};
    Requests requests{};
    std::vector<std::function<void()>> deferred{};
    std::vector<std::string> warnings{}; ///< the world's, as of a moment ago
    std::optional<Vec2> cursor{};        ///< in the world, while it is over the view
    double stepMilliseconds = 0;         ///< smoothed
    std::map<std::type_index, std::shared_ptr<void>> states{};

    [[nodiscard]] const World& world() const { return session.world(); }

    /// What a panel or a tool keeps from frame to frame: one of each type, made on first use.
    template <class State> State& state() {
        std::shared_ptr<void>& kept = states[typeid(State)];
        if (!kept) {
            kept = std::make_shared<State>();
        }
        return *static_cast<State*>(kept.get());
    }

    void select(const Selection& chosen);
    /// The inspector shows the first.
    void selectAll(std::vector<Selection> chosen);
    void toggleSelected(const Selection& thing);
    [[nodiscard]] bool isSelected(const Selection& thing) const;
    [[nodiscard]] std::vector<BodyId> selectedBodies() const;
    [[nodiscard]] std::vector<JointId> selectedJoints() const;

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
