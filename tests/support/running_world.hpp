#pragma once

#include "document/saving/scene_file.hpp"
#include "scenes/scenes.hpp"
#include "simulation/world.hpp"

namespace hitgrid::test {

/// A world with all that it needs around it.
struct RunningWorld {
  explicit RunningWorld(sandbox::Scene scene) {
    world.open(std::make_shared<const sandbox::Scene>(std::move(scene)));
  }

  void run(int steps) {
    for (int step = 0; step < steps; ++step) world.step({});
  }
  void play_to(std::int64_t step) {
    while (frame().step < step) world.step({});
  }
  const sandbox::Frame& frame() const { return world.frame(); }
  template <class Change>
  void edit(const Change& change) {
    sandbox::Scene scene = world.scene();
    change(scene);
    validate(scene);
    world.change(std::make_shared<const sandbox::Scene>(std::move(scene)), 0);
  }

  sandbox::Routines routines;
  sandbox::Profiler profiler;
  sandbox::World world{routines, profiler};
};

/// As a scene file gives it back.
inline sandbox::Scene saved_and_opened(const sandbox::Scene& scene) {
  return sandbox::read_scene({"s.toml", sandbox::write_scene({scene, {}})}).scene;
}

inline sandbox::Scene small_crowd(std::int64_t agents = 2000) {
  return sandbox::scene_named("crowd")->make({.agents = agents});
}

}  // namespace hitgrid::test
