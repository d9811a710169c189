#include "analysis/cases/scene_conversion.hpp"
#include "document/caption.hpp"
#include "scenes/edge_cases.hpp"
#include "scenes/scenes.hpp"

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

}  // namespace

void add_gallery_scenes(std::vector<SceneEntry>& entries) {
  for (const GalleryCase& entry : gallery()) {
    entries.push_back({entry.name, [&entry](const SceneOptions&) { return gallery_scene(entry); }, true});
  }
}

}  // namespace hitgrid::sandbox
