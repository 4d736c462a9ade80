// A body's place and size go to its instance, and all else to its object's behaviour. An instance
// can override that, but older versions ignore it, and in 5.6.269 it can crash the game. So only an
// instance that has overrides already is given more.
#include "common/code.hpp"
#include "gdevelop/project_edits.hpp"

namespace fulcrum::formats::gdevelop {
namespace {

std::string behaviourText(const Value& value) {
    if (const auto* type = std::get_if<std::string>(&value)) {
        return jsonString(capitalised(*type));
    }
    const auto* flag = std::get_if<bool>(&value);
    return flag == nullptr ? tidyNumber(std::get<double>(value)) : *flag ? "true" : "false";
}

class InstanceWriter {
public:
    InstanceWriter(const Origins& origins, const Instance& instance, Differences& differences,
                   ProjectEdits& edits)
        : origins_(&origins), instance_(&instance), differences_(&differences), edits_(&edits),
          shape_{instance.body, 0}, scale_(origins.world.def().scale.x),
          own_(entryNamed(instance.placement["behaviorOverridings"],
                          instance.physics["name"].text())) {}

    void write() {
        for (const std::string_view field : {"bullet", "fixedRotation", "canSleep", "gravityScale",
                                             "linearDamping", "angularDamping"}) {
            writeAsItIs(instance_->body, field, field);
        }
        writeAsItIs(instance_->body, "type", "bodyType");
        for (const std::string_view field :
             {"density", "friction", "restitution", "layers", "masks"}) {
            writeAsItIs(shape_, field, field);
        }
        Instance resized = *instance_;
        if (differences_->find(shape_, "kind") != nullptr) {
            differences_->leave(shape_, "kind", "choose the shape in GDevelop");
        } else {
            writeOutline();
            writeSize(resized);
        }
        writePlace(resized);
    }

private:
    [[nodiscard]] Vec2 pixels(const Value& metres) const {
        return eachTimes(std::get<Vec2>(metres), {scale_, -scale_});
    }
    [[nodiscard]] Json behaviourField(std::string_view key) const {
        return own_[key] ? own_[key] : instance_->physics[key];
    }

    /// `parent` is the behaviour, or something in it.
    void setInBehaviour(Json parent, std::string_view key, const Difference& change,
                        std::string text) {
        const std::string object = "the object " + cited(instance_->object);
        edits_->member(parent, key, object).want(change.subject, change.field, std::move(text));
        const bool global =
            entryNamed(origins_->layout["objects"], instance_->object) != instance_->definition;
        if (global && !own_ && edits_->holds(parent)) {
            differences_->note(object + " is global, so its values hold in every layout");
        }
    }

    void setInBehaviour(std::string_view key, const Difference& change, std::string text) {
        setInBehaviour(own_ ? own_ : instance_->physics, key, change, std::move(text));
    }

    void writeAsItIs(const Subject& subject, std::string_view field, std::string_view key) {
        if (const Difference* change = differences_->find(subject, field)) {
            setInBehaviour(key, *change, behaviourText(change->after));
        }
    }

    void writeOutline() {
        if (const Difference* change = differences_->find(shape_, "offset")) {
            const Vec2 was = pixels(change->before);
            const Vec2 is = pixels(change->after);
            if (was.x != is.x) {
                setInBehaviour("shapeOffsetX", *change, tidyNumber(is.x));
            }
            if (was.y != is.y) {
                setInBehaviour("shapeOffsetY", *change, tidyNumber(is.y));
            }
        }
        const Difference* change = differences_->find(shape_, "vertices");
        if (change == nullptr) {
            return;
        }
        const auto& was = std::get<std::vector<Vec2>>(change->before);
        const auto& is = std::get<std::vector<Vec2>>(change->after);
        if (was.size() != is.size()) {
            differences_->leave(shape_, "vertices", "add and remove vertices in GDevelop");
            return;
        }
        for (std::size_t i = 0; i < was.size(); ++i) {
            const Json vertex = behaviourField("vertices").at(i);
            const Vec2 shift = pixels(is[i] - was[i]);
            for (const auto& [key, part] : {std::pair("x", &Vec2::x), std::pair("y", &Vec2::y)}) {
                if (tidyNumber(shift.*part) != "0" && vertex.is(JsonType::Object)) {
                    setInBehaviour(vertex, key, *change,
                                   tidyNumber(numberOf(vertex[key]) + shift.*part));
                }
            }
        }
    }

    /// Resizes the instance itself, unless the behaviour gives the size or the instance cannot.
    void writeSide(const Difference& change, std::string_view key, double side, Instance& resized,
                   const std::map<Attribute, double>& sizes) {
        const bool placed =
            instance_->placement && instance_->size == instance_->placed.size && isStill();
        if (placed && !(numberOf(behaviourField(key)) > 0)) {
            try {
                for (const auto& [attribute, size] : sizes) {
                    resized.set(attribute, size);
                }
                resizing_ = &change;
                return;
            } catch (const Error&) { // as a text cannot be
                resized = *instance_;
            }
        }
        setInBehaviour(key, change, tidyNumber(side));
    }

