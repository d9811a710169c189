#include "analysis/audit/server_rule.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <numeric>

#include "analysis/explain/border_words.hpp"
#include "analysis/probes/probes.hpp"

namespace hitgrid::sandbox {
namespace {

/// "the radius is", by the shapes that have faults.
std::string_view reach_subject(const SampledCases& cases, const Mistakes& faults) {
  bool radius = false;
  bool length = false;
  for (std::size_t cast = 0; cast < faults.size(); ++cast) {
    if (faults[cast].empty()) continue;
    const auto size = info_of(cases.cases()[cast].cast.shape.kind).reach;
    radius = radius || size == &Shape::radius;
    length = length || size == &Shape::length;
  }
  return radius && length ? "the radius or length" : length ? "the length" : "the radius";
}

std::string reach_words(const ServerRule& rule, std::string_view subject) {
  if (rule.caster_reach) return fmt::format("{} is longer by the caster's body", subject);
  if (rule.extra_reach == 0.0) return fmt::format("nothing is added to {}", subject);
  const auto [least, most] = rule.reach_range;
  if (most == unbounded) return fmt::format("{} is at least {} longer", subject, readable(least));
  const bool loose = most - least > *rule.extra_reach / 50;
  return fmt::format(
      "{} is {} longer{}", subject, *rule.extra_reach,
      loose ? fmt::format(" (the answers allow {} to {})", readable(least), readable(most)) : "");
}

std::string_view sight_words(Sight sight) {
  switch (sight) {
    case Sight::centre: return "the server looks from where a throw lands, and nowhere else";
    case Sight::caster: return "the server looks from the caster, and not from where a throw lands";
    case Sight::both: return "the server looks both from the caster and from where a throw lands";
    case Sight::path: return "the server stops a throw whose own way is blocked";
    case Sight::none: break;
  }
  return "the server hits through walls";
}

std::string_view line_words(TileLine lines) {
  switch (lines) {
    case TileLine::centres: return "the server tests the line between the tiles' centres";
    case TileLine::bresenham: return "the server tests the tiles of Bresenham's line";
    case TileLine::floor: return "the server tests one tile in each step, rounded down";
    case TileLine::exact: break;
  }
  return "the server tests the exact line";
}

}  // namespace

void ServerRule::apply_to(Cast& cast, double caster_body) const {
  if (bodies) cast.bodies = *bodies;
  if (changes_reach()) cast.extra_reach = extra_reach.value_or(caster_body);
  // A skill that is meant to pass through walls does so under any rule.
  if (sight && cast.sight != Sight::none) cast.sight = *sight;
  if (no_height) cast.above = cast.below = unbounded;
}

HitCase ServerRule::applied_to(HitCase hit_case) const {
  const Slot caster = hit_case.cast.caster;
  apply_to(hit_case.cast, caster != no_slot ? hit_case.agents[caster].body : 0);
  if (lines) hit_case.lines = *lines;
  return hit_case;
}

void ServerRule::apply_to(io::Encounter& encounter) const {
  for (io::CastRecord& record : encounter.casts) {
    apply_to(record.cast, caster_reach ? encounter.caster_body(record) : 0);
    if (changes_reach()) record.caster_reach = caster_reach;
  }
  if (lines) encounter.lines = *lines;
}

SampledCases::SampledCases(const AuditSample& sample, const io::Encounter& encounter) : sample_(sample) {
  while (cases_.size() < sample.casts().size()) cases_.push_back(sample.case_of(cases_.size(), encounter));
}

std::vector<std::size_t> SampledCases::of_kind(ShapeKind kind) const {
  std::vector<std::size_t> chosen;
  for (std::size_t cast = 0; cast < cases_.size(); ++cast) {
    if (cases_[cast].cast.shape.kind == kind) chosen.push_back(cast);
  }
  return chosen;
}

Mistakes SampledCases::mistakes(const ServerRule& rule) const {
  std::vector<std::size_t> all(cases_.size());
  std::iota(all.begin(), all.end(), 0);
  return mistakes(rule, nullptr, all);
}

Mistakes SampledCases::mistakes(const ServerRule& rule, const BugForm* bug,
                                std::span<const std::size_t> chosen, Vec2 nudge) const {
  const std::unique_ptr<Solver> solver =
      sample_.start(bug != nullptr ? bug->routine : routine_of(Algorithm::reference));
  Mistakes found;
  found.reserve(chosen.size());
  for (const std::size_t cast : chosen) {
    HitCase hit_case = rule.applied_to(cases_[cast]);
    if (bug != nullptr && bug->edit != nullptr) bug->edit(hit_case);
    for (Agent& agent : hit_case.agents) agent.position = agent.position + nudge;
    found.push_back(sample_.mistakes(cast, hit_case, *solver));
  }
  return found;
}

void SampledCases::drop_borderline(Mistakes& mistakes, const ServerRule& rule,
                                   std::span<const std::size_t> chosen, std::optional<double> slack) const {
  for (std::size_t cast = 0; cast < chosen.size(); ++cast) {
    if (mistakes[cast].empty()) continue;
    const HitCase hit_case = rule.applied_to(cases_[chosen[cast]]);
    std::erase_if(mistakes[cast], [&](Slot place) {
      const Agent& agent = hit_case.agents[place];
      return is_forgiven(hit_gap(hit_case.cast, agent), slack.value_or(rounding_of(hit_case.cast, agent))) &&
             filter_ruling(hit_case.cast, place, agent, hit_case.rules()).hit();
    });
  }
}

std::vector<Cause> causes_of(const ServerRule& rule, const SampledCases& cases) {
  std::vector<Cause> causes;
  ServerRule so_far;
  const Mistakes faults = cases.mistakes(so_far);
  std::size_t explained = 0;
  const auto add = [&](std::string_view subject, std::string_view words, const std::string& flags) {
    const Fit fit(faults, cases.mistakes(so_far));
    const std::string share =
        cases.sample().share_text(fit.explained - std::min(explained, fit.explained), fit.faults);
    explained = fit.explained;
    causes.push_back(
        {CauseKind::rule, flags.empty() ? std::string(subject) : flags,
         fmt::format("{} explains {}: {}{}{}", subject, share, words, flags.empty() ? "" : "; try ", flags)});
  };
  if (rule.bodies || rule.changes_reach()) {
    so_far = {rule.bodies, rule.extra_reach, rule.reach_range, rule.caster_reach};
    std::vector<std::string> words;
    std::vector<std::string> flags;
    if (rule.bodies) {
      words.emplace_back(words_for(*rule.bodies));
      flags.push_back(fmt::format("--bodies {}", bodies_names()[static_cast<std::size_t>(*rule.bodies)]));
    }
    if (rule.changes_reach()) {
      words.push_back(reach_words(rule, reach_subject(cases, faults)));
      flags.push_back(rule.caster_reach ? "--extra-reach caster"
                                        : fmt::format("--extra-reach {}", *rule.extra_reach));
    }
    add("another rule", fmt::format("{}", fmt::join(words, "; ")), fmt::format("{}", fmt::join(flags, " ")));
  }
  so_far.sight = rule.sight;
  if (rule.sight) {
    add(rule.sight == Sight::none ? "ignoring walls" : "another origin of sight", sight_words(*rule.sight),
        fmt::format("--sight {}", sight_names()[static_cast<std::size_t>(*rule.sight)]));
  }
  so_far.lines = rule.lines;
  if (rule.lines) {
    add("another tile line", line_words(*rule.lines),
        fmt::format("--lines {}", tile_line_names()[static_cast<std::size_t>(*rule.lines)]));
  }
  so_far.no_height = rule.no_height;
  if (rule.no_height) add("ignoring height", "the server hits agents above and below the cast's bounds", "");
  return causes;
}

}  // namespace hitgrid::sandbox
