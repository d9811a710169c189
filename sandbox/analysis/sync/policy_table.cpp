#include "analysis/sync/policy_table.hpp"

#include <algorithm>

#include "simulation/movement/belief.hpp"

namespace hitgrid::sandbox {

PolicyTable::PolicyTable(const SyncPolicy& parameters, const View& view, const BakeOptions& grid,
                         double latency)
    : conditions_{.latency = latency, .interpolation = 0},
      networks_(sync_rule_names().size()),
      changes_(grid) {
  for (std::size_t rule = 0; rule < sync_rule_names().size(); ++rule) {
    SyncPolicy policy = parameters;
    policy.rule = static_cast<SyncRule>(rule);
    rows_.push_back({policy});
    meters_.emplace_back(policy, view);
  }
}

void PolicyTable::step(double time, std::span<const Agent> agents, std::span<const Cast> casts,
                       std::span<const std::uint8_t> present, const MapsInUse& maps) {
  changes_.set_truth(agents, casts, maps);
  true_hits_ += changes_.true_hits();
  believed_.resize(agents.size());
  std::vector<Vec2> truth(agents.size());
  std::ranges::transform(agents, truth.begin(), &Agent::position);
  const auto there = [&](Slot slot) { return present.empty() || present[slot] != 0; };

  for (std::size_t index = 0; index < rows_.size(); ++index) {
    SyncMeter& meter = meters_[index];
    PolicyRow& row = rows_[index];
    meter.step(time, agents, present, maps.agents);
    for (Slot slot = 0; slot < agents.size(); ++slot)
      believed_[slot] = there(slot) ? believed_position(meter.last_sent(slot), time) : truth[slot];
    row.missed_without_latency += std::ranges::count(changes_.against(believed_), false, &HitChange::extra);

    networks_[index].step(time, truth, row.policy, conditions_, present);
    SyncTotals totals = meter.totals();
    totals.error_sum = row.totals.error_sum;
    totals.error_max = row.totals.error_max;
    for (Slot slot = 0; slot < agents.size(); ++slot) {
      if (there(slot)) believed_[slot] = networks_[index].server_positions()[slot];
      const double error = distance(believed_[slot], truth[slot]);
      totals.error_sum += error;
      totals.error_max = std::max(totals.error_max, error);
    }
    row.totals = totals;
    for (const HitChange& change : changes_.against(believed_)) ++(change.extra ? row.extra : row.missed);
  }
}

void PolicyTable::forget_totals() {
  for (SyncMeter& meter : meters_) meter.forget_totals();
  for (PolicyRow& row : rows_) row = {row.policy};
  true_hits_ = 0;
}

}  // namespace hitgrid::sandbox
