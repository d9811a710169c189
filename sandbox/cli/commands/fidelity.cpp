#include "analysis/stencils/fidelity.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <hitgrid/geometry/checks.hpp>

#include "analysis/stencils/error_map.hpp"
#include "analysis/stencils/fairness.hpp"
#include "base/progress.hpp"
#include "cli/commands.hpp"
#include "cli/encounter_input.hpp"
#include "cli/stencil_flags.hpp"

namespace hitgrid::cli {
namespace {

using sandbox::FacingStrength;

constexpr int decimals = 4;

std::vector<ShapeStencil> subjects_of(Call& call) {
  const bool authored = call.has("--name") || call.has("--stencils");
  if (!authored && !call.has("--shape") && !call.has("--skills")) {
    throw InputError("give --shape, --skills, or an authored stencil with --stencils or --name");
  }
  if (call.has("--skills") && call.has("--name"))
    throw InputError("choose among --skills with --skill, not --name");
  if (call.has("--skills") || !authored) return baked_stencils(call);
  const io::StencilLibrary library = stencils_of(call, "--stencils");
  if (call.has("--shape")) return {{library.entry(call.text("--name")), shape_of(call)}};
  std::vector<ShapeStencil> subjects;
  for (const io::NamedStencil& entry : library.entries) {
    if (!entry.secondary && !call.has("--name")) subjects.push_back({entry});
  }
  if (subjects.size() <= 1) return {{library.entry(call.text("--name"))}};
  return subjects;
}

void write_fidelity(io::TableWriter& table, const sandbox::Fidelity* fidelity) {
  if (fidelity == nullptr) {
    table.blank().blank().blank().blank();
    return;
  }
  for (const std::optional<double> share : {fidelity->missed(), fidelity->added()}) {
    share ? table.rounded(*share, decimals) : table.blank();
  }
  table.rounded(fidelity->worst_missed.distance, decimals).rounded(fidelity->worst_added.distance, decimals);
}

class Report {
 public:
  explicit Report(Call& call)
      : call_(call),
        by_facing_(call.choice("--by", {"stencil", "facing"}) == 1),
        table_(by_facing_ ? call.table({"name", "facing", "missed", "added", "worst_missed", "worst_added",
                                        "cells", "reach", "favoured"})
                          : call.table({"name", "facings", "missed", "added", "worst_missed", "worst_added",
                                        "min_cells", "max_cells", "min_reach", "max_reach", "fair"})),
        max_spread_(call.number("--max-spread", sandbox::default_max_spread)),
        max_error_(call.number("--max-error", max_coordinate)) {
    check_size("--max-spread", max_spread_);
    check_size("--max-error", max_error_);
  }

  void add(const ShapeStencil& subject) {
    const io::NamedStencil& entry = subject.entry;
    if (!entry.stencil) {
      flag(entry.fault);
      return;
    }
    const sandbox::Fairness fairness = sandbox::measure_fairness(*entry.stencil, call_.cell(), max_spread_);
    std::optional<sandbox::StencilFidelity> fidelity;
    if (subject.shape) fidelity = sandbox::measure_fidelity(*entry.stencil, *subject.shape, call_.cell());
    if (!fairness.fair)
      flag(fmt::format("{} is {}", entry.name, sandbox::verdict_of(fairness, call_.conventions())));
    const double error = fidelity ? fidelity->overall.error().value_or(0) : 0;
    if (call_.has("--max-error") && error > max_error_) {
      flag(fmt::format("{} has an error of {:.4f}, over the budget of {}", entry.name, error, max_error_));
    }
    if (!by_facing_) {
      write_summary(entry.name, fidelity ? &fidelity->overall : nullptr, fairness);
      return;
    }
    for (std::size_t number = 0; number < fairness.facings.size(); ++number) {
      const FacingStrength& facing = fairness.facings[number];
      table_.text(entry.name).number(call_.conventions().facing_out(facing.facing));
      write_fidelity(table_, fidelity ? &fidelity->by_facing[number] : nullptr);
      table_.integer(static_cast<std::int64_t>(facing.cells)).rounded(facing.reach, decimals);
      table_.integer(facing.favoured ? 1 : 0);
    }
  }

