#include <fmt/format.h>

#include <algorithm>

#include "analysis/audit/audit.hpp"
#include "analysis/explain/border_words.hpp"
#include "base/words.hpp"

namespace hitgrid::sandbox {

void AuditSummary::add(const Audit& audit, const io::Encounter& encounter) {
  faults += audit.faults.size();
  casts += encounter.casts.size();
  true_hits += audit.true_hits;
  forgiven += audit.forgiven;
  for (const FaultGroup& added : audit.groups) {
    const Fault& worst = audit.faults[added.worst];
    Group group{added.label, added.count, encounter.casts[worst.cast].id, encounter.ids[worst.agent],
                worst.gap};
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

std::vector<std::string> AuditSummary::lines() const {
  constexpr std::size_t most_groups = 10;
  std::vector<std::string> lines{fmt::format("{} in {} with {}", counted(faults, "fault"),
                                             counted(casts, "cast"), counted(true_hits, "true hit"))};
  if (forgiven > 0) lines[0] += fmt::format("; the tolerance forgives {} more", forgiven);
  for (const Group& group : std::span(groups).first(std::min(groups.size(), most_groups))) {
    lines.push_back(fmt::format("{:>7}  {} (cast {}, agent {}{})", group.count, group.label,
                                io::to_text(group.cast), io::to_text(group.agent),
                                group.gap ? ", gap " + readable(*group.gap) : ""));
  }
  if (groups.size() > most_groups)
    lines.push_back(fmt::format("{:>7}  and {}", "", counted(groups.size() - most_groups, "smaller group")));
  for (const Cause& cause : causes) lines.push_back(cause.sentence);
  if (faults > 0 && causes.empty())
    lines.emplace_back("no known-wrong routine and no other convention explains these faults");
  return lines;
}

std::vector<std::string> summary_of(const Audit& audit, const io::Encounter& encounter) {
  AuditSummary summary{.causes = audit.causes};
  summary.add(audit, encounter);
  return summary.lines();
}

}  // namespace hitgrid::sandbox
