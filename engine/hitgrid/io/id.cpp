#include <array>
#include <charconv>
#include <hitgrid/io/id.hpp>

namespace hitgrid::io {

void append_text(std::string& text, Id id) {
  std::array<char, 20> digits{};
  char* const first = digits.data();
  if (id.hex_digits == 0) {
    text.append(first, std::to_chars(first, first + digits.size(), id.value).ptr - first);
    return;
  }
  const std::size_t count = std::to_chars(first, first + digits.size(), id.value, 16).ptr - first;
  if (id.upper_case) {
    for (char& digit : digits) digit = digit >= 'a' ? static_cast<char>(digit - 'a' + 'A') : digit;
  }
  text += "0x";
  if (id.hex_digits > count) text.append(id.hex_digits - count, '0');
  text.append(first, count);
}

std::string to_text(Id id) {
  std::string text;
  append_text(text, id);
  return text;
}

}  // namespace hitgrid::io
