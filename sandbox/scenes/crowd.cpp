#include "scenes/scenes.hpp"

namespace hitgrid::sandbox {

Scene crowd_scene(const SceneOptions& options) {
  Scene scene;
  scene.crowd.count = 10'000;
  scene.load = 0.01;
  scene.areas.list = std::make_shared<const std::vector<Area>>(town_areas());
  scene.add_cast(
      {.name = "Cleave", .cast = {.shape = Shape::fan(150, 90), .position = {-235, -25}, .facing = 28}});
  scene.add_cast({.name = "Lance",
                  .cast = {.shape = Shape::rect(200, 60), .position = {15, -95}, .facing = 100},
                  .spin = -8});
  scene.add_cast({.name = "Nova", .cast = {.shape = Shape::circle(100), .position = {280, 80}}});
  scene.opening.cast = 0;
  if (!options.agents) scene.opening.view = Box{{-380, -210}, {440, 210}};
  return scene;
}

}  // namespace hitgrid::sandbox
