#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>

#include "io/text/id.hpp"
#include "io/text/numbers.hpp"
#include "io/text/text_file.hpp"

namespace hitgrid::io {

InternedText checked_name(std::string_view text) {
  if (text.size() <= max_id_size) return InternedText(text);
  throw InputError(fmt::format("{} is longer than the limit of 1,024 bytes", in_quotes(text)));
}

Id typed_id(std::string_view text) {
  const std::optional<Id> number = clean_id(text);
  return number ? *number : Id{.text = InternedText(text)};
}

bool is_placeholder(Id id) {
  const std::string& text = id.text.text();
  return text == "-1" || text == "-1.0" || text == "NULL" || text == "null";
}

char* write_text(char* buffer, Id id) {
  if (!id.is_number()) return std::ranges::copy(id.text.text(), buffer).out;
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
