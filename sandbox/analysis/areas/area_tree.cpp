#include "analysis/areas/area_tree.hpp"

#include <algorithm>
#include <numeric>
#include <tuple>

namespace hitgrid::sandbox {

AreaTree::AreaTree(const AreaMap& map) : map_(map) {
  const std::span<const Area> areas = map.areas();
  std::vector<AreaIndex> backwards(areas.size());
  std::iota(backwards.begin(), backwards.end(), 0);
  std::sort(backwards.begin(), backwards.end(), [&](AreaIndex a, AreaIndex b) {
    return std::tie(areas[a].name, areas[a].id) > std::tie(areas[b].name, areas[b].id);
  });
  std::vector<std::vector<AreaIndex>> children(areas.size());
  std::vector<TreeRow> waiting;
  for (const AreaIndex area : backwards) {
    if (map.parent(area) == no_area) {
      waiting.push_back({area});
    } else {
      children[map.parent(area)].push_back(area);
    }
  }
  while (!waiting.empty()) {
    TreeRow row = waiting.back();
    waiting.pop_back();
    row.has_children = !children[row.area].empty();
    rows_.push_back(row);
    for (const AreaIndex child : children[row.area]) waiting.push_back({child, row.depth + 1});
  }
}

std::vector<TreeRow> AreaTree::rows(const std::set<std::uint64_t>& folded) const {
  std::vector<TreeRow> shown;
  for (const TreeRow& row : rows_) {
    const bool hidden = !shown.empty() && row.depth > shown.back().depth &&
                        folded.contains(map_.areas()[shown.back().area].id);
    if (!hidden) shown.push_back(row);
  }
  return shown;
}

std::vector<TreeRow> AreaTree::search(const std::function<bool(const Area&)>& matches) const {
  std::vector<TreeRow> shown;
  // From the end, the next row that is shallower than a kept one is its parent.
  for (std::size_t place = rows_.size(); place-- > 0;) {
    const TreeRow& row = rows_[place];
    const bool above = !shown.empty() && row.depth < shown.back().depth;
    if (above || matches(map_.areas()[row.area])) shown.push_back({row.area, row.depth, above});
  }
  std::reverse(shown.begin(), shown.end());
  return shown;
}

}  // namespace hitgrid::sandbox
