#pragma once

#include "common/job.hpp"

namespace fulcrum::formats {

std::string napeCode(Job& job);

} // namespace fulcrum::formats
