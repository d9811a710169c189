#pragma once

#include "document/scene.hpp"

/// What the times, agents and casts of a log are called.
namespace hitgrid::sandbox {

/// "2:29.7" or "1:02:29.7". A Unix time gives its time of day in UTC.
std::string clock_text(double time, int decimals = 1);
/// "2026-12-31" for a Unix time, and empty for any other.
std::string date_text(double time);

/// Its name, or an id that is text, or else "agent 12".
std::string agent_name(io::Id id, io::InternedText name);
std::string agent_name(const Scene& scene, Slot slot);
/// Blank for an agent that no source gave.
io::Labels labels_of(const Scene& scene, Slot slot);

/// Its skill, or else its name, or else its shape.
std::string_view skill_of(const SceneCast& cast);
/// "2:29.7, Nova by Aria". Without a `caster`, the id tells the casts of a skill apart: "Nova 17".
std::string cast_words(std::optional<double> time, std::string_view skill, io::Id id,
                       std::string_view caster);
std::string cast_words(const Scene& scene, const SceneCast& cast);
/// For a timed cast: "Cast by Aria at 2:29.700. It meets the agents at 2:29.550."
std::string timing_words(const Scene& scene, const SceneCast& cast);

}  // namespace hitgrid::sandbox
