#include "analysis/import/scene_opening.hpp"

#include <fmt/format.h>

#include <filesystem>
#include "base/platform.hpp"

namespace hitgrid::sandbox {
namespace {

/// Points the file at where it is now, and says whether that will do.
FileState locate(LogFile& file, const std::string& scene_path, const LogAnswer* answer) {
  namespace fs = std::filesystem;
  if (answer != nullptr) file.path = answer->path;
  const FileState state = state_of(file);
  if (state == FileState::changed && answer != nullptr && answer->may_differ) {
    file = measure_file(file.path);
    return FileState::same;
  }
  if (state == FileState::same || answer != nullptr) return state;
  LogFile beside = file;
  beside.path =
      platform::full_path((fs::path(scene_path).parent_path() / fs::path(file.path).filename()).string());
  if (beside.path == file.path || state_of(beside) != FileState::same) return state;
  file = beside;
  return FileState::same;
}

}  // namespace

std::string LostLogFile::sentence() const {
  if (!error.empty()) return "The scene's log cannot be read: " + error;
  return fmt::format(
      "The scene's {} file, {}, {}", role, path,
      state == FileState::missing ? "is not there" : "differs from the one that it was saved with");
}

bool refers_to_log(const io::TextFile& scene) { return scene.text.find("\n[log]") != std::string::npos; }

OpenedScene open_scene_file(const io::TextFile& file, const LogAnswers& answers, const GoOn& go_on) {
  OpenedScene opened;
  const auto read_log = [&](LogOrigin origin, const WallSetup& walls) -> std::optional<Scene> {
    // An error while reading is put down to the first file.
    LostLogFile blamed;
    try {
      for (const LogRole& role : log_roles) {
        LogFile& part = origin.*role.file;
        if (part.path.empty()) continue;
        const auto answer = answers.find(role.name);
        if (answer != answers.end()) part.bundled = nullptr;
        if (blamed.role.empty()) blamed = {std::string(role.name), part.path};
        const FileState state = locate(part, file.path, answer != answers.end() ? &answer->second : nullptr);
        if (state == FileState::same) continue;
        opened.lost = {std::string(role.name), part.path, state};
        return std::nullopt;
      }
      return import_again(std::move(origin), walls, go_on);
    } catch (const InputError& error) {
      blamed.error = error.what();
      opened.lost = blamed;
      return std::nullopt;
    }
  };
  opened.scene = read_scene(file, read_log).scene;
  return opened;
}

}  // namespace hitgrid::sandbox
