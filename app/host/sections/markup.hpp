// What is drawn with a scene and saved in it, and takes no part in its motion.
#pragma once

#include <fulcrum/world.hpp>

#include <array>
#include <filesystem>

namespace fulcrum::host {

/// A point that rides on a body.
struct Perch {
    BodyId body = ground;
    Vec2 local{};
    bool operator==(const Perch&) const = default;
};

struct Mark {
    enum class Kind : std::uint8_t { Tracer, Note, Ruler, Protractor, Image };

    Kind kind = Kind::Note;
    /// A ruler has two. A protractor has its vertex and an arm's end, and may have the other arm's.
    /// The rest have one, which is an image's middle.
    std::vector<Perch> points{};
    /// The world's pixels per metre when its lengths were taken. See atScaleOf().
    double scale = 100;
    std::optional<std::uint32_t> colour{};

    double every = 0;        ///< seconds between a tracer's dots; 0 draws a line
    double lasts = infinity; ///< seconds for which its trace stays

    std::string text{}; ///< a note's

    std::filesystem::path file{}; ///< an image's, from the root
    double width = 1;
    double angle = 0;
    double opacity = 1;
    bool flipped = false;

    bool operator==(const Mark&) const = default;
};

inline constexpr std::array<std::string_view, 5> markKindNames{"tracer", "note", "ruler",
                                                               "protractor", "image"};
inline constexpr std::size_t mostMarks = 1000;
/// Seconds between dots. Closer ones could not be told from a line.
inline constexpr double closestDots = 1e-3;

/// How the tools and the picture treat bodies.
struct Arrangement {
    std::vector<std::vector<BodyId>> groups{}; ///< each is selected as one
    std::vector<BodyId> locked{};
    std::vector<BodyId> hidden{};
    std::vector<BodyId> back{};  ///< drawn before the rest, in this order
    std::vector<BodyId> front{}; ///< and after

    [[nodiscard]] bool locks(BodyId body) const { return std::ranges::count(locked, body) > 0; }
    [[nodiscard]] bool hides(BodyId body) const { return std::ranges::count(hidden, body) > 0; }
    /// The body alone, if it is in none.
    [[nodiscard]] std::vector<BodyId> groupOf(BodyId body) const;
    bool operator==(const Arrangement&) const = default;
};

struct Markup {
    std::vector<Mark> marks{};
    Arrangement arrangement{};
    bool operator==(const Markup&) const = default;
};

/// Whether the world has every body that it rides on.
bool isPresent(const World& world, const Mark& mark);
/// With its lengths in that world's metres, which a change of scale alters.
Mark atScaleOf(const World& world, Mark mark);
/// Throws Error, naming the value, for one that is out of range.
void checkMark(const Mark& mark);

/// For another world. What `other` finds no body for is left out.
Markup withBodies(Markup markup, const std::function<std::optional<BodyId>(BodyId)>& other);

} // namespace fulcrum::host
