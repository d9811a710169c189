#include <fmt/format.h>

#include <algorithm>

#include "analysis/audit/audit.hpp"
#include "analysis/explain/border_words.hpp"
#include "base/words.hpp"

namespace hitgrid::sandbox {
namespace {

void add_group_lines(std::span<const AuditSummary::Group> groups, std::vector<std::string>& lines) {
  constexpr std::size_t most_groups = 10;
  for (const AuditSummary::Group& group : groups.first(std::min(groups.size(), most_groups))) {
    const std::string note = !group.note.empty() ? ", " + group.note
                             : group.gap         ? ", gap " + readable(*group.gap)
                                                 : "";
    lines.push_back(fmt::format("{:>7}  {} (cast {}, agent {}{})", group.count, group.label,
                                io::to_text(group.cast), io::to_text(group.agent), note));
  }
  if (groups.size() > most_groups)
    lines.push_back(fmt::format("{:>7}  and {}", "", counted(groups.size() - most_groups, "smaller group")));
}

}  // namespace

void AuditSummary::add(const Audit& audit, const io::Encounter& encounter) {
  faults += audit.faults.size();
  casts += encounter.casts.size();
  true_hits += audit.true_hits;
  forgiven += audit.forgiven;
  for (const FaultGroup& added : audit.groups) {
    const Fault& worst = audit.faults[added.worst];
    Group group{added.label, added.count, encounter.casts[worst.cast].id, encounter.ids[worst.agent],
                worst.gap,   added.note};
    if (const auto known = std::ranges::find(groups, added.label, &Group::label); known != groups.end()) {
      const std::size_t count = known->count + added.count;
      if (std::abs(known->gap.value_or(0)) >= std::abs(group.gap.value_or(0))) group = *known;
      group.count = count;
      groups.erase(known);
    }
    const auto place = std::ranges::upper_bound(groups, group.count, std::greater(), &Group::count);
    groups.insert(place, std::move(group));
  }
}

void AuditSummary::set_rest(const Audit& audit, const io::Encounter& encounter) {
  under_their_rule.reset();
  if (!audit.under_their_rule) return;
  auto rest = std::make_shared<AuditSummary>();
  rest->add(*audit.under_their_rule, encounter);
  under_their_rule = std::move(rest);
}

std::vector<std::string> AuditSummary::lines() const {
  std::vector<std::string> lines{fmt::format("{} in {} with {}", counted(faults, "fault"),
                                             counted(casts, "cast"), counted(true_hits, "true hit"))};
  if (forgiven > 0) lines[0] += fmt::format("; the tolerance forgives {} more", forgiven);
  // Faults of mere convention would bury the bugs, so they are shown only where there are no others.
  // What is left of one stretch of a stream says nothing of the whole.
  const AuditSummary* rest =
      under_their_rule && under_their_rule->casts == casts ? under_their_rule.get() : nullptr;
  const bool rule_first = rest != nullptr && rest->faults > 0;
  if (!rule_first) add_group_lines(groups, lines);
  const auto bugs =
      std::ranges::find_if(causes, [](const Cause& cause) { return cause.kind > CauseKind::rule; });
  for (const Cause& cause : std::span(causes.begin(), bugs)) lines.push_back(cause.sentence);
  if (rest != nullptr)
    lines.push_back("judged that way, the server has " +
                    (rule_first ? counted(rest->faults, "fault") + ":" : "no fault"));
  if (rule_first) add_group_lines(rest->groups, lines);
  for (const Cause& cause : std::span(bugs, causes.end())) lines.push_back(cause.sentence);
  if (faults > 0 && causes.empty())
    lines.emplace_back("no known-wrong routine and no other convention explains these faults");
  return lines;
}

std::vector<std::string> summary_of(const Audit& audit, const io::Encounter& encounter) {
  AuditSummary summary{.causes = audit.causes};
  summary.add(audit, encounter);
  summary.set_rest(audit, encounter);
  return summary.lines();
}

}  // namespace hitgrid::sandbox
