#pragma once

#include <functional>
#include <hitgrid/geometry/random.hpp>
#include <hitgrid/hits/cast.hpp>
#include <hitgrid/walls/walls.hpp>
#include <string>
#include <vector>

namespace hitgrid::bench {

/// Every contender reads floats, as game servers keep them.
struct Point {
  float x;
  float y;

  Vec2 vec() const { return {x, y}; }
};

/// One tick's input.
struct Frame {
  std::vector<Point> points;
  std::vector<float> bodies;  ///< Empty where all are points.
  std::vector<Cast> casts;
  std::shared_ptr<const Walls> walls;  ///< Null on open ground; else one grid.
  std::size_t worlds = 1;              ///< Each has an equal share of the points, and of the casts.
};

struct Workload {
  std::string name;
  /// Several, which are taken in turn so that the processor cannot learn one by heart.
  std::function<std::vector<Frame>()> make_frames;
};

std::vector<Workload> tick_workloads();
std::vector<Workload> server_workloads();
std::vector<Workload> wall_workloads();
std::vector<Workload> instance_workloads();

/// An endless, seeded series of moves, spawns and removals among 100,000 slots, and of casts between them.
class EditScript {
 public:
  struct Edit {
    Slot slot;
    std::optional<Point> before;
    std::optional<Point> after;
  };

  EditScript();
  const std::vector<Point>& first_points() const { return first_points_; }
  Edit next_edit();
  Cast next_cast();

 private:
  Slot someone();

  Random random_{1};
  std::vector<Point> first_points_;
  std::vector<std::optional<Point>> points_;
  std::vector<Slot> vacant_;
};

}  // namespace hitgrid::bench
