#include "panels/shared/rule_fields.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "panels/kit/charts.hpp"
#include "panels/kit/fields.hpp"
#include "panels/kit/words.hpp"
#include "panels/shared/cast_list.hpp"

namespace hitgrid::sandbox {
namespace {

constexpr std::size_t most_listed_hits = 12;

bool seconds_field(const char* label, double& seconds, std::string_view help) {
  const bool changed = number_field(label, seconds, 0.05, 0, max_fight_time);
  tooltip(help);
  return changed;
}

}  // namespace

bool rule_fields(const Ui& ui, SceneCast& entry) {
  Cast& cast = entry.cast;
  const double step = ui.camera.fine_step();
  section("The game's rule");
  bool changed = false;
  if (cast.shape.kind != ShapeKind::stencil) {
    changed |= enum_field("Bodies", cast.bodies, {"count in full", "do not count", "add to the reach"});
  }
  if (info_of(cast.shape.kind).reach != nullptr) {
    if (!entry.caster_reach) changed |= number_field("Extra reach", cast.extra_reach, step, 0);
    changed |= check_field("Reach from the caster's body", entry.caster_reach);
    tooltip("The extra reach is the body of its caster or rider, or 0 without one.");
  }
  changed |= number_field("Turned by", cast.facing_offset);
  tooltip("facing_offset: added to the facing once it has aimed. 180 is a skill to the rear.");
  changed |= number_field("Moved ahead", cast.forward_offset, step);
  tooltip("forward_offset: moves the shape along its facing. Sight is still taken from the cast.");
  return changed;
}

bool speed_fields(Cast& shot) {
  std::size_t flies = shot.speed > 0 ? 1 : 0;
  if (choice_field("Flight", flies, {"takes no time", "at a speed"})) {
    shot.speed = flies > 0 ? round_up(std::max(shot.shape.length, 1.0)) : 0;
    return true;
  }
  return flies > 0 && number_field("Shot speed", shot.speed, 1, 1);
}

Schedule first_schedule(const Ui& ui) {
  return {.start = std::min(std::floor(10.0 * static_cast<double>(ui.frame().step) / steps_per_second) / 10,
                            max_fight_time),
          .wind_up = 1};
}

bool schedule_fields(Ui& ui, SceneCast& entry) {
  if (entry.time) return false;
  std::size_t timed = entry.schedule ? 1 : 0;
  if (choice_field("Fires", timed, {"in every step", "on the timeline"})) {
    entry.schedule = timed > 0 ? std::optional(first_schedule(ui)) : std::nullopt;
    if (timed > 0) ui.settings.drawer_open = true;
    return true;
  }
  if (!entry.schedule) {
    if (has_flight(entry.cast)) hint("Put it on the timeline to see it fly.");
    return false;
  }
  Schedule& schedule = *entry.schedule;
  bool changed = seconds_field("Start (s)", schedule.start, "When its wind-up first begins");
  changed |= seconds_field("Wind-up (s)", schedule.wind_up, "How long its telegraph fills before it lands");
  if (!has_flight(entry.cast))
    changed |= seconds_field("Lasts (s)", schedule.duration, "How long it goes on hitting. 0 is one step.");
  changed |= seconds_field("Repeat (s)", schedule.repeat, "From one start to the next. 0 is once.");
  if (entry.anchor != Anchor::ground || entry.aim_at != no_slot) {
    changed |= check_field("Follows after its start", schedule.follows);
    tooltip("Otherwise it stays where it was when its wind-up began, and can be dodged.");
  }
  return changed;
}

void use_summary(Ui& ui) {
  const std::vector<CastUse>& uses = ui.frame().uses;
  const auto use = std::find_if(uses.rbegin(), uses.rend(),
                                [&](const CastUse& other) { return other.live.index == ui.cast; });
  const Phase phase = use != uses.rend() ? use->phase : Phase::idle;
  value_row("Now", phase == Phase::winding_up ? fmt::format("lands in {:.2f} s", use->lands_in)
                                              : std::string(name_of(phase)));
  std::string ids;
  for (std::size_t number = 0; use != uses.rend() && number < use->hits.size() && number <= most_listed_hits;
       ++number) {
    ids += number == 0 ? ": " : ", ";
    ids += number < most_listed_hits ? io::to_text(ui.scene().id_of(use->hits[number].slot)) : "…";
  }
  const bool judged = phase == Phase::flying || phase == Phase::fading;
  value_row("Has hit", judged ? counted(use->hits.size(), "agent") + ids : "–");
  if (button("Go to its landing")) go_to_landing(ui, *ui.cast);
}

}  // namespace hitgrid::sandbox
