#include <algorithm>

#include "panels/debug/gallery_bar.hpp"
#include "panels/kit/report.hpp"
#include "panels/kit/widgets.hpp"
#include "panels/kit/words.hpp"
#include "panels/shell/bars.hpp"

namespace hitgrid::sandbox {
namespace {

constexpr Vec2 bar_padding{12, 4};
constexpr double notice_ms = 9000;

double height_for(const std::string& words, double width, const Box& room) {
  const double lines =
      ImGui::CalcTextSize(words.c_str(), words.c_str() + words.size(), false, static_cast<float>(width)).y;
  return std::ceil(std::min(lines + pt(2 * bar_padding.y), room.size().y / 2.5));
}

}  // namespace

void caption_bar(Ui& ui, Box& room) {
  gallery_bar(ui, room);
  const std::string caption = without_flags(ui.scene().caption);
  if (caption.empty()) return;
  const WithFont font(Font::small);
  Box bar = room;
  room.min.y = bar.max.y = room.min.y + height_for(caption, room.size().x - pt(2 * bar_padding.x), room);
  report::fact("caption", caption.substr(caption.rfind('\n') + 1));
  begin_pane("caption", bar, blend(palette::canvas, palette::panel, 0.7), bar_padding);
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
  shown.text = without_flags(shown.text);
  report::fact(shown.is_error ? "error" : "notice", shown.text);

  const double width = room.size().x - pt(2 * bar_padding.x + 26);
  Box bar = room;
  room.max.y = bar.min.y = room.max.y - height_for(shown.text, width, room);
  begin_pane("message", bar, blend(palette::panel, shown.is_error ? palette::error : palette::accent, 0.22),
             bar_padding);
  report::spot("message", bar.centre());
  if (ui.message()) {
    ImGui::SetCursorScreenPos(to_im(Vec2{bar.max.x - pt(38), bar.min.y - ImGui::GetScrollY()}));
    ImGui::PushStyleColor(ImGuiCol_Button, Colour{}.packed());
    if (icon_button(Icon::close, "Dismiss")) ui.dismiss_message();
    ImGui::PopStyleColor();
  }
  ImGui::SetCursorPos({pt(bar_padding.x), pt(bar_padding.y)});
  ImGui::PushTextWrapPos(ImGui::GetCursorPosX() + static_cast<float>(width));
  text(shown.text);
  ImGui::PopTextWrapPos();
  ImGui::End();
}

}  // namespace hitgrid::sandbox
