#include "panels/shell/ruler.hpp"

#include <fmt/format.h>

#include <cmath>
#include <numbers>

#include "panels/kit/report.hpp"
#include "panels/kit/words.hpp"

namespace hitgrid::sandbox {
namespace {

Vec2 ruler_end(const Ui& ui, const Pointer& pointer) {
  Vec2 end = ui.camera.rounded(pointer.at);
  double reach = pointer.reach;
  const auto snap_to = [&](Vec2 point) {
    if (distance(point, pointer.at) > reach) return;
    reach = distance(point, pointer.at);
    end = point;
  };
  if (const auto slot = ui.frame().nearest_agent(pointer.at, reach, no_slot, ui.camera.map))
    snap_to(ui.frame().agents[*slot].position);
  for (const LiveCast& live : ui.frame().casts) snap_to(live.cast.position);
  return end;
}

}  // namespace

void Ruler::add_actions(std::vector<Action>& actions, std::vector<Action>& first) {
  const auto toggle = [this] {
    on_ = !on_;
    from_ = to_ = {};
  };
  actions.push_back({.menu = "Tools",
                     .label = "Ruler",
                     .shortcut = "R",
                     .run = toggle,
                     .checked = on_,
                     .starts_group = true});
  if (on_) first.insert(first.begin(), {.shortcut = "Escape", .run = toggle});
}

bool Ruler::pointer(const Ui& ui, const Pointer& pointer) {
  if (on_ && pointer.pressed) from_ = to_ = ruler_end(ui, pointer);
  if (on_ && pointer.dragging) to_ = ruler_end(ui, pointer);
  return on_;
}

void Ruler::draw(Sketch& sketch) const {
  if (!on_) return;
  sketch.legend({std::nullopt, palette::selected, "Ruler: drag to measure, Escape to stop"});
  if (from_ == to_) return;
  sketch.line(from_, to_, palette::selected, 1.5);
  for (const Vec2 end : {from_, to_}) sketch.mark(end, Mark::disc, palette::selected, 3);
  const Vec2 way = to_ - from_;
  const double degrees = std::fmod(std::atan2(way.y, way.x) * 180 / std::numbers::pi + 360, 360);
  const std::string words = fmt::format("{} at {:.1f}°", number_text(length(way)), degrees);
  report::fact("ruler", words);
  sketch.label({.at = (from_ + to_) * 0.5,
                .text = words,
                .colour = palette::selected,
                .nudge = {0, -16},
                .boxed = true,
                .rank = 90});
}

}  // namespace hitgrid::sandbox
