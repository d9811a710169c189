#include "analysis/explain/border_words.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <hitgrid/geometry/angle.hpp>

namespace hitgrid::sandbox {
namespace {

/// What rounding can leave of a distance of 0 at the farthest coordinates.
constexpr double rounding = 5e-9;

struct Part {
  std::string name;
  std::string_view outside = "beyond";
  std::string_view inside = "inside";
  bool fan_edge = false;
};

std::string_view side_of(Vec2 local) { return local.y >= 0 ? "left" : "right"; }

Part corner(std::string name) { return {std::move(name), "from", "inside, from"}; }
Part hole(std::string name) { return {std::move(name), "short of", "past"}; }

bool on_inner_arc(const Shape& shape, Vec2 nearest) {
  return shape.inner > 0 && length(nearest) < (shape.inner + shape.radius) / 2;
}

Part fan_part(const PlacedShape& fan, Vec2 local, Vec2 nearest) {
  const Shape& shape = fan.shape();
  const double slack = 1e-12 * shape.radius;
  const double reach = length(nearest);
  const Vec2 folded{nearest.x, std::abs(nearest.y)};
  if (shape.angle >= 360 || distance(folded, fan.edge() * reach) > slack) {
    return on_inner_arc(shape, nearest) ? hole("the inner arc") : Part{"the arc"};
  }
  if (reach <= slack) return corner("the apex");
  if (reach >= shape.radius - slack) {
    return shape.angle > 0 ? corner(fmt::format("the {} corner", side_of(local))) : corner("the tip");
  }
  if (reach <= shape.inner + slack) return corner(fmt::format("the inner {} corner", side_of(local)));
  return {fmt::format("the {} edge", side_of(local)), "outside", "inside", true};
}

Part rect_part(const Shape& rect, Vec2 local, Vec2 nearest) {
  const bool at_front = nearest.x == rect.length && local.x >= -rect.back;
  const bool at_back = !at_front && nearest.x == -rect.back;
  if (!at_front && !at_back) return {fmt::format("the {} side", side_of(local)), "outside"};
  if (rect.width > 0 && std::abs(nearest.y) == rect.width / 2) {
    return corner(fmt::format("the {} {} corner", at_front ? "far" : "near", side_of(local)));
  }
  return at_front ? Part{"the far end"} : Part{"the near end", "behind"};
}

Part cross_part(const Shape& shape, Vec2 local, Vec2 nearest) {
  const double along = std::max(std::abs(nearest.x), std::abs(nearest.y));
  const double across = std::min(std::abs(nearest.x), std::abs(nearest.y));
  const bool at_tip = along == std::max(shape.length, shape.width / 2);
  const bool at_side = across == std::min(shape.length, shape.width / 2);
  const std::string_view end = local.x >= 0 ? "front" : "rear";
  if (!at_tip && along == across) return corner(fmt::format("the {} {} notch", end, side_of(local)));
  const std::string_view arm = std::abs(local.x) >= std::abs(local.y) ? end : side_of(local);
  if (at_tip && at_side && across > 0) return corner(fmt::format("a corner of the {} arm", arm));
  if (at_tip) return {fmt::format("the tip of the {} arm", arm)};
  return {fmt::format("a side of the {} arm", arm), "outside"};
}

Part part_of(const PlacedShape& placed, Vec2 point) {
  // At the origin and unturned, the nearest point comes out exactly on the shape's own sizes.
  const PlacedShape upright(placed.shape(), {});
  const Vec2 local = placed.to_local(point);
  const Vec2 nearest = upright.nearest_on_border(local);
  const Shape& shape = placed.shape();
  switch (shape.kind) {
    case ShapeKind::circle:
    case ShapeKind::target: return {"the rim"};
    case ShapeKind::ring: return on_inner_arc(shape, nearest) ? hole("the inner rim") : Part{"the outer rim"};
    case ShapeKind::fan: return fan_part(upright, local, nearest);
    case ShapeKind::rect: return rect_part(shape, local, nearest);
    case ShapeKind::cross: return cross_part(shape, local, nearest);
    case ShapeKind::stencil: break;
  }
  return corner("the cast's position");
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

std::string nearest_part(const PlacedShape& placed, Vec2 point) { return part_of(placed, point).name; }

std::string whereabouts(const PlacedShape& placed, Vec2 point) {
  const Part part = part_of(placed, point);
  const double away = placed.distance(point);
  if (std::abs(away) <= rounding) return "on " + part.name;
  std::string amount = readable(std::abs(away));
  if (part.fan_edge) {
    const double bearing = std::abs(turn_between(0, facing_of(placed.to_local(point))));
    amount = readable(std::abs(bearing - placed.shape().angle / 2));
    amount += amount == "1" ? " degree" : " degrees";
  }
  return fmt::format("{} {} {}", amount, away > 0 ? part.outside : part.inside, part.name);
}

}  // namespace hitgrid::sandbox
