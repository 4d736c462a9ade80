// Puts tuned values back into a map. An object gets values of its own, over those of its template,
// its tile and its layer. A cell can have none, so its values go to its layer or its tile.
#include "common/write_back.hpp"
#include "tiled/map_edits.hpp"
#include "tiled/origins.hpp"

#include <fmt/core.h>

namespace fulcrum::formats::tiled {
namespace {

std::string propertyText(const Convention& convention, const Value& value) {
    if (const auto* flag = std::get_if<bool>(&value)) {
        return *flag ? "true" : "false";
    }
    const double number = std::get<double>(value);
    const bool wraps = convention.type == "int" && number > std::numeric_limits<int>::max();
    return tidyNumber(wraps ? number - allLayers - 1 : number);
}

class MapRewriter {
public:
    MapRewriter(const Origins& origins, Differences& differences)
        : origins_(&origins), differences_(&differences), edits_(origins.documents.front()),
          toPixels_(Affine::scaling(origins.options.pixelsPerMetre * Vec2{1, -1})) {}

    std::string write() {
        std::set<BodyId> changed;
        for (const Difference& difference : differences_->all()) {
            if (const auto* shape = std::get_if<ShapeId>(&difference.subject)) {
                changed.insert(shape->body);
            } else if (const auto* body = std::get_if<BodyId>(&difference.subject)) {
                changed.insert(*body);
            }
        }
        for (const ObjectOrigin& object : origins_->objects) {
            if (changed.contains(object.body)) {
                writeObject(object);
            }
        }
        for (const CellsOrigin& cells : origins_->cells) {
            if (changed.contains(cells.body)) {
                writeCells(cells);
            }
        }
        writeSharedValues();
        return edits_.finish();
    }

private:
    void wantSurface(ShapeId shape, std::size_t index, const Holder* holder) {
        const Convention& convention = conventions.at(index);
        if (const Difference* change = differences_->find(shape, convention.field)) {
            properties_[{holder, index}].want(shape, convention.field,
                                              propertyText(convention, change->after));
        }
    }

    void setIfChanged(const Element& element, const char* key, double was, double is) {
        if (tidyNumber(was) != tidyNumber(is)) {
            edits_.setNumber(element, key, is);
        }
    }

    /// In pixels.
    Vec2 tunedSize(const ObjectOrigin& object) {
        const ShapeId shape{object.body, 0};
        const auto& geometry = differences_->opened().shape(shape).geometry;
        const double scale = origins_->options.pixelsPerMetre;
        if (object.fillsBox && differences_->find(shape, "kind") == nullptr) {
            if (const Difference* size = differences_->claim(shape, "size")) {
                return scale * std::get<Vec2>(size->after);
            }
            if (std::holds_alternative<Circle>(geometry)) {
                if (const Difference* radius = differences_->claim(shape, "radius")) {
                    return 2 * scale * std::get<double>(radius->after) * Vec2{1, 1};
                }
            }
        }
        return object.figure.size;
    }

    /// It turns about its (x, y), so that moves with its angle and its size.
    void writePlace(const ObjectOrigin& object) {
        const Element& element = object.own->element;
        const Difference* turn = differences_->claim(object.body, "angle");
        const double rotation =
            turn != nullptr ? -degrees(std::get<double>(turn->after)) : object.rotation;
        const Vec2 size = tunedSize(object);
        const auto arm = [&](double angle, Vec2 box) {
            return (Affine::turning(angle) * Affine::scaling(box))(object.middle);
        };
        Vec2 place = object.place + arm(object.rotation, object.figure.size) - arm(rotation, size);
        if (const Difference* move = differences_->claim(object.body, "position")) {
            place += toPixels_(std::get<Vec2>(move->after) - std::get<Vec2>(move->before));
        }
        setIfChanged(element, "x", object.place.x, place.x);
        setIfChanged(element, "y", object.place.y, place.y);
        // Tiled takes both from the template, or neither.
        const bool both =
            size != object.figure.size && !(element.has("width") && element.has("height"));
        setIfChanged(element, "width", both ? 0 : object.figure.size.x, size.x);
        setIfChanged(element, "height", both ? 0 : object.figure.size.y, size.y);
        setIfChanged(element, "rotation", object.rotation, rotation);
    }

    void writePoints(const ObjectOrigin& object) {
        const ShapeId shape{object.body, 0};
        const char* kind = object.figure.kind == Figure::Kind::Polygon ? "polygon" : "polyline";
        const Difference* change = differences_->find(shape, "vertices");
        if (change == nullptr || !object.own->element.child(kind) ||
            differences_->opened().shapes(object.body).size() > 1) {
            return;
        }
        const auto& was = std::get<std::vector<Vec2>>(change->before);
        const auto& is = std::get<std::vector<Vec2>>(change->after);
        if (was.size() != is.size()) {
            differences_->leave(shape, "vertices", "add and remove points in Tiled");
            return;
        }
        // The file may repeat a point that the shape has once.
        std::vector<Vec2> points = object.figure.points;
        std::size_t vertex = 0;
        for (std::size_t i = 0; i < points.size(); ++i) {
            vertex += i > 0 && object.figure.points[i] != object.figure.points[i - 1] ? 1 : 0;
            points[i] = toPixels_(is[vertex % is.size()]);
        }
        edits_.setPoints(object.own->element, kind, object.figure.points, points);
        differences_->claim(shape, "vertices");
    }

