#pragma once

#include <array>
#include <hitgrid/geometry/limits.hpp>
#include <hitgrid/geometry/strided.hpp>
#include <hitgrid/geometry/vec2.hpp>
#include <mutex>
#include <span>
#include <vector>

namespace hitgrid::detail {

/// Hundreds of agents or more on one spot, as at a spawn point. One test answers for all of them.
struct Pile {
  Vec2 position;
  std::span<const Slot> slots;  ///< In ascending order, but for the mark of those that are erased.
};

/// The piles that a cast hits. A cast with a limit needs only the first few agents of each.
struct FoundPiles {
  std::array<Pile, 8> list;
  std::size_t count = 0;
};

/// Piles in the order of the caller's tie keys, each sorted once for all the casts of a batch.
class KeyedPiles {
 public:
  /// Forgets them, since the keys may have changed.
  void clear() { used_ = 0; }
  /// Without the erased. Safe from many threads at once.
  std::span<const Slot> in_order(const Pile& pile, const Strided<std::uint64_t>& keys);

 private:
  struct Sorted {
    const Slot* pile = nullptr;
    std::vector<Slot> slots;
  };

  std::mutex mutex_;
  std::vector<Sorted> sorted_;  // By pile. Those past `used_` only keep their memory.
  std::size_t used_ = 0;
};

}  // namespace hitgrid::detail
