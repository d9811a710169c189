#include "simulation/step/crowd_source.hpp"

#include <algorithm>
#include <hitgrid/geometry/random.hpp>

#include "simulation/routes/walking_ground.hpp"
#include "simulation/step/crowd_blocks.hpp"

namespace hitgrid::sandbox {
namespace {

constexpr double lattice_cell = 20;
constexpr Box unit_square{{-1, -1}, {1, 1}};

Random stream(std::uint64_t seed, std::uint64_t slot, std::uint64_t purpose) {
  return Random(Random(Random(seed).next() + slot).next() + purpose * 0xD1B5'4A32'D192'ED03);
}

// Bounces a coordinate between two walls, which keeps the crowd even.
double fold(double value, double low, double high) {
  const double span = high - low;
  if (span <= 0) return low;
  const double laps = (value - low) / (2 * span);
  return std::clamp(low + span * (1 - std::abs(2 * (laps - std::floor(laps)) - 1)), low, high);
}

Vec2 lattice_point(std::size_t slot, std::int64_t count) {
  const auto side = static_cast<std::int64_t>(std::ceil(std::sqrt(static_cast<double>(count))));
  const auto index = static_cast<std::int64_t>(slot);
  return centre_of({index % side - side / 2, index / side - side / 2}, {lattice_cell, lattice_cell});
}

// Roughly normal. A sum of uniform draws needs no libm, whose last bits differ between systems.
Vec2 bell(Random& random) {
  Vec2 sum;
  for (int draw = 0; draw < 3; ++draw) sum = sum + random.inside(unit_square);
  return sum * (1.0 / 3);
}

}  // namespace

CrowdSource::Leg CrowdSource::leg_at(std::size_t slot, std::int64_t step) const {
  if (crowd_.layout == CrowdLayout::lattice) {
    return {.from = lattice_point(slot, crowd_.count),
            .first_step = static_cast<std::int32_t>(step),
            .steps = 0xFFFF};
  }
  if (routes_) {
    const RouteLeg leg = routes_->leg_at(slot, step);
    const Vec2 pace = (leg.to - leg.from) * (1.0 / leg.steps);
    return {leg.from,
            static_cast<float>(pace.x),
            static_cast<float>(pace.y),
            static_cast<std::int32_t>(leg.first_step),
            static_cast<std::uint16_t>(leg.steps),
            static_cast<std::uint16_t>(leg.steps)};
  }
  Random habits = stream(crowd_.seed, slot, 0);
  const bool siege = crowd_.layout == CrowdLayout::siege;
  const int steps = habits.whole(2 * steps_per_second, 6 * steps_per_second);
  const int phase = habits.whole(0, steps - 1);
  const double stride = crowd_.speed * steps / steps_per_second;
  const Vec2 drift = habits.inside(unit_square) * (siege ? 0 : 0.8 * stride);
  Vec2 home = habits.inside(bounds_);
  if (siege) {
    const Vec2 spread = bell(habits);
    home = bounds_.centre() + Vec2{spread.x * bounds_.size().x, spread.y * bounds_.size().y} * 0.5;
  }
  const auto waypoint = [&](std::int64_t number) {
    const Vec2 stray = stream(crowd_.seed, slot, number + 2).inside(unit_square) * (0.6 * stride);
    const Vec2 free = home + drift * static_cast<double>(number) + stray;
    return Vec2{fold(free.x, bounds_.min.x, bounds_.max.x), fold(free.y, bounds_.min.y, bounds_.max.y)};
  };
  const std::int64_t number = (step + phase) / steps;
  const int walking = (number + phase) % 3 == 0 ? steps * 2 / 3 : steps;  // Every third leg ends with a rest.
  const Vec2 from = waypoint(number);
  const Vec2 pace = (waypoint(number + 1) - from) * (1.0 / walking);
  return {from,
          static_cast<float>(pace.x),
          static_cast<float>(pace.y),
          static_cast<std::int32_t>(number * steps - phase),
          static_cast<std::uint16_t>(walking),
          static_cast<std::uint16_t>(steps)};
}

CrowdSource::CrowdSource(const Crowd& crowd, const Walls* walls)
    : crowd_(crowd), bounds_(crowd.bounds()), legs_(static_cast<std::size_t>(crowd.count)) {
  // A pace is rounded to floats, so a walk may overshoot a little; it must not pass the limit.
  const double edge = max_coordinate - 8;
  bounds_ = {{std::clamp(bounds_.min.x, -edge, edge), std::clamp(bounds_.min.y, -edge, edge)},
             {std::clamp(bounds_.max.x, -edge, edge), std::clamp(bounds_.max.y, -edge, edge)}};
  if (walls != nullptr && crowd.layout != CrowdLayout::lattice && !walls_to_walkers(*walls).empty())
    routes_.emplace(crowd, bounds_, *walls);
}

void CrowdSource::place(const AgentPlacement& into) const {
  const std::span<Agent> agents = into.agents;
  const std::int64_t step = into.step;
  if (routes_ && routes_->empty()) {
    std::ranges::fill(agents, Agent{.layers = 0});
    std::ranges::fill(into.present, 0);
    return;
  }
  for_each_crowd_block(agents.size(), [&](std::size_t /*block*/, std::size_t first, std::size_t end) {
    for (std::size_t slot = first; !into.kept && slot < end; ++slot) {
      Random traits = stream(crowd_.seed, slot, 1);
      agents[slot] = {.body = crowd_.body * traits.whole(2, 4) / 4, .layers = 1U << traits.below(2)};
      if (routes_) agents[slot].elevation = routes_->elevation_of(slot);
    }
    for (std::size_t slot = first; slot < end; ++slot) {
      Leg& leg = legs_[slot];
      if (step < leg.first_step || step >= leg.first_step + leg.steps) leg = leg_at(slot, step);
      const auto walked =
          static_cast<double>(std::min<std::int64_t>(step - leg.first_step, leg.walking_steps));
      agents[slot].position = leg.from + Vec2{leg.step_x, leg.step_y} * walked;
    }
  });
}

}  // namespace hitgrid::sandbox
