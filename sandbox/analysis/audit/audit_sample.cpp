#include "analysis/audit/audit_sample.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <hitgrid/geometry/random.hpp>
#include <numeric>

#include "analysis/probes/probes.hpp"

namespace hitgrid::sandbox {
namespace {

// Sampling a cast takes a pass over all agents, and each guess then tests every sampled agent.
constexpr std::size_t most_agents = 100'000;
constexpr std::size_t most_agents_passed = 20'000'000;
constexpr std::size_t least_casts = 12;
constexpr std::size_t most_bystanders = 2000;

/// Agents near the cast, where a wrong guess is likeliest to hit them, and a few from anywhere.
std::vector<Slot> bystanders(const io::Encounter& encounter, std::size_t number, Random& random) {
  const Cast& cast = encounter.casts[number].cast;
  const Vec2 origin = landing_of(cast).origin;
  const double reach = 3 * (extent_of(cast.shape) + cast.extra_reach);
  std::vector<Slot> slots;
  std::size_t seen = 0;
  for (Slot slot = 0; slot < encounter.ids.size(); ++slot) {
    const std::optional<Agent> agent = encounter.agent_met(encounter.casts[number], slot);
    if (!agent || distance(agent->position, origin) > reach + agent->body) continue;
    // Reservoir sampling.
    if (++seen <= most_bystanders) {
      slots.push_back(slot);
    } else if (const std::size_t place = random.below(seen); place < most_bystanders) {
      slots[place] = slot;
    }
  }
  for (int count = 0; count < 32; ++count) slots.push_back(random.below(encounter.ids.size()));
  if (cast.caster != no_slot) slots.push_back(cast.caster);
  return slots;
}

SampledCast sample_cast(const io::Encounter& encounter, std::size_t cast, std::vector<Slot> slots,
                        std::span<const Slot> truth, const io::Answers& all_answers,
                        std::span<const Fault> faults) {
  const std::span<const Slot> answers = all_answers[cast];
  slots.insert(slots.end(), answers.begin(), answers.end());
  for (const Fault& fault : faults) slots.push_back(fault.agent);
  std::ranges::sort(slots);
  slots.erase(std::unique(slots.begin(), slots.end()), slots.end());
  // What the tolerance forgives on the border depends on the guess, and is judged with it.
  const bool limited = encounter.casts[cast].cast.limit > 0;
  SampledCast sampled{cast, std::move(slots)};
  for (const Slot slot : sampled.slots) {
    const std::optional<Agent> agent = encounter.agent_met(encounter.casts[cast], slot);
    SampledAgent& added = sampled.agents.emplace_back();
    added.answered = std::ranges::binary_search(answers, slot);
    added.faulty = std::ranges::binary_search(faults, slot, {}, &Fault::agent);
    added.forgiven = std::ranges::binary_search(all_answers.spared(cast), slot) ||
                     (limited && !added.faulty && added.answered != std::ranges::binary_search(truth, slot));
    added.plain =
        agent && agent->body == 0 && !is_forgiven(hit_gap(encounter.casts[cast].cast, *agent), 2 * tolerance);
  }
  return sampled;
}

}  // namespace

std::size_t count_of(const Mistakes& mistakes) {
  std::size_t count = 0;
  for (const std::vector<Slot>& places : mistakes) count += places.size();
  return count;
}

Fit::Fit(const Mistakes& before, const Mistakes& after) {
  double worst = 0;
  std::size_t helped = 0;
  for (std::size_t cast = 0; cast < before.size(); ++cast) {
    const std::size_t had = before[cast].size();
    const auto kept = static_cast<std::size_t>(std::ranges::count_if(
        after[cast], [&](Slot place) { return std::ranges::binary_search(before[cast], place); }));
    const std::size_t own = after[cast].size() - kept;
    const double vote = 1 / static_cast<double>(std::max({had, own, std::size_t{1}}));
    faults += had;
    explained += had - kept;
    added += own;
    faulty_casts += had > 0 ? 1 : 0;
    votes_for += static_cast<double>(had - kept) * vote;
    votes_against += static_cast<double>(own) * vote;
    casts_cleared += had > 0 && after[cast].empty() ? 1 : 0;
    helped += after[cast].size() < had ? 1 : 0;
    worst = std::max(worst, static_cast<double>(own) * vote);
  }
  // The server may treat one cast in a way of its own.
  if (casts_cleared >= 2 || helped >= 4) votes_against -= worst;
}

AuditSample::AuditSample(const io::Encounter& encounter, const io::Answers& truth, const io::Answers& answers,
                         std::span<const Fault> faults, const AuditOptions& options)
    : cell_(options.cell), forgiven_(options.tolerance) {
  Random random(1);
  std::vector<std::uint32_t> order(encounter.casts.size());
  std::iota(order.begin(), order.end(), 0);
  for (std::size_t left = order.size(); left > 1; --left)
    std::swap(order[left - 1], order[random.below(left)]);
  std::erase_if(order, [&](std::uint32_t cast) { return encounter.in_flight(encounter.casts[cast]); });

  // Casts without a fault are what rules a guess out, so they get a share of their own.
  for (const bool with_faults : {true, false}) {
    std::size_t casts = 0;
    std::size_t agents = 0;
    for (const std::uint32_t cast : order) {
      const auto own = std::ranges::equal_range(faults, cast, {}, &Fault::cast);
      if (own.empty() == with_faults) continue;
      if (casts >= least_casts &&
          (agents > most_agents || casts * encounter.ids.size() > most_agents_passed)) {
        leaves_faults_out_ = leaves_faults_out_ || with_faults;
        break;
      }
      casts_.push_back(sample_cast(encounter, cast, bystanders(encounter, cast, random), truth[cast], answers,
                                   {own.begin(), own.end()}));
      ++casts;
      agents += casts_.back().slots.size();
    }
  }
}

HitCase AuditSample::case_of(std::size_t sampled, const io::Encounter& encounter) const {
  const std::vector<Slot>& slots = casts_[sampled].slots;
  const io::CastRecord& record = encounter.casts[casts_[sampled].cast];
  const RuleOptions rules = encounter.rule_options(record, cell_);
  HitCase hit_case{renumbered(record.cast, slots), {}, rules.walls, rules.lines};
  hit_case.agents.reserve(slots.size());
  for (const Slot slot : slots)
    hit_case.agents.push_back(encounter.agent_met(record, slot).value_or(Agent{.layers = 0}));
  return hit_case;
}

std::vector<Slot> AuditSample::mistakes(std::size_t sampled, const HitCase& hit_case, Solver& solver) const {
  const std::vector<SampledAgent>& agents = casts_[sampled].agents;
  std::vector<bool> hit(agents.size());
  bool refused = false;
  try {
    for (const Slot place : answer(solver, hit_case)) hit[place] = true;
  } catch (const InputError&) {
    refused = true;
  }
  // Where nobody exists, as before the start of a log, every miss would seem explained.
  const bool idle = refused || std::ranges::none_of(hit_case.agents, &Agent::layers);
  const auto on_border = [&](Slot place) {
    const Agent& agent = hit_case.agents[place];
    return forgiven_ > 0 && is_forgiven(hit_gap(hit_case.cast, agent), forgiven_) &&
           filter_ruling(hit_case.cast, place, agent, hit_case.rules(cell_)).hit();
  };
  std::vector<Slot> places;
  for (Slot place = 0; place < agents.size(); ++place) {
    const SampledAgent& agent = agents[place];
    const bool differs = !refused && hit[place] != agent.answered && !agent.forgiven && !on_border(place);
    if (differs || (idle && agent.faulty)) places.push_back(place);
  }
  return places;
}

std::string AuditSample::share_text(std::size_t part, std::size_t whole, std::string_view faults) const {
  return fmt::format("{} of {} {}{}", part, whole, leaves_faults_out_ ? "sampled " : "", faults);
}

}  // namespace hitgrid::sandbox
