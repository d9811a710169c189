#include "analysis/stencils/crowd_sweep.hpp"

#include <algorithm>
#include <hitgrid/geometry/random.hpp>

#include "analysis/cases/scene_conversion.hpp"
#include "analysis/shapes/shape_measures.hpp"

namespace hitgrid::sandbox {
namespace {

constexpr std::size_t enough_casts = 100;
constexpr double most_sampled_casts = 1000;
constexpr double most_sampled_hits = 1e6;

void add_record(io::Encounter& encounter, const Scene& scene, const SceneCast& entry) {
  io::CastRecord record = record_of(scene, entry);
  record.id = {encounter.casts.size() + 1};
  if (entry.cast.shape.kind == ShapeKind::stencil && !record.stencil) return;
  for (Slot* slot : {&record.cast.caster, &record.cast.target}) {
    if (*slot >= encounter.ids.size()) *slot = no_slot;
  }
  encounter.casts.push_back(std::move(record));
}

void add_sampled_casts(io::Encounter& encounter, const Scene& scene) {
  std::vector<Cast> skills;
  double widest = 0;
  for (const SceneCast& entry : scene.casts) {
    const Cast& cast = entry.cast;
    // An authored stencil counts as right at every cell size, and would only water the errors down.
    if (cast.shape.kind == ShapeKind::stencil || cast.shape.kind == ShapeKind::target) continue;
    skills.push_back(unplaced(cast));
    widest = std::max(widest, area_of(cast.shape));
  }
  if (skills.empty()) throw InputError("there is no cast with a shape to bake; add one, or cast a skill");
  std::vector<Slot> casters;
  Box ground;
  for (Slot slot = 0; slot < encounter.agents.size(); ++slot) {
    if (encounter.agents[slot].layers == 0) continue;
    casters.push_back(slot);
    ground.include(encounter.agents[slot].position);
  }
  if (casters.empty()) throw InputError("there are no agents to cast among");
  const double share = std::min(1.0, widest / std::max(ground.size().x * ground.size().y, tolerance));
  const double affordable = most_sampled_hits / (1 + share * static_cast<double>(casters.size()));
  const auto count =
      std::max(skills.size(), static_cast<std::size_t>(std::min(affordable, most_sampled_casts)));
  Random random(scene.crowd.seed);
  for (std::size_t number = 0; number < count; ++number) {
    Cast cast = skills[number % skills.size()];
    cast.caster = casters[random.below(casters.size())];
    cast.position = encounter.agents[cast.caster].position;
    cast.elevation = encounter.agents[cast.caster].elevation;
    cast.facing = random.between(0, 360);
    encounter.casts.push_back({{number + 1}, cast});
    if (!encounter.maps.empty()) encounter.casts.back().map = encounter.maps[cast.caster];
  }
}

// The usual sweep, and the scene's own setting in its place within it.
AdvisorOptions options_for(const io::Encounter& encounter, const BakeOptions& grid) {
  AdvisorOptions options{
      .grid = grid, .cells = usual_cells(encounter), .directions = usual_directions(encounter)};
  if (std::ranges::count(options.cells, grid.cell) == 0) {
    options.cells.insert(std::ranges::lower_bound(options.cells, grid.cell.width, {}, &CellSize::width),
                         grid.cell);
  }
  if (std::ranges::count(options.directions, grid.directions) == 0) {
    options.directions.insert(std::ranges::lower_bound(options.directions, grid.directions), grid.directions);
  }
  return options;
}

}  // namespace

io::Encounter encounter_to_advise(const Scene& scene, std::vector<Agent> agents,
                                  std::vector<io::MapName> maps) {
  io::Encounter encounter;
  const auto is_timed = [](const SceneCast& cast) { return cast.time.has_value(); };
  const bool logged = scene.is_log() && std::ranges::any_of(scene.casts, is_timed);
  if (logged) {
    encounter = scene.source->encounter();
    encounter.rewind = scene.rewind;
  } else {
    for (Slot slot = 0; slot < agents.size(); ++slot) encounter.ids.push_back(scene.id_of(slot));
    if (!maps.empty()) maps.resize(agents.size());
    encounter.maps = std::move(maps);
    encounter.agents = std::move(agents);
  }
  if (!logged && scene.casts.size() < enough_casts) {
    add_sampled_casts(encounter, scene);
    return encounter;
  }
  for (const SceneCast& cast : scene.casts) {
    if (!logged || is_timed(cast)) add_record(encounter, scene, cast);
  }
  return encounter;
}

void CrowdSweep::start(std::shared_ptr<const Scene> scene, const Frame& frame) {
  forget();
  scene_ = std::move(scene);
  state_ = State::running;
  job_.start([scene = scene_, agents = frame.agents, maps = frame.maps](const Progress<Advice>& progress) {
    const io::Encounter encounter = encounter_to_advise(*scene, agents, maps);
    return advise(encounter, options_for(encounter, scene->grid), progress);
  });
}

void CrowdSweep::update() {
  if (std::optional<Advice> so_far = job_.take_progress()) advice_ = std::move(*so_far);
  auto outcome = job_.take();
  if (!outcome) return;
  if (outcome->value) advice_ = std::move(*outcome->value);
  error_ = outcome->error;
  state_ = state_ == State::stopping ? State::stopped : State::done;
}

void CrowdSweep::stop() {
  job_.cancel();
  if (running()) state_ = State::stopping;
}

void CrowdSweep::forget() {
  job_.abandon();
  state_ = State::idle;
  advice_ = {};
  error_.clear();
}

bool CrowdSweep::applies_to(const Scene& scene) const {
  const auto shape = [](const SceneCast& cast) { return cast.cast.shape; };
  return scene.crowd == scene_->crowd && scene.source == scene_->source &&
         scene.grid.rule == scene_->grid.rule &&
         std::ranges::equal(scene.casts, scene_->casts, {}, shape, shape);
}

void apply_setting(Scene& scene, const Setting& setting) {
  scene.b = info_of(setting.method.algorithm).name;
  scene.b_off = false;
  if (setting.method.algorithm == Algorithm::exact) return;
  scene.grid.cell = setting.method.grid.cell;
  scene.grid.directions = setting.method.grid.directions;
}

}  // namespace hitgrid::sandbox
