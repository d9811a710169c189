#pragma once

#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace hitgrid::io {

enum class Plane { unstated, xy, xz };

/// In the order of a turn from +x towards +y.
enum class Axis { x, y, minus_x, minus_y };
/// "x", "y", "-x" or "-y"
std::string_view name_of(Axis axis);

/// How the user's engine writes its files.
struct Conventions {
  bool radians = false;
  Axis zero = Axis::x;  ///< Where facing 0 looks.
  bool clockwise = false;
  Plane plane = Plane::unstated;
  /// Our name for a column, then theirs.
  std::vector<std::pair<std::string, std::string>> columns;
  /// A legacy encoding such as GBK; empty for Unicode.
  std::string encoding;
  /// The world's y grows down the screen, so the top row of a matrix lies towards -y.
  bool y_down = false;
  /// A diagonal matrix gives its other three facings by mirroring, and not by turning.
  bool mirror_diagonals = false;
  /// Every sample of a track is a jump.
  bool steps = false;

  /// Whether their facings are already ours.
  bool has_our_facings() const { return !radians && zero == Axis::x && !clockwise; }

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

/// A flag of both programs that sets one convention.
struct ConventionFlag {
  std::string_view name;
  std::string_view value;  ///< What the help calls it; empty for a switch.
  std::string_view help;
  /// Throws InputError for a bad value.
  void (*set)(Conventions& conventions, const std::string& value);
  bool repeats = false;
};
std::span<const ConventionFlag> convention_flags();

/// Reads "id=guid,x=pos_x". Throws InputError for a bad pair, or for a name of ours that no table has.
std::vector<std::pair<std::string, std::string>> parse_column_names(std::string_view list);

}  // namespace hitgrid::io
