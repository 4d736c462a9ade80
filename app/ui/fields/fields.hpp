// Editors for the fields of a scene, in the units that the user has chosen.
#pragma once

#include "ui/fields/row.hpp"

namespace fulcrum::ui {

/// The editor that the field's type and access call for.
void fieldRow(Context& context, const FieldSpec& spec);
void numberRow(Context& context, const FieldSpec& spec);
void vectorRow(Context& context, const FieldSpec& spec);
/// A slider for each of a vector's components.
void componentRows(Context& context, const FieldSpec& spec);
void pointsRow(Context& context, const FieldSpec& spec);
/// Two handles on one track.
void limitsRow(Context& context, const FieldSpec& min, const FieldSpec& max);
/// One slider for both of the world's scales, which keeps their proportion.
void scaleRow(Context& context, const FieldSpec& spec);
/// Whether a joint is active or broken, why it broke, and a button that restores it.
void restoreRow(Context& context, JointId joint, std::string_view label,
                std::span<const Path> also = {});

/// A toggle for each of the first `count` layers.
void bitsRow(Context& context, const FieldSpec& spec, int count);
/// Who collides with whom, judged by the bodies' shapes.
void collisionMatrix(const World& world, std::span<const BodyId> bodies,
                     std::span<const std::string> names);

/// How a number is shown. That of a vector's y has the y factor.
Display displayFor(const Context& context, const Path& path, const Field& field);
/// An expression as it was typed, in `unit`. Throws Error with the cause.
double typedNumber(std::string_view text, const std::optional<std::string>& unit,
                   double pixelsPerMetre = 100);

/// A box that completes paths, and says what is wrong while it is being typed in.
struct ExpressionBox {
    std::string text{};
    const char* hint = "";
    float width = 0;
    bool onePath = false; ///< and no expression, so that a name needs no backquotes
    /// Throws Error for text that would not do.
    std::function<void(const std::string&)> check{};
};

/// Returns what was typed, once that is confirmed, whether or not it would do.
std::optional<std::string> expressionBox(const Context& context, const char* id,
                                         const ExpressionBox& box);

/// The entries of its menu that sweep it, tune it, pin it and bind keys to it.
void fieldMenu(Context& context, const FieldSpec& spec);
bool canBeSwept(const Field& field);
/// From half to twice its value, or along its slider if that gives no range.
Slider rangeToTry(const Context& context, const Path& path);
/// Edits the keys of these paths together. It suggests some if they have none.
void askForKeys(Context& context, std::vector<Path> paths);

/// As it is shown to the user.
std::string keyLabel(sdk::Key key);
/// Such as "axle: motor speed".
std::string pathLabel(const Context& context, const Path& path);

} // namespace fulcrum::ui
