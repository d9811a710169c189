#include <algorithm>
#include <array>
#include <cmath>
#include <hitgrid/geometry/checks.hpp>
#include <hitgrid/sync/policy.hpp>
#include <limits>

namespace hitgrid {
namespace {

constexpr std::array<std::string_view, 5> rule_names{"every", "time", "cell", "distance", "reckoning"};

bool is_due(const SyncPolicy& policy, const PositionUpdate& sent, double time, Vec2 position) {
  switch (policy.rule) {
    case SyncRule::every: return position != sent.position;
    case SyncRule::time:
      return position != sent.position &&
             time - sent.time >= policy.interval - time_tolerance(time, sent.time);
    case SyncRule::cell: return cell_of(position, policy.cell) != cell_of(sent.position, policy.cell);
    case SyncRule::distance: return distance(position, sent.position) >= policy.distance;
    case SyncRule::reckoning: return !(distance(position, sent.predict(time)) < policy.distance);
  }
  return true;
}

}  // namespace

std::span<const std::string_view> sync_rule_names() { return rule_names; }

std::string_view name_of(SyncRule rule) { return rule_names.at(static_cast<std::size_t>(rule)); }

void validate(const SyncPolicy& policy) {
  check_size("the interval", policy.interval);
  check_size("the distance", policy.distance);
  validate(policy.cell);
}

bool SyncState::sample(const SyncPolicy& policy, double time, Vec2 position) {
  check_finite("the time", time);
  check_point("the position", position);
  if (started_ && time > latest_time_) {
    earlier_time_ = latest_time_;
    earlier_position_ = latest_position_;
    has_earlier_ = true;
  } else if (started_) {
    if (!same_moment(time, latest_time_)) {
      throw InputError("the time is " + to_text(time) + ", but must not be before the previous sample's " +
                       to_text(latest_time_));
    }
    time = latest_time_;
  }

  const bool reckons = policy.rule == SyncRule::reckoning;
  const bool believed_moving = sent_.velocity != Vec2{};
  const bool stopped_unseen =
      has_earlier_ && position == earlier_position_ && (position != sent_.position || believed_moving);
  // After a change away from `reckoning`, nothing else would ever stop the receiver's prediction.
  const bool sends = !started_ || (policy.final_update && stopped_unseen) || (believed_moving && !reckons) ||
                     is_due(policy, sent_, time, position);
  if (sends) {
    sent_ = {time, position, {}};
    if (reckons && has_earlier_) {
      const Vec2 step = position - earlier_position_;
      const double seconds = time - earlier_time_;
      sent_.velocity = {step.x / seconds, step.y / seconds};
    }
  }
  latest_time_ = time;
  latest_position_ = position;
  started_ = true;
  return sends;
}

}  // namespace hitgrid
