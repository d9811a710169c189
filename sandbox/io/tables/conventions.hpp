#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace hitgrid::io {

enum class Plane { unstated, xy, xz };

/// How the user's engine writes its files.
struct Conventions {
  bool radians = false;
  bool zero_along_y = false;
  bool clockwise = false;
  Plane plane = Plane::unstated;
  /// Our name for a column, then theirs.
  std::vector<std::pair<std::string, std::string>> columns;
  /// A legacy encoding such as GBK; empty for Unicode.
  std::string encoding;

  /// Their facing as ours.
  double facing_in(double theirs) const;
  /// Our facing as theirs.
  double facing_out(double ours) const;
  /// Their opening of a fan, in degrees.
  double opening_in(double theirs) const;
  /// An opening in degrees, in their unit.
  double opening_out(double ours) const;

  friend bool operator==(const Conventions&, const Conventions&) = default;
};

/// Reads "id=guid,x=pos_x". Throws InputError for a bad pair, or for a name of ours that no table has.
std::vector<std::pair<std::string, std::string>> parse_column_names(std::string_view list);

}  // namespace hitgrid::io
