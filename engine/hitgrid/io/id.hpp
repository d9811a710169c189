#pragma once

#include <cstdint>
#include <string>

namespace hitgrid::io {

/// An id from a file. It remembers how it was written, but compares by value alone.
struct Id {
  std::uint64_t value = 0;
  std::uint8_t hex_digits = 0;  ///< 0 for decimal.
  bool upper_case = false;

  friend constexpr bool operator==(Id a, Id b) { return a.value == b.value; }
  friend constexpr auto operator<=>(Id a, Id b) { return a.value <=> b.value; }
};

/// In the base in which it came.
std::string to_text(Id id);
void append_text(std::string& text, Id id);

}  // namespace hitgrid::io
