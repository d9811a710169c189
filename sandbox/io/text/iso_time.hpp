#pragma once

#include <string_view>

namespace hitgrid::io {

/// True for text that can only be meant as a date or a time of day, and not as a number.
bool looks_like_date(std::string_view text);

/// Seconds since 1970 in UTC, which is also the zone of a time that states none. Throws InputError.
double parse_iso_time(std::string_view text);

}  // namespace hitgrid::io
