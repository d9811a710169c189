#include "analysis/audit/audit.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <hitgrid/geometry/checks.hpp>
#include <map>
#include <numeric>

#include "analysis/answers/answering.hpp"
#include "analysis/audit/audit_sample.hpp"
#include "analysis/audit/diagnosis.hpp"
#include "analysis/explain/border_words.hpp"
#include "analysis/explain/reason_words.hpp"
#include "analysis/probes/probes.hpp"

namespace hitgrid::sandbox {
namespace {

std::string place_of(const Cast& cast, const Agent& agent, const Fault& fault) {
  if (!fault.gap) return "in its cells";
  if (fault.kind == FaultKind::extra && *fault.gap <= tolerance) return "beyond the limit";
  const PlacedShape placed(cast.shape, *pose_of(cast));
  const bool by_body = fault.kind == FaultKind::missed && !placed.hits(agent.position);
  return (by_body ? "where only the body reaches " : "at ") + nearest_part(placed, agent.position);
}

/// How far from the border the rounding of floats, or `<` for `<=`, can change an answer.
double rounding_of(const Cast& cast, const Agent& agent) {
  return 2 * tolerance + 1e-5 * extent_of(cast.shape) + 3e-7 * length(agent.position);
}

bool holds(std::span<const Slot> sorted, Slot slot) { return std::ranges::binary_search(sorted, slot); }

class FaultFinder {
 public:
  FaultFinder(const io::Encounter& encounter, const AuditOptions& options)
      : encounter_(encounter), forgiven_(options.tolerance), rules_{.cell = options.cell} {}

  void compare(std::uint32_t cast, std::span<const Slot> truth, std::span<const Slot> theirs,
               std::span<const Slot> spared) {
    audit_.true_hits += truth.size();
    std::vector<Slot> wrong;
    std::ranges::set_symmetric_difference(truth, theirs, std::back_inserter(wrong));
    const io::CastRecord& record = encounter_.casts[cast];
    std::erase_if(wrong, [&](Slot slot) { return holds(spared, slot); });
    if (record.cast.limit > 0 && !wrong.empty() && !spared.empty()) {
      // The server may or may not give the place of one that it spared to the next.
      const std::vector<Slot> without = hits_given_their_border(record, theirs, spared);
      std::erase_if(wrong, [&](Slot slot) { return holds(without, slot) && holds(theirs, slot); });
    }
    const std::size_t count = wrong.size();
    std::erase_if(wrong, [&](Slot slot) { return on_border(record, slot); });
    if (record.cast.limit > 0 && !wrong.empty() && wrong.size() < count) {
      const std::vector<Slot> fair = hits_given_their_border(record, theirs, {});
      std::erase_if(wrong, [&](Slot slot) { return holds(fair, slot) == holds(theirs, slot); });
    }
    audit_.forgiven += count - wrong.size();
    for (const Slot slot : wrong)
      add({cast, slot, holds(truth, slot) ? FaultKind::missed : FaultKind::extra});
  }

  Audit finish() {
    std::vector<std::uint32_t> order(audit_.groups.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, std::greater{},
                      [&](std::uint32_t group) { return std::pair(audit_.groups[group].count, group); });
    std::vector<std::uint32_t> new_place(order.size());
    std::vector<FaultGroup> sorted;
    for (const std::uint32_t group : order) {
      new_place[group] = static_cast<std::uint32_t>(sorted.size());
      sorted.push_back(std::move(audit_.groups[group]));
    }
    audit_.groups = std::move(sorted);
    for (Fault& fault : audit_.faults) fault.group = new_place[fault.group];
    // Probes crowd at the border, so any bug leaves many faults there.
    if (10 * borderline_ > 9 * audit_.faults.size()) audit_.causes.push_back(rounding_cause());
    return std::move(audit_);
  }

 private:
  /// What forbids a hit whether or not the shape covers the agent; empty if nothing does.
  std::string_view broken_filter(const io::CastRecord& record, Slot slot,
                                 const std::optional<Agent>& agent) const {
    if (encounter_.on_other_map(record, slot)) return "the agent is on another map";
    if (!agent) return "the agent is not there at that time";
    return words_for(ruling_apart_from_shape(record.cast, slot, *agent, rules_), record.cast, *agent).general;
  }

