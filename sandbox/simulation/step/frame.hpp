#pragma once

#include <hitgrid/hits/agent_index.hpp>
#include <string>
#include <vector>

#include "io/text/map_name.hpp"

namespace hitgrid::sandbox {

/// What the user's hands do in one step. It is recorded, so that a rewound step plays the same.
struct LiveInput {
  Vec2 mouse;
  Vec2 steer;  ///< The direction of the steering keys.

  friend bool operator==(const LiveInput&, const LiveInput&) = default;
};

/// A cast of the scene as it stands in one step, with both routines' answers.
struct LiveCast {
  std::size_t index = 0;  ///< In the scene's casts.
  Cast cast;
  std::vector<Slot> both;    ///< These three are sorted.
  std::vector<Slot> missed;  ///< Hit by A only.
  std::vector<Slot> extra;   ///< Hit by B only.
  io::MapName map;
  /// For a painted stencil that has a true shape: that shape, and whom the cells miss and add against it.
  std::optional<Shape> true_shape;
  std::vector<Slot> missed_by_cells;
  std::vector<Slot> added_by_cells;
  std::vector<Slot> in_order{};  ///< For a shot or a chain: the hits of A, first to last.

  /// Between A and B, and between painted cells and their true shape.
  std::size_t wrong_answers() const {
    return missed.size() + extra.size() + missed_by_cells.size() + added_by_cells.size();
  }
  bool hit_by_a(Slot slot) const;
  bool hit_by_b(Slot slot) const;

  friend bool operator==(const LiveCast&, const LiveCast&) = default;
};

/// What a scheduled cast does in a step in which it is not among the frame's `casts`.
enum class Phase { idle, winding_up, flying, fading };
std::string_view name_of(Phase phase);

struct TimedHit {
  Slot slot = no_slot;
  std::int64_t step = 0;

  friend bool operator==(const TimedHit&, const TimedHit&) = default;
};

/// One use of a scheduled cast. Its hits are by the hit rule; A and B are not asked.
struct CastUse {
  LiveCast live;  ///< Without answers.
  Phase phase = Phase::idle;
  double progress = 0;  ///< Of the wind-up or the fading, 0 to 1.
  double lands_in = 0;  ///< Seconds.
  double flown = 0;
  std::vector<TimedHit> hits{};  ///< So far, in order.

  friend bool operator==(const CastUse&, const CastUse&) = default;
};

/// All that is true of one step.
struct Frame {
  std::int64_t step = 0;
  double time = 0;
  /// Play has gone on to a later cast within the same step.
  bool later_in_step = false;
  LiveInput input;

  /// By slot. One that does not exist at this time is on no layer, and has `present` 0.
  std::vector<Agent> agents;
  std::vector<std::uint8_t> present;
  /// Those past its end are on no map in particular, so it is empty in most scenes.
  std::vector<io::MapName> maps;
  /// The agents where a server believes them to be. A system may fill it, and have either side use it.
  std::vector<Agent> believed;
  bool a_uses_believed = false;
  bool b_uses_believed = false;

  std::vector<LiveCast> casts;
  std::vector<CastUse> uses;  ///< By cast, then from the earliest.
  /// The crowd's own casts: fewer than `load_wanted` when all would stall the window.
  std::vector<Cast> load;
  std::size_t load_wanted = 0;

  /// Why some answer is missing, such as a stencil past the limit.
  std::string problem;
  /// A system sets this to ask for a pause.
  std::string pause_reason;

  bool exists(Slot slot) const { return slot < present.size() && present[slot] != 0; }
  io::MapName map_of(Slot slot) const { return slot < maps.size() ? maps[slot] : io::MapName(); }
  /// Whether the agent exists, and is where something on that map can meet it.
  bool exists_on(io::MapName map, Slot slot) const {
    return exists(slot) && io::maps_match(map, map_of(slot));
  }
  const LiveCast* live(std::size_t scene_index) const;
  /// That, or else the cast's latest use.
  const LiveCast* shown(std::size_t scene_index) const;
  /// The scene's casts, then the crowd's.
  std::vector<Cast> all_casts() const;
  /// For a query of `all_casts`, or of the first few: it keeps maps apart.
  QueryOptions query_options() const;
  const std::vector<Agent>& agents_of_a() const { return a_uses_believed ? believed : agents; }
  const std::vector<Agent>& agents_of_b() const { return b_uses_believed ? believed : agents; }
  /// `agents` or `believed`, as the engine reads them.
  AgentArrays arrays(const std::vector<Agent>& source) const;
  /// The agent whose body is nearest to a point, if within `reach` of it and on that map.
  std::optional<Slot> nearest_agent(Vec2 point, double reach, Slot except = no_slot,
                                    io::MapName map = {}) const;
};

}  // namespace hitgrid::sandbox
