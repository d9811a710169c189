#pragma once

#include <cstdint>
#include <vector>

#include "render/sketch.hpp"

namespace hitgrid::sandbox {

/// In a throng most marks of one kind would be drawn over each other. This tells which can be left out.
class MarkThinner {
 public:
  /// With few `marks` it leaves out none.
  MarkThinner(const Sketch& sketch, std::size_t marks);

  /// True if an earlier mark covers this one's centre. The radius is that of `Sketch::mark`.
  bool hides(Vec2 at, double radius);

 private:
  double side_;  ///< Of a square of `covered_`, on the ground.
  Box view_;
  std::int64_t columns_ = 0;
  std::int64_t rows_ = 0;
  std::vector<std::uint8_t> covered_;
};

}  // namespace hitgrid::sandbox
