#pragma once

#include <array>
#include <cstdint>
#include <hitgrid/geometry/vec2.hpp>
#include <vector>

namespace hitgrid::detail {

/// A bounding volume hierarchy that takes and drops one box at a time, in logarithmic time. It is kept
/// balanced as an AVL tree is.
class BoxTree {
 public:
  using Node = std::uint32_t;
  static constexpr Node no_node = 0xFFFF'FFFF;

  /// What a leaf stands for.
  struct Item {
    std::uint32_t wall = 0;
    std::uint32_t edge = 0;
  };

  /// After this, that many insertions cannot fail.
  void reserve_more(std::size_t leaves);
  /// Returns the leaf, which stays the same until it is erased.
  Node insert(const Box& box, Item item);
  void erase(Node leaf);

  const Box& box_of(Node leaf) const { return nodes_[leaf].box; }
  bool empty() const { return root_ == no_node; }
  std::size_t memory_bytes() const { return nodes_.capacity() * sizeof(Entry); }

  /// Calls `visit(item)` for each leaf that `enters(box)` lets it reach. False once `visit` has returned
  /// false.
  template <class Enters, class Visit>
  bool search(const Enters& enters, const Visit& visit) const {
    if (empty()) return true;
    std::array<Node, 128> stack;  // An AVL tree of 2^32 nodes is under 47 deep.
    std::size_t count = 0;
    for (stack[count++] = root_; count > 0;) {
      const Entry& entry = nodes_[stack[--count]];
      if (!enters(entry.box)) continue;
      if (entry.height == 0) {
        if (!visit(Item{entry.children[0], entry.children[1]})) return false;
      } else {
        stack[count++] = entry.children[0];
        stack[count++] = entry.children[1];
      }
    }
    return true;
  }

 private:
  struct Entry {
    Box box;
    std::array<Node, 2> children{};  // In a leaf, its item.
    Node parent = no_node;           // In a free entry, the next free one.
    int height = 0;
  };

  Node allocate(const Entry& entry);
  void release(Node node);
  Node best_sibling(const Box& box) const;
  void replace_child(Node parent, Node old_child, Node new_child);
  void refit(Node node);
  Node balance(Node node);
  void mend_upwards(Node node);

  std::vector<Entry> nodes_;
  Node root_ = no_node;
  Node free_ = no_node;
};

}  // namespace hitgrid::detail
