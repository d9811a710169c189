#pragma once

#include <deque>

#include "document/scene.hpp"

namespace hitgrid::sandbox {

/// The cells that a scene's stencil algorithm uses for a cast, kept from frame to frame for drawing.
class StencilPreview {
 public:
  /// Valid until the next call. Null if neither A nor B uses a stencil for it, or that is past the limit.
  const CellSet* cells_of(const Cast& cast, const Scene& scene);

 private:
  struct Baked {
    Shape shape;
    int facing;
    BakeOptions grid;
    CellSet cells;
  };

  std::deque<Baked> recent_;
};

}  // namespace hitgrid::sandbox
