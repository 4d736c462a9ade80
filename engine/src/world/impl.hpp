#pragma once

#include "world/edits.hpp"

namespace fulcrum {
namespace detail {
class Stepper;

struct StepperDeleter {
    void operator()(Stepper* stepper) const;
};
} // namespace detail

struct World::Impl {
    detail::State state{};
    Execution execution{};
    Profile profile{};
    /// Made by the first step, and never copied.
    std::unique_ptr<detail::Stepper, detail::StepperDeleter> stepper{};
};

} // namespace fulcrum
