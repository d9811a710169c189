#include "analysis/stencils/fairness.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace hitgrid::sandbox {
namespace {

double farthest_centre(const CellSet& cells, CellSize cell) {
  double reach = 0;
  for (const CellRun run : cells.runs()) {
    reach = std::max(reach, length({std::max(-run.first, run.last) * cell.width, run.dy * cell.height}));
  }
  return reach;
}

double cells_in(const FacingStrength& facing) { return static_cast<double>(facing.cells); }
double reach_in(const FacingStrength& facing) { return facing.reach; }
using Measure = double (*)(const FacingStrength&);

double share_above(double value, double least) { return value == least ? 0 : (value - least) / least; }

// Marks the favoured facings, and returns the spread.
double compare_facings(Fairness& fairness, Measure measure, double max_spread) {
  const double least = measure(*std::ranges::min_element(fairness.facings, {}, measure));
  double spread = 0;
  for (FacingStrength& facing : fairness.facings) {
    const double more = share_above(measure(facing), least);
    if (more > max_spread + 1e-12) facing.favoured = true;
    if (facing.favoured) fairness.fair = false;
    spread = std::max(spread, more);
  }
  return spread;
}

std::string range_text(const Fairness& fairness, std::string_view what, Measure measure, double spread,
                       const io::Conventions& conventions) {
  if (spread < 1e-12) return fmt::format("{} {:g} in every facing", what, measure(fairness.facings.front()));
  const FacingStrength& least = *std::ranges::min_element(fairness.facings, {}, measure);
  const FacingStrength& most = *std::ranges::max_element(fairness.facings, {}, measure);
  return fmt::format("{} from {:g} at facing {:g} to {:g} at facing {:g}{}", what, measure(least),
                     conventions.facing_out(least.facing), measure(most), conventions.facing_out(most.facing),
                     std::isfinite(spread) ? fmt::format(" (+{:.0f}%)", 100 * spread) : "");
}

}  // namespace

Fairness measure_fairness(const Stencil& stencil, CellSize cell, double max_spread) {
  Fairness fairness;
  for (const Drawing& drawing : stencil.facings()) {
    fairness.facings.push_back({drawing.facing, drawing.cells.size(), farthest_centre(drawing.cells, cell)});
  }
  fairness.cells_spread = compare_facings(fairness, cells_in, max_spread);
  fairness.reach_spread = compare_facings(fairness, reach_in, max_spread);
  return fairness;
}

std::string verdict_of(const Fairness& fairness, const io::Conventions& conventions) {
  return fmt::format("{}: {}; {}", fairness.fair ? "fair" : "unfair",
                     range_text(fairness, "cells", cells_in, fairness.cells_spread, conventions),
                     range_text(fairness, "reach", reach_in, fairness.reach_spread, conventions));
}

}  // namespace hitgrid::sandbox
