// Whether a body is at rest. Being slow is not enough: it may be setting off, coasting or swinging.
#pragma once

#include "base/tolerances.hpp"
#include "state/state.hpp"

namespace fulcrum::detail {

/// Times the rest of a body that is under sleepSpeed, and has just gone `travel`. Returns whether
/// it may sleep.
inline bool hasRested(Body& body, double travel, std::uint32_t islandContacts,
                      const WorldDef& def) {
    // For a vibration at w, acceleration is w times speed, so a fast one sums to less than 0.
    const double shaking =
        length(body.acceleration) + std::abs(body.angularAcceleration) * body.reach;
    const double smooth = travel - def.timeStep * shaking * (1 / tremblingRate);
    body.quietTravel = static_cast<float>(std::max(body.quietTravel + smooth, 0.0));
    body.quietTime += static_cast<float>(def.timeStep);
    const bool plain = islandContacts <= plainContacts;
    const double still = restingShare * def.sleepSpeed * timeToSleep;
    if (plain && body.quietTravel > still) {
        body.quietTime = body.quietTravel = 0;
    }
    if (body.quietTime < timeToSleep) {
        return false;
    }
    // Older travel fades.
    body.quietTravel *= timeToSleep / std::exchange(body.quietTime, timeToSleep);
    const bool slowing =
        travel * timeToSleep <= (1 - creepingShare) * def.timeStep * body.quietTravel;
    return slowing || body.quietTravel <= (plain ? creepingShare * still : still);
}

} // namespace fulcrum::detail
