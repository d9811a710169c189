#include "analysis/stencils/advisor.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <hitgrid/geometry/checks.hpp>

#include "analysis/answers/answering.hpp"
#include "analysis/cost/encounter_timing.hpp"
#include "analysis/shapes/shape_measures.hpp"
#include "analysis/sync/sync_replay.hpp"

namespace hitgrid::sandbox {
namespace {

constexpr std::uint64_t few_hits = 200;

bool is_authored(const io::CastRecord& record) { return record.cast.shape.kind == ShapeKind::stencil; }

std::string describe(const Setting& setting) {
  const BakeOptions& grid = setting.method.grid;
  return fmt::format("cell {} with {} facing{} ({:.0f} ns a cast, {:.1f}% wrong)", cell_text(grid.cell),
                     grid.directions, grid.directions == 1 ? "" : "s", setting.score.cost.ns_per_cast,
                     100 * setting.error());
}

const Setting* cheapest(std::span<const Setting> settings, double max_error) {
  const Setting* best = nullptr;
  for (const Setting& setting : settings) {
    const bool cheaper = best == nullptr || setting.score.cost.ns_per_cast < best->score.cost.ns_per_cast;
    if (cheaper && setting.error() <= max_error) best = &setting;
  }
  return best;
}

class Sweep {
 public:
  Sweep(const io::Encounter& encounter, const AdvisorOptions& options, Executor* executor)
      : encounter_(encounter),
        options_(options),
        executor_(executor),
        casts_(all_casts(encounter)),
        authored_(std::ranges::any_of(encounter.casts, is_authored)),
        truth_(true_answers(encounter, options.grid, executor)) {}

  void add_exact(Advice& advice) {
    const Method method{Algorithm::exact, options_.grid};
    const HitCounts hits = count_hits(truth_, truth_);
    exact_ = median_cost(time({{routine_of(Algorithm::exact), options_.grid}}).front());
    advice.settings.push_back({method, {exact_, hits}});
    if (hits.hits < few_hits) {
      advice.notices.push_back(
          fmt::format("the casts have only {} true hits, so the errors are rough; record more", hits.hits));
    }
    if (authored_) {
      advice.notices.emplace_back(
          "authored stencils grow and shrink with the cell, and count as right at every size");
    }
  }

  /// False if a stencil would be past the limit.
  bool add_stencil(const BakeOptions& grid, Advice& advice) {
    const Method method{Algorithm::stencil, grid};
    try {
      const io::Answers given = answer_casts(encounter_, routine_of(Algorithm::stencil), grid, executor_);
      if (cell_ != grid.cell) change_cell(grid);
      advice.settings.push_back({method, {cost_of(method), count_hits(truth_, given)}, messages_});
      return true;
    } catch (const InputError& error) {
      advice.notices.push_back(fmt::format("cell {} is left out: {}", cell_text(grid.cell), error.what()));
      return false;
    }
  }

 private:
  void change_cell(const BakeOptions& grid) {
    cell_ = grid.cell;
    if (authored_) truth_ = true_answers(encounter_, grid, executor_);
    if (!options_.view) return;
    messages_ =
        replay_sync(encounter_.tracks, {.rule = SyncRule::cell, .cell = grid.cell}, *options_.view).messages;
  }

  Readings time(const std::vector<TimedMethod>& methods) const {
    const TimingPlan plan{.seconds = options_.seconds_per_setting / static_cast<double>(methods.size())};
    return time_encounter(encounter_, methods, {&casts_, 1}, plan).front();
  }

  /// The machine's speed drifts during a sweep, so each setting is scaled by how `exact` fared beside it.
  Cost cost_of(const Method& method) const {
    const Readings both =
        time({{routine_of(Algorithm::exact), options_.grid}, {routine_of(method.algorithm), method.grid}});
    const double scale = exact_.ns_per_cast / median_cost(both[0]).ns_per_cast;
    const Cost cost = median_cost(both[1]);
    return {cost.ns_per_cast * scale, cost.index_ns * scale, cost.casts_ns * scale};
  }

