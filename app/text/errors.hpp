#pragma once

#include <fulcrum/error.hpp>

#include <string>

namespace fulcrum::text {

/// Runs `action`, and puts `place` in front of the message of an Error that it throws.
template <class Action> auto within(std::string_view place, const Action& action) {
    try {
        return action();
    } catch (const Error& failure) {
        throw Error(std::string(place) + ": " + failure.what());
    }
}

/// For where a refusal needs no message. False if `action` throws Error.
template <class Action> bool succeeds(const Action& action) {
    try {
        action();
        return true;
    } catch (const Error&) {
        return false;
    }
}

} // namespace fulcrum::text
