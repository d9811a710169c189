#include "analysis/audit/evidence.hpp"

#include <algorithm>
#include <hitgrid/geometry/random.hpp>
#include <numeric>

#include "analysis/probes/probes.hpp"

namespace hitgrid::sandbox {
namespace {

// Each guess asks about every agent of every exhibit, and each exhibit takes one pass over all agents to
// make.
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

Exhibit exhibit_of(const io::Encounter& encounter, std::size_t cast, std::vector<Slot> slots,
                   std::span<const Slot> answers, std::span<const Fault> faults) {
  slots.insert(slots.end(), answers.begin(), answers.end());
  for (const Fault& fault : faults) slots.push_back(fault.agent);
  std::ranges::sort(slots);
  slots.erase(std::unique(slots.begin(), slots.end()), slots.end());
  Exhibit exhibit{cast, std::move(slots)};
  for (const Slot slot : exhibit.slots) {
    exhibit.answered.push_back(std::ranges::binary_search(answers, slot));
    exhibit.faulty.push_back(std::ranges::binary_search(faults, slot, {}, &Fault::agent));
    const std::optional<Agent> agent = encounter.agent_met(encounter.casts[cast], slot);
    exhibit.plain.push_back(agent && agent->body == 0 &&
                            !is_forgiven(gap_of(encounter.casts[cast].cast, *agent), 2 * tolerance));
  }
  return exhibit;
}

Trial trial_of(const Exhibit& exhibit, const io::Encounter& encounter) {
  Trial trial{renumbered(encounter.casts[exhibit.cast].cast, exhibit.slots)};
  trial.agents.reserve(exhibit.slots.size());
  for (const Slot slot : exhibit.slots) {
    trial.agents.push_back(
        encounter.agent_met(encounter.casts[exhibit.cast], slot).value_or(Agent{.layers = 0}));
  }
  return trial;
}

}  // namespace

Evidence::Evidence(const io::Encounter& encounter, const io::Answers& answers, std::span<const Fault> faults,
                   const AuditOptions& options)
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
      exhibits_.push_back(exhibit_of(encounter, cast, bystanders(encounter, cast, random), answers[cast],
                                     {own.begin(), own.end()}));
      ++casts;
      agents += exhibits_.back().slots.size();
    }
  }
}

std::optional<Fit> Evidence::fit(const Guess& guess) const {
  const io::Encounter& encounter = guess.encounter != nullptr ? *guess.encounter : encounter_;
  const std::unique_ptr<Solver> solver = guess.routine.start({cell_});
  Fit fit;
  for (const Exhibit& exhibit : exhibits_) {
    if (guess.only && encounter.casts[exhibit.cast].cast.shape.kind != guess.only) continue;
    Trial trial = trial_of(exhibit, encounter);
    if (guess.edit) guess.edit(trial);
    std::vector<bool> hit(exhibit.slots.size());
    try {
      for (const Slot place : answer(*solver, trial)) hit[place] = true;
    } catch (const InputError&) {
      return std::nullopt;
    }
    for (std::size_t place = 0; place < hit.size(); ++place) {
      if (guess.only_plain && !exhibit.plain[place]) continue;
      const bool agrees = hit[place] == exhibit.answered[place] ||
                          (forgiven_ > 0 && !exhibit.faulty[place] &&
                           is_forgiven(gap_of(trial.cast, trial.agents[place]), forgiven_));
      if (exhibit.faulty[place]) fit.explained.push_back(agrees);
      if (!exhibit.faulty[place] && !agrees) ++fit.invented;
    }
  }
  return fit;
}

}  // namespace hitgrid::sandbox
