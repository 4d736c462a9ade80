#include "host/run/input_paths.hpp"

#include "host/plugins/scene_code.hpp"
#include "host/run/key_bindings.hpp"

#include <fmt/core.h>

namespace fulcrum::host {
namespace {

/// 0 unless the path is a key's.
std::uint32_t keyBitOf(std::string_view path) {
    constexpr std::string_view prefix = "scene.keys.";
    if (!path.starts_with(prefix)) {
        return 0;
    }
    const auto found = std::ranges::find(keyNames, path.substr(prefix.size()));
    return found == keyNames.end() ? 0
                                   : sdk::bitOf(static_cast<sdk::Key>(found - keyNames.begin()));
}

} // namespace

std::optional<Field> inputField(std::string_view path) {
    Field field{.name = std::string(path), .group = "Input", .access = Access::Shortcut};
    if (keyBitOf(path) != 0 || path == "scene.mouseDown") {
        field.type = ValueType::Flag;
        field.help = "Whether it is held down.";
        field.initial = false;
        return field;
    }
    if (path == "scene.cursor" || path == "scene.cursor.x" || path == "scene.cursor.y") {
        field.type = path == "scene.cursor" ? ValueType::Vector : ValueType::Number;
        field.dimension = Dimension::Length;
        field.unit = "m";
        field.help = "Where the cursor is in the world.";
        field.optional = true;
        return field;
    }
    return {};
}

Value readInput(const sdk::Input& input, std::string_view path) {
    if (const std::uint32_t bit = keyBitOf(path)) {
        return (input.heldKeys & bit) != 0;
    }
    if (path == "scene.mouseDown") {
        return input.down;
    }
    if (!input.cursor) {
        return Unset{};
    }
    if (path == "scene.cursor") {
        return *input.cursor;
    }
    return path.ends_with('x') ? input.cursor->x : input.cursor->y;
}

SetInput inputWith(const sdk::Input& input, std::string_view path, const Value& value) {
    SetInput command{input.heldKeys, input.cursor, input.down};
    const auto* point = std::get_if<Vec2>(&value);
    const auto* number = std::get_if<double>(&value);
    if (const std::uint32_t bit = keyBitOf(path)) {
        command.keys = checkedFlag(path, value) ? command.keys | bit : command.keys & ~bit;
    } else if (path == "scene.mouseDown") {
        command.down = checkedFlag(path, value);
    } else if (std::holds_alternative<Unset>(value)) {
        command.cursor.reset();
    } else if (path == "scene.cursor" && point != nullptr) {
        command.cursor = *point;
    } else if (path != "scene.cursor" && number != nullptr) {
        Vec2 cursor = input.cursor.value_or(Vec2{});
        (path.ends_with('x') ? cursor.x : cursor.y) = *number;
        command.cursor = cursor;
    } else {
        throw Error(fmt::format("{}: must be {}", path,
                                path == "scene.cursor" ? "a point, such as [1, 2]" : "a number"));
    }
    return command;
}

} // namespace fulcrum::host
