#include "analysis/log/log_words.hpp"

#include <fmt/format.h>

#include <chrono>
#include <cmath>

namespace hitgrid::sandbox {
namespace {

// No server runs for the 20 years between 1970 and the first, and the last is in the year 5138.
constexpr double first_unix_time = 6.4e8;
constexpr double last_unix_time = 1e11;
constexpr std::int64_t seconds_a_day = 86'400;

bool is_unix_time(double time) { return time >= first_unix_time && time < last_unix_time; }

}  // namespace

std::string clock_text(double time, int decimals) {
  if (!(std::abs(time) < last_unix_time)) return fmt::format("{:.13g} s", time);
  const std::int64_t unit = std::llround(std::pow(10, decimals));
  const std::int64_t ticks = std::llround(std::abs(time) * static_cast<double>(unit));
  const std::int64_t seconds = is_unix_time(time) ? ticks / unit % seconds_a_day : ticks / unit;
  const std::string minutes = is_unix_time(time)
                                  ? fmt::format("{:02}:{:02}", seconds / 3600, seconds / 60 % 60)
                              : seconds >= 3600 ? fmt::format("{}:{:02}", seconds / 3600, seconds / 60 % 60)
                                                : std::to_string(seconds / 60);
  return fmt::format("{}{}:{:02}.{:0{}}", time < 0 && ticks > 0 ? "-" : "", minutes, seconds % 60,
                     ticks % unit, decimals);
}

std::string date_text(double time) {
  if (!is_unix_time(time)) return {};
  const std::chrono::year_month_day date{
      std::chrono::sys_days(std::chrono::days(static_cast<std::int64_t>(time) / seconds_a_day))};
  return fmt::format("{}-{:02}-{:02}", static_cast<int>(date.year()), static_cast<unsigned>(date.month()),
                     static_cast<unsigned>(date.day()));
}

std::string agent_name(io::Id id, io::InternedText name) {
  if (!name.blank()) return name.text();
  return id.is_number() ? fmt::format("agent {}", io::to_text(id)) : io::to_text(id);
}

std::string agent_name(const Scene& scene, Slot slot) {
  return agent_name(scene.id_of(slot), labels_of(scene, slot).name);
}

io::Labels labels_of(const Scene& scene, Slot slot) {
  return scene.source && slot < scene.source->size() ? scene.source->labels_of(slot) : io::Labels();
}

std::string_view skill_of(const SceneCast& cast) {
  if (!cast.skill.blank()) return cast.skill.text();
  if (cast.name.empty()) return info_of(cast.cast.shape.kind).name;
  // A scene of format 1 has no skills, and names an imported cast by its skill and its id.
  const std::string id = fmt::format(" {}", io::to_text(cast.id));
  const std::string_view name = cast.name;
  return name.ends_with(id) ? name.substr(0, name.size() - id.size()) : name;
}

std::string cast_words(std::optional<double> time, std::string_view skill, io::Id id,
                       std::string_view caster) {
  const std::string what =
      caster.empty() ? fmt::format("{} {}", skill, io::to_text(id)) : fmt::format("{} by {}", skill, caster);
  return time ? fmt::format("{}, {}", clock_text(*time), what) : what;
}

std::string cast_words(const Scene& scene, const SceneCast& cast) {
  const Slot caster = cast.cast.caster;
  return cast_words(cast.time, skill_of(cast), cast.id, caster != no_slot ? agent_name(scene, caster) : "");
}

std::string timing_words(const Scene& scene, const SceneCast& cast) {
  const Slot caster = cast.cast.caster;
  const double moment = *scene.moment_of(cast);
  return fmt::format(
      "Cast{} at {}.{}", caster != no_slot ? " by " + agent_name(scene, caster) : "",
      clock_text(*cast.time, 3),
      moment != *cast.time ? fmt::format(" It meets the agents at {}.", clock_text(moment, 3)) : "");
}

}  // namespace hitgrid::sandbox