  Outcome finish() {
    call_.output = table_.finish();
    return flagged_ && call_.has("--check") ? Outcome::faults_found : Outcome::done;
  }

 private:
  void flag(std::string notice) {
    call_.notices.push_back(std::move(notice));
    flagged_ = true;
  }

  void write_summary(const std::string& name, const sandbox::Fidelity* fidelity,
                     const sandbox::Fairness& fairness) {
    write_fidelity(table_.text(name).integer(std::ssize(fairness.facings)), fidelity);
    const auto cells = std::ranges::minmax(fairness.facings, {}, &FacingStrength::cells);
    const auto reach = std::ranges::minmax(fairness.facings, {}, &FacingStrength::reach);
    table_.integer(static_cast<std::int64_t>(cells.min.cells))
        .integer(static_cast<std::int64_t>(cells.max.cells));
    table_.rounded(reach.min.reach, decimals)
        .rounded(reach.max.reach, decimals)
        .integer(fairness.fair ? 1 : 0);
  }

  Call& call_;
  bool by_facing_;
  io::TableWriter table_;
  double max_spread_;
  double max_error_;
  bool flagged_ = false;
};

std::string list_error_map(const Call& call, const std::vector<ShapeStencil>& subjects) {
  if (subjects.size() != 1 || !subjects.front().shape)
    throw InputError("--map needs one stencil and a shape to hold it against");
  const sandbox::ErrorMapOptions options{
      .facing = call.conventions().facing_in(call.number("--facing")),
      .all_facings = !call.has("--facing"),
      .side = static_cast<int>(std::clamp<std::int64_t>(call.integer("--map"), 0, INT32_MAX))};
  const sandbox::ErrorMap map =
      sandbox::map_errors(*subjects.front().entry.stencil, *subjects.front().shape, call.cell(), options);
  io::TableWriter table = call.table({"x", "y", "missed", "added"});
  for (int spot = 0; spot < map.side * map.side; ++spot) {
    const Vec2 centre = map.centre_of(spot % map.side, spot / map.side);
    table.rounded(centre.x, decimals).rounded(centre.y, decimals);
    table.rounded(map.missed[spot], decimals).rounded(map.added[spot], decimals);
  }
  return table.finish();
}

Outcome run_fidelity(Call& call) {
  const std::vector<ShapeStencil> subjects = subjects_of(call);
  if (call.has("--map")) {
    call.output = list_error_map(call, subjects);
    return Outcome::done;
  }
  if (call.has("--facing")) throw InputError("--facing goes with --map; for a row a facing, use --by facing");
  Report report(call);
  Progress progress("measuring stencils", subjects.size());
  for (const ShapeStencil& subject : subjects) {
    report.add(subject);
    progress.advance();
  }
  return report.finish();
}

}  // namespace

Command fidelity_command() {
  const std::vector<Flag> own{
      {"--name", "NAME", "Measure this authored stencil or preset, and not the shape's own bake"},
      {"--by", "facing", "A row for each facing"},
      {"--max-spread", "S", "By how much a facing's cells or reach may exceed another's (default 0.1)"},
      {"--max-error", "E", "Flag a stencil whose missed and added shares come to more"},
      {"--check", "", "Exit 1 if any stencil is flagged"},
      {"--map", "N", "Instead, the chance of a wrong answer at N by N spots around the cast"},
      {"--facing", "D", "The facing of that map (default: the mean over all, laid out for 0)"}};
  return {.name = "fidelity",
          .summary = "Measure what a stencil gets wrong about a shape, and how fair its facings are",
          .flags = joined({shape_flags(), bake_flags(), own}),
          .run = run_fidelity};
}

}  // namespace hitgrid::cli
