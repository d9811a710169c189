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

/// The same into a buffer with room for `max_id_size` characters. Returns the end of the text.
inline constexpr std::size_t max_id_size = 2 + 255;
char* write_text(char* buffer, Id id);

}  // namespace hitgrid::io
