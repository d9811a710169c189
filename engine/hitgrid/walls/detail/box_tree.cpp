#include <algorithm>
#include <hitgrid/walls/detail/box_tree.hpp>

namespace hitgrid::detail {
namespace {

Box joined(Box box, const Box& other) {
  box.include(other.min);
  box.include(other.max);
  return box;
}

// The chance that a random line meets a box is proportional to this.
double half_perimeter(const Box& box) { return box.size().x + box.size().y; }

}  // namespace

void BoxTree::reserve_more(std::size_t leaves) {
  const std::size_t wanted = nodes_.size() + 2 * leaves;
  if (wanted > nodes_.capacity()) nodes_.reserve(wanted + nodes_.size() / 2);
}

BoxTree::Node BoxTree::allocate(const Entry& entry) {
  if (free_ == no_node) {
    nodes_.push_back(entry);
    return static_cast<Node>(nodes_.size() - 1);
  }
  const Node node = free_;
  free_ = nodes_[node].parent;
  nodes_[node] = entry;
  return node;
}

void BoxTree::release(Node node) {
  nodes_[node].parent = free_;
  free_ = node;
}

// Always a leaf, so that one rotation at each level restores the balance.
BoxTree::Node BoxTree::best_sibling(const Box& box) const {
  const auto cost = [&](Node child) {
    const Box& own = nodes_[child].box;
    const double size = half_perimeter(joined(own, box));
    return std::pair(size - half_perimeter(own), size);
  };
  Node node = root_;
  while (nodes_[node].height > 0) {
    const auto [first, second] = nodes_[node].children;
    node = cost(first) <= cost(second) ? first : second;
  }
  return node;
}

void BoxTree::replace_child(Node parent, Node old_child, Node new_child) {
  nodes_[new_child].parent = parent;
  if (parent == no_node) {
    root_ = new_child;
  } else {
    *std::ranges::find(nodes_[parent].children, old_child) = new_child;
  }
}

void BoxTree::refit(Node node) {
  const Entry& first = nodes_[nodes_[node].children[0]];
  const Entry& second = nodes_[nodes_[node].children[1]];
  nodes_[node].box = joined(first.box, second.box);
  nodes_[node].height = 1 + std::max(first.height, second.height);
}

// Where one child is two taller than the other, it takes the node's place and hands down its own shorter
// child.
BoxTree::Node BoxTree::balance(Node node) {
  const auto by_height = [&](Node parent) {
    const auto [first, second] = nodes_[parent].children;
    return nodes_[first].height <= nodes_[second].height ? std::pair(first, second)
                                                         : std::pair(second, first);
  };
  const auto [shorter, taller] = by_height(node);
  if (nodes_[taller].height - nodes_[shorter].height < 2) return node;
  const Node handed_down = by_height(taller).first;
  replace_child(nodes_[node].parent, node, taller);
  replace_child(node, taller, handed_down);
  replace_child(taller, handed_down, node);
  refit(node);
  return taller;
}

void BoxTree::mend_upwards(Node node) {
  for (; node != no_node; node = nodes_[node].parent) {
    node = balance(node);
    refit(node);
  }
}

BoxTree::Node BoxTree::insert(const Box& box, Item item) {
  const Node leaf = allocate({box, {item.wall, item.edge}});
  if (empty()) return root_ = leaf;
  const Node sibling = best_sibling(box);
  const Node pair = allocate({{}, {sibling, leaf}});
  replace_child(nodes_[sibling].parent, sibling, pair);
  nodes_[sibling].parent = nodes_[leaf].parent = pair;
  mend_upwards(pair);
  return leaf;
}

void BoxTree::erase(Node leaf) {
  const Node pair = nodes_[leaf].parent;
  release(leaf);
  if (pair == no_node) {
    root_ = no_node;
    return;
  }
  const auto [first, second] = nodes_[pair].children;
  const Node above = nodes_[pair].parent;
  replace_child(above, pair, first == leaf ? second : first);
  release(pair);
  mend_upwards(above);
}

}  // namespace hitgrid::detail
