#include "ui/fields/fields.hpp"

#include <fmt/core.h>

namespace fulcrum::ui {
namespace {

bool bodiesCollide(const World& world, BodyId a, BodyId b) {
    if (world.state(a).type != BodyType::Dynamic && world.state(b).type != BodyType::Dynamic) {
        return false;
    }
    return std::ranges::any_of(world.shapes(a), [&](const ShapeDef& first) {
        return std::ranges::any_of(world.shapes(b), [&](const ShapeDef& second) {
            return !first.sensor && !first.fluid && !second.sensor && !second.fluid &&
                   filtersMeet(first, second);
        });
    });
}

} // namespace

void bitsRow(Context& context, const FieldSpec& spec, int count) {
    constexpr int perLine = 8;
    Row row(context, spec);
    row.label(row.column());
    const auto bits = static_cast<std::uint32_t>(std::get<double>(spec.value));
    const float pitch = std::floor((row.width() - row.column() + dp(2)) / perLine);
    const float side = pitch - dp(2);
    const WithFont font(theme().small);
    for (int layer = 0; layer < std::min(count, 32); ++layer) {
        const WithId id(static_cast<std::size_t>(layer));
        const std::uint32_t bit = 1U << static_cast<unsigned>(layer);
        const int line = layer / perLine;
        row.moveTo(row.column() + pitch * static_cast<float>(layer % perLine),
                   dp(2) + pitch * static_cast<float>(line));
        const bool pressed = ImGui::InvisibleButton("bit", {side, side});
        const bool on = (bits & bit) != 0;
        const Colour off = ImGui::IsItemHovered() ? theme().hover : theme().raised;
        ImGui::GetWindowDrawList()->AddRectFilled(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(),
                                                  packed(on ? theme().accent : off), dp(3));
        const std::string number = std::to_string(layer + 1);
        fitText(shifted(ImGui::GetItemRectMin(), -dp(2), 0), {side + dp(4), side}, number,
                on ? theme().panel : theme().dim, 0.5F);
        row.adopt(number);
        if (pressed) {
            setField(context, spec, static_cast<double>(bits ^ bit));
        }
    }
    if (count >= 32) {
        row.moveTo(row.column(), row.height() + dp(3));
        const auto typed =
            textBox("box", fmt::format("0x{:X}", bits), {}, row.width() - row.column());
        row.adopt("box");
        Value value;
        if (typed &&
            context.attempt([&] { value = context.simulation().parseValue(spec.path, *typed); })) {
            setField(context, spec, value);
        }
    }
    row.offerReset({&spec, 1});
}

void collisionMatrix(const World& world, std::span<const BodyId> bodies,
                     std::span<const std::string> names) {
    const ImVec2 origin = ImGui::GetCursorScreenPos();
    const float width = ImGui::GetContentRegionAvail().x - dp(18);
    const auto count = static_cast<float>(bodies.size());
    const float first = std::round(0.28F * width);
    const ImVec2 cell{std::floor((width - first) / count), dp(22)};
    const WithFont font(theme().small);
    for (std::size_t row = 0; row < bodies.size(); ++row) {
        const auto along = static_cast<float>(row);
        fitText(shifted(origin, first + along * cell.x, 0), cell, names[row], theme().dim, 0.5F);
        fitText(shifted(origin, 0, (along + 1) * cell.y), {first, cell.y}, names[row], theme().dim);
        for (std::size_t column = 0; column < bodies.size(); ++column) {
            const bool meet = bodiesCollide(world, bodies[row], bodies[column]);
            const ImVec2 at =
                shifted(origin, first + static_cast<float>(column) * cell.x, (along + 1) * cell.y);
            ImGui::SetCursorScreenPos(at);
            ImGui::Dummy({cell.x - dp(2), cell.y - dp(2)});
            ImGui::GetWindowDrawList()->AddRectFilled(
                at, ImGui::GetItemRectMax(),
                packed(meet ? faded(theme().good, 0.18) : theme().raised), dp(3));
            fitText(at, ImGui::GetItemRectSize(), meet ? icon::done : "–",
                    meet ? theme().good : theme().dim, 0.5F);
            if (lingering()) {
                showTooltip(fmt::format("{} and {} {}", names[row], names[column],
                                        meet ? "collide" : "do not collide"),
                            "Each one's layers must meet the other's masks, and one of them must "
                            "be dynamic.");
            }
        }
    }
    ImGui::SetCursorScreenPos(origin);
    ImGui::Dummy({width, (count + 1) * cell.y});
}

} // namespace fulcrum::ui
