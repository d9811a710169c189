#pragma once

#include <functional>
#include <hitgrid/areas/area_map.hpp>
#include <set>

namespace hitgrid::sandbox {

struct TreeRow {
  AreaIndex area = no_area;
  int depth = 0;
  bool has_children = false;

  friend bool operator==(const TreeRow&, const TreeRow&) = default;
};

/// A map's areas under their parents, by name.
class AreaTree {
 public:
  explicit AreaTree(const AreaMap& map = {});

  /// Leaves out what lies under the areas with these ids.
  std::vector<TreeRow> rows(const std::set<std::uint64_t>& folded) const;
  /// The areas that match, and those above them.
  std::vector<TreeRow> search(const std::function<bool(const Area&)>& matches) const;

 private:
  AreaMap map_;
  std::vector<TreeRow> rows_;
};

}  // namespace hitgrid::sandbox
