#pragma once

#include <stdexcept>

namespace fulcrum {

/// Bad input. The message names the place and the cause, and the call has changed nothing.
class Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

} // namespace fulcrum
