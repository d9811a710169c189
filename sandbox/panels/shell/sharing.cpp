#include "panels/shell/sharing.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "panels/kit/widgets.hpp"
#include "panels/kit/words.hpp"
#include "panels/shell/verdict_text.hpp"

namespace hitgrid::sandbox {
namespace {

Picture cropped(const Picture& whole, const Box& box, double pixel_ratio) {
  const auto pixel = [&](double units, int most) {
    return std::clamp(static_cast<int>(std::lround(units * pixel_ratio)), 0, most);
  };
  const int left = pixel(box.min.x, whole.width);
  const int top = pixel(box.min.y, whole.height);
  Picture part{pixel(box.max.x, whole.width) - left, pixel(box.max.y, whole.height) - top};
  for (std::ptrdiff_t row = top; row < top + part.height; ++row) {
    const auto first = whole.pixels.begin() + row * whole.width + left;
    part.pixels.insert(part.pixels.end(), first, first + part.width);
  }
  return part;
}

}  // namespace

void Sharing::add_actions(Ui& ui, std::vector<Action>& actions, bool has_canvas) {
  const auto ask = [this, &ui] {
    ui.playback.playing = false;
    ui.ask_file(
        {"Save the canvas", {".png"}, file_name(ui.scene().name) + ".png", [this](const std::string& path) {
           path_ = path;
         }});
  };
  actions.push_back({.menu = "Scene/Export",
                     .label = "Canvas as a picture…",
                     .shortcut = "Ctrl+Shift+E",
                     .run = ask,
                     .enabled = has_canvas,
                     .starts_group = true});
  const auto copy = [&ui] {
    ImGui::SetClipboardText(explanation_text(ui).c_str());
    ui.notify("Copied the explanation.");
  };
  actions.push_back({.menu = "Edit",
                     .label = "Copy the explanation",
                     .shortcut = "Ctrl+C",
                     .run = copy,
                     .enabled = ui.selected_live_cast() != nullptr,
                     .starts_group = true});
}

void Sharing::show(Ui& ui) {
  if (!taking_picture()) return;
  ui.stay_awake();
  wanted_ = ui.camera.viewport;
  const std::string verdict = verdict_text(ui);
  want_glyphs(verdict);
  if (!canvas_) return;
  const Vec2 padding{pt(12), pt(8)};
  const auto width = static_cast<float>(wanted_.size().x - 2 * padding.x);
  wanted_.max.y =
      wanted_.min.y + ImGui::CalcTextSize(verdict.c_str(), nullptr, false, width).y + 2 * padding.y;
  ImDrawList& list = *ImGui::GetForegroundDrawList();
  fill_box(list, wanted_.grown(1), palette::panel);
  list.AddText(nullptr, 0, to_im(wanted_.min + padding), palette::text.packed(), verdict.c_str(), nullptr,
               width);
}

void Sharing::take_frame(Ui& ui, const Picture& window, double pixel_ratio) {
  Picture part = cropped(window, wanted_, pixel_ratio);
  // The window may have been resized between the two frames.
  if (!canvas_ || canvas_->width != part.width) {
    canvas_ = canvas_ ? std::nullopt : std::optional(std::move(part));
    return;
  }
  part.height += canvas_->height;
  part.pixels.insert(part.pixels.end(), canvas_->pixels.begin(), canvas_->pixels.end());
  canvas_.reset();
  ui.later([&ui, path = std::exchange(path_, {}), picture = std::move(part)] {
    write_png(path, picture);
    ui.notify("Saved " + path);
  });
}

}  // namespace hitgrid::sandbox
