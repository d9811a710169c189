#include <algorithm>

#include "scenes/scenes.hpp"
#include "simulation/movement/squad.hpp"
#include "simulation/movement/squad_orders.hpp"
#include "simulation/step/crowd_source.hpp"

namespace hitgrid::sandbox {
namespace {

/// A meets the true positions and B the server's, so all that differs between them is the work of sync.
Scene synced_scene() {
  Scene scene;
  scene.b = scene.a;
  scene.movement.sync.on = true;
  scene.movement.sync.b_on_server = true;
  scene.opening = {.workspace = "Movement", .step = 2 * steps_per_second, .cast = 0};
  return scene;
}

/// Of the first agents, one that stays near a point and on the move while the scene is new.
Slot agent_near(Vec2 point, const SceneOptions& options, Scene scene) {
  apply(options, scene);
  scene.crowd.ground = scene.crowd.bounds();
  scene.crowd.count = std::clamp<std::int64_t>(scene.crowd.count, 1, 100);
  std::vector<Agent> agents(scene.crowd.count);
  std::vector<double> faults(agents.size());
  const CrowdSource crowd(scene.crowd);
  for (int second = 0; second <= 7; ++second) {
    const std::vector<Agent> before = agents;
    crowd.place({.step = std::int64_t{second} * steps_per_second, .agents = agents});
    for (std::size_t slot = 0; slot < agents.size() && second >= 2; ++slot) {
      const double idling =
          std::max(0.0, 0.7 * scene.crowd.speed - distance(agents[slot].position, before[slot].position));
      faults[slot] = std::max(faults[slot], distance(agents[slot].position, point) + 4 * idling);
    }
  }
  return static_cast<Slot>(std::ranges::min_element(faults) - faults.begin());
}

Scene sync_scene(const SceneOptions& options) {
  Scene scene = synced_scene();
  scene.caption =
      "The ringed agent is in three places: where it is, where the server has it, hopping from cell to cell, "
      "and "
      "where another player sees it. Every 8 s the network stalls: watch the freeze, then the jump.";
  scene.crowd = {.count = 70, .speed = 55, .ground = Box{{-230, -95}, {230, 95}}};
  SyncSetup& sync = scene.movement.sync;
  sync.network = {
      .latency = 0.08, .interpolation = 0.3, .stall_start = 5, .stall_length = 1.2, .stall_period = 8};
  sync.view = {.radius = 80, .block = {60, 60}};
  scene.add_cast(
      {.name = "Cleave", .cast = {.shape = Shape::fan(130, 80), .position = {85, -45}, .facing = 35}});
  scene.opening.view = Box{{-238, -138}, {238, 103}};
  scene.opening.agent = agent_near({-80, 0}, options, scene);
  return scene;
}

Scene siege_scene(const SceneOptions& options) {
  Scene scene = synced_scene();
  scene.caption =
      "A thousand agents crowd one flag, so each sees hundreds, and messages grow by the square of the "
      "crowd. "
      "Shrink the view, or pick a policy below that sends less, and see how many hits that changes.";
  scene.crowd = {.count = 1000, .layout = CrowdLayout::siege, .ground = Box{{-330, -210}, {330, 210}}};
  scene.add_cast({.name = "Meteor", .cast = {.shape = Shape::circle(55), .position = {115, 35}}});
  scene.opening.view = Box{{-300, -205}, {300, 165}};
  scene.opening.agent = agent_near({-90, 10}, options, scene);
  return scene;
}

SquadPlan squad(std::string name, std::uint32_t size, Pattern pattern, double spacing, Vec2 at,
                double facing) {
  return {.name = std::move(name),
          .size = size,
          .body = 5,
          .orders = {{.at = at, .facing = facing, .formation = {pattern, spacing}}}};
}

SquadOrder& order_after(SquadPlan& plan, int seconds) { return new_order(plan, seconds * steps_per_second); }

void turn_about(SquadPlan& plan, int seconds) {
  SquadOrder& order = order_after(plan, seconds);
  const Squad standing{order.formation, {order.at, order.facing}, std::vector<Slot>(plan.size)};
  const Pose turned =
      standing.pose_around(standing.centre(), order.facing < 180 ? order.facing + 180 : order.facing - 180);
  order.at = turned.origin;
  order.facing = turned.facing;
}

Scene formations_scene(const SceneOptions& /*options*/) {
  Scene scene;
  scene.caption =
      "Drag a squad to send it, and its round handle to turn it. The Pikes turn about without collapsing, "
      "then close "
      "ranks as two leave. Below: how many of the selected squad the Lance would catch in each pattern.";
  scene.b = scene.a;

  SquadPlan pikes = squad("Pikes", 15, Pattern::staggered, 20, {-250, 40}, 90);
  pikes.speed = 25;
  turn_about(pikes, 2);
  turn_about(pikes, 5);
  order_after(pikes, 8).leavers = {1};
  order_after(pikes, 11).leavers = {7};

  SquadPlan riders = squad("Riders", 9, Pattern::wedge, 20, {240, -20}, 90);
  order_after(riders, 1).at = {240, 90};
  order_after(riders, 4).formation.pattern = Pattern::line;
  order_after(riders, 7).formation.pattern = Pattern::column;
  order_after(riders, 10).formation.pattern = Pattern::wedge;

  scene.movement.squads = {squad("Guard", 10, Pattern::staggered, 24, {-20, 20}, 90), pikes, riders};
  scene.add_cast(
      {.name = "Lance", .cast = {.shape = Shape::rect(240, 44), .position = {-10, -115}, .facing = 90}});
  scene.opening = {.workspace = "Movement", .view = Box{{-350, -185}, {350, 150}}, .cast = 0};
  return scene;
}

}  // namespace

void add_movement_scenes(std::vector<SceneEntry>& entries) {
  entries.push_back({"sync", sync_scene});
  entries.push_back({"siege", siege_scene});
  entries.push_back({"formations", formations_scene});
}

}  // namespace hitgrid::sandbox
