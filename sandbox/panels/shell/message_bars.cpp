#include <algorithm>

#include "panels/debug/gallery_bar.hpp"
#include "panels/kit/report.hpp"
#include "panels/kit/widgets.hpp"
#include "panels/shell/bars.hpp"

namespace hitgrid::sandbox {
namespace {

constexpr Vec2 padding{12, 7};
constexpr double notice_ms = 9000;

double height_for(const std::string& words, double width, const Box& room) {
  const double lines =
      ImGui::CalcTextSize(words.c_str(), words.c_str() + words.size(), false, static_cast<float>(width)).y;
  return std::round(std::min(lines + pt(2 * padding.y), room.size().y / 3));
}

}  // namespace

void caption_bar(Ui& ui, Box& room) {
  gallery_bar(ui, room);
  const std::string& caption = ui.scene().caption;
  if (caption.empty()) return;
  Box bar = room;
  room.min.y = bar.max.y = room.min.y + height_for(caption, room.size().x - pt(2 * padding.x), room);
  report::fact("caption", caption.substr(caption.rfind('\n') + 1));
  begin_pane("caption", bar, blend(palette::canvas, palette::panel, 0.7), padding);
  paragraph(caption, blend(palette::dim, palette::text, 0.6));
  ImGui::End();
}

void message_bar(Ui& ui, Box& room) {
  if (ui.message() && !ui.message()->is_error && ui.message()->age.ms() > notice_ms) ui.dismiss_message();
  Message shown;
  if (ui.message()) {
    shown = *ui.message();
  } else if (!ui.frame().problem.empty()) {
    shown = {ui.frame().problem, true};
  } else if (!ui.playback.playing && !ui.playback.reason.empty()) {
    shown = {"Paused: " + ui.playback.reason};
  } else {
    return;
  }
  report::fact(shown.is_error ? "error" : "notice", shown.text);

  const double width = room.size().x - pt(2 * padding.x + 36);
  Box bar = room;
  room.max.y = bar.min.y = room.max.y - height_for(shown.text, width, room);
  begin_pane("message", bar, blend(palette::panel, shown.is_error ? palette::error : palette::accent, 0.22),
             padding, ImGuiWindowFlags_NoScrollbar);
  ImGui::PushTextWrapPos(ImGui::GetCursorPosX() + static_cast<float>(width));
  text(shown.text);
  ImGui::PopTextWrapPos();
  if (ui.message()) {
    ImGui::SetCursorScreenPos(to_im(Vec2{bar.max.x - pt(34), bar.min.y + pt(3)}));
    ImGui::PushStyleColor(ImGuiCol_Button, Colour{}.packed());
    if (icon_button(Icon::close, "Dismiss")) ui.dismiss_message();
    ImGui::PopStyleColor();
  }
  ImGui::End();
}

}  // namespace hitgrid::sandbox
