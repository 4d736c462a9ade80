// libc++ before version 20 has std::from_chars only for whole numbers. Every file of a WebAssembly
// build starts with this one.
#pragma once

#include <charconv>

#if defined(_LIBCPP_VERSION) && _LIBCPP_VERSION < 200000
namespace std {
from_chars_result from_chars(const char* first, const char* last, double& value);
}
#endif
