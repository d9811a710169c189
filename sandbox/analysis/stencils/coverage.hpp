#pragma once

#include <hitgrid/stencil/stencil.hpp>

namespace hitgrid::sandbox {

/// One drawing as the caster sees it, who may stand anywhere in its cell. Points are offsets from the caster.
class Coverage {
 public:
  /// `cells` must outlive this.
  Coverage(const CellSet& cells, CellSize cell);

  /// The chance that the drawing hits the point.
  double chance(Vec2 point) const;
  /// The integral of `chance` along x, from the far left up to the point.
  double chance_up_to(Vec2 point) const;

  /// Empty outside the drawing.
  std::span<const CellRun> row(std::int64_t dy) const;

 private:
  template <class Ramp>
  double blend(Vec2 point, Ramp ramp) const;

  const CellSet& cells_;
  CellSize cell_;
  std::vector<std::size_t> row_starts_;
};

/// The facings for which a stencil uses one of its drawings. `low` may be negative, and `high` past 360.
struct Sector {
  double low = 0;
  double high = 360;

  double share() const { return (high - low) / 360; }
  /// `part` runs from 0 to 1.
  double at(double part) const { return low + (high - low) * part; }
};

Sector sector_of(const Stencil& stencil, std::size_t number);

}  // namespace hitgrid::sandbox
