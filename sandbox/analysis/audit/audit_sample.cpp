#include "analysis/audit/audit_sample.hpp"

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
constexpr std::size_t most_bystanders = 1000;

/// Agents near the cast, where a wrong guess is likeliest to hit them, and a few from anywhere.
std::vector<Slot> bystanders(const io::Encounter& encounter, std::size_t number, Random& random) {
  const Cast& cast = encounter.casts[number].cast;
  const Vec2 origin = landing_of(cast).origin;
  const double reach = 3 * extent_of(cast.shape);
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
  return slots;
}

SampledCast sample_cast(const io::Encounter& encounter, std::size_t cast, std::vector<Slot> slots,
                        std::span<const Slot> truth, std::span<const Slot> answers,
                        std::span<const Fault> faults) {
  slots.insert(slots.end(), answers.begin(), answers.end());
  for (const Fault& fault : faults) slots.push_back(fault.agent);
  std::ranges::sort(slots);
  slots.erase(std::unique(slots.begin(), slots.end()), slots.end());
  SampledCast sampled{cast, std::move(slots)};
  for (const Slot slot : sampled.slots) {
    const std::optional<Agent> agent = encounter.agent_met(encounter.casts[cast], slot);
    SampledAgent& added = sampled.agents.emplace_back();
    added.answered = std::ranges::binary_search(answers, slot);
    added.faulty = std::ranges::binary_search(faults, slot, {}, &Fault::agent);
    added.forgiven = !added.faulty && added.answered != std::ranges::binary_search(truth, slot);
    added.plain =
        agent && agent->body == 0 && !is_forgiven(hit_gap(encounter.casts[cast].cast, *agent), 2 * tolerance);
  }
  return sampled;
}

HitCase case_of_sample(const SampledCast& sampled, const io::Encounter& encounter) {
  HitCase hit_case{renumbered(encounter.casts[sampled.cast].cast, sampled.slots)};
  hit_case.agents.reserve(sampled.slots.size());
  for (const Slot slot : sampled.slots) {
    hit_case.agents.push_back(
        encounter.agent_met(encounter.casts[sampled.cast], slot).value_or(Agent{.layers = 0}));
  }
  return hit_case;
}

}  // namespace

AuditSample::AuditSample(const io::Encounter& encounter, const io::Answers& truth, const io::Answers& answers,
                         std::span<const Fault> faults, const AuditOptions& options)
    : encounter_(encounter), cell_(options.cell), forgiven_(options.tolerance) {
  Random random(1);
  std::vector<std::uint32_t> order(encounter.casts.size());
  std::iota(order.begin(), order.end(), 0);
  for (std::size_t left = order.size(); left > 1; --left)
    std::swap(order[left - 1], order[random.below(left)]);

  // Casts without a fault are what rules a guess out, so they get a share of their own.
  for (const bool with_faults : {true, false}) {
    std::size_t casts = 0;
    std::size_t agents = 0;
    for (const std::uint32_t cast : order) {
      const auto own = std::ranges::equal_range(faults, cast, {}, &Fault::cast);
      if (own.empty() == with_faults) continue;
      if (casts >= least_casts &&
          (agents > most_agents || casts * encounter.ids.size() > most_agents_passed)) {
        sampled_ = sampled_ || with_faults;
        break;
      }
      casts_.push_back(sample_cast(encounter, cast, bystanders(encounter, cast, random), truth[cast],
                                   answers[cast], {own.begin(), own.end()}));
      ++casts;
      fault_count_ += own.size();
      agents += casts_.back().slots.size();
    }
  }
}

std::optional<Fit> AuditSample::fit(const Guess& guess) const {
  const io::Encounter& encounter = guess.encounter != nullptr ? *guess.encounter : encounter_;
  const std::unique_ptr<Solver> solver = guess.routine.start({cell_});
  Fit fit;
  std::size_t mistakes = 0;
  for (const SampledCast& sampled : casts_) {
    if (guess.only && encounter.casts[sampled.cast].cast.shape.kind != guess.only) continue;
    HitCase hit_case = case_of_sample(sampled, encounter);
    if (guess.edit) guess.edit(hit_case);
    std::vector<bool> hit(sampled.slots.size());
    try {
      for (const Slot place : answer(*solver, hit_case)) hit[place] = true;
    } catch (const InputError&) {
      return std::nullopt;
    }
    // Where nobody exists, as before the start of a log, every miss would seem explained.
    const bool meets_someone = std::ranges::any_of(hit_case.agents, &Agent::layers);
    for (std::size_t place = 0; place < hit.size(); ++place) {
      const SampledAgent& agent = sampled.agents[place];
      if (guess.only_plain && !agent.plain) continue;
      bool agrees = hit[place] == agent.answered;
      if (agent.faulty) {
        agrees = agrees && meets_someone;
        fit.explained.push_back(agrees);
      } else if (!agrees) {
        agrees = agent.forgiven || is_forgiven(hit_gap(hit_case.cast, hit_case.agents[place]), forgiven_);
        fit.new_faults += agrees ? 0 : 1;
      }
      if (!agrees && ++mistakes > guess.most_mistakes) return std::nullopt;
    }
  }
  return fit;
}

}  // namespace hitgrid::sandbox
