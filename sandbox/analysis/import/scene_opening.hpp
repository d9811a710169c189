#pragma once

#include <map>

#include "analysis/import/log_import.hpp"
#include "document/saving/scene_file.hpp"

namespace hitgrid::sandbox {

/// A file of a scene's log that is not as the scene says.
struct LostLogFile {
  std::string role;  ///< One of `log_roles`.
  std::string path;
  FileState state = FileState::missing;
  std::string error;  ///< Why the log could not be read, if it is there.

  std::string sentence() const;
};

/// What the user has said of such a file.
struct LogAnswer {
  std::string path;
  bool may_differ = false;
};
using LogAnswers = std::map<std::string, LogAnswer, std::less<>>;  ///< By role.

struct OpenedScene {
  Scene scene;
  std::optional<LostLogFile> lost;  ///< With one, the scene has only the moment at which it was saved.
};

/// A quick guess at whether opening it will take as long as an import.
bool refers_to_log(const io::TextFile& scene);

/// A scene with the log that it refers to. A file that has moved is also looked for beside the scene. Throws
/// InputError for a damaged scene.
OpenedScene open_scene_file(const io::TextFile& file, const LogAnswers& answers = {}, const GoOn& go_on = {});

}  // namespace hitgrid::sandbox
