#pragma once

#include <compare>
#include <cstdint>
#include <hitgrid/hits/agent_index.hpp>
#include <memory>
#include <span>
#include <vector>

namespace hitgrid {

/// What one agent sees: every other agent that passes the masks and whose body comes within `radius`.
struct Observer {
  double radius = 0;
  /// Against flapping: an agent that is seen stays so until its body is more than `radius + margin` away.
  double margin = 0;
  std::uint32_t mask = all_layers;  ///< It sees only agents on one of these layers,
  std::uint32_t require_mask = 0;   ///< on all of these,
  std::uint32_t exclude_mask = 0;   ///< and on none of these.

  friend constexpr bool operator==(const Observer&, const Observer&) = default;
};

/// Throws InputError for a size past the limits.
void validate(const Observer& observer);

/// News for the observer alone.
struct Sighting {
  Slot observer = 0;
  Slot agent = 0;

  friend constexpr auto operator<=>(Sighting, Sighting) = default;
};

/// What one tick changed, in an order that is unspecified but repeatable. Apply `left` first: a sighting is
/// in both lists when one of its slots was emptied and given to a newcomer.
struct ObserverEvents {
  std::span<const Sighting> left{};
  std::span<const Sighting> entered{};
};

/// Enter and leave events for a world in which only some agents observe, each in its own way. Distances are
/// on the ground, so elevation and height play no part. Changes take effect together at the next `tick`.
/// Const calls are safe from many threads at once. A bad value throws InputError and changes nothing.
class ObserverInterest {
 public:
  ObserverInterest();
  ObserverInterest(ObserverInterest&&) noexcept;
  ObserverInterest& operator=(ObserverInterest&&) noexcept;
  ~ObserverInterest();

  /// Adds an agent, or changes its position, body and layers. An observer goes on observing.
  void set(Slot slot, const Agent& agent);
  /// Keeps all else of the agent. The slot must be in use.
  void move(Slot slot, Vec2 position);
  /// Also ends its observing. Does nothing to an empty slot.
  void remove(Slot slot);
  /// Sets slot i from element i, and removes the agents beyond `count` and those whose `present` is 0.
  void assign(const AgentArrays& agents);

  /// Makes an agent an observer, or changes what it sees. The slot must be in use.
  void observe(Slot slot, const Observer& observer);
  /// All that it saw leave its view. Does nothing to a slot that does not observe.
  void stop_observing(Slot slot);

  /// The events are valid until the next tick.
  ObserverEvents tick();

  /// Replaces the contents of `seen` with those whom the observer saw at the last tick, in no order.
  void in_view(Slot observer, std::vector<Slot>& seen) const;
  /// Likewise with those who saw the agent, and so get its updates.
  void observers_of(Slot agent, std::vector<Slot>& observers) const;

  std::size_t memory_bytes() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace hitgrid