    /// In the convention that the map uses for it.
    void writeType(const ObjectOrigin& object, const std::string& type) {
        const auto isUsed = [&](const char* name) {
            return object.holders.deciderOf(name) != nullptr;
        };
        if (isUsed("bodyType") ||
            (!isUsed("collidable") && std::ranges::none_of(bodyTypeNames, isUsed))) {
            edits_.setProperty(*object.own, "bodyType", "string", type);
            return;
        }
        for (const char* name : bodyTypeNames) {
            if (name == type || isUsed(name)) {
                edits_.setProperty(*object.own, name, "bool", name == type ? "true" : "false");
            }
        }
    }

    void writeObject(const ObjectOrigin& object) {
        if (const Difference* name = differences_->claim(object.body, "name")) {
            edits_.setText(object.own->element, "name", std::get<std::string>(name->after));
        }
        writePlace(object);
        writePoints(object);
        if (const Difference* type = differences_->claim(object.body, "type")) {
            writeType(object, std::get<std::string>(type->after));
        }
        for (std::uint32_t i = 0; i < differences_->opened().shapes(object.body).size(); ++i) {
            for (std::size_t index = 0; index < conventions.size(); ++index) {
                wantSurface({object.body, i}, index, object.own);
            }
        }
    }

    void writeCells(const CellsOrigin& cells) {
        for (std::uint32_t i = 0; i < cells.surfaces.size(); ++i) {
            for (std::size_t index = 0; index < conventions.size(); ++index) {
                for (const Holder* holder : origins_->deciders[cells.surfaces[i]].at(index)) {
                    wantSurface({cells.body, i}, index, holder);
                    shared_.insert(holder);
                }
            }
        }
        layers_.insert(cells.layer);
        const Difference* move = differences_->find(cells.body, "position");
        if (move != nullptr && cells.fixed) {
            const Vec2 offset =
                cells.layer->element.pair("offsetx", "offsety") +
                toPixels_(std::get<Vec2>(move->after) - std::get<Vec2>(move->before));
            auto& [shared, wanted] = offsets_[cells.layer];
            shared.want(cells.body, "position", tidyNumber(offset.x) + tidyNumber(offset.y));
            wanted = offset;
        }
    }

    void writeSharedValues() {
        for (const auto& [layer, offset] : offsets_) {
            if (offset.first.settle(*differences_, layer->label)) {
                const Element& element = layer->element;
                setIfChanged(element, "offsetx", element.number("offsetx"), offset.second.x);
                setIfChanged(element, "offsety", element.number("offsety"), offset.second.y);
            }
        }
        for (const auto& [key, shared] : properties_) {
            const auto& [holder, index] = key;
            const Convention& convention = conventions.at(index);
            if (!edits_.holds(holder->element)) {
                shared.leave(
                    *differences_,
                    fmt::format("it comes from {}, so set it in {}", holder->label,
                                cited(holder->element.document().file().filename().string())));
            } else if (const auto text = shared.settle(*differences_, holder->label)) {
                edits_.setProperty(*holder, convention.property, convention.type, *text);
                if (shared_.contains(holder) && !layers_.contains(holder)) {
                    differences_->note(fmt::format("the {} of {} holds wherever that tile is used",
                                                   convention.property, holder->label));
                }
            }
        }
    }

    /// By label first, so that notes come in one order on every run.
    struct PropertyOrder {
        using Key = std::pair<const Holder*, std::size_t>;
        bool operator()(const Key& a, const Key& b) const {
            return a.first != b.first && a.first->label != b.first->label
                       ? a.first->label < b.first->label
                       : a < b;
        }
    };

    const Origins* origins_;
    Differences* differences_;
    MapEdits edits_;
    Affine toPixels_;
    std::map<PropertyOrder::Key, SharedValue, PropertyOrder> properties_;
    std::map<const Holder*, std::pair<SharedValue, Vec2>> offsets_;
    std::set<const Holder*> shared_; ///< by cells
    std::set<const Holder*> layers_;
};

} // namespace

Rewritten rewrittenMap(const Origins& origins, const World& tuned) {
    const World weighed = withMassesAsDensities(origins.world, tuned);
    Differences differences(origins.world, weighed);
    const Document& map = origins.documents.front();
    std::string text = MapRewriter(origins, differences).write();
    if (text != map.text()) {
        checkOutcome(differences, worldOfMap(text, map.file(), origins.options));
    }
    return {std::move(text), differences.notes("Tiled")};
}

} // namespace fulcrum::formats::tiled
