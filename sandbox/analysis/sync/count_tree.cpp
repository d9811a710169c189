#include "analysis/sync/count_tree.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace hitgrid::sandbox {
namespace {

constexpr std::size_t most_in_a_leaf = 24;
/// Building costs about as much as 100 tests for each agent.
constexpr std::size_t tests_to_wear_out = 400;

/// So that comparing squares agrees with the hit rule to the last bit.
double greatest_square_within(double radius) {
  const auto is_hit = [&](double square) { return std::sqrt(square) - radius <= tolerance; };
  double square = (radius + tolerance) * (radius + tolerance);
  while (is_hit(square)) square = std::nextafter(square, 2 * square);
  while (!is_hit(square)) square = std::nextafter(square, 0.0);
  return square;
}

}  // namespace

CountTree::CountTree(std::vector<Member> members, double radius)
    : square_(greatest_square_within(radius)),
      leaves_(std::bit_ceil(members.size() / most_in_a_leaf + 1)),
      nodes_(2 * leaves_.size()) {
  build(1, members);
}

void CountTree::add(Slot slot, Vec2 position) {
  changed_ = true;
  for (std::uint32_t node = 1;;) {
    Node& here = nodes_[node];
    here.bounds.include(position);
    ++here.count;
    if (node >= leaves_.size()) return place(node, {position, slot});
    node = 2 * node + ((here.splits_x ? position.x : position.y) < here.split ? 0 : 1);
  }
}

void CountTree::move(Slot slot, Vec2 position) {
  changed_ = true;
  const Place at = places_[slot];
  members_of(at.node)[at.index].position = position;
  for (std::uint32_t node = at.node; node > 0 && !nodes_[node].bounds.contains(position); node /= 2) {
    nodes_[node].bounds.include(position);
  }
}

void CountTree::remove(Slot slot) {
  changed_ = true;
  const Place at = places_[slot];
  std::vector<Member>& members = members_of(at.node);
  members[at.index] = members.back();
  places_[members.back().slot] = at;
  members.pop_back();
  for (std::uint32_t node = at.node; node > 0; node /= 2) --nodes_[node].count;
}

std::size_t CountTree::count_around(Vec2 centre) {
  if (!changed_) tests_ = 0;
  return count_in(1, centre);
}

bool CountTree::is_worn() const { return changed_ && tests_ > tests_to_wear_out * nodes_[1].count; }

void CountTree::build(std::uint32_t node, std::span<Member> members) {
  Node& here = nodes_[node];
  here.count = members.size();
  for (const Member& member : members) here.bounds.include(member.position);
  if (node >= leaves_.size()) {
    members_of(node).reserve(members.size());
    for (const Member& member : members) place(node, member);
    return;
  }
  here.splits_x = here.bounds.size().x > here.bounds.size().y;
  const auto along = [&](const Member& member) {
    return here.splits_x ? member.position.x : member.position.y;
  };
  const std::size_t half = members.size() / 2;
  std::ranges::nth_element(members, members.begin() + static_cast<std::ptrdiff_t>(half), {}, along);
  here.split = along(members[half]);
  build(2 * node, members.first(half));
  build(2 * node + 1, members.subspan(half));
}

void CountTree::place(std::uint32_t node, const Member& member) {
  if (member.slot >= places_.size()) places_.resize(member.slot + 1);
  places_[member.slot] = {node, static_cast<std::uint32_t>(members_of(node).size())};
  members_of(node).push_back(member);
}

// Rounding keeps the order of numbers, so a box's corners bound the computed distance of every point in it.
std::size_t CountTree::count_in(std::uint32_t node, Vec2 centre) {
  const Node& here = nodes_[node];
  ++tests_;
  const Vec2 low = here.bounds.min - centre;
  const Vec2 high = here.bounds.max - centre;
  const Vec2 nearest{std::max({low.x, -high.x, 0.0}), std::max({low.y, -high.y, 0.0})};
  const Vec2 farthest{std::max(-low.x, high.x), std::max(-low.y, high.y)};
  if (here.count == 0 || dot(nearest, nearest) > square_) return 0;
  if (dot(farthest, farthest) <= square_) return here.count;
  if (node < leaves_.size()) return count_in(2 * node, centre) + count_in(2 * node + 1, centre);

  tests_ += here.count;
  std::size_t count = 0;
  for (const Member& member : members_of(node)) {
    count += dot(member.position - centre, member.position - centre) <= square_ ? 1 : 0;
  }
  return count;
}

}  // namespace hitgrid::sandbox
