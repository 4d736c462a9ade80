// Fork Awesome's characters, which are merged into the text font.
#pragma once

namespace fulcrum::ui::icon {

inline constexpr const char* add = "\uf067";
inline constexpr const char* body = "\uf0c8";
inline constexpr const char* broken = "\uf127";
inline constexpr const char* camera = "\uf030";
inline constexpr const char* close = "\uf00d";
inline constexpr const char* done = "\uf058";
inline constexpr const char* down = "\uf107";
inline constexpr const char* frame = "\uf065";
inline constexpr const char* hand = "\uf256";
inline constexpr const char* hidden = "\uf070";
inline constexpr const char* image = "\uf03e";
inline constexpr const char* info = "\uf05a";
inline constexpr const char* joint = "\uf0c1";
inline constexpr const char* keys = "\uf11c";
inline constexpr const char* lock = "\uf023";
inline constexpr const char* magnet = "\uf076";
inline constexpr const char* mark = "\uf040";
inline constexpr const char* more = "\uf141";
inline constexpr const char* next = "\uf054";
inline constexpr const char* pause = "\uf04c";
inline constexpr const char* pinRun = "\uf08d";
inline constexpr const char* play = "\uf04b";
inline constexpr const char* plot = "\uf201";
inline constexpr const char* previous = "\uf053";
inline constexpr const char* reset = "\uf0e2";
inline constexpr const char* restart = "\uf048";
inline constexpr const char* right = "\uf105";
inline constexpr const char* rules = "\uf0e7";
inline constexpr const char* save = "\uf019";
inline constexpr const char* search = "\uf002";
inline constexpr const char* step = "\uf051";
inline constexpr const char* stepBack = "\uf0d9";
inline constexpr const char* stepForward = "\uf0da";
inline constexpr const char* sweep = "\uf1de";
inline constexpr const char* table = "\uf0ce";
inline constexpr const char* tune = "\uf140";
inline constexpr const char* view = "\uf06e";
inline constexpr const char* warning = "\uf071";

} // namespace fulcrum::ui::icon
