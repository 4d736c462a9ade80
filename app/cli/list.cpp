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
        fmt::print("{:{}}  {:{}}  {}\n", scene.name, nameWidth, scene.group, groupWidth,
                   scene.title);
    }
    printNotices(catalogue.takeNotices());
    return 0;
}

} // namespace fulcrum::cli
