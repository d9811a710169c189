#include "document/agent_source.hpp"

#include <algorithm>
#include <limits>

namespace hitgrid::sandbox {
namespace {

class TableSource : public AgentSource {
 public:
  explicit TableSource(io::Encounter recorded) : recorded_(std::move(recorded)) {}

  std::size_t size() const final { return recorded_.ids.size(); }
  io::Id id_of(Slot slot) const final { return recorded_.ids[slot]; }
  std::optional<Slot> slot_of(io::Id id) const final {
    const Slot slot = recorded_.slot_of(id);
    return slot != no_slot ? std::optional(slot) : std::nullopt;
  }
  io::Labels labels_of(Slot slot) const final { return recorded_.labels_of(slot); }
  bool has_maps() const override { return !recorded_.maps.empty(); }
  void place(const AgentPlacement& into) const override {
    if (into.kept) return;
    std::ranges::copy(recorded_.agents, into.agents.begin());
    std::ranges::copy(recorded_.maps, into.maps.begin());
  }
  std::span<const io::Track> tracks() const final { return recorded_.tracks; }
  io::Encounter encounter() const final { return recorded_; }

 protected:
  const io::Encounter& recorded() const { return recorded_; }

 private:
  io::Encounter recorded_;
};

class LogSource final : public TableSource {
 public:
  LogSource(io::Encounter log, double from) : TableSource(std::move(log)) {
    for (const io::Track& track : recorded().tracks) {
      // An agent that only a hit names has a first sample before all times.
      const auto first = std::ranges::upper_bound(track.samples, std::numeric_limits<double>::lowest(), {},
                                                  &io::TrackSample::time);
      if (first == track.samples.end()) continue;
      times_.first = std::min(times_.first, first->time);
      times_.last = std::max(times_.last, track.samples.back().time);
      has_maps_ |= !std::ranges::all_of(track.samples, &io::MapName::blank, &io::TrackSample::map);
    }
    if (times_.first > times_.last) times_ = {};
    times_.first = std::clamp(from, times_.first, times_.last);
  }

  bool has_maps() const override { return has_maps_; }
  std::optional<TimeSpan> times() const override { return times_; }

  void place(const AgentPlacement& into) const override {
    for (Slot slot = 0; slot < size(); ++slot) {
      const io::Track& track = recorded().tracks[slot];
      const io::TrackSample* const seen = into.order ? track.as_left_before(*into.order) : nullptr;
      const std::optional<Agent> agent = seen != nullptr ? seen->agent
                                         : into.order    ? std::nullopt
                                                         : track.at(into.time);
      into.agents[slot] =
          agent.value_or(Agent{.position = track.samples.front().agent.position, .layers = 0});
      into.present[slot] = agent ? 1 : 0;
      if (has_maps_) into.maps[slot] = seen != nullptr ? seen->map : track.map_at(into.time);
    }
  }

  Vec2 motion_of(Slot slot, double time) const override {
    const io::Track& track = recorded().tracks[slot];
    const std::optional<Agent> now = track.at(time);
    const std::optional<Agent> next = track.at(time + 1.0 / steps_per_second);
    return now && next ? next->position - now->position : Vec2{};
  }

 private:
  bool has_maps_ = false;
  TimeSpan times_{std::numeric_limits<double>::infinity(), -std::numeric_limits<double>::infinity()};
};

}  // namespace

std::shared_ptr<const AgentSource> make_source(io::Encounter encounter, double from) {
  encounter.casts = std::vector<io::CastRecord>();
  if (std::ranges::all_of(encounter.maps, &io::MapName::blank)) encounter.maps.clear();
  if (encounter.tracks.empty()) return std::make_shared<const TableSource>(std::move(encounter));
  return std::make_shared<const LogSource>(std::move(encounter), from);
}

std::shared_ptr<const AgentSource> make_source(std::vector<Agent> agents) {
  io::Encounter table{.agents = std::move(agents)};
  for (std::uint64_t id = 1; id <= table.agents.size(); ++id) table.ids.push_back({id});
  return make_source(std::move(table));
}

}  // namespace hitgrid::sandbox
