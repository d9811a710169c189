#include "world/debug/trial.hpp"

namespace hitgrid::sandbox {

Trial excerpt(const Cast& cast, std::span<const Agent> agents, std::span<const Slot> slots) {
  Trial trial{cast};
  trial.cast.caster = trial.cast.target = no_slot;
  trial.agents.reserve(slots.size());
  for (const Slot slot : slots) {
    if (slot >= agents.size()) throw InputError("there is no agent in slot " + std::to_string(slot));
    const auto place = static_cast<Slot>(trial.agents.size());
    if (slot == cast.caster) trial.cast.caster = place;
    if (slot == cast.target) trial.cast.target = place;
    trial.agents.push_back(agents[slot]);
  }
  return trial;
}

std::span<const Slot> answer(Solver& solver, const Trial& trial) {
  solver.assign(arrays_of(trial.agents), nullptr);
  solver.query({&trial.cast, 1}, {.sorted = true}, nullptr);
  return solver.hits(0);
}

std::optional<double> gap_of(const Cast& cast, const Agent& agent) {
  const std::optional<Pose> pose = pose_of(cast);
  if (!pose || cast.shape.kind == ShapeKind::stencil) return std::nullopt;
  return PlacedShape(cast.shape, *pose).gap(agent.position, agent.body);
}

}  // namespace hitgrid::sandbox
