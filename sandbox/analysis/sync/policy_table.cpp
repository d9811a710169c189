#include "analysis/sync/policy_table.hpp"

#include "simulation/movement/belief.hpp"

namespace hitgrid::sandbox {

PolicyTable::PolicyTable(const SyncPolicy& parameters, const View& view, const BakeOptions& grid)
    : changes_(grid) {
  for (std::size_t rule = 0; rule < sync_rule_names().size(); ++rule) {
    SyncPolicy policy = parameters;
    policy.rule = static_cast<SyncRule>(rule);
    rows_.push_back({policy});
    meters_.emplace_back(policy, view);
  }
}

void PolicyTable::step(double time, std::span<const Agent> agents, std::span<const Cast> casts,
                       std::span<const std::uint8_t> present) {
  changes_.set_truth(agents, casts);
  true_hits_ += changes_.true_hits();
  believed_.resize(agents.size());

  for (std::size_t index = 0; index < rows_.size(); ++index) {
    SyncMeter& meter = meters_[index];
    PolicyRow& row = rows_[index];
    meter.step(time, agents, present);
    for (Slot slot = 0; slot < agents.size(); ++slot) {
      const bool there = present.empty() || present[slot] != 0;
      believed_[slot] = there ? believed_position(meter.last_sent(slot), time) : agents[slot].position;
    }
    row.totals = meter.totals();
    for (const HitChange& change : changes_.against(believed_)) ++(change.extra ? row.extra : row.missed);
  }
}

void PolicyTable::forget_totals() {
  for (SyncMeter& meter : meters_) meter.forget_totals();
  for (PolicyRow& row : rows_) row = {row.policy};
  true_hits_ = 0;
}

}  // namespace hitgrid::sandbox
