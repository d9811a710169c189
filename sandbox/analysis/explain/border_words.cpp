#include "analysis/explain/border_words.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <hitgrid/geometry/angle.hpp>

#include "io/encounter/polygon_points.hpp"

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

std::string standing(const PlacedShape& placed, const Agent& agent) {
  std::string text = whereabouts(placed, agent.position);
  const double away = placed.distance(agent.position);
  const double gap = away - agent.body;
  if (agent.body > 0) {
    text += fmt::format(", and its body of {} ", readable(agent.body));
    if (std::abs(gap) <= tolerance) return text + "just touches";
    text += fmt::format(fmt::runtime(gap > 0 ? "falls {} short" : "reaches {} in"), readable(std::abs(gap)));
  } else if (gap > tolerance / 100 && gap <= tolerance) {
    text += ", within the tolerance of " + readable(tolerance);
  }
  if (gap > tolerance && gap < 5 * tolerance) text += ", past the tolerance of " + readable(tolerance);
  return text;
}

double sphere_rise(const Cast& cast, const Agent& agent) {
  if (cast.shape.kind != ShapeKind::sphere) return 0;
  return std::clamp(cast.elevation, agent.elevation, agent.elevation + agent.height) - cast.elevation;
}

std::string standing(const Cast& cast, const Agent& agent) {
  const PlacedCast placed(cast, *pose_of(cast));
  std::string text =
      standing(placed.shape_for(agent.body), {agent.position, body_in_force(cast, agent.body)});
  if (const double rise = sphere_rise(cast, agent); rise != 0) {
    const double gap = placed.gap(agent);
    text = fmt::format(
        "{} {} the sphere, with its {} the centre", readable(std::abs(gap)), gap > 0 ? "outside" : "inside",
        fmt::format(fmt::runtime(rise > 0 ? "feet {} above" : "head {} below"), readable(std::abs(rise))));
  }
  const ShapeInfo& info = info_of(cast.shape.kind);
  const bool grows = cast.bodies == Bodies::reach && agent.body > 0;
  if (info.reach != nullptr && (grows || cast.extra_reach > 0)) {
    text += fmt::format("; the {} is {} with ", info.find_size(info.reach)->name,
                        readable(shape_in_force(cast, agent.body).*info.reach));
    text += !grows ? "the extra reach" : cast.extra_reach > 0 ? "its body and the extra reach" : "its body";
  }
  if (cast.bodies == Bodies::none && agent.body > 0 && placed.gap(agent) > tolerance)
    text += "; bodies do not count";
  return text;
}

std::string shape_text(const Shape& shape) {
  const ShapeInfo& info = info_of(shape.kind);
  std::string words(info.name);
  for (const ShapeSize& size : info.sizes) {
    if (size.required || shape.*size.value != 0)
      words += fmt::format(", {} {}", size.name, shape.*size.value);
  }
  return info.has_points ? words + ", points " + io::points_text(shape.points) : words;
}

}  // namespace hitgrid::sandbox
