#pragma once

#include <hitgrid/hits/agent_index.hpp>
#include <span>
#include <vector>

#include "io/text/map_name.hpp"

namespace hitgrid::sandbox {

/// A hit that one set of positions gives and the other does not.
struct HitChange {
  std::size_t cast = 0;
  Slot agent = 0;
  bool extra = false;  ///< Hit on the server only; otherwise hit in truth only.

  friend bool operator==(const HitChange&, const HitChange&) = default;
};

/// By slot and by cast. Both are empty where nothing has a map.
struct MapsInUse {
  std::vector<io::MapName> agents;
  std::vector<io::MapName> casts;
};

/// Finds the hits that change when the same casts meet the agents where the server believes them to be.
class HitChanges {
 public:
  /// The grid is that of authored stencils.
  explicit HitChanges(const BakeOptions& grid = {}) : index_(Method{.grid = grid}) {}

  void set_truth(std::span<const Agent> agents, std::span<const Cast> casts, MapsInUse maps = {});
  /// `positions` is by slot, one for each agent. By cast, then agent; valid until the next call.
  std::span<const HitChange> against(std::span<const Vec2> positions);

  std::size_t true_hits() const { return true_hits_.total_hits(); }

 private:
  void answer(HitLists& hits);

  std::vector<Agent> agents_;
  std::vector<Cast> casts_;
  MapsInUse maps_;
  AgentIndex index_;
  HitLists true_hits_;
  HitLists server_hits_;
  std::vector<HitChange> changes_;
};

}  // namespace hitgrid::sandbox
