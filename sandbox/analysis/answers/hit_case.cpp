#include "analysis/answers/hit_case.hpp"

#include <algorithm>
#include <hitgrid/geometry/angle.hpp>
#include <hitgrid/probes/probes.hpp>

namespace hitgrid::sandbox {

Cast renumbered(Cast cast, std::span<const Slot> slots) {
  for (Slot* slot : {&cast.caster, &cast.target}) {
    const auto found = std::ranges::lower_bound(slots, *slot);
    *slot = found != slots.end() && *found == *slot ? static_cast<Slot>(found - slots.begin()) : no_slot;
  }
  return cast;
}

HitCase excerpt(const Cast& cast, std::span<const Agent> agents, std::span<const Slot> slots) {
  HitCase hit_case{renumbered(cast, slots)};
  hit_case.agents.reserve(slots.size());
  for (const Slot slot : slots) {
    if (slot >= agents.size()) throw InputError("there is no agent in slot " + std::to_string(slot));
    hit_case.agents.push_back(agents[slot]);
  }
  return hit_case;
}

std::span<const Slot> answer(Solver& solver, const HitCase& hit_case, const Accept& accept) {
  solver.assign(arrays_from(hit_case.agents), nullptr);
  QueryOptions options{.accept = accept, .sorted = true};
  options.walls = hit_case.walls;
  options.lines = hit_case.lines;
  solver.query({&hit_case.cast, 1}, options, nullptr);
  return solver.hits(0);
}

Pose landing_of(const Cast& cast) { return landing_pose(cast); }

Cast settled(Cast cast) {
  const std::optional<Pose> pose = pose_of(cast);
  if (!pose) return cast;
  cast.position = pose->origin;
  cast.facing = normal_facing(pose->facing);
  cast.aim.reset();
  cast.range.reset();
  cast.facing_offset = cast.forward_offset = 0;
  return cast;
}

}  // namespace hitgrid::sandbox
