#include "bench/tick/workload.hpp"

#include <algorithm>
#include <array>

#include "bench/tick/wall_maps.hpp"

namespace hitgrid::bench {
namespace {

constexpr std::size_t server_count = 100'000;
constexpr Box legal_world = Box{{}, {}}.grown(max_coordinate - 100);  // With room to walk.

Point point_of(Vec2 position) { return {static_cast<float>(position.x), static_cast<float>(position.y)}; }

// One agent to 400 square units.
Box world_for(std::size_t count) { return Box{{}, {}}.grown(10 * std::sqrt(static_cast<double>(count))); }

Point after_a_step(Random& random, Point point) {
  const Vec2 heading = direction_of(random.between(0, 360));
  return point_of(point.vec() + heading * random.between(0, 4));
}

Cast cast_from(Random& random, Slot caster, Point point, double scale = 1) {
  const std::array shapes{Shape::circle(100 * scale), Shape::fan(150 * scale, 90),
                          Shape::rect(200 * scale, 60 * scale)};
  return {.shape = shapes[random.below(3)],
          .position = point.vec(),
          .facing = random.between(0, 360),
          .caster = caster};
}

struct Recipe {
  std::size_t count = server_count;
  std::size_t casts = count / 10;
  Box world = world_for(count);
  double clustered_share = 0;
  double second_crowd_offset = 0;
  bool moving = true;
  bool bodies = false;
  double cast_scale = 1;
  std::uint32_t limit = 0;
  bool town = false;  // Every second agent is anywhere in the legal world, and never casts.
};

Frame first_frame(const Recipe& recipe, Random& random) {
  std::array<Vec2, 10> blobs;
  for (Vec2& blob : blobs) blob = random.inside(recipe.world);
  Frame frame;
  for (std::size_t slot = 0; slot < recipe.count; ++slot) {
    const Vec2 blob = blobs[random.below(blobs.size())];
    const Vec2 place =
        random.chance(recipe.clustered_share) ? blob + random.scatter(300) : random.inside(recipe.world);
    const double offset = recipe.second_crowd_offset * (random.chance(0.5) ? 0.5 : -0.5);
    frame.points.push_back(point_of(place + Vec2{0.8, 0.6} * offset));
    if (recipe.town && slot % 2 == 1) frame.points.back() = point_of(random.inside(legal_world));
    if (!recipe.bodies) continue;
    frame.bodies.push_back(
        static_cast<float>(slot % 5000 == 0 ? random.between(200, 1000) : random.between(0.5, 8)));
  }
  return frame;
}

std::vector<Frame> frames_of(const Recipe& recipe) {
  Random random(1);
  std::vector<Frame> frames(std::clamp<std::size_t>(400'000 / recipe.count, 2, 16),
                            first_frame(recipe, random));
  for (std::size_t number = 0; number < frames.size(); ++number) {
    Frame& frame = frames[number];
    for (std::size_t slot = 0; recipe.moving && number > 0 && slot < recipe.count; ++slot) {
      frame.points[slot] = after_a_step(random, frames[number - 1].points[slot]);
    }
    while (frame.casts.size() < recipe.casts) {
      const Slot caster = recipe.town ? 2 * random.below(recipe.count / 2) : random.below(recipe.count);
      frame.casts.push_back(cast_from(random, caster, frame.points[caster], recipe.cast_scale));
      frame.casts.back().limit = recipe.limit;
    }
  }
  return frames;
}

// Nobody stands on a tile's border, where the peers have no rule.
std::vector<Frame> frames_on(const TileGrid& map) {
  const auto is_open = [&](Point point) {
    const Cell tile = map.tile_at(point.vec());
    return map.holds(tile) && !map.solid(tile) && map.box_of(tile).grown(-0.01).contains(point.vec());
  };
  const auto walls = std::make_shared<Walls>();
  walls->add(Wall::grid(map));
  Random random(1);
  Frame frame{.walls = walls};
  while (frame.points.size() < server_count) {
    if (const Point point = point_of(random.inside(map.bounds())); is_open(point))
      frame.points.push_back(point);
  }
  std::vector<Frame> frames;
  while (frames.size() < 4) {
    for (Point& point : frame.points) {
      if (const Point next = after_a_step(random, point); is_open(next)) point = next;
    }
    frames.push_back(frame);
    while (frames.back().casts.size() < server_count / 10) {
      const Slot caster = random.below(server_count);
      frames.back().casts.push_back(cast_from(random, caster, frame.points[caster]));
    }
  }
  return frames;
}

// 100,000 agents in all, in worlds of `agents` that each see `casts` casts a tick.
std::vector<Frame> frames_of_instances(std::size_t agents, std::size_t casts) {
  std::vector<Frame> frames = frames_of({.casts = 0, .world = world_for(agents)});
  Random random(2);
  for (Frame& frame : frames) {
    frame.worlds = server_count / agents;
    for (std::size_t number = 0; number < frame.worlds * casts; ++number) {
      const Slot caster = random.below(agents);
      frame.casts.push_back(cast_from(random, caster, frame.points[number / casts * agents + caster]));
    }
  }
  return frames;
}

Workload workload(const std::string& name, const Recipe& recipe) {
  return {name, [recipe] { return frames_of(recipe); }};
}

}  // namespace

std::vector<Workload> tick_workloads() {
  return {workload("tick-uniform-10k", {.count = 10'000}),
          workload("tick-uniform-100k", {.count = 100'000}),
          workload("tick-uniform-1m", {.count = 1'000'000}),
          workload("tick-clustered-10k", {.count = 10'000, .clustered_share = 0.8}),
          workload("tick-clustered-100k", {.count = 100'000, .clustered_share = 0.8}),
          workload("tick-clustered-1m", {.count = 1'000'000, .clustered_share = 0.8})};
}

std::vector<Workload> server_workloads() {
  return {workload("server-giants", {.bodies = true}),
          workload("server-one-spot", {.casts = 100, .world = {{}, {}}, .moving = false}),
          workload("server-far-crowds", {.world = world_for(server_count / 2), .second_crowd_offset = 1e7}),
          workload("server-town", {.world = world_for(server_count / 2), .town = true}),
          workload("server-limit", {.world = world_for(server_count / 100), .limit = 5}),
          workload("server-tiny-casts", {.cast_scale = 0.02}),
          workload("server-map-wide-casts", {.casts = 100, .cast_scale = 50})};
}

std::vector<Workload> wall_workloads() {
  return {{"walls-city-100k", [] { return frames_on(city_map()); }},
          {"walls-caves-100k", [] { return frames_on(cave_map()); }}};
}

std::vector<Workload> instance_workloads() {
  std::vector<Workload> workloads;
  for (const std::size_t agents : {50, 250, 1000}) {
    for (const std::size_t casts : {1, 3, 10}) {
      const std::string suffix = casts == 1 ? "" : "x" + std::to_string(casts);
      workloads.push_back({"instances-" + std::to_string(agents) + suffix,
                           [=] { return frames_of_instances(agents, casts); }});
    }
  }
  return workloads;
}

EditScript::EditScript()
    : first_points_(first_frame({}, random_).points), points_(first_points_.begin(), first_points_.end()) {}

Slot EditScript::someone() {
  Slot slot = random_.below(points_.size());
  while (!points_[slot]) slot = random_.below(points_.size());
  return slot;
}

// Eight moves to a spawn and a removal.
EditScript::Edit EditScript::next_edit() {
  const std::uint32_t choice = random_.below(10);
  Edit edit{};
  if (choice == 0 && !vacant_.empty()) {
    edit = {vacant_.back(), std::nullopt, point_of(random_.inside(world_for(server_count)))};
    vacant_.pop_back();
  } else {
    edit.slot = someone();
    edit.before = points_[edit.slot];
    if (choice == 1) {
      vacant_.push_back(edit.slot);
    } else {
      edit.after = after_a_step(random_, *edit.before);
    }
  }
  points_[edit.slot] = edit.after;
  return edit;
}

Cast EditScript::next_cast() {
  const Slot caster = someone();
  return cast_from(random_, caster, *points_[caster]);
}

}  // namespace hitgrid::bench
