#include "scenes/scenes.hpp"

#include <algorithm>

namespace hitgrid::sandbox {
namespace {

std::vector<SceneEntry> list_scenes() {
  std::vector<SceneEntry> entries{
      {"crowd", crowd_scene}, {"lattice", lattice_scene}, {"dungeon", dungeon_scene}, {"boss", boss_scene}};
  add_gallery_scenes(entries);
  add_stencil_scenes(entries);
  add_area_scenes(entries);
  add_movement_scenes(entries);
  std::vector<SceneEntry> ordered;
  for (const bool gallery : {false, true}) {
    for (const SceneEntry& entry : entries) {
      if (entry.in_gallery == gallery) ordered.push_back(entry);
    }
  }
  return ordered;
}

}  // namespace

void apply(const SceneOptions& options, Scene& scene) {
  if (options.agents && scene.has_crowd()) scene.crowd.count = *options.agents;
  if (options.seed) scene.crowd.seed = *options.seed;
}

Scene SceneEntry::make(const SceneOptions& options) const {
  Scene scene = build(options);
  scene.name = name;
  apply(options, scene);
  return scene;
}

std::span<const SceneEntry> scenes() {
  static const std::vector<SceneEntry> entries = list_scenes();
  return entries;
}

std::span<const SceneEntry> gallery_scenes() {
  return {std::ranges::find(scenes(), true, &SceneEntry::in_gallery), scenes().end()};
}

const SceneEntry* scene_named(std::string_view name) {
  const std::span<const SceneEntry> all = scenes();
  const auto found =
      std::find_if(all.begin(), all.end(), [&](const SceneEntry& entry) { return entry.name == name; });
  return found != all.end() ? &*found : nullptr;
}

}  // namespace hitgrid::sandbox
