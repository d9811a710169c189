#pragma once

#include "panels/ui.hpp"

namespace hitgrid::sandbox {

/// What panels have asked for through `Ui`, for the shell to carry out. Only the shell reads it.
struct Requests {
  std::optional<Message> message;
  std::vector<std::function<void()>> deferred;
  std::function<void()> after_discarding;  ///< Waits for an answer about unsaved work.
  FileDialog files;
  std::optional<ImportRequest> stream;               ///< To follow.
  std::vector<std::pair<std::string, bool>> layers;  ///< Those of this frame, and whether each is on.
  std::optional<Box> destination;                    ///< Of the camera.
  std::uint64_t scenes_opened = 0;
  bool awake = false;
  bool quitting = false;
};

}  // namespace hitgrid::sandbox
