#pragma once

#include <functional>

#include "analysis/cost/cost_verdict.hpp"

namespace hitgrid::sandbox {

struct AdvisorOptions {
  double max_error = 0.05;
  /// The setting in use. Its rule bakes every stencil, and its cell sizes authored stencils under `exact`.
  BakeOptions grid;
  /// What to sweep. Empty lists stand for `usual_cells` and `usual_directions`.
  std::vector<CellSize> cells;
  std::vector<int> directions;
  /// For a log: also counts the messages of the `cell` policy at this view radius.
  std::optional<double> view;
  double seconds_per_setting = 0.05;  ///< Spent on timing.
};

struct Score {
  Cost cost;
  HitCounts counts;
};

/// One way to answer the casts, and what came of it.
struct Setting {
  Method method;
  Score score;
  std::optional<std::uint64_t> messages;

  /// (missed + extra) / true hits; infinite for extra hits where there are no true ones.
  double error() const;
};

struct Advice {
  /// `exact` first, then the stencils by cell and facings. A cancelled sweep has only the first few.
  std::vector<Setting> settings;
  std::size_t done = 0;  ///< Of `total`; settings past a limit count, but are not listed.
  std::size_t total = 0;
  io::Notices notices;

  /// The position of the cheapest setting within the budget. `exact` always is.
  std::size_t chosen(double max_error) const;
  /// The choice and its reason, in a sentence or two.
  std::string verdict(double max_error) const;
};

/// Powers of two from about a 64th to a half of the casts' median reach.
std::vector<CellSize> usual_cells(const io::Encounter& encounter);
/// 4 to 64 facings, or just one if no cast depends on its facing.
std::vector<int> usual_directions(const io::Encounter& encounter);

/// "20" or "32x16", as `--cell` takes it.
std::string cell_text(CellSize cell);

/// Measures `exact` and each stencil setting on the user's own casts, in turns with `exact`. After each it
/// calls `progress`, and stops if that returns false. The executor only speeds up the counting. Throws
/// InputError for bad options.
Advice advise(const io::Encounter& encounter, const AdvisorOptions& options,
              const std::function<bool(const Advice& so_far)>& progress = {}, Executor* executor = nullptr);

}  // namespace hitgrid::sandbox
