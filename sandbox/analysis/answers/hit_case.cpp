#include "analysis/answers/hit_case.hpp"

#include <algorithm>
#include <hitgrid/geometry/angle.hpp>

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
  solver.assign(arrays_of(hit_case.agents), nullptr);
  solver.query({&hit_case.cast, 1}, {.accept = accept, .sorted = true}, nullptr);
  return solver.hits(0);
}

Pose landing_of(const Cast& cast) {
  const std::optional<Pose> pose = pose_of(cast);
  return pose ? *pose : Pose{*cast.aim, facing_of(*cast.aim - cast.position)};
}

}  // namespace hitgrid::sandbox
