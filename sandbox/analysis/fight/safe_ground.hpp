#pragma once

#include "simulation/world.hpp"

namespace hitgrid::sandbox {

/// A grid of places at which to try a body.
struct GroundSamples {
  Vec2 corner;
  double spacing = 1;
  int columns = 0;
  int rows = 0;
  double body = 0;
  double elevation = 0;

  /// Over the box, on a grid that is fixed to the ground, with a spacing of `spacing` to twice that.
  static GroundSamples over(const Box& box, double spacing, double body, double elevation);
  Box bounds() const { return {corner, corner + Vec2{columns * spacing, rows * spacing}}; }
  /// They are numbered row by row.
  Vec2 at(std::size_t number) const;

  friend bool operator==(const GroundSamples&, const GroundSamples&) = default;
};

/// Where a body is not hit by what hits in this step, is winding up or is still to come of a shot's flight.
/// Nobody is counted on to take a hit for another, so a `limit` shields no one.
class SafeGround {
 public:
  /// True if `safe` has changed.
  bool update(const World& world, const GroundSamples& samples);

  /// By sample. The inside of a wall is not safe ground.
  const std::vector<std::uint8_t>& safe() const { return safe_; }
  bool has_threats() const { return !threats_.empty(); }
  /// The agents that those casts cover as they stand now, each with its own body and layers. Sorted.
  const std::vector<Slot>& in_danger() const { return in_danger_; }

 private:
  void index_agents(const World& world);
  std::vector<LiveCast> list_threats(const World& world) const;
  void find_agents_in_danger(const World& world);
  void index_samples(const Scene& scene);

  std::shared_ptr<const Scene> scene_;
  std::uint64_t revision_ = 0;
  GroundSamples samples_;
  AgentIndex agent_index_;
  AgentIndex sample_index_;
  std::vector<LiveCast> threats_;
  std::vector<std::uint8_t> open_;
  std::vector<std::uint8_t> safe_;
  std::vector<Slot> in_danger_;
};

}  // namespace hitgrid::sandbox
