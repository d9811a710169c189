#pragma once

#include "document/scene.hpp"
#include "io/text/text_file.hpp"

namespace hitgrid::sandbox {

/// The latest that can be read. A scene is written in the lowest that holds it.
inline constexpr int scene_format = 2;

struct ExpectedCast {
  io::Id id;
  Cast cast;  ///< Where it stood. Its `caster` and `target` are slots of the scene.
  std::string stencil;
  std::vector<io::Id> hits;  ///< Sorted.
  io::MapName map;
};

/// One frame's casts, the agents in and around them, and whom the hit rule says they hit.
struct Expectation {
  std::shared_ptr<const AgentSource> agents;
  std::vector<ExpectedCast> casts;
};

struct SceneFile {
  Scene scene;
  Expectation expected;
};

std::string write_scene(SceneFile file);
/// Throws an InputError that names the file and line for a damaged file or a newer format.
SceneFile read_scene(const io::TextFile& file);

}  // namespace hitgrid::sandbox