    void writeSize(Instance& resized) {
        using enum Attribute;
        if (const Difference* size = differences_->find(shape_, "size")) {
            const Vec2 was = scale_ * std::get<Vec2>(size->before);
            const Vec2 is = scale_ * std::get<Vec2>(size->after);
            if (was.x != is.x) {
                writeSide(*size, "shapeDimensionA", is.x, resized, {{Width, is.x}});
            }
            if (was.y != is.y) {
                writeSide(*size, "shapeDimensionB", is.y, resized, {{Height, is.y}});
            }
        }
        const Difference* radius = differences_->find(shape_, "radius");
        if (radius != nullptr && behaviourField("shape").text() == "Circle") {
            const double is = std::get<double>(radius->after);
            const Vec2 size = is / std::get<double>(radius->before) * instance_->size;
            writeSide(*radius, "shapeDimensionA", scale_ * is, resized,
                      {{Width, size.x}, {Height, size.y}});
        }
    }

    /// Whether no event has moved it.
    [[nodiscard]] bool isStill() const { return instance_->position == instance_->placed.position; }

    void setInInstance(std::string_view key, const Difference& change, std::string text) {
        if (instance_->placement[key].dump() != text) {
            edits_->member(instance_->placement, key, instance_->label)
                .want(change.subject, change.field, std::move(text));
        }
    }

    /// The change to a field of its place, if its instance decides that.
    const Difference* placeChange(std::string_view field, bool untouched) {
        if (instance_->placement && untouched) {
            return differences_->find(instance_->body, field);
        }
        differences_->leave(instance_->body, field, "an event sets it");
        return nullptr;
    }

    void writePlace(const Instance& resized) {
        if (const Difference* turn =
                placeChange("angle", instance_->angle == instance_->placed.angle)) {
            setInInstance("angle", *turn, tidyNumber(-degrees(std::get<double>(turn->after))));
        }
        Vec2 shift = instance_->middle() - resized.middle();
        const Difference* move = placeChange("position", isStill());
        if (move != nullptr) {
            shift += pixels(move->after) - pixels(move->before);
        }
        const Difference* cause = move != nullptr ? move : resizing_;
        for (const auto& [key, part] : {std::pair("x", &Vec2::x), std::pair("y", &Vec2::y)}) {
            if (cause != nullptr && tidyNumber(shift.*part) != "0") {
                setInInstance(key, *cause,
                              tidyNumber(numberOf(instance_->placement[key]) + shift.*part));
            }
        }
        if (resizing_ != nullptr) {
            const bool custom = flagOf(instance_->placement["customSize"]);
            if (!custom) {
                setInInstance("customSize", *resizing_, "true");
            }
            if (!custom || resized.size.x != instance_->size.x) {
                setInInstance("width", *resizing_, tidyNumber(resized.size.x));
            }
            if (!custom || resized.size.y != instance_->size.y) {
                setInInstance("height", *resizing_, tidyNumber(resized.size.y));
            }
        }
    }

    const Origins* origins_;
    const Instance* instance_;
    Differences* differences_;
    ProjectEdits* edits_;
    ShapeId shape_;
    double scale_;
    Json own_; ///< its overrides of the behaviour, if it has any
    const Difference* resizing_ = nullptr;
};

void writeSettings(Json layout, Differences& differences, ProjectEdits& edits) {
    const Json shared = entryNamed(layout["behaviorsSharedData"], physicsType, "type");
    const auto set = [&](std::string_view key, std::string_view field, double number) {
        edits.member(shared, key, "the layout").want(WholeWorld{}, field, tidyNumber(number));
    };
    if (!shared) {
        return;
    }
    if (const Difference* gravity = differences.find(WholeWorld{}, "gravity")) {
        const Vec2 was = std::get<Vec2>(gravity->before);
        const Vec2 is = std::get<Vec2>(gravity->after);
        if (was.x != is.x) {
            set("gravityX", "gravity", is.x);
        }
        if (was.y != is.y) {
            set("gravityY", "gravity", -is.y);
        }
    }
    if (const Difference* scale = differences.find(WholeWorld{}, "scale")) {
        const Vec2 is = std::get<Vec2>(scale->after);
        if (shared["worldScale"]) {
            set("worldScale", "scale", std::sqrt(is.x * is.y));
        } else {
            set("scaleX", "scale", is.x);
            set("scaleY", "scale", is.y);
        }
    }
}

} // namespace

Rewritten rewrittenProject(const Origins& origins, const World& tuned) {
    const World weighed = withMassesAsDensities(origins.world, tuned);
    Differences differences(origins.world, weighed);
    ProjectEdits edits(origins, differences);
    writeSettings(origins.layout, differences, edits);
    for (const Instance& instance : origins.instances) {
        InstanceWriter(origins, instance, differences, edits).write();
    }
    for (std::string& note : writeJoints(origins, differences, edits)) {
        differences.note(std::move(note));
    }
    std::string text = edits.finish();
    if (text != origins.text) {
        checkOutcome(differences, parseScene(text, origins.file, origins.options).world);
    }
    return {std::move(text), differences.notes("GDevelop")};
}

} // namespace fulcrum::formats::gdevelop
