#include "analysis/inspect/flight_inspection.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <hitgrid/geometry/angle.hpp>

#include "analysis/answers/hit_case.hpp"
#include "analysis/explain/border_words.hpp"
#include "solvers/log_shots.hpp"

namespace hitgrid::sandbox {
namespace {

std::string flight_time_words(const Touch& touch) {
  return fmt::format("after flying {} in {} s", readable(touch.distance), readable(touch.time));
}

std::vector<Slot> slots_in_log(const Scene& scene) {
  std::vector<Slot> slots;
  for (Slot slot = 0; slot < scene.source->tracks().size(); ++slot) {
    if (!scene.removed.contains(slot)) slots.push_back(slot);
  }
  return slots;
}

void measure_meeting(AgentInspection& result, const Cast& shot, const Touch& met, CellSize cell) {
  Explanation& why = result.why;
  const Vec2 offset = met.agent.position - why.pose.origin;
  why.distance = length(offset);
  why.bearing = why.distance > 0 ? turn_between(why.pose.facing, facing_of(offset)) : 0;
  why.cell_offset = cell_of(met.agent.position, cell) - cell_of(why.pose.origin, cell);
  result.meeting = met;
  const double apart = distance(met.centre, met.agent.position);
  if (!(why.gap > tolerance)) return;
  const Vec2 way = (met.centre - met.agent.position) * (1 / apart);
  why.nearest = met.centre - way * shot.shape.radius;
  result.gap_line = {met.agent.position + way * body_in_force(shot, met.agent.body), *why.nearest};
}

}  // namespace

bool meets_in_flight(const Scene& scene, const LiveCast& live, Slot slot) {
  return scene.is_log() && scene.casts[live.index].time && has_flight(live.cast) &&
         slot < scene.source->tracks().size();
}

AgentInspection inspect_flight(const Scene& scene, const LiveCast& live, Slot slot) {
  const Cast& cast = live.cast;
  const std::span<const io::Track> tracks = scene.source->tracks();
  const double start = *scene.moment_of(scene.casts[live.index]);
  const CastWalls walls = walls_met(scene, live);
  const LogShot shot(cast, start, live.map, walls.walls());
  const std::optional<Touch> touch = shot.first_touch(slot, tracks[slot]);
  const std::optional<LogShot::Approach> closest = shot.closest(tracks[slot]);

  AgentInspection result;
  Explanation& why = result.why;
  why.pose = landing_of(cast);
  if (closest) {
    why.gap = closest->gap;
    measure_meeting(result, cast, touch ? *touch : closest->touch, scene.grid.cell);
  }
  if (touch) {
    why.ruling = shot.flight().ruling(*touch);
    const std::vector<Touch> hits =
        shot.hits(tracks, cast.limit > 0 ? slots_in_log(scene) : std::vector{slot});
    why.hit = std::ranges::count(hits, slot, &Touch::slot) > 0;
    const std::string met = fmt::format("the shot touches it {}", flight_time_words(*touch));
    why.reason = why.hit ? fmt::format("hit in flight: {}", met)
                 : why.ruling.hit()
                     ? fmt::format("dropped by limit {}: {}, but others come first", cast.limit, met)
                     : fmt::format("missed: {}, but {}", met,
                                   words_for(why.ruling, cast, touch->agent, walls).particular);
    return result;
  }
  why.ruling = {Reason::outside};
  const std::optional<WallHit>& wall = shot.flight().stopped_by();
  if (!pose_of(cast)) {
    why.ruling = {Reason::out_of_range};
  } else if (wall && LogShot(cast, start, live.map, nullptr).first_touch(slot, tracks[slot])) {
    why.ruling = {Reason::path_blocked, why.pose.origin, *wall};
  }
  why.reason = why.ruling.reason != Reason::outside
                   ? fmt::format("missed: {}", words_for(why.ruling, cast, {}, walls).particular)
               : closest ? fmt::format("missed in flight: the shot passes {} from it, {}",
                                       readable(closest->gap), flight_time_words(closest->touch))
                         : "missed: it is not on the shot's map while that flies";
  return result;
}

}  // namespace hitgrid::sandbox
