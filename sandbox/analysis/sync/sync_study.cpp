#include "analysis/sync/sync_study.hpp"

#include <algorithm>

#include "simulation/movement/sync_system.hpp"
#include "simulation/step/casting.hpp"

namespace hitgrid::sandbox {
namespace {

constexpr std::size_t crowd_shares = 6;
/// A crowd has been walking for ever, so the burst of its first positions is not counted, nor the time
/// that they take to arrive.
constexpr std::int64_t settling_steps = 3;

}  // namespace

SyncStudy::SyncStudy(Scene scene, Vec2 mouse)
    : scene_(std::move(scene)),
      timeline_(scene_),
      table_(scene_.movement.sync.policy, scene_.movement.sync.view, scene_.grid,
             scene_.movement.sync.network.latency) {
  frame_.input.mouse = mouse;
  const SyncSetup& sync = scene_.movement.sync;
  for (std::size_t share = 1; share < crowd_shares; ++share) shares_.emplace_back(sync.policy, sync.view);

  // Every logged cast counts, in the step nearest to its time.
  for (SceneCast& cast : scene_.casts) {
    if (!cast.time) continue;
    cast.time = timeline_.time_of(timeline_.step_of(*scene_.moment_of(cast)));
    cast.timing = {};
  }
  scene_.rewind = 0;
  scene_.solo = false;
  timeline_ = Timeline(scene_);

  if (const std::optional<std::int64_t> last = timeline_.last_step()) {
    end_step_ = std::min(*last + 1, most_log_steps);
    return;
  }
  // Squads move only when told to, so the time of their last order is the one to look at.
  for (const SquadPlan& plan : scene_.movement.squads)
    next_step_ = std::max(next_step_, std::min(plan.orders.back().step, max_step) - crowd_steps / 2);
  first_counted_ = next_step_ + settling_steps + std::llround(sync.network.latency * steps_per_second);
  end_step_ = first_counted_ + crowd_steps;
}

void SyncStudy::advance(double ms) {
  const Stopwatch watch;
  while (!done()) {
    play_step();
    if (watch.ms() >= ms) break;
  }
}

void SyncStudy::play_step() {
  if (next_step_ == first_counted_) {
    table_.forget_totals();
    for (SyncMeter& meter : shares_) meter.forget_totals();
  }
  frame_.step = next_step_++;
  frame_.time = timeline_.time_of(frame_.step);
  placer_.place(scene_, frame_);
  Profiler unused;
  squads_.update(scene_, frame_, true, unused);
  place_casts(scene_, timeline_, placer_, std::nullopt, frame_);
  place_load(scene_, false, frame_);
  sample_.update(frame_, scene_.movement.sync.focus, most_studied);
  sampled_ |= sample_.ground().has_value();

  const std::span<const Slot> slots = sample_.slots();
  std::vector<Agent> agents(slots.size(), Agent{.layers = 0});
  for (Slot lane = 0; lane < slots.size(); ++lane) {
    if (slots[lane] != no_slot) agents[lane] = frame_.agents[slots[lane]];
  }
  const double time = network_time(frame_.step);
  MapsInUse maps;
  for (Slot lane = 0; !frame_.maps.empty() && lane < slots.size(); ++lane)
    maps.agents.push_back(frame_.map_of(slots[lane]));
  const std::vector<Cast> casts = casts_by_lane(maps.casts);
  table_.step(time, agents, casts, sample_.present(), maps);

  std::vector<std::uint8_t> chosen(slots.size());
  for (std::size_t share = 0; share < shares_.size(); ++share) {
    for (Slot lane = 0; lane < slots.size(); ++lane)
      chosen[lane] = slots[lane] != no_slot && slots[lane] % crowd_shares <= share ? 1 : 0;
    shares_[share].step(time, agents, chosen, maps.agents);
  }
}

std::vector<Cast> SyncStudy::casts_by_lane(std::vector<io::MapName>& maps) const {
  std::vector<Cast> casts;
  for (const LiveCast& live : frame_.casts) {
    casts.push_back(live.cast);
    maps.push_back(live.map);
  }
  for (const Cast& cast : frame_.load) {
    if (sample_.lane_of(cast.caster) == no_slot) continue;
    casts.push_back(cast);
    maps.push_back(frame_.map_of(cast.caster));
  }
  for (Cast& cast : casts) {
    cast.caster = sample_.lane_of(cast.caster);
    cast.target = sample_.lane_of(cast.target);
  }
  return casts;
}

SyncFindings SyncStudy::findings() const {
  const std::int64_t steps = next_step_ - first_counted_;
  if (steps <= 0) return {};
  SyncFindings found{
      network_time(steps), {table_.rows().begin(), table_.rows().end()}, table_.true_hits(), {}, sampled_};
  found.latency = scene_.movement.sync.network.latency;
  found.progress = static_cast<double>(steps) / static_cast<double>(end_step_ - first_counted_);
  const auto add_point = [&](const SyncTotals& totals) {
    found.growth.push_back({static_cast<double>(totals.samples) / static_cast<double>(steps),
                            found.per_second(totals.messages), found.per_second(totals.messages_to_all)});
  };
  for (const SyncMeter& meter : shares_) add_point(meter.totals());
  add_point(found.rows[static_cast<std::size_t>(scene_.movement.sync.policy.rule)].totals);
  return found;
}

SyncFindings study_sync(const SyncQuestion& question, const Progress<SyncFindings>& progress) {
  constexpr double ms_a_report = 20;
  SyncStudy study(*question.scene, question.mouse);
  do {
    study.advance(ms_a_report);
  } while (!study.done() && progress(study.findings()));
  return study.findings();
}

}  // namespace hitgrid::sandbox
