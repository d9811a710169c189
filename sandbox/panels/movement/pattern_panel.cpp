#include <fmt/format.h>

#include <algorithm>

#include "panels/kit/charts.hpp"
#include "panels/kit/report.hpp"
#include "panels/movement/squad_edits.hpp"
#include "panels/movement/squad_panels.hpp"
#include "panels/shared/cast_layer.hpp"
#include "render/outlines.hpp"

namespace hitgrid::sandbox {
namespace {

void draw_miniature(const Ui& ui, const Box& box, const Squad& squad, const LiveCast* live,
                    const std::vector<std::size_t>& caught) {
  const std::vector<Vec2> slots = squad.slots();
  Box ground{squad.pose.origin, squad.pose.origin};
  for (const Vec2 slot : slots) ground.include(slot);
  Camera camera{.viewport = box, .y_down = ui.camera.y_down};
  camera.fit(ground.grown(squad.formation.spacing));

  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.PushClipRect(to_im(box.min), to_im(box.max), true);
  if (const std::optional<Pose> pose = live != nullptr ? pose_of(live->cast) : std::nullopt) {
    for (const Loop& loop : loops_of(PlacedShape(live->cast.shape, *pose), camera)) {
      std::vector<ImVec2> points;
      points.reserve(loop.size() + 1);
      for (const Vec2 point : loop) points.push_back(to_im(camera.to_screen(point)));
      if (!points.empty()) points.push_back(points.front());
      stroke_path(list, points, palette::outline.faded(0.6), pt(1));
    }
  }
  const auto radius =
      std::clamp(static_cast<float>(squad.formation.spacing * camera.zoom * 0.3), pt(1.2), pt(4));
  for (std::size_t place = 0; place < slots.size(); ++place) {
    const Colour colour = std::ranges::binary_search(caught, place) ? palette::both : palette::agent;
    list.AddCircleFilled(to_im(camera.to_screen(slots[place])), radius, colour.packed());
  }
  list.PopClipRect();
}

void pattern_card(Ui& ui, std::size_t index, Pattern pattern, double width) {
  Squad squad = live_squads(ui)[index].squad;
  const bool used = squad.formation.pattern == pattern;
  squad.formation = in_pattern(squad.formation, pattern);
  const std::string name(name_of(pattern));
  const Box card = chart_area(("pattern " + name).c_str(), {width, 0});
  if (ImGui::IsItemClicked() && !used) reform_squad(ui, "Change the formation", index, squad.formation);
  ImDrawList& list = *ImGui::GetWindowDrawList();
  fill_box(list, card, palette::canvas, pt(4));
  if (used || ImGui::IsItemHovered())
    stroke_box(list, card, used ? squad_colour(index) : palette::border, pt(4), pt(1.5));
  const Vec2 padding{pt(8), pt(5)};
  draw_text(list, card.min + padding, name, used ? palette::text : palette::dim);

  const LiveCast* live = ui.selected_live_cast();
  std::vector<std::size_t> caught;
  try {
    if (live != nullptr)
      caught = squad.caught(live->cast, squad.formation, ui.frame().agents, ui.scene().grid);
    draw_miniature(ui, {card.min + Vec2{pt(3), pt(27)}, card.max - Vec2{pt(3), pt(3)}}, squad, live, caught);
  } catch (const InputError& error) {
    tooltip(error.what());  // Near the edge of the world, a pattern may not fit.
    return;
  }
  if (live == nullptr) return;
  const std::string count = fmt::format("{} of {}", caught.size(), squad.members.size());
  report::fact("caught " + name, count);
  const WithFont font(Font::strong);
  draw_text(list, {card.max.x - padding.x - text_width(count), card.min.y + padding.y}, count,
            caught.empty() ? palette::dim : palette::both);
}

}  // namespace

void pattern_panel(Ui& ui, std::size_t squad) {
  {
    const WithFont font(Font::small);
    const std::string words =
        ui.selected_live_cast() != nullptr
            ? fmt::format("How many of {} would {} catch in each pattern? Click one to take it up.",
                          squad_title(ui, squad), title_of(*ui.selected_cast()))
            : "Select or add a cast to see how many members it catches in each pattern.";
    text(elided(words, ImGui::GetContentRegionAvail().x), palette::dim);
  }
  const auto count = static_cast<int>(pattern_names().size());
  const double width = shared_width(count);
  for (int pattern = 0; pattern < count; ++pattern) {
    if (pattern > 0) ImGui::SameLine();
    pattern_card(ui, squad, static_cast<Pattern>(pattern), width);
  }
}

}  // namespace hitgrid::sandbox
