#include "document/scene.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <hitgrid/geometry/checks.hpp>
#include <tuple>

namespace hitgrid::sandbox {
namespace {

constexpr double ground_per_agent = 400;

void validate_crowd(const Crowd& crowd) {
  if (crowd.count < 0 || crowd.count > max_crowd) {
    throw InputError(fmt::format("the crowd has {} agents, but the limit is 0 to 1,000,000", crowd.count));
  }
  check_size("the crowd's speed", crowd.speed);
  check_size("the crowd's body", crowd.body);
  if (!crowd.ground) return;
  check_point("the crowd's ground", crowd.ground->min);
  check_point("the crowd's ground", crowd.ground->max);
  if (crowd.ground->empty()) throw InputError("the crowd's ground has its corners swapped");
}

void validate_cast(const SceneCast& entry) {
  static const Stencil stand_in;
  Cast cast = entry.cast;
  cast.stencil = &stand_in;
  try {
    validate(cast);
    check_coordinate("spin", entry.spin);
    if (entry.time) check_finite("time", *entry.time);
    if (entry.time && entry.schedule) throw InputError("it has both a log's time and a start");
    if (entry.schedule) validate(*entry.schedule, cast);
  } catch (const InputError& error) {
    throw InputError(fmt::format("cast {}: {}", io::to_text(entry.id), error.what()));
  }
}

std::size_t listed_count(const Scene& scene) { return scene.source ? scene.source->size() : 0; }

// The agents of a crowd, and all that follow those of a source, count on from this id.
std::uint64_t last_listed_id(const Scene& scene) {
  // Numbers come before texts.
  Slot numbers = 0;
  for (auto end = static_cast<Slot>(listed_count(scene)); numbers < end;) {
    const Slot middle = numbers + (end - numbers) / 2;
    scene.source->id_of(middle).is_number() ? numbers = middle + 1 : end = middle;
  }
  return numbers > 0 ? scene.source->id_of(numbers - 1).value : 0;
}

}  // namespace

Box Crowd::bounds() const {
  if (ground) return *ground;
  return Box{{}, {}}.grown(std::sqrt(static_cast<double>(count) * ground_per_agent) / 2);
}

std::size_t Scene::base_count() const {
  return source ? source->size() : static_cast<std::size_t>(crowd.count);
}

io::Id Scene::id_of(Slot slot) const {
  const std::size_t listed = listed_count(*this);
  return slot < listed ? source->id_of(slot) : io::Id{last_listed_id(*this) + 1 + (slot - listed)};
}

std::optional<Slot> Scene::slot_of(io::Id id) const {
  if (const std::optional<Slot> slot = source ? source->slot_of(id) : std::nullopt) return slot;
  const std::uint64_t last = last_listed_id(*this);
  if (id.value <= last || id.value - last > max_count) return std::nullopt;
  return static_cast<Slot>(listed_count(*this) + (id.value - last - 1));
}

std::shared_ptr<const io::MapWalls> Scene::walls_while(const io::DoorHistory::Open& open) const {
  const std::shared_ptr<const io::OpenDoors> opened = door_walls->of(walls.set, open);
  return opened ? std::shared_ptr<const io::MapWalls>(opened, &opened->walls) : walls.set;
}

std::size_t Scene::add_cast(SceneCast cast) {
  cast.id = {1};
  for (const SceneCast& other : casts) cast.id.value = std::max(cast.id.value, other.id.value + 1);
  casts.push_back(std::move(cast));
  return casts.size() - 1;
}

void Scene::put_agent(Slot slot, const Agent& agent) {
  if (slot < base_count()) {
    pinned[slot] = agent;
  } else if (slot - base_count() < added.size()) {
    added[slot - base_count()] = agent;
  }
}

Cast unplaced(Cast cast) {
  cast.position = {};
  cast.facing = cast.elevation = 0;
  cast.aim.reset();
  cast.range.reset();
  cast.caster = cast.target = no_slot;
  return cast;
}

bool has_same_log(const Scene& a, const Scene& b) {
  const auto parts = [](const Scene& scene) {
    return std::tie(scene.source, scene.pinned, scene.added, scene.removed, scene.fight.groups, scene.rewind,
                    scene.walls.set, scene.walls.lines_a, scene.casts);
  };
  return parts(a) == parts(b);
}

void validate(const Scene& scene) {
  validate_crowd(scene.crowd);
  for (const auto& [slot, agent] : scene.pinned) validate(agent);
  for (const Agent& agent : scene.added) validate(agent);
  for (const SceneCast& cast : scene.casts) validate_cast(cast);
  if (!(scene.load >= 0 && scene.load <= 1)) throw InputError("the share of agents that cast must be 0 to 1");
  if (scene.layer_names.size() > 32) throw InputError("there are more layer_names than the 32 layers");
  check_coordinate("rewind", scene.rewind);
  validate(scene.grid);
  validate(scene.areas);
  validate(scene.stencils);
  validate(scene.movement);
  validate(scene.fight, scene.agent_count());
}

}  // namespace hitgrid::sandbox
