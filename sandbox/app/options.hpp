#pragma once

#include "analysis/import/log_import.hpp"
#include "io/project/project_file.hpp"
#include "scenes/scenes.hpp"

namespace hitgrid::sandbox {

struct Options {
  std::vector<std::string> inputs;  ///< A scene's name, files, or both.
  io::Conventions conventions;
  WallRequest walls;
  ImportRequest import_request;  ///< What the flags for recordings and tables say.
  bool follow = false;
  bool pause_on_fault = false;
  std::shared_ptr<const io::Project> project;  ///< Without the settings that flags override.
  SceneOptions crowd;
  std::optional<Vec2> size;
  std::optional<double> scale;
  std::optional<std::int64_t> frames;
  std::string screenshot;
  std::string timings;
  std::string plugin;
  std::string workspace;
  bool list = false;
};

/// Nothing if the call asked for the help or the version, which has then been printed. Throws InputError.
std::optional<Options> parse_options(int argc, char** argv);

}  // namespace hitgrid::sandbox
