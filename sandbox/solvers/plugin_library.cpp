#include "solvers/plugin_library.hpp"

#include <fmt/format.h>

#include <charconv>
#include <cstring>
#include <filesystem>
#include <random>

#include "base/platform.hpp"
#include "base/words.hpp"
#include "io/text/text_file.hpp"

namespace hitgrid::sandbox {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view folder_prefix = "hitgrid-plugin-";

template <class Number>
Number number_at(std::string_view bytes, std::size_t offset) {
  Number number = 0;
  if (offset > bytes.size() || sizeof number > bytes.size() - offset) {
    throw InputError("the library is cut short; build it again");
  }
  std::memcpy(&number, bytes.data() + offset, sizeof number);
  return number;
}

/// g++ marks `inline` variables, and the statics of inline functions, as unique: the loader then binds each
/// to the first library that ever defined it, so a rebuilt plugin would keep its old data. This makes them
/// weak, as -fno-gnu-unique does. It also refuses half of a library, whose loading would end in a bus error.
void weaken_unique_symbols(std::string& bytes) {
  // The numbers are those of Elf64_Ehdr, Elf64_Shdr and Elf64_Sym in elf(5).
  constexpr std::size_t section_size = 64, symbol_size = 24;
  constexpr unsigned dynamic_symbols = 11, unique = 10, weak = 2;
  if (!bytes.starts_with("\177ELF\2\1")) return;
  const auto sections = number_at<std::uint64_t>(bytes, 0x28);
  const auto count = number_at<std::uint16_t>(bytes, 0x3C);
  for (std::size_t section = sections; section != sections + count * section_size; section += section_size) {
    if (number_at<std::uint32_t>(bytes, section + 0x04) != dynamic_symbols) continue;
    const auto first = number_at<std::uint64_t>(bytes, section + 0x18);
    const auto size = number_at<std::uint64_t>(bytes, section + 0x20);
    for (std::size_t symbol = first; symbol < first + size; symbol += symbol_size) {
      const auto info = number_at<std::uint8_t>(bytes, symbol + 4);
      if (info >> 4 == unique) bytes[symbol + 4] = static_cast<char>(weak << 4 | (info & 0xFU));
    }
  }
}

/// A folder for the copy that is loaded. A new path each time keeps the loader from handing back the old
/// code.
class PrivateFolder {
 public:
  PrivateFolder() {
    std::random_device entropy;
    std::error_code error;
    path_ = fs::temp_directory_path(error) /
            fmt::format("{}{}-{:08x}{:08x}", folder_prefix, platform::process_id(), entropy(), entropy());
    if (error || !fs::create_directory(path_, error)) {
      throw InputError("cannot make a temporary folder for a copy of it: " + error.message());
    }
    fs::permissions(path_, fs::perms::owner_all, error);
    remove_abandoned();
  }
  PrivateFolder(const PrivateFolder&) = delete;
  PrivateFolder& operator=(const PrivateFolder&) = delete;
  ~PrivateFolder() { remove(); }

  const fs::path& path() const { return path_; }
  void remove() const {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
  }

 private:
  /// Those of programs that crashed while loading. Release 0.1.0 put no process id in the name.
  void remove_abandoned() const {
    std::error_code error;
    for (fs::directory_iterator entry(path_.parent_path(), error), end; !error && entry != end;
         entry.increment(error)) {
      const std::string name = entry->path().filename().string();
      if (!name.starts_with(folder_prefix)) continue;
      const std::vector<std::string_view> parts = split(name, '-');
      if (parts.size() > 4 || parts.back().size() != 16) continue;
      int owner = 0;
      if (parts.size() == 4) std::from_chars(parts[2].data(), parts[2].data() + parts[2].size(), owner);
      std::error_code ignored;
      if (!platform::process_is_alive(owner)) fs::remove_all(entry->path(), ignored);
    }
  }

  fs::path path_;
};

/// Windows cannot remove a library while it is loaded, so the folder outlives it.
struct LoadedCopy {
  PrivateFolder folder;
  std::shared_ptr<void> library;
};

}  // namespace

std::string stamp_of_file(const std::string& path) {
  std::error_code error;
  const auto size = fs::file_size(path, error);
  if (error) return {};
  return fmt::format("{} {}", size, fs::last_write_time(path, error).time_since_epoch().count());
}

PluginLibrary::PluginLibrary(std::string path) : path_(std::move(path)) {
  std::string bytes = io::read_bytes(path_);
  std::string copy_path;
  try {
    weaken_unique_symbols(bytes);
    const auto copy = std::make_shared<LoadedCopy>();
    copy_path = (copy->folder.path() / fs::path(path_).filename()).string();
    io::write_atomically(copy_path, bytes);
    copy->library =
        platform::open_library(copy_path, fs::path(platform::full_path(path_)).parent_path().string());
    handle_ = {copy, copy->library.get()};
    copy->folder.remove();  // Before the first call, so that a crash in one leaves nothing behind.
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
