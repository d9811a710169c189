#include "analysis/cases/scene_conversion.hpp"
#include "document/caption.hpp"
#include "editing/wall_edits.hpp"
#include "scenes/edge_cases.hpp"
#include "scenes/scenes.hpp"
#include "scenes/wall_cases.hpp"

namespace hitgrid::sandbox {
namespace {

std::string right_answer(const GalleryCase& entry, const Scene& scene) {
  std::string words(answer_prefix);
  for (std::size_t cast = 0; cast < entry.hits.size(); ++cast) {
    words += entry.hits.size() == 1 ? "it hits"
                                    : (cast > 0 ? "; cast " : "cast ") + std::to_string(cast + 1) + " hits";
    for (const Slot slot : entry.hits[cast])
      words += (slot == entry.hits[cast].front() ? " " : ", ") + io::to_text(scene.id_of(slot));
    if (entry.hits[cast].empty()) words += " nobody";
  }
  return words + ".";
}

Scene gallery_scene(const GalleryCase& entry) {
  Scene scene = scene_of(entry.casts, entry.agents);
  scene.b = entry.wrong_routine;
  scene.grid.cell = entry.cell;
  scene.caption = entry.caption + "\n" + right_answer(entry, scene);
  return scene;
}

Scene wall_case_scene(const WallCase& entry) {
  Scene scene = gallery_scene(entry.base);
  for (const Wall& wall : entry.walls) add_wall(scene.walls, {.wall = wall, .id = {}, .map = {}});
  scene.b = scene.a;
  scene.walls.lines_b = entry.wrong_line;
  scene.b_off = entry.wrong_line == TileLine::exact;
  for (SceneCast& cast : scene.casts) {
    if (cast.cast.range) cast.name = sight_names()[static_cast<std::size_t>(cast.cast.sight)];
  }
  scene.opening.agent = entry.shown_agent;
  return scene;
}

}  // namespace

void add_gallery_scenes(std::vector<SceneEntry>& entries) {
  for (const GalleryCase& entry : gallery()) {
    entries.push_back({entry.name, [&entry](const SceneOptions&) { return gallery_scene(entry); }, true});
  }
  for (const WallCase& entry : wall_cases()) {
    entries.push_back(
        {entry.base.name, [&entry](const SceneOptions&) { return wall_case_scene(entry); }, true});
  }
}

}  // namespace hitgrid::sandbox
