#pragma once

#include "io/tiled/picture.hpp"
#include "render/sketch.hpp"

namespace hitgrid::sandbox {

/// A map's tile layers as one picture of its bounds, as fine as its tiles' images up to 4,096 pixels a side.
/// A tile whose image cannot be read gets a colour of its own, and the reason goes into `notices` once.
Picture paint_map(const io::tiled::Picture& map, io::Notices& notices);

/// That picture, sharp from close up and averaged from afar.
class PaintedMap {
 public:
  PaintedMap(const io::tiled::Picture& map, io::Notices& notices);
  void draw(Sketch& sketch, double opacity) const;

 private:
  Box bounds_;
  std::shared_ptr<const Picture> sharp_;
  std::vector<std::shared_ptr<const Picture>> halved_;  ///< Each has half the side of the one before.
};

}  // namespace hitgrid::sandbox
