#include "document/saving/settings.hpp"

#include <algorithm>
#include <filesystem>
#include <ranges>

#include "base/platform.hpp"
#include "io/toml/archive.hpp"

namespace hitgrid::sandbox {
namespace {

constexpr int settings_format = 1;

std::string path_in(const std::string& folder) {
  return (std::filesystem::path(folder) / "settings.toml").string();
}

void describe(Archive& archive, Settings& settings) {
  archive.field("ui_scale", settings.ui_scale);
  if (settings.ui_scale != 0 && (settings.ui_scale < 0.5 || settings.ui_scale > 4)) {
    archive.fail("ui_scale", "must be 0.5 to 4, or 0 to follow the screen");
  }
  archive.field("tick_budget_ms", settings.tick_budget_ms);
  if (settings.tick_budget_ms <= 0) archive.fail("tick_budget_ms", "must be above 0");
  archive.field("drawer_open", settings.drawer_open);
  archive.field("folder", settings.folder);
  const Settings usual;
  archive.field_unless_default("list_open", settings.list_open, usual.list_open);
  archive.field_unless_default("inspector_open", settings.inspector_open, usual.inspector_open);
  archive.field_unless_default("list_width", settings.list_width, usual.list_width);
  archive.field_unless_default("inspector_width", settings.inspector_width, usual.inspector_width);
  archive.field_unless_default("drawer_height", settings.drawer_height);
  archive.field_unless_default("all_digits", settings.all_digits);
  archive.field_unless_default("recent_files", settings.recent_files);
  for (const bool shown : {true, false}) {
    std::vector<std::string> names;
    for (const auto& [name, state] : settings.layers) {
      if (state == shown) names.push_back(name);
    }
    archive.field(shown ? "layers_on" : "layers_off", names);
    for (const std::string& name : names) settings.layers[name] = shown;
  }
}

}  // namespace

void Settings::add_recent_file(const std::string& path) {
  constexpr std::size_t most_recent_files = 10;
  const std::string whole = platform::full_path(path);
  std::erase(recent_files, whole);
  recent_files.insert(recent_files.begin(), whole);
  recent_files.resize(std::min(recent_files.size(), most_recent_files));
}

Settings read_settings(const std::string& folder) {
  Settings settings;
  std::error_code ignored;
  if (!std::filesystem::exists(path_in(folder), ignored)) return settings;
  read_toml(io::read_text(path_in(folder)), "settings", settings_format,
            [&](Archive& archive) { describe(archive, settings); });
  return settings;
}

void write_settings(const std::string& folder, Settings settings) {
  std::error_code ignored;  // The write reports it.
  std::filesystem::create_directories(folder, ignored);
  io::write_atomically(path_in(folder),
                       write_toml(settings_format, [&](Archive& archive) { describe(archive, settings); }));
}

void write_changed_settings(const std::string& folder, const Settings& before, const Settings& after) {
  if (before == after) return;
  Settings merged = read_settings(folder);
  const auto take = [&](auto... fields) {
    ((merged.*fields = before.*fields != after.*fields ? after.*fields : merged.*fields), ...);
  };
  take(&Settings::ui_scale, &Settings::tick_budget_ms, &Settings::drawer_open, &Settings::folder,
       &Settings::list_open, &Settings::inspector_open, &Settings::list_width, &Settings::inspector_width,
       &Settings::drawer_height, &Settings::all_digits);
  if (after.recent_files != before.recent_files) {
    for (const std::string& path : std::views::reverse(after.recent_files)) merged.add_recent_file(path);
  }
  for (const auto& [name, on] : after.layers) {
    if (!before.layers.contains(name) || before.layers.at(name) != on) merged.layers[name] = on;
  }
  write_settings(folder, merged);
}

}  // namespace hitgrid::sandbox
