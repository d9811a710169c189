#include "analysis/explain/border_words.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <hitgrid/geometry/angle.hpp>

namespace hitgrid::sandbox {
namespace {

/// What rounding can leave of a distance of 0 at the farthest coordinates.
constexpr double rounding = 5e-9;

BorderName nearest_name(const PlacedShape& placed, Vec2 point) {
  return nearest_border_point(border_of(placed.shape()), placed.to_local(point)).name;
}

std::string name_text(const BorderName& name) {
  return name.number > 0 ? fmt::format("{} {}", name.words, name.number) : std::string(name.words);
}

std::string_view preposition(BorderRole role, bool outside) {
  switch (role) {
    case BorderRole::front: return outside ? "beyond" : "inside";
    case BorderRole::back: return outside ? "behind" : "inside";
    case BorderRole::hole: return outside ? "short of" : "past";
    case BorderRole::corner: return outside ? "from" : "inside, from";
    case BorderRole::side:
    case BorderRole::radial: break;
  }
  return outside ? "outside" : "inside";
}

}  // namespace

std::string readable(double value) {
  const double size = std::abs(value);
  if (size == 0) return "0";
  if (size < 1e-8 || !std::isfinite(size)) return fmt::format("{:.2g}", value);
  const int decimals = std::max(0, 2 - static_cast<int>(std::floor(std::log10(size))));
  std::string text = fmt::format("{:.{}f}", value, decimals);
  if (decimals > 0) text.erase(text.find_last_not_of('0') + 1);
  if (text.back() == '.') text.pop_back();
  return text;
}

std::string nearest_part(const PlacedShape& placed, Vec2 point) {
  return name_text(nearest_name(placed, point));
}

std::string whereabouts(const PlacedShape& placed, Vec2 point) {
  const BorderName part = nearest_name(placed, point);
  const double away = placed.distance(point);
  if (std::abs(away) <= rounding) return "on " + name_text(part);
  std::string amount = readable(std::abs(away));
  if (part.role == BorderRole::radial) {
    const double bearing = std::abs(turn_between(0, facing_of(placed.to_local(point))));
    amount = readable(std::abs(bearing - placed.shape().angle / 2));
    amount += amount == "1" ? " degree" : " degrees";
  }
  return fmt::format("{} {} {}", amount, preposition(part.role, away > 0), name_text(part));
}

}  // namespace hitgrid::sandbox
