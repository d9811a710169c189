#include <hitgrid/geometry/angle.hpp>
#include <hitgrid/hits/detail/cast_block.hpp>

namespace hitgrid::detail {
namespace {

// Angles are 32-bit fractions of a turn, so they wrap by overflow.
std::uint32_t as_binary_angle(double degrees) {
  const double modest = std::abs(degrees) < 1e6 ? degrees : normal_facing(degrees);
  return static_cast<std::uint32_t>(static_cast<std::int64_t>(modest * (0x1p32 / 360)));
}

}  // namespace

void CastBlock::plan(std::span<const Cast> casts, std::span<const QueuedCast> queue) {
  const GridLayout layout = *grid_.layout;
  casts_.kind.fill(CastColumns::left_out);
  bool any = false;
  for (std::size_t lane = 0; lane < queue.size(); ++lane) {
    const Cast& cast = casts[queue[lane].number];
    if (queue[lane].plain == 0 || !layout.bounds.contains(cast.position)) continue;
    any = true;
    const Shape& shape = cast.shape;
    const ShapeKind kind = kernel_kind(shape);
    const Steps origin = layout.steps_of(cast.position);
    shapes_.origin_x[lane] = static_cast<std::int32_t>(origin.x);
    shapes_.origin_y[lane] = static_cast<std::int32_t>(origin.y);
    shapes_.caster[lane] = cast.caster;
    casts_.kind[lane] = static_cast<std::int32_t>(kind);
    casts_.facing[lane] = as_binary_angle(cast.facing);
    // Only the sizes that a shape uses are known to be valid.
    if (kind == ShapeKind::rect || kind == ShapeKind::cross) {
      casts_.length[lane] = static_cast<float>(shape.length);
      casts_.width[lane] = static_cast<float>(shape.width);
      if (kind == ShapeKind::rect) casts_.back[lane] = static_cast<float>(shape.back);
    } else {
      casts_.radius[lane] = static_cast<float>(shape.radius);
      if (kind != ShapeKind::circle) casts_.inner[lane] = static_cast<float>(shape.inner);
      if (kind == ShapeKind::fan) casts_.half_angle[lane] = as_binary_angle(shape.angle / 2);
    }
  }
  if (any) plan_block(grid_, casts_, shapes_, places_);
}

Slot* CastBlock::test_exactly(const Cast& cast, std::span<const Slot> unsure, const AgentStore& agents,
                              Slot* out) {
  const ResolvedCast resolved = resolve_plain(cast);
  return ExactSearch(resolved, unlimited).test_exactly(unsure, agents, out);
}

}  // namespace hitgrid::detail
