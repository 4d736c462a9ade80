// Taking the work back to a game: Copy as, Export, and the list of changes.
#pragma once

#include "ui/context/actions.hpp"

namespace fulcrum::ui {

std::span<const Action> exportActions();

} // namespace fulcrum::ui
