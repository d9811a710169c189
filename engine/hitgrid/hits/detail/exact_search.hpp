#pragma once

#include <hitgrid/hits/detail/outline.hpp>

namespace hitgrid::detail {

/// One probe on its way through the grids of `exact`.
class ExactSearch {
 public:
  ExactSearch(const Probe& wanted, double wanted_reach)
      : probe(wanted), outline(wanted), reach(wanted_reach) {}

  /// The final word on one agent. The true shape takes longer to place than a whole query, so that waits for
  /// the first agent who needs it.
  bool hits(Vec2 position, double body) {
    const Vec2 offset = position - probe.pose.origin;
    if (!outline.box.grown(margin_for(body)).contains(offset)) return false;
    if (probe.uses_cells()) return probe.stencil.hits(position);
    const bool hollow =
        (outline.kind == ShapeKind::fan || outline.kind == ShapeKind::ring) && probe.shape.inner > 0;
    if (offset == Vec2{} && !hollow) return true;
    if (!placed_) placed_.emplace(probe.shape, probe.pose);
    return placed_->hits(position, body);
  }

  /// Writes those of `unsure` that are hit to `out`, and returns their end.
  Slot* settle(std::span<const Slot> unsure, const AgentStore& agents, Slot* out);

  /// How far outside the outline an agent with this body may stand, and still be hit.
  double margin_for(double body) const {
    return (probe.uses_cells() ? 0 : body) + 2 * tolerance + Outline::sketch_error * (outline.reach + body);
  }

  const Probe& probe;
  const Outline outline;
  const double reach;  ///< Agents that stand farther away are not wanted.

 private:
  std::optional<PlacedShape> placed_;
};

}  // namespace hitgrid::detail
