#include <algorithm>
#include <array>
#include <hitgrid/formation/formation.hpp>
#include <hitgrid/geometry/angle.hpp>
#include <hitgrid/geometry/checks.hpp>

namespace hitgrid {
namespace {

constexpr std::array<std::string_view, 5> names{"staggered", "line", "column", "wedge", "custom"};
constexpr std::array<SlotOffset, 5> staggered_block{{{0, 0}, {2, 0}, {-2, 0}, {1, 1}, {-1, 1}}};

/// A validated formation at its pose.
class Layout {
 public:
  Layout(const Formation& formation, const Pose& pose)
      : pattern_(formation.pattern), spacing_(formation.spacing), origin_(pose.origin) {
    validate(formation);
    check_point("the squad's position", pose.origin);
    check_finite("the facing", pose.facing);
    forward_ = direction_of(pose.facing);
    if (pattern_ == Pattern::custom) block_ = formation.offsets;
    const auto [front, rear] = std::ranges::minmax(block_, {}, &SlotOffset::back);
    block_depth_ = rear.back - front.back + 1;
  }

  /// The leader's `place` is 0.
  Vec2 position(std::size_t place) const {
    const SlotOffset slot = offset(place);
    return origin_ + (left_of(forward_) * (slot.left * spacing_) - forward_ * (slot.back * spacing_));
  }

 private:
  SlotOffset offset(std::size_t place) const {
    const std::size_t pair = (place + 1) / 2;
    const auto out = static_cast<double>(pair);
    const double left = place % 2 == 1 ? out : -out;
    switch (pattern_) {
      case Pattern::line: return {left, 0};
      case Pattern::column: return {0, static_cast<double>(place)};
      case Pattern::wedge: return {left, out};
      default: break;
    }
    const std::size_t block = place / block_.size();
    const SlotOffset within = block_[place % block_.size()];
    return {within.left, within.back + static_cast<double>(block) * block_depth_};
  }

  Pattern pattern_;
  double spacing_;
  Vec2 origin_;
  Vec2 forward_;
  std::span<const SlotOffset> block_ = staggered_block;
  double block_depth_ = 0;
};

}  // namespace

std::span<const std::string_view> pattern_names() { return names; }

std::string_view name_of(Pattern pattern) { return names.at(static_cast<std::size_t>(pattern)); }

void validate(const Formation& formation) {
  check_positive("the spacing", formation.spacing);
  if (formation.pattern != Pattern::custom) return;
  if (formation.offsets.empty()) throw InputError("a custom formation needs at least one offset");
  check_count("the number of offsets", formation.offsets.size());
  for (const SlotOffset offset : formation.offsets) check_point("an offset", {offset.left, offset.back});
}

Vec2 slot_position(const Formation& formation, const Pose& pose, std::int64_t index) {
  const auto number = static_cast<std::size_t>(std::max<std::int64_t>(index, 1));
  check_count("the slot", number);
  return Layout(formation, pose).position(number - 1);
}

std::vector<Vec2> slot_positions(const Formation& formation, const Pose& pose, std::size_t count) {
  check_count("the number of slots", count);
  const Layout layout(formation, pose);
  std::vector<Vec2> positions(count);
  for (std::size_t place = 0; place < count; ++place) positions[place] = layout.position(place);
  return positions;
}

}  // namespace hitgrid
