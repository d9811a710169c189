#include "document/scene.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <hitgrid/geometry/checks.hpp>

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
  } catch (const InputError& error) {
    throw InputError(fmt::format("cast {}: {}", io::to_text(entry.id), error.what()));
  }
}

std::uint64_t last_listed_id(const Scene& scene) {
  return scene.roster && !scene.roster->ids.empty() ? scene.roster->ids.back().value : 0;
}

std::size_t listed_count(const Scene& scene) { return scene.roster ? scene.roster->ids.size() : 0; }

}  // namespace

Box Crowd::bounds() const {
  if (ground) return *ground;
  return Box{{}, {}}.grown(std::sqrt(static_cast<double>(count) * ground_per_agent) / 2);
}

std::size_t Scene::base_count() const {
  return roster ? roster->ids.size() : static_cast<std::size_t>(crowd.count);
}

io::Id Scene::id_of(Slot slot) const {
  const std::size_t listed = listed_count(*this);
  return slot < listed ? roster->ids[slot] : io::Id{last_listed_id(*this) + 1 + (slot - listed)};
}

std::optional<Slot> Scene::slot_of(io::Id id) const {
  if (roster) {
    const auto found = std::lower_bound(roster->ids.begin(), roster->ids.end(), id);
    if (found != roster->ids.end() && *found == id) return static_cast<Slot>(found - roster->ids.begin());
  }
  const std::uint64_t last = last_listed_id(*this);
  if (id.value <= last || id.value - last > max_count) return std::nullopt;
  return static_cast<Slot>(listed_count(*this) + (id.value - last - 1));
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

void validate(const Scene& scene) {
  validate_crowd(scene.crowd);
  for (const auto& [slot, agent] : scene.pinned) validate(agent);
  for (const Agent& agent : scene.added) validate(agent);
  for (const SceneCast& cast : scene.casts) validate_cast(cast);
  if (!(scene.load >= 0 && scene.load <= 1)) throw InputError("the share of agents that cast must be 0 to 1");
  check_coordinate("rewind", scene.rewind);
  validate(scene.grid);
  validate(scene.areas);
  validate(scene.stencils);
  validate(scene.movement);
}

}  // namespace hitgrid::sandbox
