#pragma once

#include "ui/context/context.hpp"

namespace fulcrum::ui {

/// What came over from an imported file and what did not, with a choice of its layouts.
void showImportReport(Context& context);

} // namespace fulcrum::ui
