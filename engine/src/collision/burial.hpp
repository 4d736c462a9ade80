// A part that has been put inside a crowd of others would need a pair with each of them. A few push
// it out as well, so it takes only those until it is clear.
#pragma once

#include "state/state.hpp"

namespace fulcrum::detail {

/// Whether a part is buried. If it is, gives the parts that it should meet for now.
bool isBuried(const State& state, std::uint32_t id, std::vector<std::uint32_t>& partners);

} // namespace fulcrum::detail
