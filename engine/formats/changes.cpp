// What differs between two states of a scene. For an imported one, both states are put in the
// source's terms, and those are compared.
#include "common/matching.hpp"
#include "gdevelop/gdevelop.hpp"
#include "rube/rube.hpp"

namespace fulcrum::formats {
namespace {

std::string shownValue(const World& world, const Field& field, const Value& value) {
    const auto* number = std::get_if<double>(&value);
    if (number != nullptr && field.type == ValueType::Number) {
        return roundedText(*number);
    }
    if (number != nullptr && field.type == ValueType::Colour) {
        return fmt::format("#{:06x}", static_cast<std::uint32_t>(*number));
    }
    if (const auto* point = std::get_if<Vec2>(&value)) {
        return roundedText(point->x) + ", " + roundedText(point->y);
    }
    return value == Value{} ? "automatic" : formatValue(world, value);
}

/// Whether an exporter writes a whole scene in that format's terms.
bool hasSheets(SceneFormat source) {
    return source == SceneFormat::Rube || source == SceneFormat::GDevelop;
}

bool inSource(SceneFormat source, Owner owner, std::string_view field) {
    static const std::set<std::string_view> notInGDevelop{"timeStep",      "sleep",       "sensor",
                                                          "group",         "awake",       "enabled",
                                                          "customInertia", "customCentre"};
    if (source == SceneFormat::GDevelop && notInGDevelop.contains(field)) {
        return false;
    }
    const bool worldScale = field == "scale" && std::holds_alternative<const WorldDef*>(owner);
    const auto* const* joint = std::get_if<const JointDef*>(&owner);
    return hasSheets(source) && inBox2d(joint != nullptr ? *joint : nullptr, field) &&
           !(worldScale && source == SceneFormat::Rube);
}

/// What Godot or Tiled calls a field, or nothing if it has none that means the same.
std::string_view nameInEditor(SceneFormat source, Owner owner, std::string_view field) {
    using Names = std::map<std::string_view, std::string_view>;
    static const Names godot{{"gravity", "default_gravity"},
                             {"linearDrag", "default_linear_damp"},
                             {"angularDrag", "default_angular_damp"},
                             {"name", "name"},
                             {"position", "position"},
                             {"angle", "rotation"},
                             {"velocity", "linear_velocity"},
                             {"angularVelocity", "angular_velocity"},
                             {"mass", "mass"},
                             {"customCentre", "center_of_mass"},
                             {"gravityScale", "gravity_scale"},
                             {"linearDamping", "linear_damp"},
                             {"angularDamping", "angular_damp"},
                             {"fixedRotation", "lock_rotation"},
                             {"bullet", "continuous_cd"},
                             {"canSleep", "can_sleep"},
                             {"friction", "friction"},
                             {"restitution", "bounce"},
                             {"layers", "collision_layer"},
                             {"masks", "collision_mask"},
                             {"oneWay", "one_way_collision"},
                             {"radius", "radius"},
                             {"size", "size"},
                             {"vertices", "polygon"},
                             {"ignore", "disable_collision"},
                             {"limit", "angular_limit_enabled"},
                             {"motor", "motor_enabled"},
                             {"motorSpeed", "motor_target_velocity"}};
    static const Names tiled{{"name", "name"},         {"type", "bodyType"},
                             {"position", "position"}, {"angle", "rotation"},
                             {"size", "size"},         {"radius", "radius"},
                             {"vertices", "points"},   {"density", "density"},
                             {"friction", "friction"}, {"restitution", "restitution"},
                             {"sensor", "sensor"},     {"layers", "categories"},
                             {"masks", "mask"},        {"group", "group"}};
    if (source != SceneFormat::Godot &&
        (source != SceneFormat::Tiled || std::holds_alternative<const JointDef*>(owner))) {
        return {};
    }
    const Names& names = source == SceneFormat::Godot ? godot : tiled;
    return names.contains(field) ? names.at(field) : std::string_view{};
}

/// In pixels and degrees, with y down.
Setting inPixels(const World& world, const Field& field, Value value, std::string name) {
    Display display = displayOf(field, Units::Pixels, world.def());
    std::string_view unit = field.unit;
    if (field.dimension == Dimension::Acceleration) {
        display = {"px/s²", pixelScale(world), -pixelScale(world)};
    }
    for (const std::string_view lasting : {"px", "px/s", "px/s²", "°", "°/s"}) {
        unit = display.unit == lasting ? lasting : unit;
    }
    const auto convert = [&](Vec2& at) { at = {display.factor * at.x, display.factorY * at.y}; };
    if (auto* number = std::get_if<double>(&value)) {
        *number *= display.factor;
    } else if (auto* point = std::get_if<Vec2>(&value)) {
        convert(*point);
    } else if (auto* points = std::get_if<std::vector<Vec2>>(&value)) {
        const auto pair = [&](Vec2 at) {
            convert(at);
            return fmt::format("({}, {})", roundedText(at.x), roundedText(at.y));
        };
        return {std::move(name), joined(*points, pair, " "), unit};
    }
    return {std::move(name), shownValue(world, field, value), unit};
}

class ChangeFinder {
public:
    ChangeFinder(const World& before, const World& after, SceneFormat source)
        : before_(&before), after_(&after), source_(source), bodies_(matchBodies(before, after)),
          joints_(matchJoints(before, after)) {}

