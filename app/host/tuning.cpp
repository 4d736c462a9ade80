#include "host/tuning.hpp"

namespace fulcrum::host {

void remember(Tuning& tuning, Tuned tuned) {
    // A change of scale alters what the values before it mean, so none is moved across one.
    const bool rescales = tuned.path.starts_with("world.scale");
    for (std::size_t i = tuning.size(); i-- > 0;) {
        if (tuning[i].path == tuned.path) {
            tuning.erase(tuning.begin() + static_cast<std::ptrdiff_t>(i));
            break;
        }
        if (rescales || tuning[i].path.starts_with("world.scale")) {
            break;
        }
    }
    tuning.push_back(std::move(tuned));
}

} // namespace fulcrum::host
