// What is kept of an imported R.U.B.E. file, so that an export can alter it and keep the rest.
#pragma once

#include "io/json.hpp"

namespace fulcrum {

struct OriginalFile {
    std::string text{};
    World world{}; ///< as it was imported

    // By the file's indices. What was left out has a handle to nothing.
    std::vector<BodyId> bodies{};
    std::vector<JointId> joints{};
    /// For each body, the index of the fixture that each of its shapes came from.
    std::vector<std::vector<std::size_t>> fixtures{};
};

namespace io {

/// A number, or the bits of a float as 8 hex digits. Throws Error for anything else.
double rubeNumber(Json json, double missing = 0);

} // namespace io
} // namespace fulcrum
