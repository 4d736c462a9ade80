#include "ui/shell/status_file.hpp"

#include <nlohmann/json.hpp>

namespace fulcrum::ui {

std::string statusText(Context& context, const Landmarks& landmarks, std::uint64_t drawn,
                       bool resting) {
    using Json = nlohmann::json;
    const auto pair = [](Vec2 v) { return Json::array({v.x, v.y}); };
    const World& world = context.world();
    const render::Camera& camera = context.view.camera;
    const BodyId* body = std::get_if<BodyId>(&context.selection);
    const JointId* joint = std::get_if<JointId>(&context.selection);
    Json json{{"frame", ImGui::GetFrameCount()},
              {"drawn", drawn},
              {"resting", resting},
              {"size", pair(fromIm(ImGui::GetIO().DisplaySize))},
              {"pointer", pair(fromIm(ImGui::GetIO().MousePos))},
              {"typing", ImGui::GetIO().WantTextInput},
              {"scene", context.document.source().name},
              {"unsaved", context.document.unsaved()},
              {"dialog", context.dialogs.top()},
              {"time", world.time()},
              {"steps", world.stepCount()},
              {"paused", context.player.paused()},
              {"holding", static_cast<bool>(context.simulation().grabJoint())},
              {"selection", joint != nullptr
                                ? displayName(world, *joint)
                                : displayName(world, body != nullptr ? *body : ground)},
              {"selected", context.selected.size()},
              {"marks", context.markup().marks.size()},
              {"tool", context.tool},
              {"joints", Json::array()},
              {"view", {pair(camera.area.min), pair(camera.area.max)}},
              {"centre", pair(camera.centre)},
              {"zoom", camera.zoom},
              {"tuned", Json::object()},
              {"bodies", Json::object()},
              {"controls", Json::object()},
              {"notices", Json::array()}};
    for (const host::Edit& edit : context.document.edits()) {
        const auto [path, value] = host::stored(edit);
        json["tuned"][path] = value;
    }
    for (const BodyState& state : context.view.figures.states()) {
        if (!world.name(state.id).empty()) {
            json["bodies"][world.name(state.id)] = {
                {"centre", pair(state.centre)}, {"screen", pair(camera.toScreen(state.centre))}};
        }
    }
    if (body != nullptr || joint != nullptr) {
        const Subject subject = body != nullptr ? Subject(*body) : Subject(*joint);
        for (const Property& property : properties(world, subject)) {
            json["fields"][property.field.name] = formatValue(world, property.value);
        }
    }
    for (const JointId each : context.view.figures.joints()) {
        json["joints"].push_back(displayName(world, each));
    }
    for (const auto& [name, place] : landmarks) {
        json["controls"][name] = {pair(place.min), pair(place.max)};
    }
    json["readouts"] = Json::object();
    for (const auto& [name, value] : context.readouts) {
        json["readouts"][name] = std::visit([](const auto& each) { return Json(each); }, value);
    }
    for (const Toast& toast : context.toasts) {
        json["notices"].push_back(toast.notice.text);
    }
    return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

} // namespace fulcrum::ui
