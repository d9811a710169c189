#include <fmt/core.h>

#include <hitgrid/io/id.hpp>

namespace hitgrid::io {

std::string to_text(Id id) {
  if (id.hex_digits == 0) return std::to_string(id.value);
  const int digits = id.hex_digits;
  return id.upper_case ? fmt::format("0x{:0{}X}", id.value, digits)
                       : fmt::format("0x{:0{}x}", id.value, digits);
}

}  // namespace hitgrid::io
