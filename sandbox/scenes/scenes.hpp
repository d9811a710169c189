#pragma once

#include <functional>

#include "document/scene.hpp"

namespace hitgrid::sandbox {

/// From the command line.
struct SceneOptions {
  std::optional<std::int64_t> agents;
  std::optional<std::uint64_t> seed;
};

struct SceneEntry {
  std::string name;
  std::function<Scene(const SceneOptions&)> build;
  bool in_gallery = false;

  /// The scene under its name, with the options applied to its crowd.
  Scene make(const SceneOptions& options) const;
};

/// The first is the default.
std::span<const SceneEntry> scenes();
/// Those of them that are edge cases.
std::span<const SceneEntry> gallery_scenes();
const SceneEntry* scene_named(std::string_view name);

void apply(const SceneOptions& options, Scene& scene);

Scene boss_scene(const SceneOptions& options);
Scene crowd_scene(const SceneOptions& options);
Scene dungeon_scene(const SceneOptions& options);
Scene lattice_scene(const SceneOptions& options);
/// Nested districts around the origin, for any scene that wants them.
std::vector<Area> town_areas();

/// Each adds its feature's scenes and edge cases.
void add_gallery_scenes(std::vector<SceneEntry>& entries);
void add_stencil_scenes(std::vector<SceneEntry>& entries);
void add_area_scenes(std::vector<SceneEntry>& entries);
void add_movement_scenes(std::vector<SceneEntry>& entries);

}  // namespace hitgrid::sandbox
