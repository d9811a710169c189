#pragma once

#include <cstdint>
#include <hitgrid/geometry/cell.hpp>
#include <hitgrid/geometry/time.hpp>
#include <span>
#include <string_view>

namespace hitgrid {

/// When an agent sends its position. Its first sample is always sent.
enum class SyncRule : std::uint8_t {
  every,      ///< It differs from the last sent.
  time,       ///< It differs, and `interval` has passed.
  cell,       ///< It is in another cell.
  distance,   ///< It is at least `distance` from the last sent.
  reckoning,  ///< It is at least `distance` from where the last sent position and velocity predict.
};

/// In the order of the enum.
std::span<const std::string_view> sync_rule_names();
std::string_view name_of(SyncRule rule);

struct SyncPolicy {
  SyncRule rule = SyncRule::every;
  double interval = 0;  ///< Seconds.
  CellSize cell{};
  double distance = 0;
  /// Also sends when the agent stands still and the receiver believes otherwise. Without it, `cell` and
  /// `distance` leave an agent that stops between two updates wrong for ever.
  bool final_update = false;

  friend constexpr bool operator==(const SyncPolicy&, const SyncPolicy&) = default;
};

/// Throws InputError for a parameter past the limits.
void validate(const SyncPolicy& policy);

/// What is sent.
struct PositionUpdate {
  double time = 0;
  Vec2 position{};
  Vec2 velocity{};  ///< 0 unless the rule is `reckoning`.

  /// Where the receiver believes the agent to be.
  constexpr Vec2 predict(double at) const {
    // Extreme times overflow to infinity, which must not meet a 0.
    return at == time || velocity == Vec2{} ? position : position + velocity * (at - time);
  }

  friend constexpr bool operator==(const PositionUpdate&, const PositionUpdate&) = default;
};

/// What one agent remembers between samples. The policy may change from one sample to the next.
class SyncState {
 public:
  /// Whether this sample must be sent; if so it is now `last_sent`. `policy` must be valid.
  /// A second sample at one time corrects the first. Throws InputError if the position is past the limits, or
  /// the time lies before the last sample's moment.
  bool sample(const SyncPolicy& policy, double time, Vec2 position);

  /// False until the first sample.
  bool started() const { return started_; }
  const PositionUpdate& last_sent() const { return sent_; }

  friend constexpr bool operator==(const SyncState&, const SyncState&) = default;

 private:
  PositionUpdate sent_;
  double latest_time_ = 0;
  Vec2 latest_position_;
  double earlier_time_ = 0;  ///< Of the last sample before `latest_time_`.
  Vec2 earlier_position_;
  bool started_ = false;
  bool has_earlier_ = false;
};

}  // namespace hitgrid
