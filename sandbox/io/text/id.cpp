#include <algorithm>
#include <array>
#include <bit>
#include <charconv>

#include "io/text/id.hpp"

namespace hitgrid::io {

char* write_text(char* buffer, Id id) {
  if (id.hex_digits == 0) {
    // Most ids are small, and 32-bit division is quicker.
    const auto small = static_cast<std::uint32_t>(id.value);
    char* const end = buffer + max_id_size;
    return small == id.value ? std::to_chars(buffer, end, small).ptr
                             : std::to_chars(buffer, end, id.value).ptr;
  }
  const int count = std::max<int>(id.hex_digits, (67 - std::countl_zero(id.value)) / 4);
  const char* const digits = id.upper_case ? "0123456789ABCDEF" : "0123456789abcdef";
  *buffer++ = '0';
  *buffer++ = 'x';
  for (int place = count - 1; place >= 0; --place, id.value /= 16) buffer[place] = digits[id.value % 16];
  return buffer + count;
}

std::string to_text(Id id) {
  std::array<char, max_id_size> buffer;
  return {buffer.data(), write_text(buffer.data(), id)};
}

}  // namespace hitgrid::io
