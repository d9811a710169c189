#pragma once

#include "simulation/areas/area_system.hpp"
#include "support/running_world.hpp"

namespace hitgrid::sandbox {

using Names = std::vector<std::string>;

struct AreaWorld : test::RunningWorld {
  using RunningWorld::RunningWorld;

  const AreaSystem& system() const { return world.system<AreaSystem>(); }
  void step(int steps, Vec2 steer = {}) {
    for (int step = 0; step < steps; ++step) world.step({.steer = steer});
  }
  Names events() const {
    Names words;
    for (const Crossing& crossing : system().log())
      words.push_back((crossing.entered ? "+" : "-") + crossing.name);
    return words;
  }
};

inline Area box(std::uint64_t id, std::string name, Vec2 min, Vec2 max) {
  return {.id = id, .name = std::move(name), .vertices = {min, {max.x, min.y}, max, {min.x, max.y}}};
}

// The walker goes one unit a step, and starts ten short of the town.
inline Scene street() {
  Scene scene;
  scene.areas.list = std::make_shared<const std::vector<Area>>(
      std::vector{box(1, "Town", {0, -50}, {100, 50}), box(2, "Inn", {20, -10}, {40, 10})});
  scene.areas.walker = Walker{.start = {-9.5, 0}, .speed = steps_per_second};
  return scene;
}

inline Scene named(std::string_view name) { return scene_named(name)->make({}); }

}  // namespace hitgrid::sandbox
