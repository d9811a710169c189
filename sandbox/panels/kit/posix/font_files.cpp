#include "panels/kit/font_files.hpp"

#include <fontconfig/fontconfig.h>

#include <memory>

#include "io/text/text_file.hpp"

namespace hitgrid::sandbox {
namespace {

using FontPattern = std::unique_ptr<FcPattern, decltype(&FcPatternDestroy)>;

// The closest match, if it has the letter and is in a form that Dear ImGui reads.
std::string font_bytes(FcConfig* config, const char* wanted, char32_t letter) {
  const FontPattern pattern(FcNameParse(reinterpret_cast<const FcChar8*>(wanted)), FcPatternDestroy);
  if (config == nullptr || !pattern) return {};
  FcConfigSubstitute(config, pattern.get(), FcMatchPattern);
  FcDefaultSubstitute(pattern.get());
  FcResult result = FcResultNoMatch;
  const std::unique_ptr<FcFontSet, decltype(&FcFontSetDestroy)> fonts(
      FcFontSort(config, pattern.get(), FcFalse, nullptr, &result), FcFontSetDestroy);
  for (int place = 0; fonts && place < fonts->nfont; ++place) {
    FcChar8* file = nullptr;
    FcCharSet* letters = nullptr;
    if (FcPatternGetString(fonts->fonts[place], FC_FILE, 0, &file) != FcResultMatch ||
        FcPatternGetCharSet(fonts->fonts[place], FC_CHARSET, 0, &letters) != FcResultMatch ||
        FcCharSetHasChar(letters, letter) == FcFalse)
      continue;
    const std::string path = reinterpret_cast<const char*>(file);
    try {
      if (path.ends_with(".ttf") || path.ends_with(".otf") || path.ends_with(".ttc"))
        return io::read_bytes(path);
    } catch (const InputError&) {
      continue;
    }
  }
  return {};
}

}  // namespace

FontFiles find_font_files() {
  const std::unique_ptr<FcConfig, decltype(&FcConfigDestroy)> config(FcInitLoadConfigAndFonts(),
                                                                     FcConfigDestroy);
  return {font_bytes(config.get(), "Inter,sans-serif", U'a'),
          font_bytes(config.get(), "Inter,sans-serif:weight=180", U'a'),
          font_bytes(config.get(), "forkawesome,FontAwesome", U'\uF24D'),
          font_bytes(config.get(), "sans-serif:lang=zh-cn", U'中')};
}

}  // namespace hitgrid::sandbox
