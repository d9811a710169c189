#include "analysis/answers/log_sweep.hpp"
#include "analysis/answers/cast_reach.hpp"
#include "analysis/answers/hit_case.hpp"

#include <algorithm>
#include <hitgrid/hits/agent_index.hpp>
#include <hitgrid/sync/policy.hpp>
#include <numeric>

namespace hitgrid::sandbox {
namespace {

/// A stretch of the log has a cast for every so many agents, which share the cost of indexing their paths.
constexpr std::size_t agents_per_cast = 16;

bool up_to(double time, double end) { return time <= end || same_moment(time, end); }

/// A disc that holds the agent, body and all, at every time from `start` to `end`.
Agent disc_around(const io::Track& track, double start, double end, double& largest_body) {
  Box box;
  double body = 0;
  const auto include = [&](const Agent& agent) {
    box.include(agent.position);
    body = std::max(body, agent.body);
  };
  for (const double time : {start, end}) {
    if (const std::optional<Agent> agent = track.at(time)) include(*agent);
  }
  auto sample = std::ranges::partition_point(
      track.samples, [&](const io::TrackSample& earlier) { return !up_to(start, earlier.time); });
  for (; sample != track.samples.end() && up_to(sample->time, end); ++sample) include(sample->agent);
  if (box.empty()) box.include(track.samples.front().agent.position);  // It is gone all that time.
  largest_body = std::max(largest_body, body);
  return {box.centre(), length(box.size()) / 2 + body + reach_slack};
}

/// The same for the casts of a recording that meet the agents by their order, from `first` to `last`.
Agent disc_around_lines(const io::Track& track, std::size_t first, std::size_t last, double& largest_body) {
  Box box;
  double body = 0;
  for (const std::vector<io::TrackSample>* lines : {&track.samples, &track.replaced}) {
    auto line = std::ranges::lower_bound(*lines, first, {}, &io::TrackSample::order);
    if (line != lines->begin()) --line;
    for (; line != lines->end() && line->order < last; ++line) {
      box.include(line->agent.position);
      body = std::max(body, line->agent.body);
    }
  }
  largest_body = std::max(largest_body, body);
  return {box.centre(), length(box.size()) / 2 + body + reach_slack};
}

/// The agents that exist at some time of a stretch, as the stretch moves forward through the log.
class PresentAgents {
 public:
  explicit PresentAgents(const std::vector<io::Track>& tracks) : tracks_(tracks), waiting_(tracks.size()) {
    std::iota(waiting_.begin(), waiting_.end(), Slot{0});
    std::ranges::sort(waiting_, std::greater(), [&](Slot slot) { return tracks[slot].samples.front().time; });
  }

  void advance(double start, double end) {
    std::vector<Slot> arrivals;
    for (; !waiting_.empty() && up_to(tracks_[waiting_.back()].samples.front().time, end);
         waiting_.pop_back()) {
      arrivals.push_back(waiting_.back());
    }
    if (!arrivals.empty()) {
      std::ranges::sort(arrivals);
      std::vector<Slot> merged(slots_.size() + arrivals.size());
      std::ranges::merge(slots_, arrivals, merged.begin());
      slots_ = std::move(merged);
    }
    std::erase_if(slots_, [&](Slot slot) { return !up_to(start, tracks_[slot].samples.back().time); });
  }

  /// Rising.
  std::span<const Slot> slots() const { return slots_; }

 private:
  const std::vector<io::Track>& tracks_;
  std::vector<Slot> waiting_;  ///< The next to appear is last.
  std::vector<Slot> slots_;
};

/// Finds the agents whose paths come near a cast during one stretch.
class PathIndex {
 public:
  void assign(std::span<const Slot> slots, const std::function<Agent(Slot, double&)>& disc_of) {
    everyone_ = slots;
    indexed_.clear();
    unbounded_.clear();
    largest_body_ = 0;
    std::vector<Agent> discs;
    for (const Slot slot : slots) {
      const Agent disc = disc_of(slot, largest_body_);
      const bool fits = disc.body <= max_coordinate;
      (fits ? indexed_ : unbounded_).push_back(slot);
      if (fits) discs.push_back(disc);
    }
    index_.assign(discs);
  }

