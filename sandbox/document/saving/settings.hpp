#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

namespace hitgrid::sandbox {

/// What the sandbox remembers between runs, whatever the scene.
struct Settings {
  double ui_scale = 0;  ///< 0 follows the screen.
  double tick_budget_ms = 5;
  std::optional<bool> drawer_open;  ///< Until the user chooses, it is open where there is room.
  std::string folder;               ///< Where the last file was opened or saved.
  std::map<std::string, bool, std::less<>> layers;  ///< Those that the user has switched.
  bool list_open = true;
  bool inspector_open = true;
  double list_width = 188;  ///< These three are in points.
  double inspector_width = 276;
  double drawer_height = 0;  ///< 0 follows the window.
  bool all_digits = false;
  std::vector<std::string> recent_files;  ///< The newest first.

  void add_recent_file(const std::string& path);

  friend bool operator==(const Settings&, const Settings&) = default;
};

/// The defaults if there is no file. Throws InputError for a damaged or newer one.
Settings read_settings(const std::string& folder);
void write_settings(const std::string& folder, Settings settings);
/// Writes only what differs between the two, so that what another window has saved meanwhile stays.
void write_changed_settings(const std::string& folder, const Settings& before, const Settings& after);

}  // namespace hitgrid::sandbox
