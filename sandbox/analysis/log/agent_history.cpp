#include "analysis/log/agent_history.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "analysis/answers/hit_case.hpp"
#include "analysis/audit/faults.hpp"
#include "analysis/cases/scene_conversion.hpp"
#include "analysis/explain/agent_answers.hpp"
#include "analysis/explain/border_words.hpp"
#include "analysis/probes/probes.hpp"
#include "solvers/log_shots.hpp"

namespace hitgrid::sandbox {
namespace {

/// Holds a scene's casts against one agent, which is the only one of a small encounter.
class OneAgentJudge {
 public:
  OneAgentJudge(const Scene& scene, const Frame& frame, Slot slot)
      : scene_(scene), frame_(frame), slot_(slot), tracks_(scene.source->tracks()) {
    alone_.ids = {scene.id_of(slot)};
    alone_.rewind = scene.rewind;
    alone_.walls = scene.walls.records().empty() ? nullptr : scene.walls.set;
    alone_.lines = scene.walls.lines_a;
    if (slot < tracks_.size()) {
      alone_.tracks = {tracks_[slot]};
    } else if (frame.exists(slot)) {
      alone_.agents = {frame.agents[slot]};
      alone_.maps = {frame.map_of(slot)};
    }
  }

  std::optional<CloseCast> judge(std::size_t index, const FaultLog& faults) const {
    const SceneCast& entry = scene_.casts[index];
    const bool answered = std::ranges::binary_search(entry.answers, slot_);
    if (!answered && std::ranges::binary_search(entry.spared, slot_))
      return CloseCast{index, false, {}, "spared"};
    const LoggedFault* fault = faults.find(entry, alone_.ids.front());
    if (fault != nullptr)
      return CloseCast{index, answered, fault->kind, answered ? "wrongly hit" : "should have hit"};
    if (answered) return CloseCast{index, true, {}, "hit"};
    if (entry.cast.caster == slot_ || entry.schedule) return std::nullopt;

    io::CastRecord record = record_of(scene_, entry);
    if (record.cast.shape.kind == ShapeKind::stencil && !record.stencil) return std::nullopt;
    const Cast among_all = record.cast;
    record.cast = renumbered(record.cast, {&slot_, 1});
    return alone_.in_flight(record) ? judge_flight(index, record, among_all)
                                    : judge_moment(index, record, among_all);
  }

 private:
  static bool is_near(const Cast& cast, const Agent& agent, double gap) {
    return gap <= std::max(agent.body, extent_of(cast.shape) / 10);
  }

  /// For what was never meant for the agent, such as a heal for the other team, there is none.
  static std::optional<CloseCast> miss(std::size_t index, const io::CastRecord& record, const Ruling& filter,
                                       std::optional<double> gap) {
    const bool by_place = filter.reason >= Reason::too_high && filter.reason <= Reason::path_blocked;
    if (!filter.hit() && !by_place) return std::nullopt;
    if (gap > tolerance) return CloseCast{index, false, {}, fmt::format("missed by {}", readable(*gap))};
    const bool by_height = filter.reason == Reason::too_high || filter.reason == Reason::too_low;
    // The last is for the moment before the audit calls it a fault.
    return CloseCast{index,
                     false,
                     {},
                     by_height               ? "out of height"
                     : by_place              ? "behind a wall"
                     : record.cast.limit > 0 ? "over the limit"
                                             : "not hit"};
  }

  std::optional<CloseCast> judge_moment(std::size_t index, const io::CastRecord& record,
                                        const Cast& among_all) const {
    const std::optional<Agent> agent = alone_.agent_met(record, 0);
    if (!agent) return std::nullopt;
    const Cast& cast = record.cast;
    if (cast.shape.kind == ShapeKind::chain) {
      const double reach = (cast.shape.radius + cast.extra_reach + 2 * agent->body) * 2 * cast.limit;
      if (scene_.has_answers || distance(agent->position, landing_of(cast).origin) > reach ||
          !hit_among_all(record, among_all))
        return std::nullopt;
      return CloseCast{index, true, {}, "hit"};
    }
    const std::optional<double> gap = hit_gap(cast, *agent);
    if (gap && !is_near(cast, *agent, *gap)) return std::nullopt;
    const RuleOptions rules = alone_.rule_options(record, scene_.grid.cell);
    const bool covered = ruling(cast, 0, *agent, rules).hit();
    if (!covered && !gap) return std::nullopt;
    if (covered && !scene_.has_answers && (cast.limit == 0 || hit_among_all(record, among_all)))
      return CloseCast{index, true, {}, "hit"};
    return miss(index, record, ruling_apart_from_shape(cast, 0, *agent, rules), gap);
  }

