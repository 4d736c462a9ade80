#pragma once

#include "host/document/history.hpp"
#include "host/document/start_mapper.hpp"

namespace fulcrum::host {

/// Makes each change a command of the run, an edit of the document's start and an entry to undo.
/// It keeps no state. A call that throws Error has changed nothing.
class Editor {
public:
    Editor(Document& document, Player& player, History& history)
        : document_(document), player_(player), history_(history) {}

    /// The run's, whose handles the calls take.
    [[nodiscard]] const World& world() const { return player_.world(); }
    [[nodiscard]] const Setup& setup() const { return player_.setup(); }
    /// Makes several calls one, as History::record does.
    void edit(const std::string& label, const std::function<void()>& changes) {
        history_.record(label, changes);
    }

    // Values

    /// A value that is set lasts, except for motion once the scene has started.
    void set(const Path& path, const Value& value) { set({SetValue{path, value}}); }
    void set(const std::vector<SetValue>& values);
    /// From `PATH=VALUE`.
    void assign(std::string_view text);

    // What the scene is made of

    void apply(const Command& command);
    /// Adds what `make` adds to a copy of the world, and returns it. What has no name gets one.
    Compound add(const std::string& label, const std::function<void(World&)>& make);
    void remove(const Compound& things) { apply(Remove{things}); }
    /// In mid-run, loose things that are shifted start where they are put. Else it is adjust().
    void move(const Compound& things, const Displacement& by);
    /// Moves them by as much in the start as in the run.
    void adjust(const Compound& things, const Displacement& by);
    /// Calls `changes`, inside an edit. If they leave one of the joints apart in the start, though
    /// not in the run, its mechanism starts in the shape that it has now.
    void keepFitting(const std::vector<JointId>& joints, const std::function<void()>& changes);
    /// Inside an edit: these start where they now are.
    void keepPlaces(const std::vector<BodyId>& bodies) { document_.keep(mapper().placed(bodies)); }
    void setShapes(BodyId body, const std::vector<ShapeDef>& shapes);
    /// These take the bodies, with the joints among them and to `ground`.
    Compound duplicate(const Compound& things, const Displacement& by = {});
    [[nodiscard]] std::string copyText(const Compound& things) const;
    /// Adds the bodies and joints of a scene file's text, about `centre` if it is given.
    Compound paste(std::string_view text, std::optional<Vec2> centre = {});
    void editSetup(const std::string& label, const std::function<void(Setup&)>& change);
    /// The marks that `change` is given have their lengths in the world's present metres.
    void editMarkup(const std::string& label, const std::function<void(Markup&)>& change);
    /// A variable that is there already keeps its value: set() changes that.
    void setScript(const std::string& label, const Script& script);
    /// Notes how the scene is being watched, for the next save. It is nothing to undo. The scene
    /// opens on `view` if that is `chosen`, or if the followed body is a new choice.
    void keepView(const std::vector<Plot>& plots, BodyId follow, const Bounds& view,
                  bool chosen = false);

    // Back to time 0

    /// With the edits. A failure of this or of reset() is a notice.
    void restart();
    /// As Document::reset and Document::bringBack, and to be undone.
    void reset();
    void bringBack();
    /// With every body's present place and speed as its start.
    void startFromHere();

private:
    [[nodiscard]] StartMapper mapper() const {
        return {player_.simulation(), document_.origin()->world(), document_.start()};
    }
    /// An entry of its own, made on the scene with all its edits.
    void newEdit(const std::string& label, const std::function<void()>& changes);
    void change(std::span<const SetValue> values);
    void moveAndKeep(const Compound& things, const Displacement& by, bool toPlace);
    void keepMarksInPlace(BodyId body, const Pose& before);
    [[nodiscard]] Compound copyable(const Compound& things) const;

    Document& document_;
    Player& player_;
    History& history_;
};

} // namespace fulcrum::host
