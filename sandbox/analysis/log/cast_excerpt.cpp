#include "analysis/log/cast_excerpt.hpp"

#include "analysis/audit/stream_audit.hpp"
#include "analysis/cases/scene_conversion.hpp"
#include "base/words.hpp"

namespace hitgrid::sandbox {

std::string excerpt_of(const Scene& scene, std::size_t cast) {
  Scene single = scene;
  single.casts = {scene.casts[cast]};
  return excerpt_of(encounter_of(single), answers_of(single), 0, scene.conventions, scene.grid.cell);
}

std::string excerpt_needs(const Scene& scene, std::size_t cast) {
  std::vector<std::string_view> needs;
  const bool walls = scene.walls_on(scene.casts[cast].map) != nullptr;
  if (walls) needs.emplace_back("the walls");
  if (walls && scene.walls.lines_a != TileLine::exact) needs.emplace_back("the tile line");
  if (scene.casts[cast].cast.shape.kind == ShapeKind::stencil)
    needs.insert(needs.end(), {"the stencils", "the cell"});
  return listed(needs);
}

}  // namespace hitgrid::sandbox
