#include "cli/scene_input.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "analysis/cases/scene_conversion.hpp"
#include "analysis/import/scene_opening.hpp"
#include "cli/encounter_input.hpp"
#include "scenes/scenes.hpp"
#include "simulation/world.hpp"

namespace hitgrid::cli {
namespace {

using sandbox::Scene;

Scene named_scene(const Call& call) {
  sandbox::SceneOptions options;
  if (call.has("--agents")) options.agents = call.integer("--agents");
  if (call.has("--seed")) options.seed = static_cast<std::uint64_t>(call.integer("--seed"));
  const std::string name = call.text("--scene");
  Scene scene;
  std::error_code ignored;
  if (const sandbox::SceneEntry* entry = sandbox::scene_named(name)) {
    scene = entry->make(options);
  } else if (name == "-" || std::filesystem::exists(name, ignored)) {
    sandbox::OpenedScene opened = sandbox::open_scene_file(io::read_text(name));
    if (opened.lost) io::fail({name}, opened.lost->sentence());
    scene = std::move(opened.scene);
    apply(options, scene);
  } else {
    io::fail({name}, "there is no such scene or file; hitgrid-sandbox --list prints the scenes");
  }
  if (scene.source && (options.agents || options.seed)) {
    io::fail({name}, "this scene lists its agents, so --agents and --seed cannot change them");
  }
  const BakeOptions grid = call.bake_options();
  if (call.has("--cell")) scene.grid.cell = grid.cell;
  if (call.has("--directions")) scene.grid.directions = grid.directions;
  if (call.has("--rule")) scene.grid.rule = grid.rule;
  validate(scene);
  return scene;
}

io::Encounter opening_step(const sandbox::World& world) {
  const sandbox::Frame& frame = world.frame();
  if (!frame.problem.empty()) throw InputError(frame.problem);
  const Scene& scene = world.scene();
  io::Encounter encounter{.agents = frame.agents, .maps = frame.maps, .walls = scene.walls.set};
  for (Slot slot = 0; slot < frame.agents.size(); ++slot) encounter.ids.push_back({slot});
  const auto add = [&](const Cast& cast, io::MapName map, const std::string& skill) {
    encounter.casts.push_back(
        {.id = {encounter.casts.size()}, .cast = cast, .skill = skill, .map = scene.wall_map(map)});
  };
  for (const sandbox::LiveCast& live : frame.casts) add(live.cast, live.map, scene.casts[live.index].name);
  for (const Cast& cast : frame.load) add(cast, frame.map_of(cast.caster), "");
  return encounter;
}

}  // namespace

SceneInput read_scene_input(const Call& call, const sandbox::Routines& routines) {
  for (const Flag& flag : encounter_flags()) {
    if (flag.name != "--agents" && call.has(flag.name)) {
      throw InputError(fmt::format("a --scene has its own casts and agents, so it takes no {}", flag.name));
    }
  }
  const auto scene = std::make_shared<const Scene>(named_scene(call));
  const auto is_timed = [](const sandbox::SceneCast& cast) { return cast.time.has_value(); };
  if (scene->is_log() && std::ranges::any_of(scene->casts, is_timed)) {
    io::Encounter log = encounter_of(*scene);
    log.walls = scene->walls.set;
    return {scene, std::move(log)};
  }

  // With a scan as A or B, a step would run only as many of the crowd's casts as a window can wait for.
  auto played = std::make_shared<Scene>(*scene);
  played->a = played->b = "exact";
  sandbox::Profiler profiler;
  sandbox::World world(routines, profiler);
  world.open(played);
  io::Encounter encounter = opening_step(world);
  played->a = scene->a;
  played->b = scene->b;
  return {played, std::move(encounter)};
}

}  // namespace hitgrid::cli
