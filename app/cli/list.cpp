#include "cli/commands.hpp"

#include <fmt/core.h>

namespace fulcrum::cli {

int list() {
    host::Catalogue catalogue;
    std::size_t nameWidth = 0;
    std::size_t groupWidth = 0;
    for (const host::SceneEntry& scene : catalogue.scenes()) {
        nameWidth = std::max(nameWidth, scene.name.size());
        groupWidth = std::max(groupWidth, scene.group.size());
    }
    for (const host::SceneEntry& scene : catalogue.scenes()) {
        fmt::print("{:{}}  {:{}}  {}\n", text::printable(scene.name), nameWidth,
                   text::printable(scene.group), groupWidth, text::printable(scene.title));
    }
    printNotices(catalogue.notices.take());
    return 0;
}

} // namespace fulcrum::cli
