#include "ui/context/view.hpp"

#include <fulcrum/query.hpp>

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

double spanOf(const Bounds& bounds) { return bounds.empty() ? 0 : length(bounds.size()); }

/// Of the bodies that move. Where those lie so far apart that each would be a speck, it is of the
/// most that are near one another.
Bounds movingPartsOf(const World& world, bool thins) {
    std::vector<Bounds> each;
    Bounds all;
    for (const BodyId body : world.bodies()) {
        if (world.state(body).type == BodyType::Dynamic && !world.shapes(body).empty()) {
            all.include(each.emplace_back(world.bounds(body)));
        }
    }
    if (each.empty() || !thins) {
        return all;
    }
    const auto large = each.begin() + 3 * std::ssize(each) / 4;
    std::ranges::nth_element(each, large, {}, spanOf);
    const double reach = 8 * spanOf(*large);
    if (spanOf(all) < 3.5 * reach) {
        return all;
    }
    constexpr std::size_t mostTried = 200;
    Bounds best;
    std::size_t most = 0;
    for (std::size_t i = 0; i < each.size(); i += 1 + each.size() / mostTried) {
        const Bounds near = each[i].padded(reach);
        Bounds found;
        std::size_t count = 0;
        for (const Bounds& other : each) {
            if (near.overlaps(other)) {
                found.include(other);
                ++count;
            }
        }
        best = count > most ? found : best;
        most = std::max(most, count);
    }
    return best;
}

/// A game's level, or a long floor, may be far larger than what moves in it. That is then framed
/// alone, or what is followed of it, with the ground that is nearest.
Bounds openingViewOf(const World& world, bool level, BodyId followed) {
    const Bounds all = everythingIn(world);
    Bounds moving;
    for (const BodyId body :
         followed ? mechanismOf(world, followed).bodies : std::vector<BodyId>{}) {
        if (world.state(body).type == BodyType::Dynamic && !world.shapes(body).empty()) {
            moving.include(world.bounds(body));
        }
    }
    moving = moving.empty() ? movingPartsOf(world, level) : moving;
    const bool wide = all.size().x > 4 * all.size().y;
    if (moving.empty() || !(level || wide) || spanOf(all) < (level ? 3 : 6) * spanOf(moving)) {
        return all;
    }
    const double size = spanOf(moving);
    QueryFilter fixed;
    fixed.bypassLayers = true;
    fixed.dynamicBodies = false;
    if (const auto nearest = nearestShape(world, moving.centre(), 20 * size, fixed)) {
        moving.include(nearest->point);
    }
    return moving.padded(std::clamp(spanOf(all) / 20, 0.4 * size, (level ? 3 : 1.5) * size));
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
    const host::Arrangement& arranged = player.setup().markup.arrangement;
    figures.stack({arranged.hidden, arranged.back, arranged.front});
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
    followed_ = world.contains(setup.follow) ? setup.follow
                                             : world.findBody(panel.follow).value_or(BodyId{});
    if (setup.view || !panel.view.empty()) {
        show(setup.view.value_or(panel.view));
    } else {
        const host::Source& source = session.document.source();
        show(openingViewOf(world, source.imported() || source.level, followed_));
    }
    // The view says where in it that body is.
    if (followed_) {
        trailing_ = world.state(followed_).centre;
    }
}

void View::frameAll(const host::Player& player) { show(everythingIn(player.world())); }

void View::keepWhatShows() {
    framed_ = Bounds{};
    framed_->include(camera.toWorld(room.min));
    framed_->include(camera.toWorld(room.max));
}

void View::pan(Vec2 screenDelta) {
    camera.pan(screenDelta);
    keepWhatShows();
}

void View::zoomAt(Vec2 screen, double factor) {
    camera.zoomAt(screen, factor);
    keepWhatShows();
}

void View::resize(const Bounds& area, const Bounds& newRoom) {
    camera.area = area;
    room = newRoom;
    if (framed_) {
        camera.frame(*framed_, room);
    }
}

void View::follow(BodyId body) {
    followed_ = body;
    if (body) {
        trailing_ = figures[body].centre;
        pan(room.centre() - camera.toScreen(trailing_));
    }
}

} // namespace fulcrum::ui
