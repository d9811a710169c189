#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <hitgrid/geometry/angle.hpp>
#include <numbers>

#include "base/words.hpp"
#include "io/tables/conventions.hpp"
#include "io/text/text_file.hpp"

namespace hitgrid::io {
namespace {

using std::numbers::pi;

/// The columns of all our tables.
constexpr auto our_columns = std::to_array<std::string_view>(
    {"id",     "x",      "y",       "z",        "body",   "layers", "time",  "shape",  "skill",
     "facing", "aim_x",  "aim_y",   "aim_z",    "radius", "inner",  "angle", "length", "width",
     "back",   "target", "stencil", "range",    "caster", "mask",   "limit", "cast",   "agent",
     "area",   "name",   "map",     "priority", "dx",     "dy"});

}  // namespace

double Conventions::facing_in(double theirs) const {
  if (!radians && !zero_along_y && !clockwise) return theirs;
  // Whole turns go first, since a huge facing would overflow or swallow the quarter turn.
  const double degrees = radians ? std::fmod(theirs, 2 * pi) / pi * 180 : std::fmod(theirs, 360.0);
  return (zero_along_y ? 90 : 0) + (clockwise ? -degrees : degrees);
}

double Conventions::facing_out(double ours) const {
  if (!radians && !zero_along_y && !clockwise) return ours;
  const double turn = normal_facing(ours) - (zero_along_y ? 90 : 0);
  return opening_out(normal_facing(clockwise ? -turn : turn));
}

double Conventions::opening_in(double theirs) const {
  if (!radians) return theirs;
  return theirs >= 2 * pi && theirs <= 6.3 ? 360 : theirs / pi * 180;
}

double Conventions::opening_out(double ours) const { return radians ? ours / 180 * pi : ours; }

std::vector<std::pair<std::string, std::string>> parse_column_names(std::string_view list) {
  std::vector<std::pair<std::string, std::string>> pairs;
  for (const std::string_view pair : split(list, ',')) {
    if (pair.empty()) continue;
    const std::vector<std::string_view> names = split(pair, '=');
    if (names.size() != 2 || names[0].empty() || names[1].empty()) {
      throw InputError(fmt::format("{} is not of the form ours=theirs, as in id=guid", in_quotes(pair)));
    }
    const auto ours = std::ranges::find(our_columns, name_key(names[0]), name_key);
    if (ours == our_columns.end()) {
      throw InputError(fmt::format("we have no column {}; write ours=theirs, where ours is {}",
                                   in_quotes(names[0]), listed(our_columns, "or")));
    }
    pairs.emplace_back(*ours, names[1]);
  }
  return pairs;
}

}  // namespace hitgrid::io
