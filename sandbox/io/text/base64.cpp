#include "io/text/base64.hpp"

#include <array>
#include <cstdint>

namespace hitgrid::io {
namespace {

constexpr std::string_view base64_digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
constexpr std::uint8_t base64_filler = 64;
constexpr std::uint8_t base64_stray = 65;

constexpr auto base64_values = [] {
  std::array<std::uint8_t, 256> values{};
  values.fill(base64_stray);
  for (std::uint8_t value = 0; value < 64; ++value)
    values[static_cast<unsigned char>(base64_digits[value])] = value;
  for (const char letter : std::string_view("= \n\r\t"))
    values[static_cast<unsigned char>(letter)] = base64_filler;
  return values;
}();

}  // namespace

std::string to_base64(std::string_view bytes) {
  std::string text;
  text.reserve(bytes.size() / 3 * 4 + 4);
  unsigned bits = 0;
  int count = 0;
  for (const char byte : bytes) {
    bits = (bits << 8 & 0xFFFF) | static_cast<unsigned char>(byte);
    for (count += 8; count >= 6; count -= 6) text += base64_digits[bits >> (count - 6) & 63];
  }
  if (count > 0) text += base64_digits[bits << (6 - count) & 63];
  text.resize((text.size() + 3) / 4 * 4, '=');
  return text;
}

std::optional<std::string> from_base64(std::string_view text) {
  std::string bytes;
  bytes.reserve(text.size() / 4 * 3);
  unsigned bits = 0;
  int count = 0;
  for (const char letter : text) {
    const std::uint8_t value = base64_values[static_cast<unsigned char>(letter)];
    if (value == base64_filler) continue;
    if (value == base64_stray) return std::nullopt;
    bits = (bits << 6 & 0xFFFF) | value;
    count += 6;
    if (count < 8) continue;
    count -= 8;
    bytes += static_cast<char>(bits >> count & 0xFF);
  }
  return bytes;
}

}  // namespace hitgrid::io
