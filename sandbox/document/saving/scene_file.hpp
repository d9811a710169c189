#pragma once

#include <functional>

#include "document/log_origin.hpp"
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
  io::DoorHistory::Open open_doors{};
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

/// Gives the scene of a log, among those walls, or nothing if it cannot be read.
using LogReader = std::function<std::optional<Scene>(const LogOrigin&, const WallSetup&)>;

/// `path` is where it will lie, if that is known, so that it can name its log from there.
std::string write_scene(SceneFile file, const std::string& path = {});
/// Throws an InputError that names the file and line for a damaged file or a newer format. It opens no
/// file itself. Where `read_log` does not give the log that the scene refers to, the agents and casts of its
/// expectation stand in.
SceneFile read_scene(const io::TextFile& file, const LogReader& read_log = {});

}  // namespace hitgrid::sandbox