  std::optional<CloseCast> judge_flight(std::size_t index, const io::CastRecord& record,
                                        const Cast& among_all) const {
    const LogShot shot(alone_, record);
    const std::optional<LogShot::Approach> closest = shot.closest(alone_.tracks.front());
    if (!closest || !is_near(record.cast, closest->touch.agent, closest->gap)) return std::nullopt;
    const std::optional<Touch> touch = shot.first_touch(0, alone_.tracks.front());
    Touch met = touch ? *touch : closest->touch;
    met.slot = 0;
    const Ruling filter = shot.flight().ruling(met);
    if (touch && filter.hit() && !scene_.has_answers) {
      std::vector<Slot> slots(record.cast.limit > 0 ? tracks_.size() : 0);
      std::iota(slots.begin(), slots.end(), 0);
      const LogShot whole(among_all, alone_.time_met(record), record.map, alone_.walls_met(record));
      if (slots.empty() || std::ranges::count(whole.hits(tracks_, slots), slot_, &Touch::slot) > 0)
        return CloseCast{index, true, {}, "hit"};
    }
    return miss(index, record, filter, touch ? 0 : closest->gap);
  }

  /// Under a limit the others matter too.
  bool hit_among_all(const io::CastRecord& record, const Cast& cast) const {
    std::vector<Agent> agents = frame_.agents;
    const double time = alone_.time_met(record);
    for (Slot slot = 0; slot < agents.size(); ++slot) {
      const bool tracked = slot < tracks_.size() && !scene_.removed.contains(slot);
      if (tracked) agents[slot] = tracks_[slot].at(time).value_or(Agent{.layers = 0});
      if (!io::maps_match(record.map, tracked ? tracks_[slot].map_at(time) : frame_.map_of(slot)))
        agents[slot].layers = 0;
    }
    const Routine rule = routine_of(Algorithm::reference);
    return slot_ < agents.size() &&
           agent_answers(cast, slot_, agents, {&rule, 1}, scene_.grid, walls_of(alone_, record)).front().hit;
  }

  const Scene& scene_;
  const Frame& frame_;
  Slot slot_;
  std::span<const io::Track> tracks_;
  io::Encounter alone_;
};

}  // namespace

std::vector<CloseCast> close_casts(const Scene& scene, const Frame& frame, const FaultLog& faults,
                                   Slot slot) {
  std::vector<CloseCast> found;
  if (!scene.source) return found;
  const OneAgentJudge judge(scene, frame, slot);
  for (std::size_t index = 0; index < scene.casts.size(); ++index) {
    if (scene.is_log() && !scene.casts[index].time) continue;
    if (std::optional<CloseCast> close = judge.judge(index, faults)) found.push_back(std::move(*close));
  }
  std::ranges::sort(
      found, {}, [&](const CloseCast& close) { return std::pair(scene.casts[close.cast].time, close.cast); });
  return found;
}

std::vector<TrailPiece> trail_of(const io::Track& track, double from, double to) {
  std::vector<TrailPiece> pieces;
  const auto add = [&](double time, Vec2 at, io::MapName map, bool joined, bool jump) {
    const bool same_map = !pieces.empty() && pieces.back().map == map;
    const bool moved = same_map && pieces.back().points.back().second != at;
    if (!joined || !same_map || (jump && moved)) pieces.push_back({map, {}, joined && same_map});
    pieces.back().points.emplace_back(time, at);
  };
  if (const std::optional<Agent> first = track.at(from))
    add(from, first->position, track.map_at(from), false, false);
  auto sample = std::ranges::upper_bound(track.samples, from, {}, &io::TrackSample::time);
  for (; sample != track.samples.end() && sample->time <= to; ++sample) {
    add(sample->time, sample->agent.position, sample->map,
        sample != track.samples.begin() && !sample[-1].gone, sample->jump);
  }
  if (const std::optional<Agent> last = track.at(to); last && !pieces.empty())
    add(to, last->position, track.map_at(to), true, false);
  return pieces;
}

std::optional<double> nearest_time_alive(const io::Track& track, double time) {
  std::optional<double> nearest;
  for (const io::TrackSample& sample : track.samples) {
    if (!sample.gone && (!nearest || std::abs(sample.time - time) < std::abs(*nearest - time)))
      nearest = sample.time;
  }
  return nearest;
}

}  // namespace hitgrid::sandbox
