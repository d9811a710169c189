#pragma once

#include "simulation/world.hpp"

namespace hitgrid::sandbox {

/// One cast of a scene that is not open yet, among its agents, so that a wrong convention is seen at once.
class ImportPreview {
 public:
  void take(const Scene& scene);
  void show(Vec2 size);

 private:
  void choose(std::size_t cast);

  Routines routines_;
  Profiler profiler_;
  World world_{routines_, profiler_};
  std::size_t cast_ = 0;
};

}  // namespace hitgrid::sandbox
