#pragma once

#include <map>
#include <string>

namespace hitgrid::sandbox {

/// What the sandbox remembers between runs, whatever the scene.
struct Settings {
  double ui_scale = 0;  ///< 0 follows the screen.
  double tick_budget_ms = 5;
  bool drawer_open = true;
  std::string folder;                               ///< Where the last file was opened or saved.
  std::map<std::string, bool, std::less<>> layers;  ///< Those that the user has switched.

  friend bool operator==(const Settings&, const Settings&) = default;
};

/// The defaults if there is no file. Throws InputError for a damaged or newer one.
Settings read_settings(const std::string& folder);
void write_settings(const std::string& folder, Settings settings);
/// Writes only what differs between the two, so that what another window has saved meanwhile stays.
void write_changed_settings(const std::string& folder, const Settings& before, const Settings& after);

}  // namespace hitgrid::sandbox