  /// Whether the tolerance allows either answer for the agent.
  bool on_border(const io::CastRecord& record, Slot slot) const {
    const std::optional<Agent> agent = encounter_.agent_met(record, slot);
    return agent && is_forgiven(hit_gap(record.cast, *agent), forgiven_) &&
           broken_filter(record, slot, agent).empty();
  }

  /// A forgiven answer frees or takes a place under the limit. These are the right hits once the server has
  /// had its way with each agent on the border.
  std::vector<Slot> hits_given_their_border(const io::CastRecord& record, std::span<const Slot> theirs,
                                            std::span<const Slot> left_out) const {
    const Vec2 origin = landing_of(record.cast).origin;
    std::vector<std::pair<double, Slot>> ranked;
    for (Slot slot = 0; slot < encounter_.ids.size(); ++slot) {
      const std::optional<Agent> agent = encounter_.agent_met(record, slot);
      if (!agent || holds(left_out, slot)) continue;
      const bool hit =
          on_border(record, slot) ? holds(theirs, slot) : ruling(record.cast, slot, *agent, rules_).hit();
      if (hit) ranked.emplace_back(dot(agent->position - origin, agent->position - origin), slot);
    }
    std::ranges::sort(ranked);
    std::vector<Slot> hits(std::min<std::size_t>(ranked.size(), record.cast.limit));
    for (std::size_t place = 0; place < hits.size(); ++place) hits[place] = ranked[place].second;
    std::ranges::sort(hits);
    return hits;
  }

  void add(Fault fault) {
    const Cast& cast = encounter_.casts[fault.cast].cast;
    const std::optional<Agent> agent = encounter_.agent_met(encounter_.casts[fault.cast], fault.agent);
    if (agent) fault.gap = hit_gap(cast, *agent);
    const std::string_view filter = broken_filter(encounter_.casts[fault.cast], fault.agent, agent);
    const double depth = std::abs(fault.gap.value_or(0));
    if (filter.empty() && fault.gap && depth <= rounding_of(cast, *agent)) {
      ++borderline_;
      widest_borderline_ = std::max(widest_borderline_, depth);
    }

    const std::string label =
        fmt::format("{}: {} {}", info_of(cast.shape.kind).name, name_of(fault.kind),
                    filter.empty() ? place_of(cast, *agent, fault) : "though " + std::string(filter));
    const auto [entry, is_new] =
        group_named_.try_emplace(label, static_cast<std::uint32_t>(audit_.groups.size()));
    if (is_new) audit_.groups.push_back({.label = label, .worst = audit_.faults.size()});
    fault.group = entry->second;
    audit_.faults.push_back(fault);
    FaultGroup& group = audit_.groups[fault.group];
    ++group.count;
    if (depth > std::abs(audit_.faults[group.worst].gap.value_or(0))) group.worst = audit_.faults.size() - 1;
  }

  Cause rounding_cause() const {
    const double power = std::floor(std::log10(std::max(widest_borderline_, tolerance)));
    const double enough = std::ceil(1.01 * std::max(widest_borderline_, tolerance) / std::pow(10, power));
    const std::string flag = "--tolerance " + readable(enough * std::pow(10, power));
    return {CauseKind::rounding, flag,
            fmt::format("{} of {} faults lie on the border to within rounding, as with floats or a strict "
                        "comparison; {} forgives them",
                        borderline_, audit_.faults.size(), flag)};
  }

  const io::Encounter& encounter_;
  double forgiven_;
  RuleOptions rules_;
  Audit audit_;
  std::map<std::string, std::uint32_t> group_named_;
  std::size_t borderline_ = 0;
  double widest_borderline_ = 0;
};

}  // namespace

Audit audit(const io::Encounter& encounter, const io::Answers& answers, const AuditOptions& options,
            Executor* executor) {
  check_size("tolerance", options.tolerance);
  FaultFinder finder(encounter, options);
  const io::Answers truth = true_answers(encounter, {options.cell}, executor);
  for (std::uint32_t cast = 0; cast < truth.size(); ++cast)
    finder.compare(cast, truth[cast], answers[cast], answers.spared(cast));
  Audit found = finder.finish();
  if (found.faults.empty() || !options.diagnose) return found;
  const std::vector<Cause> causes =
      diagnose(AuditSample(encounter, truth, answers, found.faults, options), options);
  found.causes.insert(found.causes.begin(), causes.begin(), causes.end());
  return found;
}

}  // namespace hitgrid::sandbox
