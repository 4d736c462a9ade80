// The syntax of .tscn, .tres and project.godot: `[tag key=value]` headings, each followed by
// `key = value` lines. A value stays a span of the text until it is asked for.
#pragma once

#include "common/json.hpp"
#include "godot/affine.hpp"

#include <deque>

namespace fulcrum::formats::godot {

class Document;

/// Ends an import. An Error only leaves out the thing that it is about.
class Refusal : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// A value, or one that is missing. Asked for a type that it is not, it throws Error.
struct Variant {
    const Document* document = nullptr;
    std::string_view key{};
    std::string_view source{};

    explicit operator bool() const { return !source.empty() && source != "null"; }

    [[nodiscard]] double number(double missing = 0) const;
    [[nodiscard]] std::int64_t whole(std::int64_t missing = 0) const;
    [[nodiscard]] bool flag(bool missing = false) const;
    /// Of a string, or of `NodePath("a")`, `SubResource( 1 )` and the like. A number is as written.
    [[nodiscard]] std::string text() const;
    [[nodiscard]] Vec2 vector(Vec2 missing = {}) const;
    /// Of a Rect2; empty if it is missing or has no area.
    [[nodiscard]] Bounds rectangle() const;
    [[nodiscard]] Affine transform(const Affine& missing = {}) const;
    [[nodiscard]] std::vector<double> numbers() const;
    [[nodiscard]] std::vector<Vec2> points() const;

    /// Such as "Vector2". Empty for a plain array or dictionary.
    [[nodiscard]] std::string_view constructor() const;
    /// An array's items, a constructor's arguments, or a dictionary's keys and values by turns.
    [[nodiscard]] std::vector<Variant> items() const;
    /// A dictionary's value.
    [[nodiscard]] Variant operator[](std::string_view wanted) const;
    [[noreturn]] void refuse(std::string_view wanted) const;
};

struct Section {
    std::string_view tag{};
    std::string_view source{}; ///< from its heading to its last value
    std::vector<Variant> attributes{};
    std::vector<Variant> properties{}; ///< sorted by key

    [[nodiscard]] Variant attribute(std::string_view key) const;
    [[nodiscard]] Variant operator[](std::string_view key) const;
    [[nodiscard]] std::span<const Variant> startingWith(std::string_view prefix) const;
};

class Document {
public:
    /// Throws Error with the file, the line and the cause.
    Document(std::string text, std::filesystem::path file, const SceneLimits& limits);
    Document(Document&&) = delete; // its values point into it

    [[nodiscard]] std::string_view text() const { return text_; }
    [[nodiscard]] const std::filesystem::path& file() const { return file_; }
    /// The first holds what comes before any heading.
    [[nodiscard]] const std::deque<Section>& sections() const { return sections_; }
    /// The first with that tag, or an empty one.
    [[nodiscard]] const Section& section(std::string_view tag) const;
    /// What a `SubResource(…)` or an `ExtResource(…)` of this file names, or null.
    [[nodiscard]] const Section* referent(const Variant& reference) const;
    /// `file:line`.
    [[nodiscard]] std::string placeOf(std::string_view span) const;

private:
    std::string text_;
    std::filesystem::path file_;
    std::deque<Section> sections_;
    std::map<std::string_view, const Section*> firstByTag_;
    std::map<std::pair<std::string_view, std::string>, const Section*> resources_;
};

/// The text from its first heading or key.
std::string_view withoutPreamble(std::string_view text);

} // namespace fulcrum::formats::godot
