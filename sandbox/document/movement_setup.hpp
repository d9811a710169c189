#pragma once

#include <hitgrid/formation/formation.hpp>
#include <hitgrid/sync/interest.hpp>
#include <hitgrid/sync/policy.hpp>
#include <string>
#include <vector>

#include "document/network_conditions.hpp"

namespace hitgrid::sandbox {

class Archive;

inline constexpr std::size_t max_squads = 64;
inline constexpr std::uint32_t max_squad_size = 256;
inline constexpr std::size_t max_squad_orders = 2000;

/// How agents tell a server where they are. While it is off it costs nothing.
struct SyncSetup {
  bool on = false;
  /// Holds every rule's parameter, since the table of policies runs them all.
  SyncPolicy policy{.rule = SyncRule::cell, .interval = 0.5, .cell = {20, 20}, .distance = 10};
  View view{.radius = 120, .block = {80, 80}};
  NetworkConditions network;
  std::uint32_t message_bytes = 24;
  /// Whether each routine's casts meet the agents where the server believes them to be.
  bool a_on_server = false;
  bool b_on_server = false;
  /// In a crowd too large to follow whole, sync runs on those around this point.
  Vec2 focus;

  friend bool operator==(const SyncSetup&, const SyncSetup&) = default;
};

/// Where and how a squad is to stand, from one step on.
struct SquadOrder {
  std::int64_t step = 0;
  Vec2 at;
  double facing = 90;
  Formation formation{.spacing = 20};
  /// The members who leave in this step, numbered from 0.
  std::vector<std::uint32_t> leavers;

  friend bool operator==(const SquadOrder&, const SquadOrder&) = default;
};

/// A squad and all that it has been told. Where each member stands is a function of the step alone.
struct SquadPlan {
  std::string name;
  std::uint32_t size = 10;
  double speed = 80;  ///< Units a second.
  double body = 4;
  /// At least one, by rising step. Up to the second, the squad stands as the first says.
  std::vector<SquadOrder> orders;

  friend bool operator==(const SquadPlan&, const SquadPlan&) = default;
};

/// Position sync and squads in a scene.
struct MovementSetup {
  SyncSetup sync;
  std::vector<SquadPlan> squads;  ///< Their members take the slots after all other agents.

  friend bool operator==(const MovementSetup&, const MovementSetup&) = default;
};

void validate(const MovementSetup& setup);
void describe(Archive& archive, MovementSetup& setup);

}  // namespace hitgrid::sandbox
