#pragma once

#include <cstdint>
#include <hitgrid/geometry/limits.hpp>
#include <memory>
#include <span>

namespace hitgrid {

/// Gives a game's own ids the small slots that indexes, trackers and interest work with.
/// Const calls are safe from many threads at once. A bad value throws InputError and changes nothing.
class SlotMap {
 public:
  /// A removed id's slot goes to another only once more than `hold` seconds have passed, or with 0 at once.
  /// So a rewound hit or a leave event is not taken for the newcomer's.
  explicit SlotMap(double hold = 0);
  SlotMap(SlotMap&&) noexcept;
  SlotMap& operator=(SlotMap&&) noexcept;
  ~SlotMap();

  /// Call it once a tick if there is a `hold`. The time must not go back.
  void set_time(double time);

  /// The id's slot, which for a new id is the lowest that is free.
  Slot add(std::uint64_t id);
  /// Both give `no_slot` for an unknown id.
  Slot find(std::uint64_t id) const;
  Slot remove(std::uint64_t id);

  /// The id that each slot has or last had, until the next `add`. They serve as `tie_keys`.
  std::span<const std::uint64_t> ids() const;
  /// The number of ids that have a slot.
  std::size_t size() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace hitgrid
