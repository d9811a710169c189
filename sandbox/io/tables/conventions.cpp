#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <hitgrid/geometry/angle.hpp>
#include <numbers>

#include <hitgrid/geometry/checks.hpp>
#include "base/platform.hpp"
#include "base/words.hpp"
#include "io/tables/conventions.hpp"
#include "io/text/numbers.hpp"
#include "io/text/text_file.hpp"

namespace hitgrid::io {
namespace {

using std::numbers::pi;

/// The columns of all our tables.
constexpr auto our_columns = std::to_array<std::string_view>({"id",
                                                              "x",
                                                              "y",
                                                              "z",
                                                              "body",
                                                              "layers",
                                                              "time",
                                                              "shape",
                                                              "skill",
                                                              "facing",
                                                              "aim_x",
                                                              "aim_y",
                                                              "aim_z",
                                                              "radius",
                                                              "inner",
                                                              "angle",
                                                              "length",
                                                              "width",
                                                              "back",
                                                              "target",
                                                              "stencil",
                                                              "range",
                                                              "caster",
                                                              "mask",
                                                              "limit",
                                                              "cast",
                                                              "agent",
                                                              "area",
                                                              "name",
                                                              "map",
                                                              "priority",
                                                              "dx",
                                                              "dy",
                                                              "points",
                                                              "team",
                                                              "spared",
                                                              "mark",
                                                              "rewind",
                                                              "lands_after",
                                                              "elevation",
                                                              "height",
                                                              "above",
                                                              "below",
                                                              "sight",
                                                              "min_z",
                                                              "max_z",
                                                              "x1",
                                                              "y1",
                                                              "z1",
                                                              "x2",
                                                              "y2",
                                                              "z2",
                                                              "blocks",
                                                              "bodies",
                                                              "extra_reach",
                                                              "facing_offset",
                                                              "forward_offset",
                                                              "speed",
                                                              "require_mask",
                                                              "exclude_mask"});

constexpr std::array<std::string_view, 4> axis_names{"x", "y", "-x", "-y"};

void set_zero(Conventions& conventions, const std::string& value) {
  // `choice_among` takes a hyphen for a joint between words, but here it is a sign. z is y under --plane xz.
  const std::string plain = plain_ascii(trimmed(value));
  const std::string axis = name_key(plain.substr(plain.starts_with('+') ? 1 : 0));
  if (axis != "x" && axis != "y" && axis != "z") refuse_choice(value, axis_names);
  conventions.zero = static_cast<Axis>((axis == "x" ? 0 : 1) + (plain.starts_with('-') ? 2 : 0));
}

void add_columns(Conventions& conventions, const std::string& list) {
  for (auto& pair : parse_column_names(list)) conventions.columns.push_back(std::move(pair));
}

void set_encoding(Conventions& conventions, const std::string& name) {
  if (!name.empty()) platform::convert_encoding("", name, "UTF-8");  // Refuses an unknown one.
  conventions.encoding = name;
}

bool is_second(std::string_view value, std::string_view first, std::string_view second) {
  return choice_among(value, std::array{first, second}) == 1;
}

/// A switch can be turned off again, as in `--clockwise=false`.
bool is_on(std::string_view value) { return value.empty() || is_second(value, "false", "true"); }

constexpr auto flags = std::to_array<ConventionFlag>({
    {"--angles", "deg|rad", "The unit of facing and angle (default deg)",
     [](Conventions& to, const std::string& value) { to.radians = is_second(value, "deg", "rad"); }},
    {"--zero", "x|y|-x|-y", "The axis that facing 0 looks along (default x)", set_zero},
    {"--clockwise", "", "Facings turn from +y towards +x",
     [](Conventions& to, const std::string& value) { to.clockwise = is_on(value); }},
    {"--plane", "xy|xz", "The ground plane, for a file with both y and z",
     [](Conventions& to, const std::string& value) {
       to.plane = is_second(value, "xy", "xz") ? Plane::xz : Plane::xy;
     }},
    {"--y-down", "", "y grows down the screen, so a matrix is typed for facing 270",
     [](Conventions& to, const std::string& value) { to.y_down = is_on(value); }},
    {"--diagonals", "turn|mirror", "How a matrix fills its other diagonals (default turn)",
     [](Conventions& to, const std::string& value) {
       to.mirror_diagonals = is_second(value, "turn", "mirror");
     }},
    {"--motion", "straight|steps", "Between samples agents walk, or stay and then jump (default straight)",
     [](Conventions& to, const std::string& value) { to.steps = is_second(value, "straight", "steps"); }},
    {"--max-gap", "SECONDS", "An agent is gone between two samples that are further apart",
     [](Conventions& to, const std::string& value) { to.max_gap = parse_max_gap(value); }},
    {"--time-unit", "s|ms|us|ns|1/N", "Of the numbers in a log's time, rewind and lands_after (default s)",
     [](Conventions& to, const std::string& value) { to.ticks_a_second = parse_time_unit(value); }},
    {"--bodies", "full|none|reach", "Bodies count fully (default), not at all, or only towards reach",
     [](Conventions& to, const std::string& value) {
       to.bodies = static_cast<Bodies>(choice_among(value, bodies_names()));
     }},
    {"--extra-reach", "R|caster", "Added to a cast's radius or length: a number, or the caster's body",
     [](Conventions& to, const std::string& value) { to.extra_reach = parse_extra_reach(value); }},
    {"--columns", "OURS=THEIRS", "Your names for columns, as in id=guid,x=pos_x", add_columns, true},
    {"--encoding", "NAME", "The encoding of files that are not Unicode: GBK, CP932, CP949...", set_encoding},
});

}  // namespace

std::string_view name_of(Axis axis) { return axis_names.at(static_cast<std::size_t>(axis)); }

std::span<const ConventionFlag> convention_flags() { return flags; }

double Conventions::facing_in(double theirs) const {
  if (has_our_facings()) return theirs;
  // Whole turns go first, since a huge facing would overflow or swallow the quarter turn.
  const double degrees = radians ? std::fmod(theirs, 2 * pi) / pi * 180 : std::fmod(theirs, 360.0);
  return 90 * static_cast<int>(zero) + (clockwise ? -degrees : degrees);
}

double Conventions::facing_out(double ours) const {
  if (has_our_facings()) return ours;
  const double turn = normal_facing(ours) - 90 * static_cast<int>(zero);
  return opening_out(normal_facing(clockwise ? -turn : turn));
}

double Conventions::turn_in(double theirs) const {
  const double degrees = radians ? std::fmod(theirs, 2 * pi) / pi * 180 : theirs;
  return clockwise ? 0 - degrees : degrees;
}

double Conventions::turn_out(double ours) const { return opening_out(clockwise ? 0 - ours : ours); }

double Conventions::opening_in(double theirs) const {
  if (!radians) return theirs;
  return theirs >= 2 * pi && theirs <= 6.3 ? 360 : theirs / pi * 180;
}

double Conventions::opening_out(double ours) const { return radians ? ours / 180 * pi : ours; }

ExtraReach parse_extra_reach(std::string_view text) {
  if (name_key(text) == "caster") return {.caster = true};
  if (std::ranges::none_of(plain_ascii(text), is_digit))
    throw InputError(in_quotes(text) + " is neither a number nor the word caster");
  const double reach = parse_number(text);
  check_size("the extra reach", reach);
  return {reach};
}

double parse_time_unit(std::string_view text) {
  constexpr std::array<std::pair<std::string_view, double>, 5> units{
      {{"s", 1}, {"ms", 1e3}, {"us", 1e6}, {"µs", 1e6}, {"ns", 1e9}}};
  for (const auto& [name, ticks] : units) {
    if (name_key(text) == name) return ticks;
  }
  const std::vector<std::string_view> parts = split(text, '/');
  const double ticks = parts.size() == 2 && parts[0] == "1" ? clean_number(parts[1]).value_or(0) : 0;
  if (ticks < 1e-6 || ticks > 1e12)
    throw InputError(in_quotes(text) + " is not s, ms, us, ns or 1/N for N ticks a second, as in 1/20");
  return ticks;
}

double parse_max_gap(std::string_view text) {
  const double seconds = parse_number(text);
  check_size("the gap", seconds);
  return seconds;
}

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
