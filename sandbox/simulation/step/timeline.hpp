#pragma once

#include "document/scene.hpp"

namespace hitgrid::sandbox {

/// Steps past this no longer fit the crowd's counters: about a year of play.
inline constexpr std::int64_t max_step = 2'000'000'000;

/// When casts of a log meet the agents.
struct LogMoment {
  double time = 0;
  /// For those that meet a recording's agents as its lines have left them; see `Scene::order_of`.
  std::optional<std::size_t> order{};

  /// Nothing unless the cast is timed.
  static std::optional<LogMoment> of(const Scene& scene, const SceneCast& cast) {
    const std::optional<double> met = scene.moment_of(cast);
    return met ? std::optional(LogMoment{*met, scene.order_of(cast)}) : std::nullopt;
  }

  friend auto operator<=>(const LogMoment&, const LogMoment&) = default;
};

/// Turns steps into the scene's time, and knows when its timed casts meet the agents. A log starts at its
/// first sample and has an end.
class Timeline {
 public:
  Timeline() = default;
  explicit Timeline(const Scene& scene);

  double time_of(std::int64_t step) const;
  std::int64_t step_of(double time) const;
  std::optional<std::int64_t> last_step() const;
  /// The moments of the casts that are nearest to this step, rising and without repeats.
  std::span<const LogMoment> moments_in(std::int64_t step) const;

  /// A timed cast's moment, and its place in the scene.
  using TimedCast = std::pair<double, std::size_t>;
  /// Those from the first time up to but without the second, by moment.
  std::span<const TimedCast> casts_between(double from, double to) const;
  /// The places of those without a time, rising.
  std::span<const std::size_t> untimed_casts() const { return untimed_; }
  /// Those, and the ones that meet the agents at exactly that time, rising.
  std::vector<std::size_t> casts_at(double time) const;

 private:
  std::optional<TimeSpan> times() const { return source_ ? source_->times() : std::nullopt; }

  std::shared_ptr<const AgentSource> source_;
  std::vector<TimedCast> casts_;
  std::vector<std::size_t> untimed_;
  std::vector<LogMoment> moments_;
};

}  // namespace hitgrid::sandbox
