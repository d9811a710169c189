#include "analysis/cases/scene_conversion.hpp"

#include <algorithm>
#include <utility>

#include "analysis/answers/hit_case.hpp"
#include "analysis/cases/expectation.hpp"

namespace hitgrid::sandbox {
namespace {

constexpr std::size_t most_cast_together = 12;

void keep_stencil(Scene& scene, const std::string& name, const std::shared_ptr<const Stencil>& stencil) {
  if (stencil && scene.stencils.find(name) != stencil)
    scene.stencils.library.entries.push_back({name, stencil, {}});
}

}  // namespace

Scene scene_of(io::Encounter encounter, const io::Answers* answers, double from) {
  Scene scene;
  if (encounter.walls) scene.walls.set = encounter.walls;
  scene.casts.reserve(encounter.casts.size());
  const bool timed = !encounter.tracks.empty();
  for (std::size_t index = 0; index < encounter.casts.size(); ++index) {
    const io::CastRecord& record = encounter.casts[index];
    SceneCast cast{.id = record.id, .cast = record.cast, .stencil = record.stencil_name, .map = record.map};
    if (!record.skill.empty()) cast.name = record.skill + " " + io::to_text(record.id);
    cast.skill = io::InternedText(record.skill);
    if (record.open_doors) {
      cast.open_doors = {record.open_doors, &record.open_doors->doors};
      scene.door_walls->of(scene.walls.set, cast.open_doors, record.open_doors);
    }
    cast.cast.stencil = nullptr;
    if (timed) cast.time = record.time;
    cast.timing = record.timing;
    cast.caster_reach = record.caster_reach;
    if (answers != nullptr) cast.spared.assign(answers->spared(index).begin(), answers->spared(index).end());
    if (answers != nullptr) cast.answers.assign((*answers)[index].begin(), (*answers)[index].end());
    keep_stencil(scene, record.stencil_name, record.stencil);
    scene.casts.push_back(std::move(cast));
  }
  scene.rewind = encounter.rewind;
  scene.walls.lines_a = scene.walls.lines_b = encounter.lines;
  scene.source = make_source(std::move(encounter), from);
  scene.has_answers = answers != nullptr;
  if (scene.has_answers) scene.b = recorded_answers;
  scene.solo = !timed && (scene.has_answers || scene.casts.size() > most_cast_together);
  scene.opening = {.paused = true, .cast = 0};
  return scene;
}

Scene scene_of(io::Recording recording) {
  Scene scene = scene_of(std::move(recording.encounter), &recording.answers, recording.kept_from);
  scene.notes = std::move(recording.notes);
  scene.doors = std::move(recording.doors);
  scene.conventions = std::move(recording.conventions);
  return scene;
}

Scene scene_of(std::span<const Cast> casts, std::vector<Agent> agents) {
  Scene scene;
  scene.source = make_source(std::move(agents));
  for (const Cast& cast : casts) scene.add_cast({.cast = cast});
  scene.opening = {.paused = true, .cast = 0};
  return scene;
}

std::shared_ptr<const AgentSource> snapshot_of(const Scene& scene, const Frame& frame,
                                               std::vector<Slot> slots) {
  std::ranges::sort(slots, {}, [&](Slot slot) { return scene.id_of(slot); });
  io::Encounter table;
  for (const Slot slot : slots) {
    table.ids.push_back(scene.id_of(slot));
    table.agents.push_back(frame.agents[slot]);
    table.maps.push_back(frame.map_of(slot));
    table.labels.push_back(scene.source && slot < scene.base_count() ? scene.source->labels_of(slot)
                                                                     : io::Labels());
  }
  return make_source(std::move(table));
}

Cast cast_among(const AgentSource& agents, const Scene& scene, Cast cast) {
  for (Slot* slot : {&cast.caster, &cast.target}) {
    if (*slot != no_slot) *slot = agents.slot_of(scene.id_of(*slot)).value_or(no_slot);
  }
  return cast;
}

io::CastRecord record_of(const Scene& scene, const SceneCast& entry) {
  io::CastRecord record{.id = entry.id,
                        .cast = entry.cast,
                        .time = entry.time.value_or(0),
                        .map = entry.map,
                        .timing = entry.timing};
  record.caster_reach = entry.caster_reach;
  record.skill = entry.skill.text();
  record.open_doors = scene.door_walls->of(scene.walls.set, entry.open_doors);
  if (entry.cast.shape.kind == ShapeKind::stencil) {
    record.stencil_name = entry.stencil;
    record.stencil = scene.stencils.find(entry.stencil);
    record.cast.stencil = record.stencil.get();
  }
  if (entry.cast.caster != no_slot) record.caster_id = scene.id_of(entry.cast.caster);
  if (entry.cast.target != no_slot) record.target_id = scene.id_of(entry.cast.target);
  return record;
}

io::Encounter encounter_of(const Scene& scene) {
  io::Encounter encounter = scene.source->encounter();
  encounter.rewind = scene.rewind;
  encounter.walls = scene.walls.records().empty() ? nullptr : scene.walls.set;
  encounter.lines = scene.walls.lines_a;
  for (const auto& [slot, agent] : scene.pinned) {
    if (slot < encounter.agents.size()) encounter.agents[slot] = agent;
  }
  for (const Slot slot : scene.removed) {
    if (slot < encounter.agents.size()) encounter.agents[slot].layers = 0;
    if (slot >= encounter.tracks.size()) continue;
    for (io::TrackSample& sample : encounter.tracks[slot].samples) sample.agent.layers = 0;
    for (io::TrackSample& sample : encounter.tracks[slot].replaced) sample.agent.layers = 0;
  }
  for (const SceneCast& entry : scene.casts) encounter.casts.push_back(record_of(scene, entry));
  io::Notices ignored;
  io::link_casts(encounter, ignored);
  return encounter;
}

io::Answers answers_of(const Scene& scene) {
  io::Answers answers(scene.casts.size());
  for (std::size_t cast = 0; cast < scene.casts.size(); ++cast) {
    const std::vector<Slot>& slots = scene.casts[cast].answers;
    answers.set(cast,
                std::span(slots.begin(), std::lower_bound(slots.begin(), slots.end(), scene.base_count())));
    answers.set_spared(cast, scene.casts[cast].spared);
  }
  return answers;
}

Scene case_of(const Scene& scene, const Frame& frame, const LiveCast& live, std::optional<Slot> agent) {
  std::vector<Slot> slots;
  if (!agent || live.cast.limit > 0) slots = agents_around(live, frame, scene.grid.cell);
  if (agent && !std::ranges::binary_search(slots, *agent)) slots.push_back(*agent);

  Box lines = PlacedShape(live.cast.shape, landing_of(live.cast)).bounds();
  lines.include(live.cast.position);
  lines.include(landing_of(live.cast).origin);
  for (const Slot slot : slots) lines.include(frame.agents[slot].position);

  WallSetup walls = scene.walls;
  walls.set = scene.walls_while(scene.casts[live.index].open_doors);
  Scene result{.name = scene.name + " case",
               .source = snapshot_of(scene, frame, std::move(slots)),
               .layer_names = scene.layer_names,
               .has_answers = scene.has_answers,
               .a = scene.a,
               .b = scene.b,
               .b_off = scene.b_off,
               .grid = scene.grid,
               .walls = walls.around(scene.wall_map(live.map), lines)};
  const auto slot_there = [&](Slot slot) { return result.source->slot_of(scene.id_of(slot)); };
  result.opening = {.paused = true, .cast = 0, .agent = agent ? slot_there(*agent) : std::nullopt};

  SceneCast cast = scene.casts[live.index];
  cast.cast = cast_among(*result.source, scene, live.cast);
  cast.cast.stencil = nullptr;
  cast.map = live.map;
  cast.anchor = Anchor::ground;
  cast.caster_reach = false;  // The live cast has the number, and the case may lack the caster.
  cast.spin = 0;
  cast.schedule.reset();
  cast.aim_at = no_slot;
  cast.time.reset();
  cast.timing = {};
  cast.open_doors = nullptr;
  for (std::vector<Slot>* answers : {&cast.answers, &cast.spared}) {
    for (const Slot answer : std::exchange(*answers, {})) {
      if (const std::optional<Slot> slot = slot_there(answer)) answers->push_back(*slot);
    }
    std::ranges::sort(*answers);
  }
  if (live.cast.stencil != nullptr) keep_stencil(result, cast.stencil, scene.stencils.find(cast.stencil));
  result.casts.push_back(std::move(cast));
  return result;
}

}  // namespace hitgrid::sandbox
