// A GDevelop layout: objects, instances and their bodies. All that is here is in
// GDevelop's own terms (pixels, degrees, y down), and Level converts.
#pragma once

#include "common/import.hpp"
#include "gdevelop/variables.hpp"

#include <deque>

namespace fulcrum::formats::gdevelop {

inline constexpr std::string_view physicsType = "Physics2::Physics2Behavior";

/// Takes a number that is stored as text too. Throws Error for anything else.
double numberOf(Json json, double missing = 0);
bool flagOf(Json json);

/// The first item of a list that has that name, or that text under another key. It may be missing.
template <class List>
Json entryNamed(const List& list, std::string_view name, std::string_view key = "name") {
    for (const Json item : list) {
        if (item[key].text() == name) {
            return item;
        }
    }
    return {};
}

/// Throws Error if it is not.
inline double requireFinite(double value) {
    return std::isfinite(value) ? value : throw Error("an expression is not finite");
}

/// The project's file, and those that a split project refers to.
class Project {
public:
    Project(Json root, Import& import, const SceneLimits& limits);

    [[nodiscard]] Json root() const { return root_; }
    /// The entries of "layouts", "externalLayouts", "externalEvents" or the extensions.
    [[nodiscard]] const std::vector<Json>& entries(std::string_view list) const {
        return entries_.at(list);
    }
    /// Missing if there is none.
    [[nodiscard]] Json entry(std::string_view list, std::string_view name) const {
        return entryNamed(entries(list), name);
    }

private:
    Json resolved(Json entry, Import& import, const SceneLimits& limits);

    Json root_;
    std::map<std::filesystem::path, JsonDocument> parts_;
    std::map<std::string_view, std::vector<Json>> entries_;
};

/// What events can read and set on an instance.
enum class Attribute : std::uint8_t {
    X,
    Y,
    CentreX,
    CentreY,
    Angle,
    Width,
    Height,
    Scale,
    ScaleX,
    ScaleY,
    Animation
};

struct Instance {
    std::string_view object{};
    std::string label{}; ///< for the report
    Json definition{};   ///< of its object
    Json placement{};    ///< missing if an action created it
    Vec2 position{};
    double angle = 0;
    Vec2 size{};
    Vec2 flip{1, 1};
    Variables variables{};
    /// As it was before any event ran.
    struct {
        Vec2 position{};
        double angle = 0;
        Vec2 size{};
    } placed{};

    // A sprite's frame, in its image's pixels. Any other object is its own image.
    double animation = 0;
    Json frame{};
    std::optional<ImageFile> image{};
    Vec2 origin{};
    Vec2 centre{};
    Vec2 scale{1, 1};

    Json physics{}; ///< its Physics 2 behaviour, if it has one
    /// In metres. GDevelop makes a body when an action first needs it, and until the next frame
    /// that body stays where it was made, wherever its instance goes.
    std::optional<Pose> madeAt{};
    std::optional<Pose> perhapsMadeAt{}; ///< by an action that may have run
    std::string bodyDoubt{};             ///< why `madeAt` may not be known
    BodyId body{};
    bool deleted = false;
    std::string placeDoubt{}; ///< why its place, size and frame are not known, if they are not
    std::string sizeDoubt{};  ///< the same for its size alone

    /// Where its body stands.
    [[nodiscard]] Vec2 middle() const;
    /// A point of its image, in the scene.
    [[nodiscard]] Vec2 inScene(Vec2 point) const;
    [[nodiscard]] bool isSprite() const { return definition["type"].text() == "Sprite"; }

    // These throw Error for what is not known.
    void requirePlace() const;
    void requireSize() const;
    [[nodiscard]] Vec2 namedPoint(std::string_view name) const;
    [[nodiscard]] Vec2 centreInScene() const { return namedPoint("Centre"); }
    /// Around all that it can collide with.
    [[nodiscard]] Bounds bounds() const;
    [[nodiscard]] double get(Attribute attribute) const;
    /// For any but the animation, which Level sets.
    void set(Attribute attribute, double value);
};

class Level {
public:
    /// Makes the import's world, and places the layout's instances.
    Level(const Project& project, Json layout, Import& import);

    [[nodiscard]] const Project& project() const { return *project_; }

    /// Adds instances, moved by `shift`. `source` says where they are from, for the report.
    void place(Json instances, Vec2 shift, std::string_view source);
    Instance& create(std::string_view name, Vec2 position);
    void remove(Instance& instance);
    /// Keeps its scale. Throws Error if its new size is not known.
    void animate(Instance& instance, double animation);
    /// Sets `madeAt`, unless it is set, or else `bodyDoubt` if it is not known.
    void makeBody(Instance& instance) const;
    void mayMakeBody(Instance& instance, const std::string& cause) const;
    void noteUndeclared(std::string_view variable);
    /// Gives the scene its bodies and sprites, once the events have run.
    void finish();
    /// Takes what was last known of each instance to be so.
    void forgetDoubts();
    [[nodiscard]] const std::deque<Instance>& instances() const { return instances_; }

    /// An object itself, or those of a group. Empty for any other name.
    [[nodiscard]] std::span<const std::string_view> objectsOf(std::string_view name) const;
    [[nodiscard]] const std::map<std::string_view, Json>& objects() const { return objects_; }
    [[nodiscard]] std::span<Instance* const> instancesOf(std::string_view object) const;
    [[nodiscard]] Json object(std::string_view name) const;
    [[nodiscard]] bool isPhysical(std::string_view name) const;

    /// Why the game may have more or fewer instances of an object, or nothing.
    [[nodiscard]] std::string_view countDoubt(std::string_view object) const;
    void doubtCount(std::string_view object, const std::string& cause) {
        countDoubts_.emplace(object, cause);
    }

    [[nodiscard]] double metres(double pixels) const { return pixels / scale_; }
    [[nodiscard]] Vec2 metres(Vec2 pixels) const { return Vec2{pixels.x, -pixels.y} / scale_; }

private:
    void readSettings(Json layout);
    [[nodiscard]] Pose poseOf(const Instance& instance) const;
    Instance& add(Instance instance);
    void measure(Instance& instance);
    void measureSprite(Instance& instance);
    void showFrame(Instance& instance);
    std::optional<Sprite> spriteOf(const Instance& instance);
    ImageFile imageOf(std::string_view resource);

    const Project* project_;
    Import* import_;
    double scale_ = 100;
    std::map<std::string_view, Json> objects_;
    std::map<std::string_view, std::vector<std::string_view>> members_;
    std::map<std::string_view, Json> resources_;
    std::map<std::string_view, ImageFile> images_;
    std::deque<Instance> instances_;
    std::map<std::string_view, std::vector<Instance*>> byObject_;
    std::map<std::string_view, std::string> countDoubts_;
};

inline Vec2 pointOf(Json json) { return {numberOf(json["x"]), numberOf(json["y"])}; }
inline Vec2 eachTimes(Vec2 a, Vec2 b) { return {a.x * b.x, a.y * b.y}; }

/// The body of an instance. `field` looks up a field of its Physics 2 behaviour.
BodyDef bodyOf(const Instance& instance, const std::function<Json(std::string_view)>& field,
               const Level& level, Import& import);

} // namespace fulcrum::formats::gdevelop
