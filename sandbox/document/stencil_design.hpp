#pragma once

#include <hitgrid/geometry/shape.hpp>
#include <hitgrid/stencil/stencil.hpp>
#include <optional>

namespace hitgrid::sandbox {

/// A stencil as a designer works on it: the drawings that make its facings, and what it stands for.
struct StencilDesign {
  std::vector<Drawing> drawings{Drawing{}};
  /// Each drawing also gives those of its quarter turns that have none.
  bool quarter_turns = true;
  std::optional<Shape> true_shape;

  /// With as few drawings as give the stencil's answers.
  static StencilDesign of(const Stencil& stencil, std::optional<Shape> true_shape = {});
  Stencil stencil() const;

  /// Changes the drawing behind one of the stencil's facings, so that the facing has these cells.
  void redraw(double facing, const CellSet& cells);
  /// The stencil's facings that change along with this one, itself included.
  std::vector<double> linked_to(double facing) const;
  /// Gives the facing a drawing that no other shares.
  void unlink(double facing);
  /// Makes the other three quarter turns follow this facing.
  void link(double facing);
  /// Evenly spaced, a multiple of 4. A new facing starts as the nearest old one, turned.
  void set_facing_count(int count, CellSize cell);

  friend bool operator==(const StencilDesign&, const StencilDesign&) = default;
};

/// The drawing that a cast with this facing uses.
const Drawing& drawing_at(const Stencil& stencil, double facing);

/// One move of the brush.
struct BrushStroke {
  Cell from;
  Cell to;
  bool erases = false;
  /// Also acts on the other side of this facing's line, if that is a multiple of 45.
  std::optional<double> mirror;

  std::vector<Cell> cells() const;
};

/// Both throw InputError past the limit of a stencil.
CellSet brushed(const CellSet& cells, const BrushStroke& stroke);
/// The same cells, as seen by a caster who stands in `anchor`.
CellSet anchored_at(const CellSet& cells, Cell anchor);

/// Around the cells and the caster's, in units from the corner of the caster's cell.
Box box_around(const CellSet& cells, CellSize cell);

}  // namespace hitgrid::sandbox
