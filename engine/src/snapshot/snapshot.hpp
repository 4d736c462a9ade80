// A state as bytes, and back. The bytes hold the defs, what time has made of them, and the order of
// every list, since an order may decide a last bit. The reader builds all else as an edit would,
// and checks every index, so no bytes can make it give a state whose links are broken.
#pragma once

#include "snapshot/bytes.hpp"
#include "state/state.hpp"

namespace fulcrum::detail {

void writeState(const State& state, ByteWriter& out);
/// Into the state of a new world. Throws Error.
void readState(State& state, ByteReader& in);

} // namespace fulcrum::detail
