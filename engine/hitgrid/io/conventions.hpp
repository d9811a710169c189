#pragma once

#include <string>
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

  friend bool operator==(const Conventions&, const Conventions&) = default;
};

}  // namespace hitgrid::io
