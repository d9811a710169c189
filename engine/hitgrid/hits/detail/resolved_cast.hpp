#pragma once

#include <algorithm>
#include <hitgrid/hits/detail/agent_store.hpp>
#include <hitgrid/hits/detail/hit_buffer.hpp>
#include <hitgrid/hits/detail/piles.hpp>
#include <hitgrid/hits/detail/quick_check.hpp>

namespace hitgrid::detail {

inline constexpr double unlimited = std::numeric_limits<double>::infinity();

/// A stencil in its place: the stencil rule.
struct PlacedCells {
  const CellSet* cells = nullptr;
  std::span<const Cell> list;  ///< The same offsets in ascending order, for `stencil-list`.
  CellSize size;
  Cell origin;

  bool hits(Vec2 position) const { return cells->contains(cell_of(position, size) - origin); }
  /// A box around the cells, with room for rounding.
  Box bounds() const {
    return Box{box_of(origin + cells->min(), size).min, box_of(origin + cells->max(), size).max}.grown(
        tolerance);
  }
};

/// A cast once its aim, its range and its stencil are settled: what an algorithm looks for.
struct ResolvedCast {
  const Shape& shape;
  Pose pose;
  PlacedCells stencil;  ///< Without cells where the hit rule applies.
  Slot caster = no_slot;
  FoundPiles* piles = nullptr;  ///< If set, an index may list piles here in place of their agents.

  bool uses_cells() const { return stencil.cells != nullptr; }
};

/// Vector kernels are optional. Any other shape is tested by its bounds and then by `PlacedShape`.
constexpr bool has_kernels(ShapeKind kind) { return kind < ShapeKind::target; }

/// True for the usual cast: a shape with kernels that stands where it is cast and keeps all its hits.
inline bool is_plain(const Cast& cast) {
  return has_kernels(cast.shape.kind) && !cast.aim && cast.limit == 0 && has_our_rule(cast);
}

inline ResolvedCast resolve_plain(const Cast& cast) {
  return {cast.shape, {cast.position, cast.facing}, {}, cast.caster};
}

/// What the algorithm looks for. For a sphere that is its shadow on the ground.
inline Shape shape_sought(const Cast& cast) {
  const Shape shape = shape_in_force(cast);
  return info_of(shape.kind).flat || shape.kind == ShapeKind::shot ? shape : Shape::circle(shape.radius);
}

/// No point of the shape is farther than this from where it stands.
inline double reach_bound(const Shape& shape) {
  switch (shape.kind) {
    case ShapeKind::rect: return length({std::max(shape.length, shape.back), shape.width / 2});
    case ShapeKind::cross: return length({shape.length, shape.width / 2});
    default: break;
  }
  if (has_kernels(shape.kind)) return shape.radius;
  const Box box = PlacedShape(shape, {}).bounds();
  return length({std::max(-box.min.x, box.max.x), std::max(-box.min.y, box.max.y)});
}

}  // namespace hitgrid::detail
