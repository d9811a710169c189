#include "solvers/plugin_library.hpp"

#include <fmt/format.h>

#include <cstring>
#include <filesystem>
#include <random>

#include "base/platform.hpp"
#include "io/text/text_file.hpp"

namespace hitgrid::sandbox {
namespace {

namespace fs = std::filesystem;

/// Loading half of an ELF library ends in a bus error, not in a message. Its table of sections comes last.
bool is_cut_short(std::string_view bytes) {
  constexpr std::string_view little_endian_elf64 = "\177ELF\2\1";
  constexpr std::size_t header_size = 64;
  constexpr std::size_t section_size = 64;
  if (!bytes.starts_with(little_endian_elf64)) return false;
  if (bytes.size() < header_size) return true;
  std::uint64_t sections_at = 0;
  std::uint16_t sections = 0;
  std::memcpy(&sections_at, bytes.data() + 0x28, sizeof sections_at);
  std::memcpy(&sections, bytes.data() + 0x3C, sizeof sections);
  return sections_at > bytes.size() || sections * section_size > bytes.size() - sections_at;
}

}  // namespace

std::string stamp_of_file(const std::string& path) {
  std::error_code error;
  const auto size = fs::file_size(path, error);
  if (error) return {};
  return fmt::format("{} {}", size, fs::last_write_time(path, error).time_since_epoch().count());
}

/// A folder of our own. A new path each time also keeps the loader from handing back the old code.
struct PluginLibrary::PrivateCopy {
  PrivateCopy() {
    std::random_device entropy;
    std::error_code error;
    folder =
        fs::temp_directory_path(error) / fmt::format("hitgrid-plugin-{:08x}{:08x}", entropy(), entropy());
    if (error || !fs::create_directory(folder, error)) {
      throw InputError("cannot make a temporary folder for a copy of it: " + error.message());
    }
    fs::permissions(folder, fs::perms::owner_all, error);
  }
  ~PrivateCopy() {
    std::error_code ignored;
    fs::remove_all(folder, ignored);
  }

  fs::path folder;
};

PluginLibrary::PluginLibrary(std::string path) : path_(std::move(path)) {
  const std::string bytes = io::read_bytes(path_);
  if (is_cut_short(bytes)) fail("the library is cut short; build it again");
  std::string copy_path;
  try {
    copy_ = std::make_unique<PrivateCopy>();
    copy_path = (copy_->folder / fs::path(path_).filename()).string();
    io::write_atomically(copy_path, bytes);
    handle_ = platform::open_library(copy_path);
  } catch (const InputError& error) {
    // The user knows nothing of the copy.
    std::string cause = error.what();
    const std::string place = copy_path + ": ";
    for (auto at = cause.find(place); !copy_path.empty() && at != std::string::npos; at = cause.find(place)) {
      cause.erase(at, place.size());
    }
    fail(cause);
  }
  function_ = reinterpret_cast<decltype(function_)>(platform::find_symbol(handle_, "hitgrid_plugin_hits"));
  if (function_ == nullptr) {
    fail("the library has no function hitgrid_plugin_hits; include <hitgrid/plugin.h> and define it");
  }
  const double none = 0;
  std::uint32_t no_hits = 0;
  call({.size = sizeof(hitgrid_plugin_cast), .version = HITGRID_PLUGIN_VERSION},
       {sizeof(hitgrid_plugin_agents), 0, 1, &none, &none, &none}, &no_hits);
}

PluginLibrary::~PluginLibrary() = default;

std::size_t PluginLibrary::call(const hitgrid_plugin_cast& cast, const hitgrid_plugin_agents& agents,
                                std::uint32_t* hits) {
  const std::scoped_lock lock(mutex_);
  const std::int32_t count = function_(&cast, &agents, hits);
  if (count == HITGRID_PLUGIN_REFUSED) {
    fail(fmt::format("the plugin refuses version {} of the interface; build it with this release's plugin.h",
                     HITGRID_PLUGIN_VERSION));
  }
  if (count < 0 || static_cast<std::uint32_t>(count) > agents.count) {
    fail(fmt::format("the plugin returned {} hits among {} agents", count, agents.count));
  }
  return static_cast<std::size_t>(count);
}

void PluginLibrary::fail(std::string_view cause) const { io::fail({.file = path_}, cause); }

}  // namespace hitgrid::sandbox