    std::vector<Change> find() {
        // A new scale changes every size in metres, which is one change and not thousands.
        std::optional<World> rescaled;
        const WorldDef oldSettings = before_->def();
        compare("world", sheetsOf(*before_, {}).world, sheetsOf(*after_, {}).world);
        compareOwn("world", "", &oldSettings, &after_->def());
        if (oldSettings.scale != after_->def().scale && source_ != SceneFormat::Rube) {
            WorldDef def = oldSettings;
            def.scale = after_->def().scale;
            rescaled.emplace(*before_).set(def);
            before_ = &*rescaled;
        }
        dropUnchanged(bodies_);
        dropUnchanged(joints_);
        Compound older;
        Compound newer;
        unzip(bodies_, older.bodies, newer.bodies);
        unzip(joints_, older.joints, newer.joints);
        const Sheets oldSheets = sheetsOf(*before_, older);
        const Sheets newSheets = sheetsOf(*after_, newer);
        list(bodies_, oldSheets.bodies, newSheets.bodies);
        list(joints_, oldSheets.joints, newSheets.joints);
        return std::move(changes_);
    }

private:
    template <class Id> void dropUnchanged(Matching<Id>& matching) const {
        std::erase_if(matching.kept, [&](const std::pair<Id, Id>& ids) {
            return before_->def(ids.first) == after_->def(ids.second);
        });
    }

    template <class Id>
    static void unzip(const Matching<Id>& matching, std::vector<Id>& older,
                      std::vector<Id>& newer) {
        for (const auto& [was, is] : matching.kept) {
            older.push_back(was);
            newer.push_back(is);
        }
    }

    [[nodiscard]] Sheets sheetsOf(const World& world, const Compound& compound) const {
        if (!hasSheets(source_)) {
            return {};
        }
        const bool rube = source_ == SceneFormat::Rube;
        const ExportOptions options{.selection = compound};
        Job job(world, rube ? ExportTarget::Rube : ExportTarget::GDevelop, options);
        return rube ? rubeSheets(job) : gdevelopSheets(job);
    }

    template <class Id>
    void list(const Matching<Id>& matching, const std::map<Id, Settings>& oldSheets,
              const std::map<Id, Settings>& newSheets) {
        for (const auto& [was, is] : matching.kept) {
            const std::string subject = subjectText(*before_, was);
            translated_ = oldSheets.contains(was) && newSheets.contains(is);
            if (translated_) {
                compare(subject, oldSheets.at(was), newSheets.at(is));
            }
            compareDefs(subject, before_->def(was), after_->def(is));
        }
        for (const Id id : matching.removed) {
            changes_.push_back({.subject = subjectText(*before_, id), .after = "removed"});
        }
        for (const Id id : matching.added) {
            changes_.push_back({.subject = subjectText(*after_, id), .after = "added"});
        }
    }

    void compareDefs(const std::string& subject, const JointDef& was, const JointDef& is) {
        compareOwn(subject, "", &was, &is);
        const auto* oldKind = std::get_if<Custom>(&was.kind);
        const auto* newKind = std::get_if<Custom>(&is.kind);
        if (oldKind != nullptr && newKind != nullptr) {
            const auto valuesOf = [](const Custom& custom) {
                Settings values;
                for (const Custom::Value& each : custom.values) {
                    values.push_back({each.name, roundedText(each.value)});
                }
                return values;
            };
            compare(subject, valuesOf(*oldKind), valuesOf(*newKind),
                    source_ != SceneFormat::Fulcrum);
        }
    }

    void compareDefs(const std::string& subject, const BodyDef& was, const BodyDef& is) {
        compareOwn(subject, "", &was, &is);
        compareLists(subject, "shapes", was.shapes, is.shapes);
        compareLists(subject, "forces", was.forces, is.forces);
    }

