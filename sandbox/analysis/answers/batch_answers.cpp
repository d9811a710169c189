#include "analysis/answers/batch_answers.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <vector>

#include "analysis/answers/cast_reach.hpp"
#include "analysis/answers/hit_case.hpp"

namespace hitgrid::sandbox {
namespace {

/// With fewer casts or pairs than these, a scan meets every agent. That is quick, and owes nothing to
/// `exact`.
constexpr std::size_t few_casts = 8;
constexpr std::size_t few_pairs = 500'000;
/// A scan reports its progress after about this many pairs.
constexpr std::size_t pairs_a_query = 20'000'000;

}  // namespace

bool stays_near(const Routine& routine) {
  return routine.kind == RoutineKind::exact || routine.kind == RoutineKind::approximate;
}

BatchAnswers::BatchAnswers(const Routine& routine, const BakeOptions& grid, TileLine lines,
                           Executor* executor, Progress& progress)
    : solver_(routine.start(grid)),
      indexed_(routine.indexed),
      stays_near_(stays_near(routine)),
      cell_(grid.cell),
      options_{.sorted = true, .lines = lines},
      executor_(executor),
      progress_(progress) {}

void BatchAnswers::answer(std::span<const Agent> agents, std::span<const Cast> casts, const Walls* walls,
                          const Take& take, const Expect& expect) {
  options_.walls = walls;
  const bool large = casts.size() >= few_casts && agents.size() * casts.size() >= few_pairs;
  large&& stays_near_ && !indexed_ ? answer_among_nearby(agents, casts, take)
                                   : answer_among_all(agents, casts, take, expect);
}

void BatchAnswers::answer_among_all(std::span<const Agent> agents, std::span<const Cast> casts,
                                    const Take& take, const Expect& expect) {
  solver_->assign(arrays_from(agents), executor_);
  const std::size_t most = indexed_ ? casts.size() : pairs_a_query / (agents.size() + 1) + 64;
  for (std::size_t first = 0; first < casts.size(); first += most) {
    const std::size_t count = std::min(most, casts.size() - first);
    solver_->query(casts.subspan(first, count), options_, executor_);
    if (expect && count == casts.size()) {
      std::size_t total = 0;
      for (std::size_t cast = 0; cast < count; ++cast) total += solver_->hits(cast).size();
      expect(total);
    }
    for (std::size_t cast = 0; cast < count; ++cast) take(first + cast, solver_->hits(cast));
    progress_.advance(count);
  }
}

void BatchAnswers::answer_among_nearby(std::span<const Agent> agents, std::span<const Cast> casts,
                                       const Take& take) {
  AgentIndex index;
  index.assign(arrays_from(agents), executor_);
  const double largest_body = std::ranges::max(agents, {}, &Agent::body).body;
  std::vector<Slot> slots;
  std::vector<Agent> nearby;
  std::vector<Slot> hits;
  // For these, copying the agents would cost more than it saves.
  std::vector<Cast> wide;
  std::vector<std::size_t> wide_numbers;
  for (std::size_t number = 0; number < casts.size(); ++number) {
    const Cast& cast = casts[number];
    validate(cast);
    slots.clear();
    bool is_wide = false;
    if (const std::optional<Pose> pose = pose_of(cast)) {
      const Cast circle = circle_around(cast, *pose, cell_, largest_body);
      is_wide = std::max({circle.shape.radius, std::abs(pose->origin.x), std::abs(pose->origin.y)}) >
                max_coordinate;
      if (!is_wide) index.query(circle, slots, {.sorted = true});
    }
    if (is_wide || slots.size() > agents.size() / 8) {
      wide.push_back(cast);
      wide_numbers.push_back(number);
      continue;
    }
    nearby.clear();
    for (const Slot slot : slots) nearby.push_back(agents[slot]);
    const Cast local = renumbered(cast, slots);
    solver_->assign(arrays_from(nearby), nullptr);
    solver_->query({&local, 1}, options_, nullptr);
    hits.clear();
    for (const Slot place : solver_->hits(0)) hits.push_back(slots[place]);
    take(number, hits);
    progress_.advance();
  }
  if (wide.empty()) return;
  answer_among_all(agents, wide,
                   [&](std::size_t place, std::span<const Slot> found) { take(wide_numbers[place], found); },
                   {});
}

}  // namespace hitgrid::sandbox
