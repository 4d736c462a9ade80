// Sets the properties of nodes and of their resources in the opened file's text. What belongs to
// another file, or is shared with another node, is overridden for the one node.
#pragma once

#include "common/text_edits.hpp"
#include "godot/level.hpp"

namespace fulcrum::formats::godot {

/// Keys with the text of their values, in the order that Godot must set them.
using Properties = std::vector<std::pair<std::string, std::string>>;

/// Values as a version of Godot writes them.
struct Style {
    int version = 4;

    [[nodiscard]] static std::string real(double value);
    [[nodiscard]] static std::string flag(bool value) { return value ? "true" : "false"; }
    /// Numbers that are as they were in `old` keep their text.
    [[nodiscard]] std::string vector(Vec2 value, const Variant& old = {}) const;
    [[nodiscard]] std::string points(std::span<const Vec2> values, const Variant& old = {}) const;
    [[nodiscard]] std::string call(std::string_view name, std::string_view arguments) const;
};

/// Whether they differ by less than a file would show.
bool readsTheSame(double a, double b);

class SceneEdits {
public:
    explicit SceneEdits(Level& level) : level_(&level), style_{level.version} {}

    [[nodiscard]] const Style& style() const { return style_; }

    void set(const Node& node, std::string_view key, std::string text);
    // These change nothing if the node has that value, or has none and it is the `usual` one.
    void setReal(const Node& node, std::string_view key, double value, double usual = 0);
    void setWhole(const Node& node, std::string_view key, std::int64_t value,
                  std::int64_t usual = 0);
    void setFlag(const Node& node, std::string_view key, bool value, bool usual = false);
    void setVector(const Node& node, std::string_view key, Vec2 value);
    /// Gives a node the position and rotation of `local`, with the whole turns nearest to `turn`.
    void place(const Node& node, const Affine& local, double turn);
    /// Changes the resource that a node has. One of another type, or none, gives way to a new one.
    void alter(const Node& node, std::string_view key, std::string_view type,
               const Properties& changes);

    /// What has been set, by the node's index.
    [[nodiscard]] const std::map<std::size_t, Properties>& nodes() const { return nodes_; }
    /// The new text. Call it once.
    std::string applied();

private:
    struct Alteration {
        std::string type{};
        Properties changes{};
    };

    void applyAlterations(TextEdits& edits);
    std::string freshId(std::string_view type);
    void applyOverrides(TextEdits& edits) const;

    Level* level_;
    Style style_;
    std::map<std::size_t, Properties> nodes_;
    std::map<std::pair<std::size_t, std::string>, Alteration> alterations_;
    std::size_t lastId_ = 0;
};

} // namespace fulcrum::formats::godot
