// Where an instance is, and how events read and change that.
#include "gdevelop/level.hpp"

#include <fmt/core.h>

namespace fulcrum::formats::gdevelop {
namespace {

/// A sprite's size at scale 1.
Vec2 unscaledSize(const Instance& instance) {
    if (!instance.image) {
        throw Error(fmt::format("the scale of {} needs its image", cited(instance.object)));
    }
    return numberOf(instance.definition["preScale"], 1) * instance.image->size;
}

void resize(Instance& instance, Vec2 size) {
    const std::string_view type = instance.definition["type"].text();
    if (instance.image) {
        instance.size = {std::max(size.x, 0.0), std::max(size.y, 0.0)};
        instance.scale = {instance.size.x / instance.image->size.x,
                          instance.size.y / instance.image->size.y};
    } else if (type == "TiledSpriteObject::TiledSprite" ||
               type == "PanelSpriteObject::PanelSprite" ||
               (instance.isSprite() && instance.sizeDoubt.empty())) {
        instance.size = size;
        instance.centre = 0.5 * size;
    } else {
        throw Error("only the running game can resize " + cited(instance.object));
    }
}

} // namespace

Vec2 Instance::middle() const {
    const Vec2 half = 0.5 * size;
    const Vec2 pivot = eachTimes(centre, scale);
    return position - eachTimes(origin, scale) + pivot + eachTimes(half - pivot, flip);
}

Vec2 Instance::inScene(Vec2 point) const {
    const Vec2 arm = eachTimes(eachTimes(point - centre, flip), scale);
    return position + eachTimes(centre - origin, scale) + rotate(rotation(radians(angle)), arm);
}

void Instance::requirePlace() const {
    if (!placeDoubt.empty()) {
        throw Unknown("the place of " + cited(object), placeDoubt);
    }
}

void Instance::requireSize() const {
    requirePlace();
    if (!sizeDoubt.empty() && !physics) { // the report has a body's guessed size already
        throw Unknown("the size of " + cited(object), sizeDoubt);
    }
}

Vec2 Instance::namedPoint(std::string_view name) const {
    requireSize();
    if (name == "Centre" || name == "Center") {
        return inScene(centre);
    }
    const Json point = entryNamed(frame["points"], name);
    if (point && !image) {
        throw Error(fmt::format("the point {} of {} needs its image", cited(name), cited(object)));
    }
    return inScene(point ? pointOf(point) : origin);
}

Bounds Instance::bounds() const {
    requirePlace();
    if (!sizeDoubt.empty() || (isSprite() && !image)) {
        throw Error("only the running game knows the outline of " + cited(object));
    }
    const Vec2 corner = image ? image->size : size;
    Bounds all;
    for (const Vec2 point : {Vec2{}, Vec2{corner.x, 0}, corner, Vec2{0, corner.y}}) {
        all.include(inScene(point));
    }
    for (const Json polygon : frame["customCollisionMask"]) {
        for (const Json point : polygon) {
            all.include(inScene(pointOf(point)));
        }
    }
    return all;
}

double Instance::get(Attribute attribute) const {
    using enum Attribute;
    requirePlace();
    switch (attribute) {
    case X:
    case Y:
        return attribute == X ? position.x : position.y;
    case CentreX:
    case CentreY:
        return attribute == CentreX ? centreInScene().x : centreInScene().y;
    case Angle:
        return angle;
    case Width:
    case Height:
        requireSize();
        return attribute == Width ? size.x : size.y;
    case Scale:
        return std::sqrt(get(ScaleX) * get(ScaleY));
    case ScaleX:
        return size.x / unscaledSize(*this).x;
    case ScaleY:
        return size.y / unscaledSize(*this).y;
    case Animation:
        break;
    }
    return animation;
}

void Instance::set(Attribute attribute, double value) {
    using enum Attribute;
    requireFinite(value);
    switch (attribute) {
    case X:
    case Y:
        (attribute == X ? position.x : position.y) = value;
        break;
    case CentreX:
    case CentreY:
        (attribute == CentreX ? position.x : position.y) += value - get(attribute);
        break;
    case Angle:
        for (const Json each : definition["animations"]) {
            if (flagOf(each["useMultipleDirections"])) {
                throw Error("turning a sprite that has eight directions is not followed");
            }
        }
        angle = value;
        break;
    case Width:
    case Height:
        resize(*this, attribute == Width ? Vec2{value, size.y} : Vec2{size.x, value});
        break;
    case Scale:
        resize(*this, value * unscaledSize(*this));
        break;
    case ScaleX:
        set(Width, value * unscaledSize(*this).x);
        break;
    case ScaleY:
        set(Height, value * unscaledSize(*this).y);
        break;
    case Animation:
        break;
    }
}

} // namespace fulcrum::formats::gdevelop
