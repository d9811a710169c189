#pragma once

#include <hitgrid/plugin.h>

#include <memory>
#include <mutex>
#include <string>

namespace hitgrid::sandbox {

/// Changes whenever the file is written; empty while it is missing.
std::string stamp_of_file(const std::string& path);

/// The user's shared library. It runs from a private copy, so that a build can replace the file meanwhile.
class PluginLibrary {
 public:
  /// Throws an InputError that names the file if it is no plugin of our version.
  explicit PluginLibrary(std::string path);

  /// Calls the plugin, one thread at a time. Throws InputError if the count that it returns is impossible.
  std::size_t call(const hitgrid_plugin_cast& cast, const hitgrid_plugin_agents& agents, std::uint32_t* hits);
  [[noreturn]] void fail(std::string_view cause) const;

 private:
  std::string path_;
  std::shared_ptr<void> handle_;
  decltype(&hitgrid_plugin_hits) function_ = nullptr;
  std::mutex mutex_;
};

}  // namespace hitgrid::sandbox
