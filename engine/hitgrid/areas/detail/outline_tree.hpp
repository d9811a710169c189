#pragma once

#include <cstdint>
#include <functional>
#include <hitgrid/areas/detail/divider.hpp>
#include <hitgrid/areas/detail/outline.hpp>

namespace hitgrid::detail {

/// A binary space partition of all edges and curves of a map. It divides along the outlines themselves as
/// well as along the axes, so it tells apart nested rings and slanted strips, whose boxes all overlap.
/// An outline is named by its place among those given.
class OutlineTree {
 public:
  OutlineTree() = default;
  /// The outlines must outlive the tree.
  explicit OutlineTree(std::span<const Outline> outlines);

  /// Visits at least every pair of outlines within `contact_gap` of each other, some of them several times,
  /// until `visit` returns false.
  void each_meeting_pair(const std::function<bool(std::uint32_t, std::uint32_t)>& visit) const;

  /// Appends at least the outlines within `reach` of the point, some of them several times, and returns a
  /// distance that all others keep from it. Nothing if that would take more than `most_steps`.
  std::optional<double> outlines_near(Vec2 point, double reach, std::size_t most_steps,
                                      std::vector<std::uint32_t>& found) const;

  std::size_t memory_bytes() const;

 private:
  friend class OutlineTreeBuilder;

  struct Entry {
    std::uint32_t outline = 0;
    std::uint32_t edge = 0;
  };

  /// The inside's node follows its parent.
  struct Node {
    Divider divider;
    std::uint32_t outside = 0;  ///< 0 for a leaf.
    std::uint32_t first = 0;    ///< A leaf's entries, which are sorted.
    std::uint32_t count = 0;
  };

  struct Search;

  Stroke stroke_of(Entry entry) const;
  std::span<const Entry> entries_of(const Node& leaf) const;
  bool descend(std::size_t node, Search& search) const;

  std::span<const Outline> outlines_;
  std::vector<Node> nodes_;
  std::vector<Entry> entries_;
};

}  // namespace hitgrid::detail