    template <class Def>
    void compareLists(const std::string& subject, const std::string& name,
                      const std::vector<Def>& was, const std::vector<Def>& is) {
        for (std::size_t i = 0; i < std::min(was.size(), is.size()); ++i) {
            const bool only = name == "shapes" && was.size() == 1 && is.size() == 1;
            if (was[i] != is[i]) {
                compareOwn(subject, only ? "" : fmt::format("{}.{}.", name, i), &was[i], &is[i]);
            }
        }
        compare(subject, {{name, std::to_string(was.size())}}, {{name, std::to_string(is.size())}},
                source_ != SceneFormat::Fulcrum);
    }

    /// Fulcrum's own fields, less those that have been listed in the source's terms.
    void compareOwn(const std::string& subject, const std::string& prefix, Owner was, Owner is) {
        const auto fieldsOf = [&](const World& world, Owner owner, bool inEditor) {
            Settings fields;
            for (const Entry& entry : tableOf(owner)) {
                const std::string& name = entry.field.name;
                const bool listed =
                    translated_ && inSource(source_, was, name) && inSource(source_, is, name);
                const std::string_view known = nameInEditor(source_, owner, name);
                if (entry.slot == nullptr || listed || known.empty() == inEditor) {
                    continue;
                }
                const Value value = load(entry.slot(owner));
                fields.push_back(
                    inEditor ? inPixels(world, entry.field, value, prefix + std::string(known))
                             : Setting{prefix + name, shownValue(world, entry.field, value),
                                       entry.field.unit});
            }
            return fields;
        };
        compare(subject, fieldsOf(*before_, was, true), fieldsOf(*after_, is, true));
        compare(subject, fieldsOf(*before_, was, false), fieldsOf(*after_, is, false),
                source_ != SceneFormat::Fulcrum);
    }

    void compare(const std::string& subject, const Settings& was, const Settings& is,
                 bool foreign = false) {
        std::map<std::string_view, std::string_view> oldValues;
        for (const Setting& each : was) {
            oldValues.emplace(each.key, each.value);
        }
        for (const Setting& each : is) {
            const auto found = oldValues.find(each.key);
            const std::string_view old = found != oldValues.end() ? found->second : "";
            const bool woken = each.key == "awake" && each.value == "true"; // by any edit nearby
            if (old != each.value && !woken) {
                changes_.push_back({subject, each.key, std::string(old), each.value,
                                    std::string(each.unit), foreign});
            }
            oldValues.erase(each.key);
        }
        for (const Setting& each : was) {
            if (oldValues.contains(each.key)) {
                changes_.push_back(
                    {subject, each.key, each.value, "", std::string(each.unit), foreign});
            }
        }
    }

    const World* before_;
    const World* after_;
    SceneFormat source_;
    Matching<BodyId> bodies_;
    Matching<JointId> joints_;
    bool translated_ = true; ///< the present subject exists in the source's terms
    std::vector<Change> changes_;
};

/// On one line, whatever a user has typed.
std::string cellText(const std::string& text) {
    return withOctalEscapes(text) == text ? text : stringLiteral(text);
}

} // namespace
} // namespace fulcrum::formats

namespace fulcrum {

std::vector<Change> changesBetween(const World& before, const World& after, SceneFormat source) {
    return formats::ChangeFinder(before, after, source).find();
}

std::string changesText(std::span<const Change> changes, SceneFormat source) {
    using namespace formats;
    if (changes.empty()) {
        return "Nothing has changed.\n";
    }
    constexpr std::size_t widest = 32;
    using Cells = std::array<std::string, 5>;
    std::vector<Cells> rows{{"of", "field", "old", "new", "unit"}};
    for (const Change& change : changes) {
        rows.push_back({cellText(change.subject),
                        cellText(change.field) + (change.foreign ? " *" : ""),
                        cellText(change.before), cellText(change.after), change.unit});
    }
    std::array<std::size_t, 5> widths{};
    for (const Cells& row : rows) {
        for (std::size_t i = 0; i < row.size(); ++i) {
            widths[i] = std::max(widths[i], std::min(columnsOf(row[i]), widest));
        }
    }
    std::string out;
    for (const Cells& row : rows) {
        std::string line;
        for (std::size_t i = 0; i < row.size(); ++i) {
            line += padded(row[i], widths[i]) + "  ";
        }
        out += line.substr(0, line.find_last_not_of(' ') + 1) + '\n';
    }
    if (std::ranges::any_of(changes, &Change::foreign)) {
        out += fmt::format("\n* {} has no such field. The name and the unit are Fulcrum's.\n",
                           toolOf(source));
    }
    return out;
}

} // namespace fulcrum
