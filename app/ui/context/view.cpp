#include "ui/context/view.hpp"

namespace fulcrum::ui {
namespace {

/// All the bodies, and the room that those hung from the world need to swing.
Bounds everythingIn(const World& world) {
    Bounds all;
    for (const BodyId body : world.bodies()) {
        all.include(world.shapes(body).empty()
                        ? Bounds{world.state(body).centre, world.state(body).centre}
                        : world.bounds(body));
    }
    for (const JointId joint : world.joints()) {
        const JointDef& def = world.def(joint);
        const JointState state = world.state(joint);
        if (const auto* pulley = std::get_if<Pulley>(&def.kind)) {
            all.include(world.toWorld(pulley->groundBodyA, pulley->groundA));
            all.include(world.toWorld(pulley->groundBodyB, pulley->groundB));
        }
        if (traitsOf(def.kind).swings && def.active && def.bodyA == ground &&
            !world.shapes(def.bodyB).empty()) {
            const Bounds bob = world.bounds(def.bodyB);
            const double reach = length(bob.centre() - state.anchorA) + length(bob.size()) / 2;
            all.include({state.anchorA - Vec2{reach, reach}, state.anchorA + Vec2{reach, 0}});
        }
    }
    if (all.empty()) {
        return {{-5, -3}, {5, 3}};
    }
    return all.padded(std::max(0.04 * length(all.size()), all.size() == Vec2{} ? 1.0 : 0.0));
}

/// A game's level may be far larger than what moves in it, which is then framed alone.
Bounds openingViewOfLevel(const World& world) {
    Bounds moving;
    for (const BodyId body : world.bodies()) {
        if (world.state(body).type == BodyType::Dynamic && !world.shapes(body).empty()) {
            moving.include(world.bounds(body));
        }
    }
    const Bounds all = everythingIn(world);
    const bool lost = !moving.empty() && 8 * length(moving.size()) < length(all.size());
    return lost ? moving.padded(std::max(1.5 * length(moving.size()), length(all.size()) / 40))
                : all;
}

} // namespace

void View::rescale(Vec2 scale) {
    const double mean = std::sqrt(scale.x * scale.y);
    camera.stretch = scale / mean;
    // A new scale keeps the picture, so the camera's metres change as the world's do.
    if (scale_ > 0 && scale_ != mean) {
        const double factor = scale_ / mean;
        camera.centre *= factor;
        camera.zoom /= factor;
        trailing_ *= factor;
        if (framed_) {
            framed_ = Bounds{factor * framed_->min, factor * framed_->max};
        }
    }
    scale_ = mean;
}

void View::refresh(const host::Player& player) {
    if (worldCount_ != player.worldCount()) {
        worldCount_ = player.worldCount();
        figures.forget();
    }
    if (const std::uint64_t run = player.timeline().version().run; run_ != run) {
        run_ = run;
        loads = {};
    }
    rescale(player.world().def().scale);
    std::vector<BodyState> states = figures.recycle();
    player.states(states);
    figures.update(player.world(), std::move(states));
}

void View::advance(const host::Player& player, double seconds) {
    loads.update(player.world(), figures, seconds, player.paused());
    if (followed_ && player.world().contains(followed_)) {
        // Slower upward than along, so that bumps show as the body's and not the camera's.
        const Vec2 gap = figures[followed_].centre - trailing_;
        const double pace = seconds * std::max(1.0, player.world().def().timeScale);
        const Vec2 move{gap.x * -std::expm1(-pace / 0.12), gap.y * -std::expm1(-pace / 0.3)};
        trailing_ += move;
        camera.centre += move;
        if (framed_) {
            framed_ = Bounds{framed_->min + move, framed_->max + move};
        }
    }
}

void View::show(const Bounds& bounds) {
    framed_ = bounds;
    camera.frame(bounds, room);
}

void View::frameScene(const host::Session& session) {
    const World& world = session.player.world();
    const sdk::Panel& panel = session.document.panel();
    refresh(session.player);
    const host::Setup& setup = session.player.setup();
    if (setup.view || !panel.view.empty()) {
        show(setup.view.value_or(panel.view));
    } else {
        show(session.document.source().imported() ? openingViewOfLevel(world)
                                                  : everythingIn(world));
    }
    follow(world, world.contains(setup.follow) ? setup.follow
                                               : world.findBody(panel.follow).value_or(BodyId{}));
}

void View::frameAll(const host::Player& player) { show(everythingIn(player.world())); }

void View::pan(Vec2 screenDelta) {
    framed_.reset();
    camera.pan(screenDelta);
}

void View::zoomAt(Vec2 screen, double factor) {
    framed_.reset();
    camera.zoomAt(screen, factor);
}

void View::resize(const Bounds& area, const Bounds& newRoom) {
    camera.area = area;
    room = newRoom;
    if (framed_) {
        camera.frame(*framed_, room);
    }
}

void View::follow(const World& world, BodyId body) {
    followed_ = body;
    if (body) {
        trailing_ = world.state(body).centre;
    }
}

} // namespace fulcrum::ui
