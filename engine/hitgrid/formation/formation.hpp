#pragma once

#include <cstdint>
#include <hitgrid/geometry/hit_rule.hpp>
#include <span>
#include <string_view>
#include <vector>

namespace hitgrid {

enum class Pattern : std::uint8_t {
  staggered,  ///< Ranks of three and of two in turn, each in the gaps of the one before.
  line,       ///< Abreast, to the leader's left and right in turn.
  column,     ///< One behind the other.
  wedge,      ///< A V with the leader at its point, left and right in turn.
  custom,     ///< The formation's `offsets`.
};

/// In the order of the enum.
std::span<const std::string_view> pattern_names();
std::string_view name_of(Pattern pattern);

/// A slot's place, in spacings from where the squad stands.
struct SlotOffset {
  double left = 0;
  double back = 0;

  friend constexpr bool operator==(SlotOffset, SlotOffset) = default;
};

struct Formation {
  Pattern pattern = Pattern::staggered;
  double spacing = 1;
  /// For `custom`. A larger squad repeats them, each block one spacing behind the last rank of the one
  /// before.
  std::vector<SlotOffset> offsets{};

  friend bool operator==(const Formation&, const Formation&) = default;
};

/// Throws InputError for a spacing that is not above 0, or `custom` without offsets. So do the two below.
void validate(const Formation& formation);

/// Slot 1 is the leader, and an index below 1 means 1. The ranks stand behind the pose's facing.
Vec2 slot_position(const Formation& formation, const Pose& pose, std::int64_t index);

/// Slots 1 to `count`.
std::vector<Vec2> slot_positions(const Formation& formation, const Pose& pose, std::size_t count);

}  // namespace hitgrid
