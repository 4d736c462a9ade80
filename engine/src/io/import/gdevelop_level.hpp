// A GDevelop layout as it is placed: objects, instances and their bodies. All that is here is in
// GDevelop's own terms (pixels, degrees, y down), and Level converts.
#pragma once

#include "io/import/import.hpp"

namespace fulcrum::io::gdevelop {

inline constexpr std::string_view physicsType = "Physics2::Physics2Behavior";

/// Takes a number that is stored as text too. Throws Error for anything else.
double numberOf(Json json, double missing = 0);
bool flagOf(Json json);

/// A variable's value as both number and text, as GDevelop converts them.
struct Variable {
    double number = 0;
    std::string text = "0";
    bool known = true; ///< false once it depends on what only the running game knows

    static Variable ofNumber(double number);
    static Variable ofText(std::string text);
    static Variable ofFlag(bool flag);
};

/// A structure's children are kept as "parent.child".
using Variables = std::map<std::string, Variable, std::less<>>;

void readVariables(Json list, Variables& variables);

/// The project's file, and those that a split project refers to.
class Project {
public:
    Project(Json root, Import& import, const SceneLimits& limits);

    [[nodiscard]] Json root() const { return root_; }
    /// The entries of "layouts", "externalLayouts", "externalEvents" or the extensions.
    [[nodiscard]] const std::vector<Json>& entries(std::string_view list) const;
    /// Missing if there is none.
    [[nodiscard]] Json entry(std::string_view list, std::string_view name) const;

private:
    Json resolved(Json entry, const std::filesystem::path& file, const SceneLimits& limits);

    Json root_;
    std::map<std::filesystem::path, JsonDocument> parts_;
    std::map<std::string_view, std::vector<Json>> entries_;
};

struct Instance {
    std::string_view object{};
    Vec2 position{};
    double angle = 0;
    Vec2 size{};
    Vec2 flip{1, 1};
    Variables variables{};

    // A sprite's frame, in its image's pixels. Any other object is its own image.
    Json frame{};
    std::optional<ImageFile> image{};
    Vec2 origin{};
    Vec2 centre{};
    Vec2 scale{1, 1};

    BodyId body{};
    std::string_view behaviour{}; ///< the name that its object gives to Physics 2

    /// Where its body stands.
    [[nodiscard]] Vec2 middle() const;
    /// A point of its image, in the scene.
    [[nodiscard]] Vec2 inScene(Vec2 point) const;
    /// Throws Error if only the image could tell.
    [[nodiscard]] Vec2 namedPoint(std::string_view name) const;
};

class Level {
public:
    /// Makes the import's world, and places the layout's instances.
    Level(const Project& project, Json layout, Import& import);

    /// Adds instances, moved by `shift`. `source` says where they are from, for the report.
    void place(Json instances, Vec2 shift, std::string_view source);
    /// Gives the scene its sprites, once all is placed.
    void finish();

    /// An object itself, or those of a group. Empty for any other name.
    [[nodiscard]] std::span<const std::string_view> objectsOf(std::string_view name) const;
    [[nodiscard]] std::span<Instance* const> instancesOf(std::string_view object) const;
    [[nodiscard]] Json object(std::string_view name) const;
    [[nodiscard]] bool isPhysical(std::string_view name) const;

    [[nodiscard]] double metres(double pixels) const { return pixels / scale_; }
    [[nodiscard]] Vec2 metres(Vec2 pixels) const { return Vec2{pixels.x, -pixels.y} / scale_; }

private:
    void readSettings(Json layout);
    void placeOne(Json json, Vec2 shift);
    void measure(Instance& instance, Json json, Json definition, bool physical);
    void measureSprite(Instance& instance, Json json, Json definition, bool physical);
    void addSprite(const Instance& instance, Json definition, double order);
    ImageFile imageOf(std::string_view resource);

    Import* import_;
    double scale_ = 100;
    std::map<std::string_view, Json> objects_;
    std::map<std::string_view, std::vector<std::string_view>> members_;
    std::map<std::string_view, Json> resources_;
    std::map<std::string_view, ImageFile> images_;
    std::deque<Instance> instances_;
    std::map<std::string_view, std::vector<Instance*>> byObject_;
    std::multimap<double, Sprite> sprites_;
};

/// The body of an instance. `field` looks up a field of its Physics 2 behaviour.
BodyDef bodyOf(const Instance& instance, const std::function<Json(std::string_view)>& field,
               const Level& level, Import& import);

} // namespace fulcrum::io::gdevelop
