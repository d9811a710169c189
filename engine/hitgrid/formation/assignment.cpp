#include <algorithm>
#include <hitgrid/formation/assignment.hpp>
#include <hitgrid/formation/detail/matching.hpp>
#include <hitgrid/geometry/checks.hpp>
#include <hitgrid/geometry/random.hpp>
#include <numeric>

namespace hitgrid {
namespace {

using detail::Match;

/// The most members of a large squad that are solved together, and how often the squad is cut up anew.
constexpr std::size_t part_size = 48;
constexpr int refinements = 24;

Vec2 halfway(const Match& match) { return (match.from + match.to) * 0.5; }

/// Points along the axis in which the items' places spread most, but at twice its angle, so that opposite
/// offsets add up, and so do the spreads of two sets.
template <class Item, class Place>
Vec2 spread(std::span<Item> items, Place place) {
  Vec2 mean;
  for (const Item& item : items) mean = mean + place(item);
  mean = mean * (1 / static_cast<double>(items.size()));
  Vec2 sum;
  for (const Item& item : items) {
    const Vec2 offset = place(item) - mean;
    sum = sum + Vec2{offset.x * offset.x - offset.y * offset.y, 2 * offset.x * offset.y};
  }
  return sum;
}

Vec2 axis_of(Vec2 doubled) { return direction_of(facing_of(doubled) / 2); }

/// Ties go by number, so that the parts are the same with every standard library.
void sort_along(std::span<std::uint32_t> indices, std::span<const Vec2> points, Vec2 axis) {
  std::ranges::sort(indices, {},
                    [&](std::uint32_t index) { return std::pair(dot(points[index], axis), index); });
}

/// A first assignment: the same cut halves the members and the slots, and so on down.
void pair_by_halves(std::span<std::uint32_t> members, std::span<const Vec2> from,
                    std::span<std::uint32_t> slots, std::span<const Vec2> to) {
  const std::size_t count = members.size();
  if (count < 2) return;
  const Vec2 axis = axis_of(spread(members, [&](std::uint32_t member) { return from[member]; }) +
                            spread(slots, [&](std::uint32_t slot) { return to[slot]; }));
  sort_along(members, from, axis);
  sort_along(slots, to, axis);
  pair_by_halves(members.first(count / 2), from, slots.first(count / 2), to);
  pair_by_halves(members.subspan(count / 2), from, slots.subspan(count / 2), to);
}

/// Solves groups that pass near each other on the way. The cuts differ each time, so that no seam stays.
void refine(std::span<Match> matches, Random& random) {
  if (matches.size() <= part_size) return detail::match_optimally(matches);
  const Vec2 longest = axis_of(spread(matches, halfway));
  const Vec2 axis = longest + left_of(longest) * random.between(-1, 1);
  std::ranges::sort(matches, {},
                    [&](const Match& match) { return std::pair(dot(halfway(match), axis), match.slot); });
  const auto cut = static_cast<std::size_t>(random.between(0.3, 0.7) * static_cast<double>(matches.size()));
  refine(matches.first(cut), random);
  refine(matches.subspan(cut), random);
}

}  // namespace

std::vector<std::uint32_t> assign_slots(std::span<const Vec2> members, std::span<const Vec2> slots) {
  const std::size_t count = members.size();
  if (slots.size() != count) {
    throw InputError("there are " + std::to_string(count) + " members and " + std::to_string(slots.size()) +
                     " slots, but there must be as many of each");
  }
  check_count("the number of slots", count);
  for (const Vec2 member : members) check_point("a member's position", member);
  for (const Vec2 slot : slots) check_point("a slot's position", slot);

  std::vector<std::uint32_t> member_order(count);
  std::iota(member_order.begin(), member_order.end(), 0U);
  std::vector<std::uint32_t> slot_order = member_order;
  if (count > max_optimal_squad) pair_by_halves(member_order, members, slot_order, slots);
  std::vector<Match> matches(count);
  for (std::size_t index = 0; index < count; ++index) {
    matches[index] = {members[member_order[index]], slots[slot_order[index]], member_order[index],
                      slot_order[index]};
  }

  if (count <= max_optimal_squad) {
    detail::match_optimally(matches);
  } else {
    Random random(1);
    for (int round = 0; round < refinements; ++round) refine(matches, random);
    if (count <= max_untangled_squad) detail::untangle(matches);
  }
  std::vector<std::uint32_t> holders(count);
  for (const Match& match : matches) holders[match.slot] = match.member;
  return holders;
}

}  // namespace hitgrid
