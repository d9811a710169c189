#pragma once

#include <hitgrid/hits/cast.hpp>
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

/// What a game adds to a shape's radius or length.
struct ExtraReach {
  double fixed = 0;
  bool caster = false;  ///< The body of the cast's caster, in place of that.

  friend bool operator==(const ExtraReach&, const ExtraReach&) = default;
};

/// How the user's engine writes its files, and the rule of casts that state none.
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
  /// A sample counts as `gone` when the next is more than so many seconds later.
  double max_gap = unbounded;
  /// The unit of the numbers in a log's columns of time.
  double ticks_a_second = 1;
  Bodies bodies = Bodies::full;
  ExtraReach extra_reach{};

  /// Whether their facings are already ours.
  bool has_our_facings() const { return !radians && zero == Axis::x && !clockwise; }

  /// Their facing as ours.
  double facing_in(double theirs) const;
  /// Our facing as theirs.
  double facing_out(double ours) const;
  /// Their turn from a facing as ours, and the reverse.
  double turn_in(double theirs) const;
  double turn_out(double ours) const;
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

/// These three read a flag's value, and throw InputError for a bad one.
ExtraReach parse_extra_reach(std::string_view text);
double parse_time_unit(std::string_view text);
double parse_max_gap(std::string_view text);

/// Reads "id=guid,x=pos_x". Throws InputError for a bad pair, or for a name of ours that no table has.
std::vector<std::pair<std::string, std::string>> parse_column_names(std::string_view list);

}  // namespace hitgrid::io
