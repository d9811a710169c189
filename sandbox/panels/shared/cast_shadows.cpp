#include "panels/shared/cast_shadows.hpp"

#include <hitgrid/hits/placed_cast.hpp>
#include <hitgrid/hits/shot.hpp>

#include "panels/kit/report.hpp"
#include "render/outlines.hpp"
#include "render/shadows.hpp"

namespace hitgrid::sandbox {
namespace {

std::vector<Loop> ground_covered(const Sketch& sketch, const Cast& cast, const Pose& pose, CellSize cell) {
  std::vector<Loop> loops;
  if (cast.stencil == nullptr) loops = loops_of(PlacedShape(shape_in_force(cast), pose), sketch.camera());
  const Cell home = cell_of(pose.origin, cell);
  for (const CellRun run :
       cast.stencil != nullptr ? cast.stencil->at(pose.facing).runs() : std::span<const CellRun>()) {
    loops.push_back(corners_of(
        {box_of(home + Cell{run.first, run.dy}, cell).min, box_of(home + Cell{run.last, run.dy}, cell).max}));
  }
  // Shadows out of view cost time, and far corners cost digits.
  for (Loop& loop : loops) loop = clip_loop(std::move(loop), sketch.camera().visible().grown(sketch.span(8)));
  std::erase_if(loops, [](const Loop& loop) { return loop.empty(); });
  return loops;
}

bool draw_stopped_shot(Sketch& sketch, const Flight& flight, const Pose& pose, Colour colour, double width) {
  if (!flight.starts()) return true;
  if (!flight.stopped_by()) return false;
  Shape flown = flight.cast().shape;
  flown.length = flight.length();
  draw_shape(sketch, PlacedShape(flown, pose), colour, colour.faded(0.12), width);
  return true;
}

}  // namespace

bool draw_lit_part(Sketch& sketch, const Scene& scene, const LiveCast& live, Colour colour, double width) {
  const Walls* walls = scene.walls_met(live.index, live.map);
  const std::optional<Pose> pose = pose_of(live.cast);
  if (walls == nullptr || !pose) return false;
  if (live.cast.shape.kind == ShapeKind::shot)
    return draw_stopped_shot(sketch, Flight(live.cast, walls), *pose, colour, width);
  const std::vector<Loop> ground = ground_covered(sketch, live.cast, *pose, scene.grid.cell);
  const std::optional<LitGround> lit = ground.empty() ? std::nullopt : lit_ground(live.cast, ground, *walls);
  if (!lit) return false;
  sketch.triangles(lit->triangles, colour.faded(scene.casts[live.index].colour ? 0.2 : 0.1));
  // A stencil's runs would each get an outline, and its cells have one already.
  for (std::size_t end = 1; live.cast.stencil == nullptr && end < lit->outline.size(); end += 2)
    sketch.line(lit->outline[end - 1], lit->outline[end], colour, 0.75 * width);
  report::fact("shadowed cast", io::to_text(scene.casts[live.index].id));
  return true;
}

}  // namespace hitgrid::sandbox
