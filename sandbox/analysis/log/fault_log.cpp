#include "analysis/log/fault_log.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <map>

#include "analysis/cases/scene_conversion.hpp"
#include "analysis/log/log_words.hpp"

namespace hitgrid::sandbox {
namespace {

std::uint64_t next_fault_revision() {
  static std::atomic<std::uint64_t> last{0};
  return ++last;
}

std::pair<std::optional<double>, io::Id> cast_key(const LoggedFault& fault) {
  return {fault.time, fault.cast};
}

}  // namespace

std::string LoggedFault::subject() const {
  return cast_words(time, skill.text(), cast, caster ? agent_name(*caster, caster_name) : "");
}

std::string LoggedFault::outcome() const {
  return fmt::format("{} {}", kind == FaultKind::missed ? "missed" : "wrongly hit",
                     agent_name(agent, victim_name));
}

bool comes_before(const LoggedFault& a, const LoggedFault& b) {
  return std::tie(a.time, a.cast, a.agent) < std::tie(b.time, b.cast, b.agent);
}

FaultLog FaultLog::of(const Scene& scene) {
  io::Encounter encounter = encounter_of(scene);
  for (std::size_t cast = 0; cast < scene.casts.size(); ++cast)
    encounter.casts[cast].skill = skill_of(scene.casts[cast]);
  FaultLog log;
  log.add(audit(encounter, answers_of(scene), {.cell = scene.grid.cell, .diagnose = false}), encounter);
  return log;
}

void FaultLog::add(const Audit& audit, const io::Encounter& encounter) {
  const std::size_t first_new = faults_.size();
  std::vector<io::InternedText> labels;
  labels.reserve(audit.groups.size());
  for (const FaultGroup& group : audit.groups) labels.emplace_back(group.label);
  for (const Fault& fault : audit.faults) {
    const io::CastRecord& record = encounter.casts[fault.cast];
    const std::string_view skill = record.skill.empty() ? info_of(record.cast.shape.kind).name : record.skill;
    faults_.push_back({.time = encounter.tracks.empty() ? std::nullopt : std::optional(record.time),
                       .moment = encounter.time_met(record),
                       .cast = record.id,
                       .agent = encounter.ids[fault.agent],
                       .caster = record.caster_id,
                       .skill = io::InternedText(skill),
                       .caster_name = encounter.labels_of(record.cast.caster).name,
                       .victim_name = encounter.labels_of(fault.agent).name,
                       .group = labels[fault.group],
                       .kind = fault.kind,
                       .gap = fault.gap,
                       .plainest = &fault == &audit.faults[audit.groups[fault.group].worst]});
  }
  merge_from(first_new);
}

void FaultLog::append(const FaultLog& other) {
  const std::size_t first_new = faults_.size();
  faults_.insert(faults_.end(), other.faults_.begin(), other.faults_.end());
  merge_from(first_new);
}

void FaultLog::merge_from(std::size_t first_new) {
  if (first_new == faults_.size()) return;
  const auto middle = faults_.begin() + static_cast<std::ptrdiff_t>(first_new);
  std::sort(middle, faults_.end(), comes_before);
  // A stream's new faults overlap only the last few of the old.
  std::sort(std::upper_bound(faults_.begin(), middle, *middle, comes_before), faults_.end(), comes_before);
  revision_ = next_fault_revision();
}

void FaultLog::forget_before(double time) {
  const auto kept = std::ranges::lower_bound(faults_, std::optional(time), {}, &LoggedFault::time);
  if (kept == faults_.begin()) return;
  faults_.erase(faults_.begin(), kept);
  revision_ = next_fault_revision();
}

std::span<const LoggedFault> FaultLog::of_cast(const SceneCast& cast) const {
  const auto [first, end] = std::ranges::equal_range(faults_, std::pair(cast.time, cast.id), {}, cast_key);
  return {first, end};
}

const LoggedFault* FaultLog::find(const SceneCast& cast, io::Id agent) const {
  const std::span<const LoggedFault> own = of_cast(cast);
  const auto found = std::ranges::lower_bound(own, agent, {}, &LoggedFault::agent);
  return found != own.end() && found->agent == agent ? &*found : nullptr;
}

std::vector<std::pair<io::InternedText, std::size_t>> FaultLog::groups() const {
  std::map<io::InternedText, std::size_t> counts;
  for (const LoggedFault& fault : faults_) ++counts[fault.group];
  std::vector<std::pair<io::InternedText, std::size_t>> sorted(counts.begin(), counts.end());
  std::ranges::sort(sorted, [](const auto& a, const auto& b) {
    return a.second != b.second ? a.second > b.second : a.first.text() < b.first.text();
  });
  return sorted;
}

std::optional<std::size_t> cast_of(const Scene& scene, const LoggedFault& fault) {
  // A server that starts again may use an id twice.
  const auto found = std::ranges::find_if(scene.casts, [&](const SceneCast& cast) {
    return cast.id == fault.cast && (!cast.time || cast.time == fault.time);
  });
  if (found == scene.casts.end()) return std::nullopt;
  return static_cast<std::size_t>(found - scene.casts.begin());
}

}  // namespace hitgrid::sandbox
