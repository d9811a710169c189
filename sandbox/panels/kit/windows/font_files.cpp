#include "panels/kit/font_files.hpp"

#include <filesystem>
#include <initializer_list>

#include "base/windows/win32.hpp"
#include "io/text/text_file.hpp"

namespace hitgrid::sandbox {
namespace {

std::string first_font(std::initializer_list<std::filesystem::path> paths) {
  for (const std::filesystem::path& path : paths) {
    try {
      return io::read_bytes(path.string());
    } catch (const InputError&) {
      continue;
    }
  }
  return {};
}

}  // namespace

// Ours lie beside the program. A build that lacks them takes those that come with Windows.
FontFiles find_font_files() {
  const std::string program =
      platform::path_from([](wchar_t* text, DWORD room) { return GetModuleFileNameW(nullptr, text, room); });
  const auto ours = std::filesystem::path(program).parent_path() / "fonts";
  const auto system = std::filesystem::path(platform::path_from(GetWindowsDirectoryW)) / "Fonts";
  return {first_font({ours / "Inter-Regular.otf", system / "segoeui.ttf"}),
          first_font({ours / "Inter-SemiBold.otf", system / "seguisb.ttf"}),
          first_font({ours / "forkawesome-webfont.ttf"}),
          first_font({ours / "wqy-microhei.ttc", system / "msyh.ttc"})};
}

}  // namespace hitgrid::sandbox
