#pragma once

#include <array>
#include <hitgrid/geometry/cell.hpp>
#include <hitgrid/hits/placed_cast.hpp>
#include <hitgrid/walls/walls.hpp>
#include <optional>

/// Why a cast spares an agent. Each step of the rules is written here once; an index applies them in bulk.
namespace hitgrid {

/// More may be added at the end.
enum class Reason {
  none,          ///< It is hit.
  out_of_range,  ///< The throw lands nowhere.
  not_target,
  caster,
  mask,
  outside,  ///< Of the shape, or of the stencil.
  too_high,
  too_low,
  wall,
  path_blocked,  ///< A wall stops the throw or the shot before it gets there.
  not_accepted,  ///< By the caller's own filter. Only an index gives this one, `limit` and `absent`.
  limit,
  require_mask,
  exclude_mask,
  absent,  ///< At the moment to which the cast rewinds.
};

struct Ruling {
  Reason reason = Reason::none;
  /// For `wall` and `path_blocked`: where the blocked line starts, and what it meets first.
  Vec2 eye{};
  WallHit blocker{};

  bool hit() const { return reason == Reason::none; }
};

/// What the rules need besides the cast and the agent.
struct RuleOptions {
  CellSize cell{};  ///< That of authored stencils.
  const Walls* walls = nullptr;
  TileLine lines = TileLine::exact;
};

constexpr bool passes_mask(std::uint32_t mask, std::uint32_t layers) { return (mask & layers) != 0; }

/// The first of the cast's three masks that spares an agent on these layers, or `none`.
constexpr Reason mask_reason(const Cast& cast, std::uint32_t layers) {
  if (!passes_mask(cast.mask, layers)) return Reason::mask;
  if ((cast.require_mask & ~layers) != 0) return Reason::require_mask;
  return (cast.exclude_mask & layers) != 0 ? Reason::exclude_mask : Reason::none;
}

/// How far an agent's feet are above what the cast reaches, or if negative, how far its head is below. 0 if
/// their spans overlap.
constexpr double height_gap(const Cast& cast, double elevation, double height) {
  const double over = elevation - (cast.elevation + cast.above);
  const double under = (cast.elevation - cast.below) - (elevation + height);
  return over > 0 ? over : under > 0 ? -under : 0;
}

constexpr bool passes_height(const Cast& cast, double elevation, double height) {
  const double gap = height_gap(cast, elevation, height);
  return gap <= tolerance && gap >= -tolerance;
}

/// The points, up to two, that must each have an agent in sight. Not for a `shot`, whose sight moves with it.
class Eyes {
 public:
  constexpr explicit Eyes(const Cast& cast) {
    const bool linked = cast.shape.kind == ShapeKind::chain;
    if (cast.sight == Sight::none) return;
    points_[count_++] = cast.sight == Sight::caster && !linked ? cast.position : landing_point(cast);
    if (cast.sight == Sight::both && !linked && points_[0] != cast.position)
      points_[count_++] = cast.position;
  }

  constexpr const Vec2* begin() const { return points_.data(); }
  constexpr const Vec2* end() const { return points_.data() + count_; }

 private:
  std::array<Vec2, 2> points_{};
  std::size_t count_ = 0;
};

/// The first filter that spares the agent, whether or not the shape covers it. The cast must be valid.
Ruling filter_ruling(const Cast& cast, Slot slot, const Agent& agent, const RuleOptions& options = {});

/// The same with the range and the shape: all of the rules but `limit`, which depends on other agents.
/// A `chain` counts as its first circle, and a `shot` takes no time.
Ruling ruling(const Cast& cast, Slot slot, const Agent& agent, const RuleOptions& options = {});

/// By how much the agent's body misses the shape, or if negative, how deep the hit is. Nothing for a stencil
/// or for a throw out of range.
std::optional<double> hit_gap(const Cast& cast, const Agent& agent);

}  // namespace hitgrid
