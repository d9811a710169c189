#pragma once

#include "document/scene.hpp"

namespace hitgrid::sandbox {

/// Steps past this no longer fit the crowd's counters: about a year of play.
inline constexpr std::int64_t max_step = 2'000'000'000;

/// Turns steps into the scene's time. A log starts at its first sample and has an end.
class Timeline {
 public:
  Timeline() = default;
  explicit Timeline(const Scene& scene) : source_(scene.source) {}

  double time_of(std::int64_t step) const;
  std::int64_t step_of(double time) const;
  std::optional<std::int64_t> last_step() const;

 private:
  std::optional<TimeSpan> times() const { return source_ ? source_->times() : std::nullopt; }

  std::shared_ptr<const AgentSource> source_;
};

}  // namespace hitgrid::sandbox
