#include "ui/context/context.hpp"

#include "platform/system.hpp"

#include "text/unicode.hpp"

#include <fmt/core.h>

namespace fulcrum::ui {
namespace {

template <class Id> std::vector<Id> idsAmong(std::span<const Selection> things) {
    std::vector<Id> ids;
    for (const Selection& thing : things) {
        if (const Id* id = std::get_if<Id>(&thing)) {
            ids.push_back(*id);
        }
    }
    return ids;
}

} // namespace

void Context::select(const Selection& chosen) { selectAll({chosen}); }

void Context::selectAll(std::vector<Selection> chosen) {
    // A group may name a body that has been deleted.
    std::erase_if(chosen, [this](const Selection& thing) {
        const BodyId* body = std::get_if<BodyId>(&thing);
        return thing == Selection{} || (body != nullptr && !world().contains(*body));
    });
    selection = chosen.empty() ? Selection{} : chosen.front();
    showWorld = chosen.empty();
    mark.reset();
    std::sort(chosen.begin(), chosen.end());
    chosen.erase(std::unique(chosen.begin(), chosen.end()), chosen.end());
    selected = std::move(chosen);
}

void Context::selectMark(std::size_t index) {
    selectAll({});
    mark = index;
    showWorld = false;
}

void Context::toggleSelected(const Selection& thing) {
    std::vector<Selection> chosen = selected;
    if (std::erase(chosen, thing) == 0) {
        chosen.insert(chosen.begin(), thing);
    }
    selectAll(std::move(chosen));
}

bool Context::isSelected(const Selection& thing) const {
    return std::binary_search(selected.begin(), selected.end(), thing);
}

std::vector<BodyId> Context::selectedBodies() const { return idsAmong<BodyId>(selected); }
std::vector<JointId> Context::selectedJoints() const { return idsAmong<JointId>(selected); }

void Context::notify(host::Notice::Level level, std::string text) {
    constexpr std::size_t most = 4;
    std::erase_if(toasts, [&](const Toast& toast) { return toast.notice.text == text; });
    if (toasts.size() == most) {
        toasts.erase(toasts.begin());
    }
    toasts.push_back({{level, std::move(text)}, level == host::Notice::Level::Info ? 6.0 : 12.0});
}

bool Context::attempt(const std::function<void()>& change) {
    std::erase_if(toasts, [](const Toast& toast) { return toast.refusal; });
    try {
        change();
        return true;
    } catch (const Error& error) {
        notify(host::Notice::Level::Error, error.what());
        toasts.back().refusal = true;
        return false;
    }
}

void Context::step() {
    player.setPaused(true);
    player.step();
    afterStep();
}

void Context::afterStep() {
    const double taken = world().profile().total;
    stepMilliseconds = stepMilliseconds == 0 ? taken : std::lerp(stepMilliseconds, taken, 0.05);
    plots.sample(player);
    tracers.sample(player);
    const std::vector<BreakEvent> breaks = host::breaksInOrder(world());
    if (player.pausesOnBreak() && !breaks.empty()) {
        select(world().contains(breaks.front().joint) ? breaks.front().joint : selection);
    }
}

void Context::readout(std::string name, Readout value) {
    if (notingLandmarks()) {
        readouts[std::move(name)] = std::move(value);
    }
}

std::string Context::captureStem() const {
    constexpr std::size_t longest = 200; // bytes, which leaves room for a number and an extension
    std::string stem(text::cutTo(document.source().name, longest));
    constexpr std::string_view barred = platform::onWindows ? R"(/\:*?"<>|)" : "/";
    std::ranges::replace_if(
        stem,
        [&](char letter) {
            return barred.find(letter) != std::string_view::npos ||
                   static_cast<unsigned char>(letter) < ' ';
        },
        '_');
    return stem.empty() ? "scene" : stem;
}

void Context::saveCapture(std::string_view extension, std::string_view content) {
    inform("Saved " + platform::shortPath(
                          platform::writeNewFile(captures, captureStem(), extension, content)));
}

std::string displayName(const World& world, BodyId body) {
    const std::string& name = world.name(body);
    return name.empty() ? fmt::format("body {}", body.index) : name;
}

std::string displayName(const World& world, JointId joint) {
    const JointDef& def = world.def(joint);
    return def.name.empty() ? fmt::format("{} {}", kindName(def.kind), joint.index + 1) : def.name;
}

ScaleBar scaleBarOf(const Context& context) {
    const render::Camera& camera = context.view.camera;
    const double least = dp(64) / (camera.zoom * camera.stretch.x);
    if (context.settings.units == Units::Pixels) {
        const double perMetre = context.world().def().scale.x;
        const double pixels = render::roundUpNicely(least * perMetre);
        return {pixels / perMetre, text::shortNumber(pixels) + " px"};
    }
    const double metres = render::roundUpNicely(least);
    return {metres,
            metres < 1e6 ? text::withPrefix(metres, "m") : text::shortNumber(metres / 1e3) + " km"};
}

} // namespace fulcrum::ui
