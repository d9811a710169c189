#pragma once

#include <string>
#include <string_view>

#include "panels/kit/imgui_compat.hpp"

/// Fonts, sizes and colours. Like Dear ImGui's own context, this is one per program.
namespace hitgrid::sandbox {

/// Call between frames. True if the fonts were rebuilt, so that their texture must be too.
bool update_theme(double scale, double pixel_ratio);

double ui_scale();
/// A length in points, in the window's units.
inline float pt(double points) { return static_cast<float>(points * ui_scale()); }

enum class Font { regular, strong, small, title };

/// Uses a font until the end of the scope.
class WithFont {
 public:
  explicit WithFont(Font font);
  WithFont(const WithFont&) = delete;
  WithFont& operator=(const WithFont&) = delete;
  ~WithFont();
};

/// Has the next frame's fonts hold these letters. The widgets do this for all that they show.
void want_glyphs(std::string_view text);
bool glyphs_pending();

enum class Icon {
  play,
  pause,
  step_back,
  step_on,
  up,
  down,
  close,
  add,
  remove,
  search,
  help,
  layers,
  folder,
  file,
  fit
};

/// The icon, or plain letters where its font is missing.
std::string icon(Icon which);

}  // namespace hitgrid::sandbox
