// The measurements, each printed as Markdown tables. Ratios are to the first engine, Fulcrum.
#pragma once

#include "race.hpp"

namespace fulcrum::bench {

void reportScenes(std::span<const workloads::Entry> scenes, std::span<const EngineKind> engines,
                  const Rules& rules, bool stages);
/// Time and memory at 5,000 bodies, and at each tenfold up to `most`.
void reportScaling(int most, std::span<const EngineKind> engines, Rules rules);
/// The cost of 100,000 bodies asleep, against the same awake.
void reportSleepers(std::span<const EngineKind> engines, Rules rules);

} // namespace fulcrum::bench
