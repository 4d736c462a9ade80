#pragma once

#include "common/job.hpp"

namespace fulcrum::formats {

std::string fulcrumCode(Job& job);

} // namespace fulcrum::formats
