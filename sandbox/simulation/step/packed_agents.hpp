#pragma once

#include <cstdint>
#include <hitgrid/hits/agent_index.hpp>
#include <span>
#include <vector>

namespace hitgrid::sandbox {

/// Agents as tight arrays, without loss. An index reads its agents twice, and in a large crowd it waits
/// mostly for memory, so two indexes are quicker with one such copy than with whole `Agent`s.
class PackedAgents {
 public:
  /// `present` is by slot too. The result is valid until the next call, and while both lists are.
  AgentArrays pack(std::span<const Agent> agents, std::span<const std::uint8_t> present);

 private:
  std::vector<Vec2> positions_;
  std::vector<float> bodies_;
  std::vector<std::uint32_t> layers_;
};

}  // namespace hitgrid::sandbox
