#include "scenes/scenes.hpp"

namespace hitgrid::sandbox {

Scene lattice_scene(const SceneOptions& /*options*/) {
  Scene scene;
  scene.caption =
      "One agent stands on the centre of each cell, so a stencil is right until a cast leaves its cell's "
      "centre or "
      "turns between two facings. Drag one and see.";
  scene.crowd = {.count = 101 * 101, .layout = CrowdLayout::lattice, .body = 0};
  scene.add_cast({.cast = {.shape = Shape::fan(160, 90), .position = {-290, -10}}});
  scene.add_cast(
      {.cast = {.shape = Shape::rect(200, 80), .position = {-10, -110}, .facing = 90}, .spin = -10});
  scene.add_cast({.cast = {.shape = Shape::circle(100), .position = {310, -10}}});
  scene.opening.cast = 0;
  scene.opening.view = Box{{-380, -210}, {460, 190}};
  return scene;
}

}  // namespace hitgrid::sandbox
