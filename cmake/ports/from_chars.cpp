#include "from_chars.hpp"

#include <fast_float/fast_float.h>

#include <cmath>
#include <string_view>

#if defined(_LIBCPP_VERSION) && _LIBCPP_VERSION < 200000
std::from_chars_result std::from_chars(const char* first, const char* last, double& value) {
    double read = 0;
    const auto [end, failure] = fast_float::from_chars(first, last, read);
    if (failure != std::errc{}) {
        return {end, failure};
    }
    // fast_float 3 rounds to zero or infinity what the standard has it refuse.
    const std::string_view text(first, end);
    if ((read == 0 || std::isinf(read)) &&
        text.find_first_of("123456789") < text.find_first_of("eE")) {
        return {end, std::errc::result_out_of_range};
    }
    value = read;
    return {end, {}};
}
#endif
