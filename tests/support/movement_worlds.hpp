#pragma once

#include "simulation/movement/squad_system.hpp"
#include "simulation/movement/sync_system.hpp"
#include "support/running_world.hpp"

namespace hitgrid::sandbox {

struct MovementWorld : test::RunningWorld {
  using RunningWorld::RunningWorld;

  const SyncSystem& sync() const { return world.system<SyncSystem>(); }
  const LiveSquad& squad() const { return world.system<SquadSystem>().squads().at(0); }
};

inline Scene synced(std::int64_t agents) {
  Scene scene{.crowd = {.count = agents, .speed = 60}, .b = "exact"};
  scene.movement.sync.on = scene.movement.sync.b_on_server = true;
  scene.add_cast({.cast = {.shape = Shape::circle(70)}});
  return scene;
}

inline Scene log_scene() {
  constexpr double epoch = 1.7e9;
  const auto track = [](std::uint64_t id, double from, double to, Vec2 start, Vec2 end) {
    return io::Track{{id}, {{epoch + from, {start}}, {epoch + to, {end}}}};
  };
  Scene scene = synced(0);
  scene.source =
      make_source(io::Encounter{.ids = {{1}, {2}, {3}},
                                .tracks = {track(1, 0, 1, {1, 1}, {15, 1}), track(2, 0, 3, {0, 50}, {0, 50}),
                                           track(3, 2, 3, {41, 1}, {55, 1})}});
  scene.casts.clear();
  scene.add_cast({.cast = {.shape = Shape::circle(3), .position = {54, 1}}, .time = epoch + 2.904});
  return scene;
}

}  // namespace hitgrid::sandbox
