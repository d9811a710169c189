#include "render/polygons.hpp"

#include <algorithm>
#include <array>

namespace hitgrid::sandbox {
namespace {

struct Edge {
  Vec2 low;
  Vec2 high;
  // While this is the left side of a trapezoid that is still growing: its right side, and where it began.
  const Edge* partner = nullptr;
  double since = 0;

  double x_at(double y) const { return low.x + (high.x - low.x) * ((y - low.y) / (high.y - low.y)); }
};

void finish_trapezoid(Edge& left, double y, std::vector<Vec2>& corners) {
  if (left.partner == nullptr) return;
  const Vec2 low_left{left.x_at(left.since), left.since};
  const Vec2 low_right{left.partner->x_at(left.since), left.since};
  const Vec2 high_left{left.x_at(y), y};
  const Vec2 high_right{left.partner->x_at(y), y};
  if (low_left != low_right) corners.insert(corners.end(), {low_left, low_right, high_right});
  if (high_left != high_right) corners.insert(corners.end(), {low_left, high_right, high_left});
  left.partner = nullptr;
}

// Sorts the edges left to right, and lowers `top` until none of them cross below it.
void order_slab(std::vector<Edge*>& active, double bottom, double& top) {
  const double thinnest = (top - bottom) * 1e-3;
  for (double before = bottom; before != top;) {
    before = top;
    const double middle = (bottom + top) / 2;
    std::sort(active.begin(), active.end(),
              [&](const Edge* a, const Edge* b) { return a->x_at(middle) < b->x_at(middle); });
    for (std::size_t place = 1; place < active.size(); ++place) {
      const double below = active[place]->x_at(bottom) - active[place - 1]->x_at(bottom);
      const double above = active[place]->x_at(before) - active[place - 1]->x_at(before);
      if (below * above >= 0) continue;
      const double crossing = bottom + (before - bottom) * below / (below - above);
      if (crossing > bottom + thinnest && crossing < top - thinnest) top = crossing;
    }
  }
}

struct ClipSide {
  double Vec2::* axis;
  double at;
  double inward;

  double depth(Vec2 point) const { return (point.*axis - at) * inward; }
  Vec2 crossing(Vec2 from, Vec2 to) const {
    Vec2 point = from + (to - from) * (depth(from) / (depth(from) - depth(to)));
    point.*axis = at;
    return point;
  }
};

std::array<ClipSide, 4> clip_sides_of(const Box& box) {
  return {{{&Vec2::x, box.min.x, 1},
           {&Vec2::x, box.max.x, -1},
           {&Vec2::y, box.min.y, 1},
           {&Vec2::y, box.max.y, -1}}};
}

}  // namespace

std::vector<Vec2> triangulate(std::span<const Loop> loops) {
  std::vector<Edge> edges;
  for (const Loop& loop : loops) {
    for (std::size_t index = 0; index < loop.size(); ++index) {
      const Vec2 from = loop[index];
      const Vec2 to = loop[(index + 1) % loop.size()];
      if (from.y != to.y) edges.push_back(from.y < to.y ? Edge{from, to} : Edge{to, from});
    }
  }
  std::sort(edges.begin(), edges.end(), [](const Edge& a, const Edge& b) { return a.low.y < b.low.y; });

  std::vector<Vec2> corners;
  std::vector<Edge*> active;
  std::size_t next = 0;
  for (double y = 0; next < edges.size() || !active.empty();) {
    if (active.empty()) y = edges[next].low.y;
    while (next < edges.size() && edges[next].low.y <= y) active.push_back(&edges[next++]);
    double top = next < edges.size() ? edges[next].low.y : active.front()->high.y;
    for (const Edge* edge : active) top = std::min(top, edge->high.y);
    order_slab(active, y, top);
    for (std::size_t place = 0; place < active.size(); ++place) {
      const Edge* partner = place % 2 == 0 && place + 1 < active.size() ? active[place + 1] : nullptr;
      if (active[place]->partner == partner) continue;
      finish_trapezoid(*active[place], y, corners);
      active[place]->partner = partner;
      active[place]->since = y;
    }
    y = top;
    std::erase_if(active, [&](Edge* edge) {
      if (edge->high.y <= y) finish_trapezoid(*edge, y, corners);
      return edge->high.y <= y;
    });
  }
  return corners;
}

Loop clip_loop(Loop loop, const Box& box) {
  Loop kept;
  for (const ClipSide& side : clip_sides_of(box)) {
    kept.clear();
    for (std::size_t index = 0; index < loop.size(); ++index) {
      const Vec2 from = loop[index];
      const Vec2 to = loop[(index + 1) % loop.size()];
      if (side.depth(from) >= 0) kept.push_back(from);
      if ((side.depth(from) >= 0) != (side.depth(to) >= 0)) kept.push_back(side.crossing(from, to));
    }
    loop.swap(kept);
  }
  return loop;
}

bool clip_segment(Vec2& from, Vec2& to, const Box& box) {
  for (const ClipSide& side : clip_sides_of(box)) {
    if (side.depth(from) < 0 && side.depth(to) < 0) return false;
    if (side.depth(from) < 0) from = side.crossing(from, to);
    if (side.depth(to) < 0) to = side.crossing(from, to);
  }
  return true;
}

Loop corners_of(const Box& box) { return {box.min, {box.max.x, box.min.y}, box.max, {box.min.x, box.max.y}}; }

}  // namespace hitgrid::sandbox
