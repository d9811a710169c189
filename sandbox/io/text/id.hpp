#pragma once

#include <cstdint>
#include <functional>
#include <string>

#include "io/text/interned_text.hpp"

namespace hitgrid::io {

/// An id from a file: a number, which remembers how it was written but compares by value, or any other text.
/// Numbers come first, and texts follow by their bytes.
struct Id {
  std::uint64_t value = 0;      ///< 0 for a text.
  std::uint8_t hex_digits = 0;  ///< 0 for decimal.
  bool upper_case = false;
  InternedText text{};

  constexpr bool is_number() const { return text.blank(); }

  friend constexpr bool operator==(Id a, Id b) { return a.value == b.value && a.text == b.text; }
  friend constexpr std::strong_ordering operator<=>(Id a, Id b) {
    if (a.text == b.text) return a.value <=> b.value;
    return a.text.text().compare(b.text.text()) <=> 0;
  }
};

/// The most bytes in an id or a name.
inline constexpr std::size_t max_id_size = 1024;

/// Throws InputError past that limit.
InternedText checked_name(std::string_view text);

/// For an id that a person typed or a scene holds, where a number is plainly written. It refuses nothing.
Id typed_id(std::string_view text);

/// `-1` and `NULL`, which stand for "nobody" unless an agent has that id.
bool is_placeholder(Id id);

/// A number is in the base in which it came.
std::string to_text(Id id);

/// The same into a buffer with room for `max_id_size` characters. Returns the end of the text.
char* write_text(char* buffer, Id id);

}  // namespace hitgrid::io

template <>
struct std::hash<hitgrid::io::Id> {
  std::size_t operator()(hitgrid::io::Id id) const noexcept { return id.value + id.text.number(); }
};
