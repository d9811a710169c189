#include "analysis/audit/diagnosis.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "analysis/audit/convention_search.hpp"
#include "analysis/audit/rule_search.hpp"
#include "analysis/probes/probes.hpp"

namespace hitgrid::sandbox {
namespace {

/// Fewer faults than this would match some routine by chance, where it leaves others.
constexpr std::size_t telling_faults = 5;

struct TriedBug {
  BugForm form;
  Mistakes mistakes;
};

/// The faults that a guess leaves unexplained.
Mistakes left_by(Mistakes faults, const Mistakes& guess) {
  for (std::size_t cast = 0; cast < faults.size(); ++cast)
    std::erase_if(faults[cast], [&](Slot place) { return !std::ranges::binary_search(guess[cast], place); });
  return faults;
}

/// The faults that are left, each cast's as a share of those that it had.
double votes_left(const Mistakes& faults, const Mistakes& left) {
  double votes = 0;
  for (std::size_t cast = 0; cast < faults.size(); ++cast) {
    if (!left[cast].empty())
      votes += static_cast<double>(left[cast].size()) / static_cast<double>(faults[cast].size());
  }
  return votes;
}

/// Code can have several bugs, so this keeps picking the one that explains most of what is left. Together
/// they must explain most of the faults, or nearly all of a telling cast's.
std::vector<TriedBug> best_combination(const Mistakes& faults, std::vector<TriedBug> bugs) {
  std::erase_if(bugs, [&](const TriedBug& bug) { return !Fit(faults, bug.mistakes).is_sound(); });
  std::vector<TriedBug> chosen;
  Mistakes left = faults;
  const double all = votes_left(faults, faults);
  const auto gain_of = [&](const TriedBug& bug) {
    return votes_left(faults, left) - votes_left(faults, left_by(left, bug.mistakes)) -
           Fit(faults, bug.mistakes).votes_against;
  };
  const auto clears_a_cast = [&](const Mistakes& guess) {
    for (std::size_t cast = 0; cast < faults.size(); ++cast) {
      if (left[cast].size() >= telling_faults && 10 * guess[cast].size() <= left[cast].size()) return true;
    }
    return false;
  };
  bool cleared = false;
  while (!bugs.empty() && count_of(left) > 0) {
    const TriedBug& best = *std::ranges::max_element(bugs, {}, gain_of);
    const bool clears = clears_a_cast(best.mistakes);
    if (!clears && gain_of(best) < std::min(all / 10, votes_left(faults, left) / 2)) break;
    cleared = cleared || clears;
    left = left_by(left, best.mistakes);
    chosen.push_back(best);
    std::erase_if(bugs, [&](const TriedBug& bug) { return bug.form.name == chosen.back().form.name; });
  }
  if (!cleared && 2 * votes_left(faults, left) >= all) chosen.clear();
  return chosen;
}

/// Of the `places` that are off the shape's border, only the `lasting` ones count.
void add_unexplained(const HitCase& hit_case, std::size_t cast, std::span<const Slot> places,
                     std::span<const Slot> lasting, Diagnosis& diagnosis) {
  for (const Slot place : places) {
    const Agent& agent = hit_case.agents[place];
    const double depth = std::abs(hit_gap(hit_case.cast, agent).value_or(unbounded));
    const bool borderline = depth <= rounding_of(hit_case.cast, agent) &&
                            hit_case.cast.shape.kind != ShapeKind::chain &&
                            filter_ruling(hit_case.cast, place, agent, hit_case.rules()).hit();
    if (borderline) {
      diagnosis.borderline.add(depth);
    } else if (std::ranges::binary_search(lasting, place)) {
      ++diagnosis.unexplained[cast];
    }
  }
}

/// Appends the bugs behind the faults of one kind of shape.
void add_known_bugs(const ShapeInfo& shape, const SampledCases& cases, const ServerRule& rule,
                    Diagnosis& diagnosis) {
  const AuditSample& sample = cases.sample();
  const std::vector<std::size_t> own = cases.of_kind(shape.kind);
  Mistakes faults = cases.mistakes(rule, nullptr, own);
  if (count_of(faults) == 0) return;
  std::vector<TriedBug> bugs;
  for (const BugForm& form : bug_forms_for(shape.kind))
    bugs.push_back({form, cases.mistakes(rule, &form, own)});
  const auto keep_plain = [&](Mistakes& mistakes) {
    for (std::size_t cast = 0; cast < own.size(); ++cast)
      std::erase_if(mistakes[cast],
                    [&](Slot place) { return !sample.casts()[own[cast]].agents[place].plain; });
    cases.drop_borderline(mistakes, rule, own, 2 * tolerance);
  };

  const std::vector<TriedBug> all_bugs = bugs;
  Mistakes left = faults;
  std::vector<BugForm> named;
  bool own_borders = false;  // The server's form of a bug treats bodies and borders otherwise than ours.
  // Code differs most in how it treats bodies and the border itself, so the second round leaves those out.
  for (const bool only_plain : {false, true}) {
    if (only_plain) {
      keep_plain(faults);
      for (TriedBug& bug : bugs) keep_plain(bug.mistakes);
    }
    for (const TriedBug& bug : best_combination(faults, bugs)) {
      const Fit fit(faults, bug.mistakes);
      if ((only_plain && fit.explained < telling_faults) ||
          std::ranges::count(named, bug.form.name, &BugForm::name) > 0)
        continue;
      named.push_back(bug.form);
      own_borders = only_plain;
      const auto same = [&](const TriedBug& other) { return other.form.summary == bug.form.summary; };
      left = left_by(left, std::ranges::find_if(all_bugs, same)->mistakes);
      const std::string kind =
          fmt::format("{} faults{}", shape.name, only_plain ? " among agents without a body" : "");
      diagnosis.causes.push_back(
          {CauseKind::known_wrong, bug.form.name,
           fmt::format(
               "{} explains {}{}. {}", bug.form.subject, sample.share_text(fit.explained, fit.faults, kind),
               fit.added > 0 ? fmt::format(", but would add {} others", fit.added) : "", bug.form.summary)});
    }
    if (count_of(left) == 0) return;
  }
  // A bug has borders of its own, on which the server may round either way.
  Mistakes lasting = left;
  for (const BugForm& form : named) {
    for (const Vec2 nudge : {Vec2{1e-4, 0}, Vec2{-1e-4, 0}, Vec2{0, 1e-4}, Vec2{0, -1e-4}})
      lasting = left_by(lasting, cases.mistakes(rule, &form, own, nudge));
  }
  if (own_borders) {
    keep_plain(lasting);
    left = lasting;
  }
  for (std::size_t cast = 0; cast < own.size(); ++cast)
    add_unexplained(rule.applied_to(cases.cases()[own[cast]]), sample.casts()[own[cast]].cast, left[cast],
                    lasting[cast], diagnosis);
}

/// The guess that the server has one world for all maps, if that explains a good part of the faults.
void try_without_maps(const AuditSample& sample, const io::Encounter& encounter, Diagnosis& diagnosis) {
  if (std::ranges::all_of(encounter.casts, &io::MapName::blank, &io::CastRecord::map)) return;
  io::Encounter merged = encounter;
  for (io::CastRecord& cast : merged.casts) cast.map = {};
  const Fit fit(SampledCases(sample, encounter).mistakes({}), SampledCases(sample, merged).mistakes({}));
  if (fit.explained == 0 || 10 * (fit.votes_for - fit.votes_against) < fit.faulty_casts) return;
  diagnosis.causes.push_back(
      {CauseKind::rule, "ignoring maps",
       fmt::format("ignoring maps explains {}: the server hits agents on other maps than the cast's",
                   sample.share_text(fit.explained, fit.faults))});
  diagnosis.as_served = std::move(merged);
}

/// All but conventions. It leaves the server's rule in `rule`.
Diagnosis diagnose_as_read(const AuditSample& sample, const io::Encounter& encounter, ServerRule& rule) {
  Diagnosis diagnosis;
  try_without_maps(sample, encounter, diagnosis);
  const SampledCases cases(sample, diagnosis.as_served ? *diagnosis.as_served : encounter);
  rule = find_rule(cases);
  if (!rule.empty()) {
    std::ranges::move(causes_of(rule, cases), std::back_inserter(diagnosis.causes));
    if (!diagnosis.as_served) diagnosis.as_served = encounter;
    rule.apply_to(*diagnosis.as_served);
  }
  for (const ShapeInfo& shape : shapes()) add_known_bugs(shape, cases, rule, diagnosis);
  return diagnosis;
}

/// The lower, the better.
std::pair<std::size_t, std::size_t> rank_of(const Diagnosis& diagnosis) {
  std::size_t left = diagnosis.borderline.count;
  for (const auto& entry : diagnosis.unexplained) left += entry.second;
  return {left, diagnosis.causes.size()};
}

}  // namespace

Diagnosis diagnose(const AuditSample& sample, const io::Encounter& encounter, const AuditOptions& options) {
  ServerRule rule;
  Diagnosis as_given = diagnose_as_read(sample, encounter, rule);
  std::optional<OtherConvention> convention = find_convention(sample, encounter, {}, options);
  if (!convention && !rule.empty() && !as_given.unexplained.empty())
    convention = find_convention(sample, encounter, rule, options);
  if (!convention) return as_given;

  Diagnosis other = diagnose_as_read(sample, convention->encounter, rule);
  other.causes.insert(other.causes.begin(), convention->cause);
  if (!other.as_served) other.as_served = std::move(convention->encounter);
  if (rank_of(other) < rank_of(as_given)) return other;
  if (rank_of(other) == rank_of(as_given)) {
    as_given.causes.push_back(
        {CauseKind::known_wrong, convention->cause.name, "or " + convention->cause.sentence});
  }
  return as_given;
}

}  // namespace hitgrid::sandbox
