#pragma once

#include <hitgrid/geometry/shape.hpp>
#include <hitgrid/stencil/stencil.hpp>
#include <optional>

namespace hitgrid::sandbox {

/// The wrong answer that is farthest from the true edge, and a cast that gives it.
struct WorstAnswer {
  double distance = 0;  ///< 0 when no answer is wrong.
  double facing = 0;
  Vec2 offset;  ///< Of the agent from the caster.
};

/// What a stencil gets wrong about a shape, for agents without a body. Areas are means over every position
/// of the caster in its cell, and over facings.
struct Fidelity {
  double true_area = 0;
  double missed_area = 0;
  double added_area = 0;
  WorstAnswer worst_missed;
  WorstAnswer worst_added;

  /// Shares of the true area; nothing for a shape without area. `added` can pass 1.
  std::optional<double> missed() const { return share(missed_area); }
  std::optional<double> added() const { return share(added_area); }
  /// What (missed + extra) / true hits comes to in an even crowd.
  std::optional<double> error() const { return share(missed_area + added_area); }
  double worst_distance() const { return std::max(worst_missed.distance, worst_added.distance); }

 private:
  std::optional<double> share(double area) const {
    return true_area > 0 ? std::optional(area / true_area) : std::nullopt;
  }
};

struct StencilFidelity {
  Fidelity overall;  ///< Over all facings.
  /// For each of `Stencil::facings`, over the facings that use that drawing.
  std::vector<Fidelity> by_facing;
};

/// Integrates rather than samples, so the figures hold still while a stencil is painted.
/// Throws InputError for a shape or a cell past the limits.
StencilFidelity measure_fidelity(const Stencil& stencil, const Shape& shape, CellSize cell);

}  // namespace hitgrid::sandbox
