#pragma once

#include <atomic>
#include <functional>
#include <hitgrid/hits/agent_index.hpp>
#include <mutex>
#include <optional>

namespace hitgrid::detail {

/// There is none if its centre is `nowhere`.
struct Disc {
  Vec2 centre;
  double radius = 0;
};

/// Numbered discs, for searches around single agents. The index is built when it is first needed, so ticks
/// that sweep do not pay for it, and a small world never has one.
class DiscIndex {
 public:
  /// Both give the discs as they stood at the last tick.
  DiscIndex(std::function<std::size_t()> count, std::function<Disc(std::uint32_t)> disc)
      : count_(std::move(count)), disc_(std::move(disc)) {}

  /// Lists all discs that touch the ring, and perhaps other numbers. Safe from many threads at once.
  void find(Vec2 centre, double inner, double outer, std::vector<std::uint32_t>& found) const;

  /// Makes the index ready, so that it can follow the changes of a tick.
  void build() const;
  void update(std::uint32_t number, Disc disc);
  /// When too many have changed to follow.
  void forget() { ready_ = false; }

  /// Frees an index that has not been needed since the last call, or has become too large.
  void trim();
  std::size_t memory_bytes() const;

 private:
  std::function<std::size_t()> count_;
  std::function<Disc(std::uint32_t)> disc_;
  mutable std::mutex mutex_;
  mutable std::optional<AgentIndex> index_;
  mutable std::atomic<bool> ready_ = false;
  mutable bool built_lately_ = false;
  mutable std::size_t most_discs_ = 0;
};

}  // namespace hitgrid::detail
