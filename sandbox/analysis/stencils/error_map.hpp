#pragma once

#include <hitgrid/geometry/shape.hpp>
#include <hitgrid/stencil/stencil.hpp>

namespace hitgrid::sandbox {

struct ErrorMapOptions {
  double facing = 90;
  /// Takes the mean over all facings, each spot turning with the cast. The map is still laid out for
  /// `facing`.
  bool all_facings = false;
  int side = 128;  ///< Spots each way, 1 to 2,048.
};

/// The chance that an agent at each spot around a cast gets the wrong answer, over every position of the
/// caster in its cell. A spot is inside the shape or outside it, so one of its two chances is 0.
struct ErrorMap {
  Box bounds;  ///< Offsets from the caster, along the world's axes. No answer outside is wrong.
  int side = 0;
  /// Row by row from `bounds.min`, each for the centre of its spot.
  std::vector<float> missed;
  std::vector<float> added;

  Vec2 centre_of(int column, int row) const {
    return bounds.min + Vec2{bounds.size().x * (column + 0.5), bounds.size().y * (row + 0.5)} * (1.0 / side);
  }
};

/// Throws InputError for a value past the limits.
ErrorMap map_errors(const Stencil& stencil, const Shape& shape, CellSize cell,
                    const ErrorMapOptions& options = {});

}  // namespace hitgrid::sandbox
