#include "simulation/world.hpp"

#include <algorithm>

#include "simulation/step/casting.hpp"

namespace hitgrid::sandbox {
namespace {

// With no copy of the systems to start from, they start this long before the step wanted: as far back as is
// quick, which for most scenes is their beginning.
std::int64_t warm_up_steps(const Scene& scene) {
  return std::max<std::int64_t>(2 * steps_per_second,
                                10'000'000 / static_cast<std::int64_t>(scene.base_count() + 300));
}

// False for an edit that no system can notice, such as that of a cast.
bool changes_the_past(const Scene& before, const Scene& after) {
  const auto inputs = [](const Scene& scene) {
    const AreaSetup& areas = scene.areas;
    return std::tie(scene.crowd, scene.source, scene.pinned, scene.added, scene.removed, scene.rewind,
                    scene.movement, areas.list, areas.map, areas.margin, areas.walker, areas.alarm,
                    scene.walls.set, scene.fight.groups);
  };
  return inputs(before) != inputs(after);
}

bool scans(const Routines& routines, const std::string& name) {
  const Routine* routine = routines.find(name);
  return routine != nullptr && !routine->indexed;
}

}  // namespace

World::World(const Routines& routines, Profiler& profiler) : routines_(routines), profiler_(profiler) {
  open(std::make_shared<const Scene>());
}

void World::open(std::shared_ptr<const Scene> scene) {
  scene_ = std::move(scene);
  const Opening& opening = scene_->opening;
  selected_cast_ = opening.cast < scene_->casts.size() ? opening.cast : std::nullopt;
  timeline_ = Timeline(*scene_);
  const std::int64_t step =
      std::clamp<std::int64_t>(opening.step, 0, timeline_.last_step().value_or(max_step));
  history_ = History(step, {.mouse = opening.mouse});
  fight_.forget();
  systems_ = make_systems();
  seek(step);
}

void World::carry_on(std::shared_ptr<const Scene> scene, std::optional<std::size_t> selected_cast) {
  scene_ = std::move(scene);
  selected_cast_ = selected_cast;
  timeline_ = Timeline(*scene_);
  const std::int64_t step = timeline_.step_of(frame_.time);
  history_ = History(step, {.mouse = frame_.input.mouse});
  fight_.forget();
  systems_ = make_systems();
  seek(step);
}

void World::change(std::shared_ptr<const Scene> scene, std::optional<std::size_t> selected_cast) {
  const bool edited = scene != scene_;
  if (!edited && selected_cast == selected_cast_) return;
  if (edited) timeline_ = Timeline(*scene);
  if (changes_the_past(*scene_, *scene)) {
    history_.outdate_keyframes();
    systems_outdated_ = true;
  }
  scene_ = std::move(scene);
  selected_cast_ = selected_cast < scene_->casts.size() ? selected_cast : std::nullopt;
  const bool still_cast = std::ranges::binary_search(timeline_.moments_in(frame_.step), moment_);
  redo_frame(selected_moment(frame_.step).value_or(still_cast ? moment_ : first_moment(frame_.step)));
}

void World::step(const LiveInput& input) {
  if (const std::optional<LogMoment> later = later_moment()) {
    move(frame_.step, *later, Arrival::later_in_step);
  } else {
    if (at_end_of_log() || frame_.step >= max_step) return;
    if (frame_.step >= history_.last_step()) history_.record(frame_.step + 1, input);
    profiler_.count_step();
    move(frame_.step + 1, first_moment(frame_.step + 1), Arrival::next_step);
  }
  answer();
}

void World::point(Vec2 mouse) {
  if (frame_.step != history_.last_step() || mouse == frame_.input.mouse) return;
  const auto follows = [](const SceneCast& cast) { return cast.anchor == Anchor::mouse; };
  if (std::none_of(scene_->casts.begin(), scene_->casts.end(), follows)) return;
  history_.record(frame_.step, {mouse, frame_.input.steer});
  fight_.forget();
  redo_frame(moment_);
}

void World::seek(std::int64_t step) {
  step = std::clamp(step, first_step(), last_step());
  if (step > history_.last_step()) history_.record(step, {});
  std::int64_t start = step;
  if (remembers()) {
    const std::int64_t warm_up_start = std::max<std::int64_t>(0, step - warm_up_steps(*scene_));
    const History::Keyframe* keyframe = history_.start_for(step, warm_up_start);
    systems_ = keyframe != nullptr ? clone(keyframe->systems) : make_systems();
    start = keyframe != nullptr ? keyframe->step : warm_up_start;
  }
  systems_outdated_ = false;
  const auto moment = [&](std::int64_t of) {
    return (of == step ? selected_moment(of) : std::nullopt).value_or(first_moment(of));
  };
  move(start, moment(start), Arrival::again);
  while (frame_.step < step) move(frame_.step + 1, moment(frame_.step + 1), Arrival::next_step);
  answer();
  frame_.pause_reason.clear();
}

void World::jump_to(double time) {
  const std::int64_t step = timeline_.step_of(time);
  if (step < first_step()) history_ = History(step, {.mouse = frame_.input.mouse});
  if (step > last_step()) history_.record(step, {.mouse = frame_.input.mouse});
  seek(step);
}

std::optional<LogMoment> World::selected_moment(std::int64_t step) const {
  const auto moment = selected_cast_ ? LogMoment::of(*scene_, scene_->casts[*selected_cast_]) : std::nullopt;
  return moment && timeline_.step_of(moment->time) == step ? moment : std::nullopt;
}

LogMoment World::first_moment(std::int64_t step) const {
  const LogMoment plain{timeline_.time_of(step)};
  if (scene_->solo) return selected_moment(step).value_or(plain);
  const std::span<const LogMoment> moments = timeline_.moments_in(step);
  return moments.empty() ? plain : moments.front();
}

std::optional<LogMoment> World::later_moment() const {
  const std::span<const LogMoment> moments = timeline_.moments_in(frame_.step);
  const auto later = std::ranges::upper_bound(moments, moment_);
  return later != moments.end() && !scene_->solo ? std::optional(*later) : std::nullopt;
}

void World::redo_frame(LogMoment moment) {
  move(frame_.step, moment, Arrival::again);
  answer();
}

void World::restart_routines() {
  comparison_.restart();
  redo_frame(moment_);
}

bool World::remembers() const {
  return std::any_of(systems_.begin(), systems_.end(),
                     [&](const auto& system) { return system->remembers(*scene_); });
}

void World::move(std::int64_t step, LogMoment moment, Arrival arrival) {
  const Profiler::Zone zone(profiler_, "move");
  frame_.step = step;
  frame_.time = moment.time;
  moment_ = moment;
  frame_.later_in_step = arrival == Arrival::later_in_step;
  frame_.input = history_.input_at(step);
  frame_.a_uses_believed = frame_.b_uses_believed = false;
  frame_.problem.clear();
  frame_.pause_reason.clear();
  {
    const Profiler::Zone walking(profiler_, "crowd");
    placer_.place(*scene_, frame_, moment.order);
  }
  for (const auto& system : systems_) {
    try {
      system->update(*scene_, frame_, arrival == Arrival::next_step, profiler_);
    } catch (const InputError& error) {
      frame_.problem = error.what();
    }
  }
  if (frame_.a_uses_believed || frame_.b_uses_believed) {
    // Agents that a later system added are where the server thinks they are.
    const auto known = static_cast<std::ptrdiff_t>(std::min(frame_.believed.size(), frame_.agents.size()));
    frame_.believed.resize(known);
    frame_.believed.insert(frame_.believed.end(), frame_.agents.begin() + known, frame_.agents.end());
  }
  if (remembers()) history_.offer(step, systems_, systems_outdated_);
}

void World::answer() {
  place_casts(*scene_, timeline_, placer_, selected_cast_, frame_);
  // Casts of one time may have seen different agents.
  std::erase_if(frame_.casts, [&](const LiveCast& live) {
    const SceneCast& cast = scene_->casts[live.index];
    return cast.time && scene_->order_of(cast) != moment_.order;
  });
  fight_.update(scene_, selected_cast_, frame_);
  place_load(*scene_, scans(routines_, scene_->a) || (!scene_->b_off && scans(routines_, scene_->b)), frame_);
  comparison_.run(*scene_, routines_, frame_, profiler_);
  ++revision_;
}

std::int64_t World::first_step() const { return timeline_.last_step() ? 0 : history_.first_step(); }
std::int64_t World::last_step() const { return timeline_.last_step().value_or(history_.last_step()); }

std::shared_ptr<const io::MapWalls> World::walls_now() const {
  const bool cast_now =
      selected_cast_ && scene_->casts[*selected_cast_].time && frame_.live(*selected_cast_) != nullptr;
  return scene_->walls_while(cast_now ? scene_->casts[*selected_cast_].open_doors
                                      : io::doors_open_at(scene_->doors, frame_.time));
}

Box World::bounds() const {
  Box box;
  const auto include = [&](const Box& other) {
    box.include(other.min);
    box.include(other.max);
  };
  for (Slot slot = 0; slot < frame_.agents.size(); ++slot) {
    const Agent& agent = frame_.agents[slot];
    if (frame_.exists(slot)) include(Box{agent.position, agent.position}.grown(agent.body));
  }
  const auto include_cast = [&](const LiveCast& live) {
    box.include(live.cast.position);
    if (const std::optional<Pose> pose = pose_of(live.cast))
      include(PlacedShape(shape_in_force(live.cast), *pose).bounds());
  };
  for (const LiveCast& live : frame_.casts) include_cast(live);
  for (const CastUse& use : frame_.uses) include_cast(use.live);
  if (const Box map = scene_->walls.bounds(scene_->wall_map({})); !map.empty()) include(map);
  if (box.empty()) {
    for (const Area& area : *scene_->areas.list) {
      for (const Vec2 point : outline_points(area)) box.include(point);
    }
  }
  return box.empty() ? Box{{}, {}}.grown(200) : box;
}

const AgentIndex* World::exact_index() const {
  const auto is_exact = [](const AgentIndex* index) {
    return index != nullptr && index->method().algorithm == Algorithm::exact;
  };
  if (!frame_.a_uses_believed && is_exact(comparison_.index_of_a())) return comparison_.index_of_a();
  if (!frame_.b_uses_believed && is_exact(comparison_.index_of_b())) return comparison_.index_of_b();
  return nullptr;
}

}  // namespace hitgrid::sandbox
