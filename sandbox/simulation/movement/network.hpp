#pragma once

#include <deque>
#include <hitgrid/geometry/limits.hpp>
#include <hitgrid/sync/policy.hpp>
#include <span>
#include <vector>

#include "document/network_conditions.hpp"

namespace hitgrid::sandbox {

/// Carries each agent's updates to the server, and on to one observing client. A plain value: a copy carries
/// on alike. The policy and the conditions may change between steps, and updates still arrive in order.
class Network {
 public:
  /// Samples the agents' true positions, by slot, and delivers what is due. `time` must grow from step to
  /// step. A slot beyond `truth`, or whose `present` is 0, is forgotten with its updates under way. One that
  /// is new starts out known to all.
  void step(double time, std::span<const Vec2> truth, const SyncPolicy& policy,
            const NetworkConditions& conditions, std::span<const std::uint8_t> present = {});

  /// By slot, at the last step: where the server believes the agents are, and where the observer shows them.
  std::span<const Vec2> server_positions() const { return server_positions_; }
  std::span<const Vec2> observed_positions() const { return observed_positions_; }
  /// How many updates have yet to reach the server.
  std::size_t in_flight() const { return to_server_.size(); }
  std::size_t memory_bytes() const;

  friend bool operator==(const Network&, const Network&) = default;

 private:
  struct Packet {
    Slot slot = 0;
    double arrival = 0;
    PositionUpdate update;

    friend bool operator==(const Packet&, const Packet&) = default;
  };

  struct Link {
    SyncState sender;
    PositionUpdate at_server;
    PositionUpdate shown;  ///< The latest that the observer has played.

    friend bool operator==(const Link&, const Link&) = default;
  };

  void forget_absent(std::size_t count, std::span<const std::uint8_t> present);
  void deliver(double time, const NetworkConditions& conditions);
  void play(double shown_time, double interpolation);

  std::vector<Link> links_;
  std::deque<Packet> to_server_;
  std::deque<Packet> to_observer_;
  std::deque<Packet> unplayed_;
  std::vector<Vec2> server_positions_;
  std::vector<Vec2> observed_positions_;
};

}  // namespace hitgrid::sandbox
