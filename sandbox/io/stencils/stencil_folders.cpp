#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <map>
#include <set>

#include "base/platform.hpp"
#include "io/stencils/formats.hpp"

namespace hitgrid::io {
namespace {

namespace fs = std::filesystem;

/// In the order of their paths.
std::vector<std::string> stencil_files_in(const std::string& folder) {
  constexpr std::array<std::string_view, 6> extensions{"lua", "csv", "tsv", "txt", "json", "jsonl"};
  std::vector<std::string> paths;
  std::error_code error;
  for (fs::recursive_directory_iterator entry(folder, error), end; !error && entry != end;
       entry.increment(error)) {
    std::error_code unreadable;
    if (entry->path().filename().string().starts_with('.')) {
      entry.disable_recursion_pending();
    } else if (entry->is_regular_file(unreadable) &&
               std::ranges::count(
                   extensions,
                   name_key(fs::path(unpacked_name(entry->path().string())).extension().string())) > 0) {
      paths.push_back(entry->path().generic_string());
    }
  }
  if (error) fail({folder}, "cannot read the folder: " + error.message());
  std::ranges::sort(paths);
  return paths;
}

class StencilCollector {
 public:
  StencilCollector(const Conventions& conventions, Notices& notices)
      : conventions_(conventions), notices_(notices) {}

  void add_file(const std::string& path) {
    std::error_code error;
    const fs::path real = platform::real_path(path, error);
    if (!error && read_.contains(real)) return;
    add_entries(read_text(path, conventions_.encoding), real);
  }

  /// A folder of scripts holds much else, so a file that is no stencil file is passed over. One that cannot
  /// be decoded is refused, since it may hold the very stencil that a cast names.
  void add_folder(const std::string& folder) {
    const std::vector<std::string> paths = stencil_files_in(folder);
    std::size_t others = 0;
    std::string first_cause;
    for (const std::string& path : paths) {
      std::error_code ignored;
      const fs::path real = platform::real_path(path, ignored);
      if (read_.contains(real)) continue;
      const TextFile file = read_text(path, conventions_.encoding);
      try {
        add_entries(file, real);
      } catch (const InputError& error) {
        if (others++ == 0) first_cause = error.what();
      }
    }
    if (others == paths.size()) fail({folder}, "no file in the folder holds a stencil");
    if (others == 0) return;
    notices_.push_back(fmt::format("{}: {} of {} files hold no stencil and are passed over; the first is {}",
                                   folder, others, paths.size(), first_cause));
  }

  StencilLibrary finish() {
    qualify_shared_names(stem_of);
    // With forward slashes, so that one table of casts serves on every system.
    qualify_shared_names([](std::string_view path) { return fs::path(path).generic_string(); });
    return std::move(library_);
  }

 private:
  void add_entries(const TextFile& file, const fs::path& real) {
    for (NamedStencil& entry : read_stencils(file, conventions_, notices_).entries) {
      entry.file = file.path;
      entry.own_name = entry.name;
      library_.entries.push_back(std::move(entry));
    }
    read_.insert(real);
  }

  void qualify_shared_names(std::string (*prefix_of)(std::string_view path)) {
    std::map<std::string, std::set<std::string_view>> files;
    for (const NamedStencil& entry : library_.entries) files[entry.name].insert(entry.file);
    for (NamedStencil& entry : library_.entries) {
      if (files[entry.name].size() > 1) entry.name = prefix_of(entry.file) + ":" + entry.own_name;
    }
  }

  const Conventions& conventions_;
  Notices& notices_;
  std::set<fs::path> read_;
  StencilLibrary library_;
};

}  // namespace

StencilLibrary read_stencil_files(std::span<const std::string> paths, const Conventions& conventions,
                                  Notices& notices) {
  StencilCollector collector(conventions, notices);
  for (const std::string& path : paths) {
    std::error_code ignored;
    path != "-" && fs::is_directory(path, ignored) ? collector.add_folder(path) : collector.add_file(path);
  }
  return collector.finish();
}

}  // namespace hitgrid::io