  /// Rising.
  std::span<const Slot> near(const io::Encounter& log, std::span<const std::size_t> casts, CellSize cell) {
    near_ = unbounded_;
    for (const std::size_t number : casts) {
      const Cast& cast = log.casts[number].cast;
      const std::optional<Pose> pose = pose_of(cast);
      if (!pose) continue;
      const Cast circle = circle_around(cast, *pose, cell, largest_body_);
      if (circle.shape.radius > max_coordinate) return everyone_;
      index_.query(circle, found_);
      for (const Slot place : found_) near_.push_back(indexed_[place]);
      if (near_.size() >= everyone_.size()) return everyone_;
    }
    std::ranges::sort(near_);
    near_.erase(std::unique(near_.begin(), near_.end()), near_.end());
    return near_;
  }

 private:
  AgentIndex index_;
  double largest_body_ = 0;
  std::span<const Slot> everyone_;
  std::vector<Slot> indexed_;
  std::vector<Slot> unbounded_;
  std::vector<Slot> found_;
  std::vector<Slot> near_;
};

/// Visits casts of one time, which are sorted by map. Each map's casts get the candidates on it or on none.
void visit_by_map(const io::Encounter& encounter, std::span<const std::size_t> casts,
                  std::span<const Slot> candidates, Moment& moment,
                  const std::function<void(const Moment&)>& visit) {
  using MapAndSlot = std::pair<io::MapName, Slot>;
  const auto map_of = [&](std::size_t cast) { return encounter.casts[cast].map; };
  std::vector<MapAndSlot> by_map;
  if (map_of(casts.front()) != map_of(casts.back())) {
    for (const Slot slot : candidates)
      by_map.emplace_back(encounter.map_met(encounter.casts[casts.front()], slot), slot);
    std::ranges::sort(by_map);
  }
  const auto slots_on = [&](io::MapName map) {
    const auto [first, last] = std::ranges::equal_range(by_map, map, {}, &MapAndSlot::first);
    std::vector<Slot> slots(last - first);
    std::transform(first, last, slots.begin(), [](const MapAndSlot& entry) { return entry.second; });
    return slots;
  };
  const std::vector<Slot> everywhere = slots_on({});
  std::vector<Slot> met;
  while (!casts.empty()) {
    const io::MapName map = map_of(casts.front());
    const std::span own(casts.begin(), std::ranges::upper_bound(casts, map, {}, map_of));
    met.clear();
    std::ranges::set_union(slots_on(map), everywhere, std::back_inserter(met));
    moment.fill(encounter, own, by_map.empty() || map.blank() ? candidates : std::span<const Slot>(met));
    visit(moment);
    casts = casts.subspan(own.size());
  }
}

/// Takes from `rest` its first casts that meet the same agents, as `key_of` says, and the same doors.
template <class Key>
std::span<const std::size_t> take_alike(const io::Encounter& log, std::span<const std::size_t>& rest,
                                        const Key& key_of) {
  const std::span alike(rest.begin(), std::ranges::find_if(rest, [&](std::size_t cast) {
                          return key_of(cast) != key_of(rest.front()) ||
                                 log.casts[cast].open_doors != log.casts[rest.front()].open_doors;
                        }));
  rest = rest.subspan(alike.size());
  return alike;
}

template <class Key>
void sort_casts(const io::Encounter& log, std::vector<std::size_t>& casts, const Key& key_of) {
  std::ranges::sort(casts, {}, [&](std::size_t cast) {
    return std::tuple(key_of(cast), reinterpret_cast<std::uintptr_t>(log.casts[cast].open_doors.get()),
                      log.casts[cast].map, cast);
  });
}

void sweep_by_order(const io::Encounter& log, std::vector<std::size_t> casts,
                    std::optional<CellSize> nearby_only, const std::function<void(const Moment&)>& visit) {
  const auto order_of = [&](std::size_t cast) { return *log.casts[cast].timing.order; };
  sort_casts(log, casts, order_of);
  Moment moment;
  PathIndex paths;
  std::vector<Slot> present;
  for (std::span<const std::size_t> rest = casts; !rest.empty();) {
    const std::size_t first = order_of(rest.front());
    const std::size_t last = order_of(rest[std::min(log.tracks.size() / agents_per_cast, rest.size() - 1)]);
    present.clear();
    for (Slot slot = 0; slot < log.tracks.size(); ++slot) {
      const io::Track& track = log.tracks[slot];
      const std::size_t born = std::min(track.samples.front().order,
                                        track.replaced.empty() ? SIZE_MAX : track.replaced.front().order);
      if (born < last && !(track.samples.back().gone && track.samples.back().order < first))
        present.push_back(slot);
    }
    const bool culling = nearby_only && first < last;
    if (culling)
      paths.assign(present, [&](Slot slot, double& body) {
        return disc_around_lines(log.tracks[slot], first, last, body);
      });
    while (!rest.empty() && order_of(rest.front()) <= last) {
      const std::span<const std::size_t> alike = take_alike(log, rest, order_of);
      visit_by_map(log, alike, culling ? paths.near(log, alike, *nearby_only) : present, moment, visit);
    }
  }
}

}  // namespace

void Moment::fill(const io::Encounter& log, std::span<const std::size_t> numbers,
                  std::span<const Slot> candidates) {
  agents.clear();
  slots.clear();
  for (const Slot slot : candidates) {
    const std::optional<Agent> agent = log.agent_met(log.casts[numbers.front()], slot);
    if (!agent) continue;
    agents.push_back(*agent);
    slots.push_back(slot);
  }
  map = log.casts[numbers.front()].map;
  walls = log.walls_met(log.casts[numbers.front()]);
  cast_numbers.assign(numbers.begin(), numbers.end());
  casts.clear();
  for (const std::size_t number : numbers) casts.push_back(renumbered(log.casts[number].cast, slots));
}

void sweep_flights(const io::Encounter& log,
                   const std::function<void(std::size_t, std::span<const Slot>)>& visit) {
  std::vector<std::size_t> shots;
  for (std::size_t number = 0; number < log.casts.size(); ++number) {
    if (log.in_flight(log.casts[number])) shots.push_back(number);
  }
  if (shots.empty()) return;
  std::ranges::sort(shots, {}, [&](std::size_t number) { return log.time_met(log.casts[number]); });
  PresentAgents present(log.tracks);
  PathIndex paths;
  for (std::span<const std::size_t> rest = shots; !rest.empty();) {
    const double start = log.time_met(log.casts[rest.front()]);
    present.advance(start, start);
    const std::span stretch = rest.first(std::min(present.slots().size() / agents_per_cast + 1, rest.size()));
    double end = start;
    for (const std::size_t number : stretch) {
      const io::CastRecord& shot = log.casts[number];
      end = std::max(end, log.time_met(shot) + shot.cast.shape.length / shot.cast.speed);
    }
    present.advance(start, end);
    paths.assign(present.slots(),
                 [&](Slot slot, double& body) { return disc_around(log.tracks[slot], start, end, body); });
    for (const std::size_t& number : stretch)
      visit(number, paths.near(log, {&number, 1}, {reach_slack, reach_slack}));
    rest = rest.subspan(stretch.size());
  }
}

void sweep_log(const io::Encounter& log, std::optional<CellSize> nearby_only,
               const std::function<void(const Moment&)>& visit) {
  const auto time_of = [&](std::size_t cast) {
    return log.tracks.empty() ? 0 : log.time_met(log.casts[cast]);
  };
  std::vector<std::size_t> order;
  std::vector<std::size_t> by_order;
  for (std::size_t cast = 0; cast < log.casts.size(); ++cast)
    (!log.tracks.empty() && log.meets_by_order(log.casts[cast]) ? by_order : order).push_back(cast);
  sweep_by_order(log, std::move(by_order), nearby_only, visit);
  sort_casts(log, order, time_of);
  Moment moment;
  if (log.tracks.empty()) {
    std::vector<Slot> everyone(log.agents.size());
    std::iota(everyone.begin(), everyone.end(), Slot{0});
    if (!order.empty()) visit_by_map(log, order, everyone, moment, visit);
    return;
  }

  PresentAgents present(log.tracks);
  PathIndex paths;
  for (std::span<const std::size_t> rest = order; !rest.empty();) {
    const double start = time_of(rest.front());
    present.advance(start, start);
    const double end = time_of(rest[std::min(present.slots().size() / agents_per_cast, rest.size() - 1)]);
    present.advance(start, end);
    const bool culling = nearby_only && start < end;
    if (culling)
      paths.assign(present.slots(),
                   [&](Slot slot, double& body) { return disc_around(log.tracks[slot], start, end, body); });
    while (!rest.empty() && time_of(rest.front()) <= end) {
      const std::span<const std::size_t> casts = take_alike(log, rest, time_of);
      visit_by_map(log, casts, culling ? paths.near(log, casts, *nearby_only) : present.slots(), moment,
                   visit);
    }
  }
}

}  // namespace hitgrid::sandbox
