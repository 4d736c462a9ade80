#include "ui/tools/marks.hpp"

#include "ui/dialogs/dialogs.hpp"

#include <fmt/core.h>

namespace fulcrum::ui {
namespace {

using MarkKind = host::Mark::Kind;

double distanceToStroke(Vec2 point, Vec2 a, Vec2 b) {
    const double along = a == b ? 0 : dot(point - a, b - a) / dot(b - a, b - a);
    return length(point - lerp(a, b, std::clamp(along, 0.0, 1.0)));
}

/// A tracer rides on whatever it is put on. A gauge's end rides on a centre, a corner or a pin.
host::Perch perchFor(Context& context, const host::Mark& mark, std::size_t handle,
                     const Pointer& pointer) {
    const World& world = context.world();
    const sketch::Snapped aim = aimAt(context, pointer);
    BodyId body = mark.points[std::min(handle, mark.points.size() - 1)].body;
    if (mark.kind == MarkKind::Ruler || mark.kind == MarkKind::Protractor) {
        body = aim.body ? aim.body : ground;
    }
    return {body, sketch::tidy(world.toLocal(body, aim.point))};
}

} // namespace

std::optional<host::Mark> markAt(const Context& context, std::size_t index) {
    const std::vector<host::Mark>& marks = context.markup().marks;
    if (index >= marks.size() || !host::isPresent(context.world(), marks[index])) {
        return {};
    }
    return host::atScaleOf(context.world(), marks[index]);
}

std::string markName(const Context& context, const host::Mark& mark) {
    if (mark.kind == MarkKind::Image) {
        return mark.file.filename().string();
    }
    if (mark.kind == MarkKind::Note && !mark.text.empty()) {
        return mark.text.substr(0, mark.text.find('\n'));
    }
    const std::string_view kind = host::markKindNames.at(static_cast<std::size_t>(mark.kind));
    return mark.kind == MarkKind::Tracer
               ? fmt::format("{} on {}", kind, displayName(context.world(), mark.points[0].body))
               : std::string(kind);
}

const Picture& pictureOf(const std::filesystem::path& file) {
    struct Read {
        Picture picture{};
        std::filesystem::file_time_type written{};
        int frame = 0; ///< the last that has asked for it
    };
    static std::map<std::filesystem::path, Read> all;
    constexpr int framesKept = 600;
    const int frame = ImGui::GetFrameCount();
    Read& read = all[file];
    if (std::exchange(read.frame, frame) != frame || !read.picture.atlas) {
        std::error_code absent;
        const auto written = std::filesystem::last_write_time(file, absent);
        if (std::exchange(read.written, written) != written || !read.picture.atlas) {
            const auto atlas =
                std::make_shared<const render::Atlas>(std::set{render::Cutout{file}});
            read.picture = {atlas, atlas->regionOf({file}).value_or(Bounds{})};
        }
        std::erase_if(all,
                      [&](const auto& each) { return each.second.frame < frame - framesKept; });
    }
    return read.picture;
}

std::pair<Pose, Vec2> placeOfImage(const Context& context, const host::Mark& image) {
    const Bounds& region = pictureOf(image.file).region;
    const double shape = region.empty() ? 0.75 : region.size().y / region.size().x;
    const Pose body = context.player.pose(image.points[0].body);
    return {{body.toWorld(image.points[0].local), body.rotation * rotation(image.angle)},
            image.width / 2 * Vec2{1, shape}};
}

std::vector<Vec2> handlesOf(const Context& context, const host::Mark& mark) {
    std::vector<Vec2> places;
    places.reserve(3);
    for (const host::Perch& point : mark.points) {
        places.push_back(context.player.pose(point.body).toWorld(point.local));
    }
    if (mark.kind == MarkKind::Protractor && places.size() == 2) {
        // Until it is dragged, the other arm lies along the nearest axis.
        const Vec2 arm = places[1] - places[0];
        const double quarters = std::round(angleOf(arm) / (pi / 2));
        places.push_back(places[0] + length(arm) * render::heading(quarters * pi / 2));
    } else if (mark.kind == MarkKind::Image) {
        const auto [pose, half] = placeOfImage(context, mark);
        places.push_back(pose.toWorld({half.x, -half.y}));
    }
    return places;
}

Bounds cardOf(const render::Camera& camera, Vec2 place, std::string_view text) {
    const WithFont font(theme().regular);
    const Vec2 size = fromIm(textSize(text, dp(280))) + Vec2{dp(16), dp(10)};
    const Vec2 foot = camera.toScreen(place);
    const Vec2 corner{std::round(foot.x + dp(6)), std::round(foot.y - dp(6) - size.y)};
    return {corner, corner + size};
}

std::optional<MarkHit> markUnder(const Context& context, const Pointer& pointer) {
    const double reach = 6 * pointLength(context);
    std::optional<MarkHit> whole;
    for (std::size_t i = context.markup().marks.size(); i-- > 0;) {
        const std::optional<host::Mark> mark = markAt(context, i);
        const bool image = mark && mark->kind == MarkKind::Image;
        if (!mark || (image ? context.mark != i : !context.settings.layers.marks)) {
            continue;
        }
        const std::vector<Vec2> handles = handlesOf(context, *mark);
        for (std::size_t k = 0; k < handles.size(); ++k) {
            if (length(handles[k] - pointer.world) < reach) {
                return MarkHit{i, k};
            }
            if (!image && distanceToStroke(pointer.world, handles[0], handles[k]) < reach / 2) {
                whole = whole.value_or(MarkHit{i});
            }
        }
        if (mark->kind == MarkKind::Note && cardOf(context.view.camera, handles[0], mark->text)
                                                .overlaps({pointer.screen, pointer.screen})) {
            whole = whole.value_or(MarkHit{i});
        }
    }
    return whole;
}

std::optional<std::size_t> backdropUnder(const Context& context, Vec2 point) {
    for (std::size_t i = context.markup().marks.size(); i-- > 0;) {
        const std::optional<host::Mark> mark = markAt(context, i);
        if (mark && mark->kind == MarkKind::Image && context.settings.layers.sprites &&
            (mark->points[0].body == ground || context.mark == i)) {
            const auto [pose, half] = placeOfImage(context, *mark);
            if (Bounds{-half, half}.overlaps({pose.toLocal(point), pose.toLocal(point)})) {
                return i;
            }
        }
    }
    return {};
}

void editMark(Context& context, const std::string& label, std::size_t index,
              const std::function<void(host::Mark&)>& change) {
    if (markAt(context, index)) {
        // Inside an edit of its own, the frames of a drag are one entry.
        context.editor.edit(label, [&] {
            context.editor.editMarkup(label, [&](host::Markup& all) { change(all.marks[index]); });
        });
    }
}

void dragMark(Context& context, const MarkHit& hit, const host::Mark& before, Vec2 start,
              const Pointer& pointer) {
    const World& world = context.world();
    if (!host::isPresent(world, before)) {
        return;
    }
    host::Mark moved = before;
    const bool image = before.kind == MarkKind::Image;
    if (image && hit.handle == 1) {
        const auto [pose, half] = placeOfImage(context, before);
        const double share = length(pointer.world - pose.position) / length(half);
        moved.width =
            std::max(sketch::rounded(share * before.width, fineStep(context)), fineStep(context));
    } else if (hit.handle && !image) {
        moved.points.resize(std::max(moved.points.size(), *hit.handle + 1));
        moved.points[*hit.handle] = perchFor(context, before, *hit.handle, pointer);
    } else {
        const Vec2 way = sketch::rounded(pointer.world - start, fineStep(context));
        for (host::Perch& point : moved.points) {
            point.local =
                sketch::tidy(point.local + unrotate(world.state(point.body).pose.rotation, way));
        }
    }
    editMark(context, "Move a mark", hit.index, [&](host::Mark& mark) { mark = moved; });
}

void addImage(Context& context, const std::filesystem::path& file, BodyId body) {
    const World& world = context.world();
    host::Mark image = host::atScaleOf(world, {.kind = MarkKind::Image});
    image.file = std::filesystem::absolute(file).lexically_normal();
    const Picture& picture = pictureOf(image.file);
    if (picture.region.empty()) {
        throw Error(picture.atlas->failures().at(0));
    }
    // It starts as large as the body, or as most of the view.
    Bounds room;
    if (body != ground && world.contains(body) && !world.shapes(body).empty()) {
        room = context.view.figures[body].localBounds;
    } else {
        body = ground;
        room.include(context.view.camera.toWorld(context.view.room.min));
        room.include(context.view.camera.toWorld(context.view.room.max));
        image.opacity = 0.6;
    }
    const double across = room.size().y * picture.region.size().x / picture.region.size().y;
    image.width = body == ground ? sketch::roughly(0.8 * std::min(room.size().x, across))
                                 : sketch::tidy(room.size().x);
    image.points = {
        {body, sketch::rounded(room.centre(), body == ground ? gridStep(context) : 1e-9)}};
    context.editor.editMarkup("Add image", [&](host::Markup& all) { all.marks.push_back(image); });
    context.selectMark(context.markup().marks.size() - 1);
    context.settings.layers.sprites = true;
}

void askForImage(Context& context, BodyId body) {
    chooseFile(context,
               {.title = body == ground ? "An image behind the scene" : "An image on the body",
                .verb = "Add",
                .extension = ".png",
                .alsoListed = {".jpg", ".jpeg"},
                .chosen = [&context, body](const std::filesystem::path& file) {
                    addImage(context, file, body);
                }});
}

} // namespace fulcrum::ui
