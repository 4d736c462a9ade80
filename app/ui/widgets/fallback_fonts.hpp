// Letters that the interface's own font lacks, from the system's fonts. Only those that have been
// met are rasterised, since a whole script of tens of thousands would not fit the font texture.
#pragma once

#include <string_view>

namespace fulcrum::ui {

/// Call it for text that is shown, with the font that it is shown in.
void noteLetters(std::string_view text);
/// Finds fonts for the letters noted since the last call. True if the fonts should be made again.
bool findFallbackFonts();
/// Merges those letters into the font that was added last, whose em is so many pixels.
void mergeFallbackFonts(float em);

} // namespace fulcrum::ui
