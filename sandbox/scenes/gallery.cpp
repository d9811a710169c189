#include "world/debug/gallery.hpp"

#include "scenes/scenes.hpp"

namespace hitgrid::sandbox {
namespace {

std::string right_answer(const GalleryCase& entry, const Scene& scene) {
  std::string words = "Right answer:";
  for (std::size_t cast = 0; cast < entry.hits.size(); ++cast) {
    words += entry.hits.size() == 1 ? " it hits"
                                    : (cast > 0 ? "; cast " : " cast ") + std::to_string(cast + 1) + " hits";
    for (const Slot slot : entry.hits[cast])
      words += (slot == entry.hits[cast].front() ? " " : ", ") + io::to_text(scene.id_of(slot));
    if (entry.hits[cast].empty()) words += " nobody";
  }
  return words + ".";
}

Scene scene_of(const GalleryCase& entry) {
  Scene scene;
  Roster roster{.agents = entry.agents};
  for (std::uint64_t id = 1; id <= entry.agents.size(); ++id) roster.ids.push_back({id});
  scene.roster = std::make_shared<const Roster>(std::move(roster));
  for (const Cast& cast : entry.casts) scene.add_cast({.cast = cast});
  scene.b = entry.wrong_routine;
  scene.grid.cell = entry.cell;
  scene.caption = entry.caption + "\n" + right_answer(entry, scene);
  scene.opening = {.paused = true, .cast = 0};
  return scene;
}

}  // namespace

void add_gallery_scenes(std::vector<SceneEntry>& entries) {
  for (const GalleryCase& entry : gallery()) {
    entries.push_back({entry.name, [&entry](const SceneOptions&) { return scene_of(entry); }, true});
  }
}

}  // namespace hitgrid::sandbox
