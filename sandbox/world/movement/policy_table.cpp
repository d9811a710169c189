#include "world/movement/policy_table.hpp"

#include "world/movement/belief.hpp"

namespace hitgrid::sandbox {

PolicyTable::PolicyTable(const SyncPolicy& parameters, double view) {
  for (std::size_t rule = 0; rule < sync_rule_names().size(); ++rule) {
    SyncPolicy policy = parameters;
    policy.rule = static_cast<SyncRule>(rule);
    rows_.push_back({policy});
    meters_.emplace_back(policy, view);
  }
}

void PolicyTable::step(double time, std::span<const Agent> agents, std::span<const Cast> casts) {
  changes_.set_truth(agents, casts);
  true_hits_ += changes_.true_hits();
  const std::size_t previous_count = believed_.size();
  believed_.resize(agents.size());

  for (std::size_t index = 0; index < rows_.size(); ++index) {
    SyncMeter& meter = meters_[index];
    PolicyRow& row = rows_[index];
    for (auto gone = static_cast<Slot>(agents.size()); gone < previous_count; ++gone) meter.remove(gone);
    for (Slot slot = 0; slot < agents.size(); ++slot) {
      meter.sample(slot, time, agents[slot].position);
      believed_[slot] = believed_position(meter.last_sent(slot), time);
    }
    meter.broadcast();
    row.totals = meter.totals();
    for (const HitChange& change : changes_.against(believed_)) ++(change.extra ? row.extra : row.missed);
  }
  if (steps_++ == 0) first_time_ = time;
  last_time_ = time;
}

double PolicyTable::per_second(std::uint64_t total) const {
  if (steps_ < 2) return 0;
  // The last step lasts as long as the others.
  const double step_seconds = (last_time_ - first_time_) / static_cast<double>(steps_ - 1);
  return static_cast<double>(total) / (step_seconds * static_cast<double>(steps_));
}

}  // namespace hitgrid::sandbox
