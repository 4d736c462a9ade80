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

/// Whether Box2D 2.3, and so R.U.B.E. and GDevelop, has a value that follows this field.
bool inBox2d(Owner owner, std::string_view field) {
    const auto isOneOf = [&](std::initializer_list<std::string_view> names) {
        return std::ranges::count(names, field) > 0;
    };
    if (std::holds_alternative<const NamedForce*>(owner) ||
        isOneOf({"substeps", "timeScale", "sleepSpeed", "restitutionThreshold", "hitSpeed",
                 "jointSolver", "linearDrag", "angularDrag"}) ||
        isOneOf({"name", "colour", "force", "torque", "staticFriction", "rollingFriction",
                 "surfaceSpeed", "oneWay", "fluid", "fluidDensity", "fluidDrag"}) ||
        isOneOf({"springFrequency", "springDamping", "active", "maxError", "breakUnderForce",
                 "breakUnderError", "removeOnBreak"})) {
        return false;
    }
    if (!std::holds_alternative<const JointDef*>(owner)) {
        return true;
    }
    const JointKind& kind = as<JointDef>(owner).kind;
    const auto* distance = std::get_if<Distance>(&kind);
    const bool rod = distance != nullptr && distance->min == distance->max;
    const bool mouse = std::holds_alternative<Mouse>(kind);
    if (isOneOf({"stiff", "frequency", "damping"})) {
        return rod || mouse || std::holds_alternative<Weld>(kind);
    }
    if (isOneOf({"maxForce", "maxTorque"})) {
        return traitsOf(kind).capped() && !traitsOf(kind).angular;
    }
    if (isOneOf({"limit", "min", "max"})) {
        return rod || std::holds_alternative<Pivot>(kind) || std::holds_alternative<Rope>(kind) ||
               std::holds_alternative<Prismatic>(kind);
    }
    return true;
}

bool inSource(SceneFormat source, Owner owner, std::string_view field) {
    static const std::set<std::string_view> notInGDevelop{"timeStep",      "sleep",       "sensor",
                                                          "group",         "awake",       "enabled",
                                                          "customInertia", "customCentre"};
    if (source == SceneFormat::GDevelop && notInGDevelop.contains(field)) {
        return false;
    }
    const bool worldScale = field == "scale" && std::holds_alternative<const WorldDef*>(owner);
    return source != SceneFormat::Fulcrum && inBox2d(owner, field) &&
           !(worldScale && source == SceneFormat::Rube);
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
        if (source_ != SceneFormat::Fulcrum) {
            compare("world", sheetsOf(*before_, {}).world, sheetsOf(*after_, {}).world);
        }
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
        if (source_ == SceneFormat::Fulcrum) {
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
            compareOwn(subject, only ? "" : fmt::format("{}.{}.", name, i), &was[i], &is[i]);
        }
        compare(subject, {{name, std::to_string(was.size())}}, {{name, std::to_string(is.size())}},
                source_ != SceneFormat::Fulcrum);
    }

    /// Fulcrum's own fields, less those that have been listed in the source's terms.
    void compareOwn(const std::string& subject, const std::string& prefix, Owner was, Owner is) {
        const auto fieldsOf = [&](const World& world, Owner owner) {
            Settings fields;
            for (const Entry& entry : tableOf(owner)) {
                const std::string& name = entry.field.name;
                const bool listed =
                    translated_ && inSource(source_, was, name) && inSource(source_, is, name);
                if (entry.slot != nullptr && !listed) {
                    fields.push_back({prefix + name,
                                      shownValue(world, entry.field, load(entry.slot(owner))),
                                      entry.field.unit});
                }
            }
            return fields;
        };
        compare(subject, fieldsOf(*before_, was), fieldsOf(*after_, is),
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
                           source == SceneFormat::Rube ? "R.U.B.E." : "GDevelop");
    }
    return out;
}

} // namespace fulcrum
