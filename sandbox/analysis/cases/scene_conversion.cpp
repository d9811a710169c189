#include "analysis/cases/scene_conversion.hpp"

#include <algorithm>

#include "analysis/cases/expectation.hpp"

namespace hitgrid::sandbox {
namespace {

constexpr std::size_t most_cast_together = 12;

void keep_stencil(Scene& scene, const std::string& name, const std::shared_ptr<const Stencil>& stencil) {
  if (stencil && scene.stencils.find(name) != stencil)
    scene.stencils.library.entries.push_back({name, stencil, {}});
}

}  // namespace

Scene scene_of(io::Encounter encounter, const io::Answers* answers) {
  Scene scene;
  const bool timed = !encounter.tracks.empty();
  for (std::size_t index = 0; index < encounter.casts.size(); ++index) {
    const io::CastRecord& record = encounter.casts[index];
    SceneCast cast{.id = record.id, .cast = record.cast, .stencil = record.stencil_name};
    if (!record.skill.empty()) cast.name = record.skill + " " + io::to_text(record.id);
    cast.cast.stencil = nullptr;
    if (timed) cast.time = record.time;
    if (answers != nullptr) cast.answers.assign((*answers)[index].begin(), (*answers)[index].end());
    keep_stencil(scene, record.stencil_name, record.stencil);
    scene.casts.push_back(std::move(cast));
  }
  scene.roster = std::make_shared<const Roster>(
      Roster{std::move(encounter.ids), std::move(encounter.agents), std::move(encounter.tracks)});
  scene.rewind = encounter.rewind;
  scene.has_answers = answers != nullptr;
  if (scene.has_answers) scene.b = recorded_answers;
  scene.solo = !timed && (scene.has_answers || scene.casts.size() > most_cast_together);
  scene.opening = {.paused = true, .cast = 0};
  return scene;
}

Scene scene_of(std::span<const Cast> casts, std::vector<Agent> agents) {
  Scene scene;
  Roster roster{.agents = std::move(agents)};
  for (std::uint64_t id = 1; id <= roster.agents.size(); ++id) roster.ids.push_back({id});
  scene.roster = std::make_shared<const Roster>(std::move(roster));
  for (const Cast& cast : casts) scene.add_cast({.cast = cast});
  scene.opening = {.paused = true, .cast = 0};
  return scene;
}

io::Encounter encounter_of(const Scene& scene) {
  io::Encounter encounter{scene.roster->ids, scene.roster->agents, scene.roster->tracks, {}, scene.rewind};
  for (const auto& [slot, agent] : scene.pinned) {
    if (slot < encounter.agents.size()) encounter.agents[slot] = agent;
  }
  for (const SceneCast& entry : scene.casts) {
    io::CastRecord record{.id = entry.id, .cast = entry.cast, .time = entry.time.value_or(0)};
    if (entry.cast.shape.kind == ShapeKind::stencil) {
      record.stencil_name = entry.stencil;
      record.stencil = scene.stencils.find(entry.stencil);
      record.cast.stencil = record.stencil.get();
    }
    if (entry.cast.caster != no_slot) record.caster_id = scene.id_of(entry.cast.caster);
    if (entry.cast.target != no_slot) record.target_id = scene.id_of(entry.cast.target);
    encounter.casts.push_back(std::move(record));
  }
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
  }
  return answers;
}

Scene case_of(const Scene& scene, const Frame& frame, const LiveCast& live, std::optional<Slot> agent) {
  std::vector<Slot> slots;
  if (!agent || live.cast.limit > 0) slots = agents_around(live.cast, frame, scene.grid.cell);
  if (agent && !std::binary_search(slots.begin(), slots.end(), *agent)) {
    slots.insert(std::upper_bound(slots.begin(), slots.end(), *agent), *agent);
  }
  Trial trial = excerpt(live.cast, frame.agents, slots);

  const SceneCast& source = scene.casts[live.index];
  SceneCast cast{.id = source.id, .name = source.name, .cast = trial.cast, .stencil = source.stencil};
  cast.cast.stencil = nullptr;
  Scene result{.name = scene.name + " case",
               .has_answers = scene.has_answers,
               .a = scene.a,
               .b = scene.b,
               .grid = scene.grid};
  result.opening = {.paused = true, .cast = 0};
  Roster roster{.agents = std::move(trial.agents)};
  for (Slot place = 0; place < slots.size(); ++place) {
    roster.ids.push_back(scene.id_of(slots[place]));
    if (slots[place] == agent) result.opening.agent = place;
    if (std::binary_search(source.answers.begin(), source.answers.end(), slots[place]))
      cast.answers.push_back(place);
  }
  result.roster = std::make_shared<const Roster>(std::move(roster));
  if (live.cast.stencil != nullptr) keep_stencil(result, source.stencil, scene.stencils.find(source.stencil));
  result.casts.push_back(std::move(cast));
  return result;
}

}  // namespace hitgrid::sandbox
