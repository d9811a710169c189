#pragma once

#include <cstdint>
#include <hitgrid/geometry/cell.hpp>
#include <hitgrid/geometry/limits.hpp>
#include <hitgrid/geometry/strided.hpp>
#include <memory>
#include <span>
#include <vector>

namespace hitgrid {

enum class ViewKind : std::uint8_t {
  circle,  ///< Everyone within `radius`.
  blocks,  ///< Everyone in the 3 by 3 blocks around the agent's own.
};

/// Who sees whom. All agents have the same view, so sight is mutual.
struct View {
  ViewKind kind = ViewKind::circle;
  double radius = 0;
  CellSize block{};
  /// Against flapping. In a circle, two who see each other do so until they are more than `radius + margin`
  /// apart. Among blocks, an agent keeps its block until it is more than `margin` outside it along an axis.
  double margin = 0;

  static constexpr View circle(double radius, double margin = 0) {
    return {ViewKind::circle, radius, {}, margin};
  }
  static constexpr View blocks(CellSize block, double margin = 0) {
    return {ViewKind::blocks, 0, block, margin};
  }

  friend constexpr bool operator==(const View&, const View&) = default;
};

/// Throws InputError for a size past the limits.
void validate(const View& view);

/// Two agents, in either order. One event is news for both.
struct SlotPair {
  Slot first = 0;
  Slot second = 0;

  friend constexpr auto operator<=>(SlotPair, SlotPair) = default;
};

/// What one tick changed, in an order that is unspecified but repeatable. Apply `left` first: a pair is in
/// both lists when one of its slots was emptied and given to a newcomer.
struct InterestEvents {
  std::span<const SlotPair> left{};
  std::span<const SlotPair> entered{};
};

/// Turns spawns, moves, teleports and removals into enter and leave events. Changes take effect together at
/// the next `tick`, so their order makes no difference, and agents that stand still cost nothing.
/// Const calls are safe from many threads at once. A bad value throws InputError and changes nothing.
class InterestManager {
 public:
  explicit InterestManager(const View& view);
  InterestManager(InterestManager&&) noexcept;
  InterestManager& operator=(InterestManager&&) noexcept;
  ~InterestManager();

  /// Adds an agent, or moves it any distance.
  void set(Slot slot, Vec2 position);
  /// Does nothing to an empty slot.
  void remove(Slot slot);
  /// Sets slot i from element i, and removes the agents beyond `count` and those whose `present` is 0.
  void assign(std::size_t count, Numbers x, Numbers y, Strided<std::uint8_t> present = {});

  /// The events are valid until the next tick.
  InterestEvents tick();

  /// Replaces the contents of `seen` with those whom the agent saw at the last tick, in no order.
  void in_view(Slot slot, std::vector<Slot>& seen) const;
  /// The ground that the agent watched at the last tick: its nine blocks, or the box around its circle.
  /// Empty for an empty slot.
  Box view_bounds(Slot slot) const;
  const View& view() const;
  std::size_t memory_bytes() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace hitgrid
