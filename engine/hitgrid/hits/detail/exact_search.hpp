#pragma once

#include <hitgrid/hits/detail/footprint.hpp>

namespace hitgrid::detail {

/// One cast on its way through the grids of `exact`.
class ExactSearch {
 public:
  ExactSearch(const ResolvedCast& wanted, double wanted_reach)
      : resolved(wanted), footprint(wanted), reach(wanted_reach) {}

  /// The hit rule itself. Building a PlacedShape takes longer than a whole query, so that waits for the first
  /// agent who needs it.
  bool hits(Vec2 position, double body) {
    const Vec2 offset = position - resolved.pose.origin;
    if (!footprint.box.grown(margin_for(body)).contains(offset)) return false;
    if (resolved.uses_cells()) return resolved.stencil.hits(position);
    const bool hollow =
        (footprint.kind == ShapeKind::fan || footprint.kind == ShapeKind::ring) && resolved.shape.inner > 0;
    if (offset == Vec2{} && footprint.kind && !hollow) return true;
    if (!placed_) placed_.emplace(resolved.shape, resolved.pose);
    return placed_->hits(position, body);
  }

  /// Writes those of `unsure` that are hit to `out`, and returns their end.
  Slot* test_exactly(std::span<const Slot> unsure, const AgentStore& agents, Slot* out);

  /// How far outside the footprint an agent with this body may stand, and still be hit.
  double margin_for(double body) const {
    return (resolved.uses_cells() ? 0 : body) + 2 * tolerance +
           Footprint::relative_error * (footprint.reach + body);
  }

  /// Where in the world such an agent may stand.
  Box box_for(double body) const {
    const Box box = footprint.box.grown(margin_for(body));
    return {resolved.pose.origin + box.min, resolved.pose.origin + box.max};
  }

  const ResolvedCast& resolved;
  const Footprint footprint;
  const double reach;  ///< Agents that stand farther away are not wanted.

 private:
  std::optional<PlacedShape> placed_;
};

}  // namespace hitgrid::detail
