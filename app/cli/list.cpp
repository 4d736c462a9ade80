#include "cli/commands.hpp"
#include "platform/terminal.hpp"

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
        fmt::print("{:{}}  {:{}}  {}\n", host::printable(scene.name), nameWidth,
                   host::printable(scene.group), groupWidth, host::printable(scene.title));
    }
    printNotices(catalogue.takeNotices());
    return 0;
}

} // namespace fulcrum::cli
