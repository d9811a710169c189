#include "document/saving/recovery.hpp"

#include <fmt/format.h>

#include <charconv>
#include <chrono>
#include <filesystem>

#include "base/platform.hpp"
#include "io/text/text_file.hpp"

namespace hitgrid::sandbox {

namespace fs = std::filesystem;

void Leftover::discard() const {
  std::error_code ignored;
  fs::remove(path, ignored);
}

Recovery::Recovery(const std::string& config_folder)
    : folder_((fs::path(config_folder) / "unsaved").string()) {
  // With the time too, since a later process may get the number of one that crashed.
  const auto now = std::chrono::system_clock::now().time_since_epoch().count();
  path_ = (fs::path(folder_) / fmt::format("{}-{}.toml", platform::process_id(), now)).string();
}

void Recovery::keep(std::string_view scene_text) const {
  std::error_code ignored;  // The write reports it.
  fs::create_directories(folder_, ignored);
  io::write_atomically(path_, scene_text);
}

void Recovery::forget() const { Leftover{path_}.discard(); }

std::optional<Leftover> Recovery::find_leftover() const {
  std::optional<Leftover> newest;
  fs::file_time_type newest_time = fs::file_time_type::min();
  std::error_code failed;
  for (fs::directory_iterator entry(folder_, failed), end; !failed && entry != end; entry.increment(failed)) {
    const std::string name = entry->path().filename().string();
    int process = 0;
    std::from_chars(name.data(), name.data() + name.size(), process);
    if (process <= 0 || !name.ends_with(".toml") || entry->path() == path_) continue;
    if (process != platform::process_id() && platform::process_is_alive(process)) continue;
    std::error_code unknown;
    if (const fs::file_time_type time = entry->last_write_time(unknown); time >= newest_time) {
      newest_time = time;
      newest = {entry->path().string()};
    }
  }
  return newest;
}

}  // namespace hitgrid::sandbox
