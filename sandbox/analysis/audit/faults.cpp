#include "analysis/audit/faults.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <hitgrid/hits/shot.hpp>
#include <map>
#include <numeric>

#include "analysis/answers/hit_case.hpp"
#include "analysis/explain/border_words.hpp"
#include "analysis/probes/probes.hpp"
#include "solvers/log_shots.hpp"

namespace hitgrid::sandbox {
namespace {

/// Whether a line that is clear would be blocked under some other rule of sight.
bool is_barely_in_sight(Cast cast, Slot slot, const Agent& agent, RuleOptions rules) {
  if (rules.walls == nullptr || cast.sight == Sight::none) return false;
  cast.sight = Sight::both;
  for (std::size_t lines = 0; lines < tile_line_names().size(); ++lines) {
    rules.lines = static_cast<TileLine>(lines);
    if (filter_ruling(cast, slot, agent, rules).reason == Reason::wall) return true;
  }
  return false;
}

std::string place_of(const Cast& cast, const std::optional<Agent>& agent, const Fault& fault,
                     const RuleOptions& rules) {
  const bool missed = fault.kind == FaultKind::missed;
  if (cast.shape.kind == ShapeKind::chain)
    return missed ? "as one of its links" : "though it is none of its links";
  if (!fault.gap) return cast.shape.kind == ShapeKind::shot ? "in flight" : "in its cells";
  if (!missed && *fault.gap <= tolerance) return "beyond the limit";
  if (missed && is_barely_in_sight(cast, fault.agent, *agent, rules)) return "though in sight past a wall";
  if (sphere_rise(cast, *agent) != 0) return "above or below its centre";
  const PlacedShape placed = PlacedCast(cast, *pose_of(cast)).shape_for(agent->body);
  const bool by_body = missed && !placed.hits(agent->position);
  return (by_body ? "where only the body reaches " : "at ") + nearest_part(placed, agent->position);
}

/// A `limit` keeps the lowest.
double limit_rank(const Cast& cast, const Agent& agent) {
  const Pose pose = landing_of(cast);
  if (cast.shape.kind != ShapeKind::shot)
    return dot(agent.position - pose.origin, agent.position - pose.origin);
  const std::optional<Touch> touch = Flight(cast).touch(0, agent);
  return touch ? touch->distance
               : std::clamp(PlacedShape(cast.shape, pose).to_local(agent.position).x, 0.0, cast.shape.length);
}

bool holds(std::span<const Slot> sorted, Slot slot) { return std::ranges::binary_search(sorted, slot); }

class FaultFinder {
 public:
  FaultFinder(const io::Encounter& encounter, const AuditOptions& options)
      : encounter_(encounter), forgiven_(options.tolerance), cell_(options.cell) {}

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
    if (10 * borderline_.count > 9 * audit_.faults.size())
      audit_.causes.push_back(borderline_.cause(audit_.faults.size()));
    return std::move(audit_);
  }

 private:
  std::optional<double> flight_gap(const io::CastRecord& record, Slot slot) const {
    return LogShot(encounter_, record).gap(encounter_.tracks[slot]);
  }

  /// Whether the tolerance allows either answer for the agent.
  bool on_border(const io::CastRecord& record, Slot slot) const {
    if (forgiven_ > 0 && encounter_.in_flight(record) && record.cast.limit == 0)
      return is_forgiven(flight_gap(record, slot), forgiven_) &&
             broken_filter(encounter_, record, slot, cell_).general.empty();
    const std::optional<Agent> agent = encounter_.agent_met(record, slot);
    return agent && has_one_border(encounter_, record) &&
           is_forgiven(hit_gap(record.cast, *agent), forgiven_) &&
           broken_filter(encounter_, record, slot, cell_).general.empty();
  }

  /// A forgiven answer frees or takes a place under the limit. These are the right hits once the server has
  /// had its way with each agent on the border.
  std::vector<Slot> hits_given_their_border(const io::CastRecord& record, std::span<const Slot> theirs,
                                            std::span<const Slot> left_out) const {
    const RuleOptions rules = encounter_.rule_options(record, cell_);
    // Without one border there is nothing to rank by, and the server's choice stands.
    if (!has_one_border(encounter_, record) && record.cast.shape.kind != ShapeKind::stencil)
      return {theirs.begin(), theirs.end()};
    std::vector<std::pair<double, Slot>> ranked;
    for (Slot slot = 0; slot < encounter_.ids.size(); ++slot) {
      const std::optional<Agent> agent = encounter_.agent_met(record, slot);
      if (!agent || holds(left_out, slot)) continue;
      const bool hit =
          on_border(record, slot) ? holds(theirs, slot) : ruling(record.cast, slot, *agent, rules).hit();
      if (hit) ranked.emplace_back(limit_rank(record.cast, *agent), slot);
    }
    std::ranges::sort(ranked);
    std::vector<Slot> hits(std::min<std::size_t>(ranked.size(), record.cast.limit));
    for (std::size_t place = 0; place < hits.size(); ++place) hits[place] = ranked[place].second;
    std::ranges::sort(hits);
    return hits;
  }

