#include "solvers/log_shots.hpp"

#include <algorithm>
#include <cmath>
#include <hitgrid/sync/policy.hpp>

namespace hitgrid::sandbox {

/// A straight move of an agent, with its times counted from when the shot left.
struct LogShot::Leg {
  Agent from;
  double begin = 0;
  Agent to;
  double end = 0;
  const io::TrackSample* next = nullptr;  ///< The sample that takes over at its end, if one does.
};

/// Stops when `visit` returns true.
template <class Visit>
void LogShot::each_leg(const io::Track& track, const Visit& visit) const {
  if (!flight_.starts()) return;
  const double duration = flight_.duration();
  const auto since_start = [&](double time) {
    return same_moment(time, start_) ? 0 : same_moment(time, start_ + duration) ? duration : time - start_;
  };
  const io::TrackSample* const last = &track.samples.back();
  const io::TrackSample* sample = track.latest(start_);
  if (sample == nullptr)
    sample = std::to_address(std::ranges::upper_bound(track.samples, start_, {}, &io::TrackSample::time));
  for (; sample <= last && since_start(sample->time) <= duration; ++sample) {
    if (!io::maps_match(map_, sample->map)) continue;
    const double begin = since_start(sample->time);
    Leg leg{sample->agent, begin, sample->agent, begin};
    if (sample != last && !sample->gone) {
      leg.next = sample + 1;
      leg.end = since_start(leg.next->time);
      if (!leg.next->jump && leg.next->map == sample->map) leg.to = leg.next->agent;
    }
    if (visit(leg)) return;
  }
}

std::optional<Touch> LogShot::first_touch(Slot slot, const io::Track& track) const {
  std::optional<Touch> touch;
  each_leg(track, [&](const Leg& leg) {
    touch = flight_.touch(slot, leg.from, leg.begin, leg.to, leg.end);
    // At the moment of its next sample, the agent is as that sample has it.
    if (touch && leg.next != nullptr && touch->time > std::max(leg.begin, 0.0) &&
        same_moment(touch->time, leg.end)) {
      const Agent& next = leg.next->agent;
      touch->agent.layers = next.layers;
      touch->agent.height = next.height;
      if (next.position != leg.to.position || next.body < leg.from.body ||
          !io::maps_match(map_, leg.next->map))
        touch.reset();
    }
    return touch.has_value();
  });
  return touch;
}

std::vector<Touch> LogShot::hits(std::span<const io::Track> tracks, std::span<const Slot> candidates) const {
  std::vector<Touch> touches;
  for (const Slot slot : candidates) {
    const std::optional<Touch> touch = first_touch(slot, tracks[slot]);
    if (touch && flight_.ruling(*touch).hit()) touches.push_back(*touch);
  }
  sort_touches(touches);
  if (const std::size_t limit = flight_.cast().limit; limit != 0 && touches.size() > limit)
    touches.resize(limit);
  return touches;
}

std::optional<double> LogShot::gap(const io::Track& track) const {
  const std::optional<Approach> approach = closest(track);
  return approach ? std::optional(approach->gap) : std::nullopt;
}

std::optional<LogShot::Approach> LogShot::closest(const io::Track& track) const {
  const Cast& shot = flight_.cast();
  std::optional<Approach> least;
  each_leg(track, [&](const Leg& leg) {
    // As the disc sees it, the agent still moves in a straight line.
    const auto offset_at = [&](double time) {
      const double share = leg.end > leg.begin ? (time - leg.begin) / (leg.end - leg.begin) : 0;
      return leg.from.position + (leg.to.position - leg.from.position) * share -
             flight_.centre_at(time * shot.speed);
    };
    const Vec2 first = offset_at(std::max(leg.begin, 0.0));
    const Vec2 way = offset_at(std::min(leg.end, flight_.duration())) - first;
    const double share = dot(way, way) > 0 ? std::clamp(-dot(first, way) / dot(way, way), 0.0, 1.0) : 0;
    const double apart = length(first + way * share) - shot.shape.radius - body_in_force(shot, leg.from.body);
    if (least && least->gap <= apart) return false;
    const double time = std::lerp(std::max(leg.begin, 0.0), std::min(leg.end, flight_.duration()), share);
    least = {apart, {no_slot, time, time * shot.speed, flight_.centre_at(time * shot.speed), leg.from}};
    least->touch.agent.position = least->touch.centre + first + way * share;
    return false;
  });
  return least;
}

}  // namespace hitgrid::sandbox
