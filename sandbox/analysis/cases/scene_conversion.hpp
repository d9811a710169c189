#pragma once

#include "analysis/answers/hit_case.hpp"
#include "document/scene.hpp"
#include "io/encounter/answers.hpp"
#include "io/recording/recording.hpp"
#include "simulation/step/frame.hpp"

/// Between scenes, and the debugger's plainer forms of casts among agents.
namespace hitgrid::sandbox {

/// With `answers`, they become side B. A log starts no earlier than `from`.
Scene scene_of(io::Encounter encounter, const io::Answers* answers, double from = -unbounded);
Scene scene_of(io::Recording recording);
/// The agents get the ids 1, 2, 3 and so on. Stencil casts are not carried over.
Scene scene_of(std::span<const Cast> casts, std::vector<Agent> agents);

/// A table of those of the frame's agents, which must exist.
std::shared_ptr<const AgentSource> snapshot_of(const Scene& scene, const Frame& frame,
                                               std::vector<Slot> slots);
/// The scene's cast with its caster and target as slots of another source, found by their ids.
Cast cast_among(const AgentSource& agents, const Scene& scene, Cast cast);

/// The cast as a file would give it. A stencil that the scene lacks is left null.
io::CastRecord record_of(const Scene& scene, const SceneCast& entry);
/// The agents and casts of a scene that has a source, and its recorded answers.
io::Encounter encounter_of(const Scene& scene);
io::Answers answers_of(const Scene& scene);

/// One cast frozen where it stands, with the one agent, or else all that it comes near.
/// Under a `limit` the others matter too, so then all are kept.
Scene case_of(const Scene& scene, const Frame& frame, const LiveCast& live, std::optional<Slot> agent);

}  // namespace hitgrid::sandbox
