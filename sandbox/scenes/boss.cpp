#include "editing/group_edits.hpp"
#include "editing/wall_edits.hpp"
#include "scenes/scenes.hpp"

namespace hitgrid::sandbox {
namespace {

constexpr double boss_round_seconds = 12;
constexpr Vec2 boss_home{-90, 0};
constexpr Vec2 boss_charge_end{120, 0};

// Each way takes one round, so that every round is the same.
void walk_one_round(Scene& scene, std::vector<Waypoint> waypoints) {
  double way = 0;
  double walking = boss_round_seconds;
  for (std::size_t leg = 0; leg < waypoints.size(); ++leg) {
    way += distance(waypoints[leg].at, waypoints[(leg + 1) % waypoints.size()].at);
    walking -= waypoints[leg].wait;
  }
  scene.fight.groups.back().waypoints = std::move(waypoints);
  scene.fight.groups.back().speed = way / walking;
}

Slot add_party(Scene& scene, std::size_t count, double body, const std::vector<Waypoint>& waypoints) {
  const Slot first = add_group(scene, {waypoints.front().at, body}, group_offsets(count, 28));
  walk_one_round(scene, waypoints);
  return first;
}

}  // namespace

Scene boss_scene(const SceneOptions& /*options*/) {
  Scene scene;
  scene.caption =
      "A fight of 12 seconds. Each telegraph fills until it lands, and green ground is safe. The timeline is "
      "in the drawer (C).";
  scene.source = make_source(std::vector<Agent>());
  scene.b_off = true;
  for (const Vec2 at : {Vec2{10, 85}, {10, -85}, {-170, 110}, {-170, -110}, {190, 110}, {190, -110}})
    add_wall(scene.walls, {.wall = Wall::polygon(pillar_corners(at, 18, 8))});

  const Slot boss = add_party(scene, 1, 18, {{boss_home, 9}, {boss_charge_end, 1.8}});
  const Slot tank = add_party(scene, 1, 7, {{{-35, 10}, 7.6}, {{-30, 60}, 3.2}});
  add_party(scene, 4, 5, {{{-150, 20}, 2.6}, {{-120, -45}, 7.4}});
  add_party(scene, 5, 5, {{{95, 60}, 2}, {{85, 145}, 3.5}, {{135, 15}, 1.5}});
  const Slot healer = add_party(scene, 3, 5, {{{120, -70}, 2.5}, {{80, -140}, 1}, {{60, -25}, 2.5}});

  const auto add = [&](const char* name, const Cast& cast, Slot aim_at, Schedule schedule,
                       std::uint32_t colour) {
    schedule.repeat = boss_round_seconds;
    scene.add_cast({.name = name,
                    .cast = cast,
                    .anchor = Anchor::agent,
                    .rider = boss,
                    .colour = colour,
                    .schedule = schedule,
                    .aim_at = aim_at});
  };
  add("Cleave", {.shape = Shape::fan(215, 100)}, tank, {0.2, 1.6}, 0xF2605A);
  add("Ring", {.shape = Shape::ring(270, 75)}, no_slot, {2.2, 2, 0.3}, 0xC08CFF);
  for (const auto& [name, turn] :
       {std::pair{"Volley right", -16.0}, {"Volley", 0.0}, {"Volley left", 16.0}}) {
    add(name, {.shape = Shape::shot(380, 7), .limit = 2, .facing_offset = turn, .speed = 260}, healer, {5, 1},
        0xE9DE6A);
  }
  add("Charge", {.shape = Shape::rect(230, 60), .aim = boss_charge_end}, no_slot, {7.6, 1.4, 0.6}, 0xF2605A);
  add("Chain", {.shape = Shape::chain(110), .limit = 6}, no_slot, {10, 1}, 0x2FC9B0);
  scene.opening = {.view = Box{{-270, -200}, {290, 200}}, .step = 60};
  return scene;
}

}  // namespace hitgrid::sandbox
