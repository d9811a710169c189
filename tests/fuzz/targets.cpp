#include "targets.hpp"

#include <array>

namespace hitgrid::fuzz {

std::optional<Input> input_of(std::string path, std::string_view bytes) {
  constexpr std::array planes{io::Plane::unstated, io::Plane::xy, io::Plane::xz, io::Plane::unstated};
  constexpr std::array encodings{"", "GBK", "windows-1252", "SHIFT_JIS"};
  if (bytes.empty()) return std::nullopt;
  const unsigned choice = static_cast<unsigned char>(bytes.back() ^ '\n');
  bytes.remove_suffix(1);

  io::Conventions conventions{.radians = (choice & 1) != 0,
                              .zero = (choice & 2) != 0 ? io::Axis::y : io::Axis::x,
                              .clockwise = (choice & 4) != 0,
                              .plane = planes[choice >> 3 & 3],
                              .encoding = encodings[choice >> 5 & 3],
                              .y_down = (choice & 2) != 0,
                              .mirror_diagonals = (choice & 4) != 0};
  if (choice >= 128) conventions.columns = {{"id", "guid"}, {"x", "y"}, {"y", "x"}};
  return accepted([&] {
    return Input{io::decode_text(std::move(path), std::string(bytes), conventions.encoding), conventions};
  });
}

void require(bool holds, const char* promise) {
  if (!holds) throw std::logic_error(promise);
}

}  // namespace hitgrid::fuzz
