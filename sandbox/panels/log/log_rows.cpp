#include "panels/log/log_rows.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "panels/kit/report.hpp"
#include "panels/kit/widgets.hpp"

namespace hitgrid::sandbox {
namespace {

double two_line_height() { return 2 * ImGui::GetTextLineHeight() + pt(2); }

bool two_line_row(std::size_t row, const RowWords& words, bool selected) {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const Vec2 corner = from_im(ImGui::GetCursorScreenPos()) + Vec2{pt(4), pt(1)};
  const double width = ImGui::GetContentRegionAvail().x - pt(8);
  const Vec2 below = corner + Vec2{0, ImGui::GetTextLineHeight()};
  ImGui::PushID(static_cast<int>(row));
  const bool clicked = ImGui::Selectable("##row", selected, 0, to_im(Vec2{0, two_line_height()}));
  ImGui::PopID();
  if (!ImGui::IsItemVisible()) return clicked;
  const std::string whole = fmt::format("{} {}", words.first, words.second);
  report::item(whole);
  report::fact("row", whole);
  const bool fits = text_width(words.first) <= width;
  if (fits) draw_text(list, corner, words.first, palette::text);
  const WithFont font(Font::small);
  const std::string first = fits ? words.first : elided(words.first, width);
  if (!fits) draw_text(list, corner + Vec2{0, pt(1)}, first, palette::text);
  const std::string second = elided(words.second, width - text_width(words.note) - pt(4));
  draw_text(list, below, second, words.colour);
  draw_text(list, below + Vec2{width - text_width(words.note), 0}, words.note, palette::dim);
  if (first != words.first || second != words.second) tooltip(whole);
  return clicked;
}

}  // namespace

bool LogChanges::take(const Ui& ui) {
  if (scene_.lock() == ui.world.shared_scene() && faults_ == ui.faults.revision()) return false;
  scene_ = ui.world.shared_scene();
  faults_ = ui.faults.revision();
  return true;
}

void reveal_row(std::size_t row, double row_height) {
  const double top = row_height * static_cast<double>(row);
  const double room = ImGui::GetWindowHeight();
  if (top < ImGui::GetScrollY() || top + row_height > ImGui::GetScrollY() + room + pt(6))
    ImGui::SetScrollY(
        static_cast<float>(std::max(0.0, top - std::floor(room / row_height / 2) * row_height)));
}

std::optional<std::size_t> TwoLineList::show(const char* id, double height, std::size_t count,
                                             std::optional<std::size_t> current, io::Id current_cast,
                                             const std::function<RowWords(std::size_t)>& words_of) {
  const double row_height = two_line_height() + ImGui::GetStyle().ItemSpacing.y;
  std::optional<std::size_t> clicked;
  begin_child(id, {0, std::max(height, 2 * row_height)});
  const std::optional<io::Id> cast = current ? std::optional(current_cast) : std::nullopt;
  const bool fresh = std::exchange(fresh_, false);
  const bool another = std::exchange(revealed_, cast) != cast;
  const bool grew = std::exchange(count_, count) < count;
  if (current ? fresh || another : fresh && !stays_at_end) {
    reveal_row(current.value_or(0), row_height);
  } else if (stays_at_end && (fresh || (grew && ImGui::GetScrollY() >= ImGui::GetScrollMaxY() - 1))) {
    ImGui::SetScrollY(static_cast<float>(row_height * static_cast<double>(count)));
  }
  visible_rows(count, [&](std::size_t row) {
    if (two_line_row(row, words_of(row), row == current)) clicked = row;
  });
  ImGui::EndChild();
  return clicked;
}

}  // namespace hitgrid::sandbox
