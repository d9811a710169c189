#include "io/text/pairs.hpp"

#include <hitgrid/geometry/checks.hpp>

#include "base/words.hpp"
#include "io/text/numbers.hpp"

namespace hitgrid::io {

Vec2 parse_point(std::string_view text) {
  const std::vector<std::string_view> parts = split(text, ',');
  if (parts.size() != 2) throw InputError(in_quotes(text) + " is not of the form X,Y");
  const Vec2 point{parse_number(parts[0]), parse_number(parts[1])};
  check_point("a coordinate", point);
  return point;
}

CellSize parse_cell_size(std::string_view text) {
  const auto sides = split(text, text.find('X') != std::string_view::npos ? 'X' : 'x');
  const auto width = clean_number(sides.front());
  const auto height = clean_number(sides.back());
  if (sides.size() > 2 || !width || !height) {
    throw InputError(in_quotes(text) + " is not of the form W or WxH, as in 20 or 32x16");
  }
  const CellSize size{*width, *height};
  validate(size);
  return size;
}

}  // namespace hitgrid::io