  void add(Fault fault) {
    const io::CastRecord& record = encounter_.casts[fault.cast];
    const Cast& cast = record.cast;
    const std::optional<Agent> agent = encounter_.agent_met(record, fault.agent);
    if (agent && has_one_border(encounter_, record)) fault.gap = hit_gap(cast, *agent);
    const ReasonWords filter = broken_filter(encounter_, record, fault.agent, cell_);
    double depth = std::abs(fault.gap.value_or(0));
    if (filter.general.empty() && fault.gap && depth <= rounding_of(cast, *agent)) {
      borderline_.add(depth);
    }
    if (agent && !passes_height(cast, agent->elevation, agent->height))
      depth = std::abs(height_gap(cast, agent->elevation, agent->height));

    const std::string label = fmt::format(
        "{}: {} {}", info_of(cast.shape.kind).name, name_of(fault.kind),
        filter.general.empty() ? place_of(cast, agent, fault, encounter_.rule_options(record, cell_))
                               : "though " + std::string(filter.general));
    if (encounter_.in_flight(record)) {
      fault.gap = flight_gap(record, fault.agent);
      depth = std::abs(fault.gap.value_or(0));
    }
    const auto [entry, is_new] =
        group_named_.try_emplace(label, static_cast<std::uint32_t>(audit_.groups.size()));
    if (is_new) {
      audit_.groups.push_back({.label = label});
      worst_depths_.push_back(-1);
    }
    fault.group = entry->second;
    FaultGroup& group = audit_.groups[fault.group];
    ++group.count;
    if (depth > worst_depths_[fault.group]) {
      worst_depths_[fault.group] = depth;
      group.worst = audit_.faults.size();
      group.note = filter.brief;
    }
    audit_.faults.push_back(fault);
  }

  const io::Encounter& encounter_;
  double forgiven_;
  CellSize cell_;
  Audit audit_;
  std::map<std::string, std::uint32_t> group_named_;
  std::vector<double> worst_depths_;  ///< By group.
  BorderlineFaults borderline_;
};

}  // namespace

Cause BorderlineFaults::cause(std::optional<std::size_t> all_faults) const {
  const double power = std::floor(std::log10(std::max(widest, tolerance)));
  const double enough = std::ceil(1.01 * std::max(widest, tolerance) / std::pow(10, power));
  const std::string flag = "--tolerance " + readable(enough * std::pow(10, power));
  return {CauseKind::rounding, flag,
          fmt::format("{} {} faults lie on the border to within rounding, as with floats or a strict "
                      "comparison; {} forgives them",
                      count, all_faults ? fmt::format("of {}", *all_faults) : "of the other", flag)};
}

ReasonWords broken_filter(const io::Encounter& encounter, const io::CastRecord& record, Slot slot,
                          CellSize cell) {
  const bool one_moment = !encounter.in_flight(record);
  if (one_moment && encounter.on_other_map(record, slot)) return {"the agent is on another map"};
  const std::optional<Agent> agent = encounter.agent_met(record, slot);
  if (!agent) return {one_moment ? "the agent is not there at that time" : ""};
  const Ruling found =
      ruling_apart_from_shape(record.cast, slot, *agent, encounter.rule_options(record, cell));
  // Height and sight are judged from each link of a chain, and at the moment when a shot touches.
  const bool by_place = found.reason >= Reason::too_high && found.reason <= Reason::path_blocked;
  if (by_place && (!one_moment || record.cast.shape.kind == ShapeKind::chain)) return {};
  return words_for(found, record.cast, *agent, walls_of(encounter, record));
}

Audit find_faults(const io::Encounter& encounter, const io::Answers& truth, const io::Answers& answers,
                  const AuditOptions& options) {
  FaultFinder finder(encounter, options);
  for (std::uint32_t cast = 0; cast < truth.size(); ++cast)
    finder.compare(cast, truth[cast], answers[cast], answers.spared(cast));
  return finder.finish();
}

}  // namespace hitgrid::sandbox
