#include "panels/kit/font_files.hpp"

#include <cstdlib>
#include <filesystem>
#include <map>

#include "io/text/text_file.hpp"

namespace hitgrid::sandbox {
namespace {

namespace fs = std::filesystem;

std::map<std::string, std::string> installed_fonts() {
  std::vector<fs::path> folders{"/usr/share/fonts", "/usr/local/share/fonts", "/System/Library/Fonts",
                                "/Library/Fonts"};
  if (const char* home = std::getenv("HOME")) folders.push_back(fs::path(home) / ".local/share/fonts");
  if (const char* windows = std::getenv("WINDIR")) folders.push_back(fs::path(windows) / "Fonts");
  std::map<std::string, std::string> paths;
  for (const fs::path& folder : folders) {
    std::error_code failed;
    for (fs::recursive_directory_iterator
             entry(folder, fs::directory_options::skip_permission_denied, failed),
         end;
         !failed && entry != end; entry.increment(failed)) {
      paths.emplace(entry->path().filename().string(), entry->path().string());
    }
  }
  return paths;
}

}  // namespace

FontFiles find_font_files() {
  const std::map<std::string, std::string> paths = installed_fonts();
  const auto first_of = [&](std::initializer_list<const char*> names) -> std::string {
    for (const char* name : names) {
      try {
        if (paths.contains(name)) return io::read_bytes(paths.at(name));
      } catch (const InputError&) {
        continue;  // Unreadable: the next will do.
      }
    }
    return {};
  };
  return {
      first_of({"Inter-Regular.otf", "Inter-Regular.ttf", "Roboto-Regular.ttf", "NotoSans-Regular.ttf",
                "segoeui.ttf", "Arial.ttf", "LiberationSans-Regular.ttf", "DejaVuSansCondensed.ttf"}),
      first_of({"Inter-SemiBold.otf", "Inter-SemiBold.ttf", "Roboto-Medium.ttf", "NotoSans-Bold.ttf",
                "seguisb.ttf", "Arial Bold.ttf", "LiberationSans-Bold.ttf", "DejaVuSansCondensed-Bold.ttf"}),
      first_of({"forkawesome-webfont.ttf", "fontawesome-webfont.ttf"}),
      first_of({"wqy-microhei.ttc", "NotoSansCJK-Regular.ttc", "DroidSansFallbackFull.ttf", "msyh.ttc",
                "Arial Unicode.ttf"}),
  };
}

}  // namespace hitgrid::sandbox
