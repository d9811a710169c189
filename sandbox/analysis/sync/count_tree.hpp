#pragma once

#include <cstdint>
#include <hitgrid/geometry/limits.hpp>
#include <hitgrid/geometry/vec2.hpp>
#include <span>
#include <vector>

namespace hitgrid::sandbox {

/// A k-d tree that counts the agents within one radius of a point. It counts a box that lies inside the
/// circle without opening it. Changes keep the tree's shape and only widen its boxes, so in time it wears
/// out.
class CountTree {
 public:
  struct Member {
    Vec2 position;
    Slot slot = 0;
  };

  CountTree(std::vector<Member> members, double radius);

  void add(Slot slot, Vec2 position);
  void move(Slot slot, Vec2 position);
  void remove(Slot slot);

  /// Whom a circle hits there.
  std::size_t count_around(Vec2 centre);
  /// Whether counting has cost much more since the first change than a new tree would.
  bool is_worn() const;

 private:
  /// The root is number 1, and the children of n are 2n and 2n + 1.
  struct Node {
    Box bounds;
    std::size_t count = 0;
    double split = 0;
    bool splits_x = false;
  };

  struct Place {
    std::uint32_t node = 0;
    std::uint32_t index = 0;
  };

  void build(std::uint32_t node, std::span<Member> members);
  void place(std::uint32_t node, const Member& member);
  std::vector<Member>& members_of(std::uint32_t node) { return leaves_[node - leaves_.size()]; }
  std::size_t count_in(std::uint32_t node, Vec2 centre);

  double square_;  ///< The greatest squared distance that is a hit.
  std::vector<std::vector<Member>> leaves_;
  std::vector<Node> nodes_;
  std::vector<Place> places_;  ///< By slot.
  bool changed_ = false;
  std::size_t tests_ = 0;
};

}  // namespace hitgrid::sandbox