  const io::Encounter& encounter_;
  const AdvisorOptions& options_;
  Executor* executor_;
  CastGroup casts_;
  bool authored_;
  io::Answers truth_;
  Cost exact_;
  std::optional<CellSize> cell_;
  std::optional<std::uint64_t> messages_;
};

}  // namespace

double Setting::error() const {
  const std::uint64_t wrong = score.counts.missed + score.counts.extra;
  return wrong == 0 ? 0 : static_cast<double>(wrong) / static_cast<double>(score.counts.true_hits());
}

std::size_t Advice::chosen(double max_error) const {
  const Setting* best = cheapest(settings, max_error);
  return best == nullptr ? 0 : best - settings.data();
}

std::string Advice::verdict(double max_error) const {
  if (settings.empty()) return "nothing has been measured yet";
  const Cost& exact = settings.front().score.cost;
  const std::span<const Setting> stencils = std::span(settings).subspan(1);
  const std::string budget = fmt::format("the budget of {:g}%", 100 * max_error);
  const Setting* best = cheapest(stencils, max_error);
  if (best != nullptr && best->score.cost.ns_per_cast < exact.ns_per_cast) {
    const double saving = exact.ns_per_cast - best->score.cost.ns_per_cast;
    const double repaid_after = (best->score.cost.index_ns - exact.index_ns) / saving;
    std::string caveat;
    if (exact.ns_per_cast <= same_cost_ratio * best->score.cost.ns_per_cast) {
      caveat = ". That is about the same, and exact is never wrong";
    } else if (repaid_after >= 10) {
      caveat = fmt::format(". Its index costs more, so it pays from {:.0f} casts a tick", repaid_after);
    }
    return fmt::format("use stencil at {}: it is the cheapest within {}, and exact takes {:.0f} ns{}",
                       describe(*best), budget, exact.ns_per_cast, caveat);
  }
  const std::string opening = fmt::format("use exact ({:.0f} ns a cast, never wrong): ", exact.ns_per_cast);
  const Setting* any = cheapest(stencils, std::numeric_limits<double>::infinity());
  if (any == nullptr) return opening + "no stencil was measured";
  if (any->score.cost.ns_per_cast >= exact.ns_per_cast) {
    return opening + "it is both cheaper than every stencil and right; the cheapest stencil is " +
           describe(*any);
  }
  if (best != nullptr) {
    return fmt::format("{}it is both right and cheaper than any stencil within {}, the best being {}",
                       opening, budget, describe(*best));
  }
  return fmt::format("{}no stencil is within {}; the closest is {}", opening, budget,
                     describe(*std::ranges::min_element(stencils, {}, &Setting::error)));
}

std::vector<CellSize> usual_cells(const io::Encounter& encounter) {
  std::vector<double> reaches;
  for (const io::CastRecord& record : encounter.casts) {
    const double reach = reach_of(record.cast.shape);
    if (reach > 64 * min_cell_side) reaches.push_back(reach);
  }
  if (reaches.empty()) return {CellSize{}};
  const auto median = reaches.begin() + std::ssize(reaches) / 2;
  std::nth_element(reaches.begin(), median, reaches.end());
  std::vector<CellSize> cells;
  for (int halvings = 6; halvings >= 1; --halvings) {
    const double side = std::ldexp(1.0, static_cast<int>(std::round(std::log2(*median))) - halvings);
    if (side >= min_cell_side) cells.push_back({side, side});
  }
  return cells;
}

std::vector<int> usual_directions(const io::Encounter& encounter) {
  const bool turning = std::ranges::any_of(encounter.casts, [](const io::CastRecord& record) {
    return !is_authored(record) && turns_with_facing(record.cast.shape);
  });
  return turning ? std::vector{4, 8, 16, 32, 64} : std::vector{1};
}

std::string cell_text(CellSize cell) {
  return cell.width == cell.height ? fmt::format("{}", cell.width)
                                   : fmt::format("{}x{}", cell.width, cell.height);
}

Advice advise(const io::Encounter& encounter, const AdvisorOptions& options,
              const std::function<bool(const Advice&)>& progress, Executor* executor) {
  check_size("the error budget", options.max_error);
  check_size("the view", options.view.value_or(0));
  if (encounter.casts.empty()) throw InputError("there are no casts to measure");
  const std::vector<CellSize> cells = options.cells.empty() ? usual_cells(encounter) : options.cells;
  const std::vector<int> directions =
      options.directions.empty() ? usual_directions(encounter) : options.directions;
  for (const CellSize cell : cells) {
    for (const int count : directions) validate(BakeOptions{cell, count});
  }

  Advice advice{.done = 1, .total = 1 + cells.size() * directions.size()};
  Sweep sweep(encounter, options, executor);
  sweep.add_exact(advice);
  for (const CellSize cell : cells) {
    bool fits = true;
    for (const int count : directions) {
      if (progress && !progress(advice)) return advice;
      fits = fits && sweep.add_stencil({cell, count, options.grid.rule}, advice);
      ++advice.done;
    }
  }
  if (progress) progress(advice);
  return advice;
}

}  // namespace hitgrid::sandbox
