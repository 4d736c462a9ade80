// Making a scene playable: pins on its panel, keys for its properties, and its hint.
#pragma once

#include "ui/fields/row.hpp"

namespace fulcrum::ui {

/// The entries of a field's menu that pin it and bind keys to it.
void setupMenu(Context& context, const FieldSpec& spec);
/// Edits the keys of these paths together. It suggests some if they have none.
void askForKeys(Context& context, std::vector<Path> paths);
void askForHint(Context& context);

/// As it is shown to the user.
std::string keyLabel(sdk::Key key);
/// Such as "axle: motor speed".
std::string pathLabel(const Context& context, const Path& path);

} // namespace fulcrum::ui
