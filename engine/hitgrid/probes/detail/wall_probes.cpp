#include <algorithm>
#include <hitgrid/probes/detail/wall_probes.hpp>
#include <hitgrid/probes/probes.hpp>
#include <tuple>

namespace hitgrid::detail {
namespace {

constexpr std::size_t most_probed_edges = 400;
constexpr std::int64_t probed_tiles = 20;  ///< To each side of the cast.

Vec2 nearest_on(const WallEdge& edge, Vec2 point) {
  const Vec2 run = edge.to - edge.from;
  if (run == Vec2{}) return edge.from;
  return edge.from + run * std::clamp(dot(point - edge.from, run) / dot(run, run), 0.0, 1.0);
}

class WallProber {
 public:
  WallProber(const Cast& cast, double extent, std::vector<Agent>& agents)
      : landing_(landing_pose(cast).origin), eyes_{cast.position}, extent_(extent), agents_(agents) {
    // Lines from all, whichever the cast names, since a server may look from another.
    for (const Vec2 eye : {landing_point(cast), landing_}) {
      if (eye != eyes_.back()) eyes_.push_back(eye);
    }
  }

  void probe(const WallEdge& edge) {
    const double size = distance(edge.from, edge.to);
    if (size == 0) return graze(edge.from, extent_ / 20);
    const double step = std::min(extent_ / 20, size / 4);
    const Vec2 along = (edge.to - edge.from) * (1 / size);
    const WallEdge inner{edge.wall, edge.from + along * step, edge.to - along * step};
    for (const Vec2 site : {(edge.from + edge.to) * 0.5, nearest_on(inner, landing_)}) {
      for (const double side : {-1, 1}) {
        for (const double offset : {0.0, 1e-5, 1e-3, step})
          agents_.push_back({site + left_of(along) * (side * offset)});
        // Its body reaches through the wall, which must not count.
        agents_.push_back({site + left_of(along) * (side * step), 2 * step});
      }
    }
    for (const Vec2 corner : {edge.from, edge.to}) graze(corner, step);
  }

  /// Tile lines differ from the exact one by whole tiles, so each open tile gets an agent.
  void probe(const TileGrid& grid) {
    const Cell home = grid.tile_at(landing_);
    const double side = std::min(grid.tile().width, grid.tile().height);
    for (Cell tile{0, home.y - probed_tiles}; tile.y <= home.y + probed_tiles; ++tile.y) {
      for (tile.x = home.x - probed_tiles; tile.x <= home.x + probed_tiles; ++tile.x) {
        const Box box = grid.box_of(tile);
        const bool solid = grid.solid(tile);
        if (!solid) agents_.push_back({box.centre()});
        const bool diagonal_gap = grid.solid(tile + Cell{1, 1}) == solid &&
                                  grid.solid(tile + Cell{1, 0}) != solid &&
                                  grid.solid(tile + Cell{0, 1}) != solid;
        if (!diagonal_gap) continue;
        graze(box.max, std::min(extent_ / 20, side / 4));
        for (const double away : {-side / 4, -1e-3, 1e-3, side / 4})
          agents_.push_back({box.max + Vec2{away, solid ? -away : away}});
      }
    }
  }

 private:
  /// Agents behind a corner, whose lines pass through it and to both sides.
  void graze(Vec2 corner, double step) {
    if (std::ranges::count(corners_, corner) > 0) return;
    corners_.push_back(corner);
    agents_.push_back({corner});
    for (const Vec2 eye : eyes_) {
      const double reach = distance(eye, corner);
      if (reach < 1e-3) continue;
      const Vec2 aside = left_of(corner - eye) * (1 / reach);
      for (const double offset : {0.0, -1e-5, 1e-5, -1e-3, 1e-3, -step / 4, step / 4}) {
        for (const double beyond : {step, 6 * step})
          agents_.push_back({eye + (corner + aside * offset - eye) * (1 + beyond / reach)});
      }
    }
  }

  Vec2 landing_;
  std::vector<Vec2> eyes_;
  double extent_;
  std::vector<Vec2> corners_;
  std::vector<Agent>& agents_;
};

}  // namespace

bool add_wall_probes(const Cast& cast, const Walls& walls, const Box& ground, double extent,
                     std::vector<Agent>& agents) {
  Box seen = ground;
  seen.include(cast.position);
  for (Vec2* corner : {&seen.min, &seen.max}) {
    *corner = {std::clamp(corner->x, -max_coordinate, max_coordinate),
               std::clamp(corner->y, -max_coordinate, max_coordinate)};
  }
  std::vector<WallEdge> edges = walls.edges_in(seen, {.elevation = cast.elevation});
  const Vec2 landing = landing_pose(cast).origin;
  std::ranges::sort(edges, {}, [&](const WallEdge& edge) {
    return std::tuple(distance(nearest_on(edge, landing), landing), edge.from.x, edge.from.y, edge.to.x,
                      edge.to.y);
  });
  const bool all = edges.size() <= most_probed_edges;
  if (!all) edges.resize(most_probed_edges);

  WallProber prober(cast, extent, agents);
  std::vector<WallId> grids;
  for (const WallEdge& edge : edges) {
    prober.probe(edge);
    const Wall& wall = *walls.find(edge.wall);
    if (wall.kind != WallKind::tiles || std::ranges::count(grids, edge.wall) > 0) continue;
    grids.push_back(edge.wall);
    prober.probe(wall.tiles);
  }
  return all;
}

void add_height_probes(const Cast& cast, Vec2 place, std::vector<Agent>& agents) {
  for (const double way : {1, -1}) {
    const double reach = way > 0 ? cast.above : cast.below;
    if (reach == unbounded) continue;
    const double span = reach > 0 ? reach : 1;
    for (const double height : {0.0, span / 2}) {
      const double touching = cast.elevation + way * reach - (way < 0 ? height : 0);
      for (const double offset : {0.0, -1e-5, 1e-5, -1e-3, 1e-3, -span / 10, span / 10, span, 10 * span})
        agents.push_back({.position = place, .elevation = touching + way * offset, .height = height});
    }
  }
}

}  // namespace hitgrid::detail
