#pragma once

#include <cstdint>
#include <hitgrid/geometry/limits.hpp>
#include <hitgrid/geometry/strided.hpp>
#include <hitgrid/geometry/vec2.hpp>
#include <hitgrid/sync/detail/scratch.hpp>

namespace hitgrid::detail {

/// The position of an empty slot. It fails every test of distance.
inline constexpr Vec2 nowhere{std::numeric_limits<double>::quiet_NaN(),
                              std::numeric_limits<double>::quiet_NaN()};
inline bool is_somewhere(Vec2 position) { return !std::isnan(position.x); }

/// Calls `visit` with at most `most` numbers below `count`, spread so that no pattern of slots misleads.
template <class Visit>
void for_a_sample(std::size_t count, std::size_t most, Visit visit) {
  constexpr std::uint32_t golden_ratio = 0x9E37'79B9;
  for (std::uint32_t index = 0; index < std::min(count, most); ++index) {
    const std::uint32_t fraction = index * golden_ratio;
    visit(count <= most ? index : static_cast<std::uint32_t>(std::uint64_t{fraction} * count >> 32));
  }
}

/// Where each agent stood at the last tick, and where it stands now.
class AgentPositions {
 public:
  using Marks = std::uint8_t;
  static constexpr Marks renewed = 1;        ///< Emptied and filled again, so it is another agent.
  static constexpr Marks looks_changed = 2;  ///< Its body or layers.
  static constexpr Marks view_changed = 4;

  /// The first two need valid values.
  void set(Slot slot, Vec2 position);
  void mark(Slot slot, Marks marks);
  void remove(Slot slot);
  /// Throws InputError for a bad value, and then changes nothing.
  void assign(std::size_t count, Numbers x, Numbers y, Strided<std::uint8_t> present);

  std::size_t slot_count() const { return before_.size(); }
  bool was_in_use(Slot slot) const { return slot < before_.size() && is_somewhere(before_[slot]); }
  bool in_use(Slot slot) const { return slot < before_.size() && is_somewhere(now()[slot]); }
  std::span<const Vec2> before() const { return before_; }
  std::span<const Vec2> now() const { return now_is_stale_ ? before_ : now_; }
  Marks marks(Slot slot) const { return marks_[slot] & ~listed & 0xFF; }

  /// The slots that have changed. After an `assign` only the marked ones are sure to be among them.
  std::span<const Slot> changes() const { return changes_.all(); }
  bool was_assigned() const { return assigned_; }
  /// Whether more than about one slot in so many has changed. If not, `changes` is now complete.
  bool many_changed(std::size_t one_in);
  bool is_listed(Slot slot) const { return marks_[slot] != 0; }

  /// Ends a tick: now becomes before.
  void commit();
  /// Straight after `commit`: drops the empty slots at the end, and gives back memory.
  void trim();
  std::size_t memory_bytes() const;

 private:
  static constexpr Marks listed = 128;

  void make_room(std::size_t slots);
  void refresh_now();
  bool has_moved(Slot slot) const;
  void list_assigned();

  std::vector<Vec2> before_;
  std::vector<Vec2> now_;
  std::vector<Marks> marks_;
  Scratch<Slot> changes_;
  std::size_t assigned_count_ = 0;  ///< The most since the last `trim`.
  bool assigned_ = false;
  /// The arrays were swapped to save a copy, which a server that assigns at every tick never needs.
  bool now_is_stale_ = false;
};

}  // namespace hitgrid::detail
