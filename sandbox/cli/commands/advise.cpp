#include <algorithm>

#include "analysis/stencils/advisor.hpp"
#include "base/progress.hpp"
#include "base/thread_pool.hpp"
#include "base/words.hpp"
#include "cli/commands.hpp"
#include "cli/encounter_input.hpp"

namespace hitgrid::cli {
namespace {

// Each item of the list is read as if it were the value of `single`, so it obeys the same rules.
std::vector<BakeOptions> listed_options(const Call& call, const std::string& flag,
                                        const std::string& single) {
  std::vector<BakeOptions> options;
  if (!call.has(flag)) return options;
  const std::string list = call.text(flag);
  for (const std::string_view item : split(list, ',')) {
    std::map<std::string, std::vector<std::string>, std::less<>> values;
    values[single].emplace_back(item);
    options.push_back(io::at_place({flag}, [&] { return Call(values).bake_options(); }));
  }
  return options;
}

template <class Value, class Key = std::identity>
void sort_without_repeats(std::vector<Value>& values, Key key = {}) {
  std::ranges::sort(values, {}, key);
  values.erase(std::unique(values.begin(), values.end()), values.end());
}

sandbox::AdvisorOptions options_of(const Call& call, const io::Encounter& encounter) {
  sandbox::AdvisorOptions options{.grid = call.bake_options()};
  options.max_error = call.number("--max-error", options.max_error);
  if (call.has("--view")) options.view = call.number("--view");
  for (const BakeOptions& item : listed_options(call, "--sweep-cells", "--cell"))
    options.cells.push_back(item.cell);
  for (const BakeOptions& item : listed_options(call, "--sweep-directions", "--directions")) {
    options.directions.push_back(item.directions);
  }
  if (options.cells.empty()) options.cells = sandbox::usual_cells(encounter);
  if (options.directions.empty()) options.directions = sandbox::usual_directions(encounter);
  if (call.has("--cell")) options.cells.push_back(options.grid.cell);
  if (call.has("--directions")) options.directions.push_back(options.grid.directions);
  sort_without_repeats(options.cells, [](CellSize cell) { return std::pair(cell.width, cell.height); });
  sort_without_repeats(options.directions);
  return options;
}

void write_row(io::TableWriter& table, const sandbox::Setting& setting, bool chosen, bool with_messages) {
  const BakeOptions& grid = setting.method.grid;
  table.text(info_of(setting.method.algorithm).name);
  if (setting.method.algorithm == Algorithm::exact) {
    table.blank().blank();
  } else {
    grid.cell.width == grid.cell.height ? table.number(grid.cell.width)
                                        : table.text(sandbox::cell_text(grid.cell));
    table.integer(grid.directions);
  }
  table.rounded(setting.score.cost.ns_per_cast, 1).rounded(setting.error(), 6).integer(chosen ? 1 : 0);
  if (with_messages)
    setting.messages ? table.integer(static_cast<std::int64_t>(*setting.messages)) : table.blank();
  table.rounded(setting.score.cost.index_ns, 0);
}

Outcome run_advise(Call& call) {
  if (call.has("--view") && !call.has("--tracks") && !call.has("--log"))
    throw InputError("--view counts messages in a log, given with --tracks or --log");
  const io::Encounter encounter = read_encounter(call);
  const sandbox::AdvisorOptions options = options_of(call, encounter);
  Progress progress("trying settings");
  const auto go_on = [&](const sandbox::Advice& so_far) {
    progress.set_total(so_far.total);
    progress.set(so_far.done);
    return true;
  };
  const sandbox::Advice advice = sandbox::advise(encounter, options, go_on, &sandbox::thread_pool());

  std::vector<std::string> columns{"algorithm", "cell",   "directions", "ns_per_cast",
                                   "error",     "chosen", "index_ns"};
  if (options.view) columns.insert(columns.end() - 1, "messages");
  io::TableWriter table = call.table(columns);
  const sandbox::Setting* const chosen = &advice.settings[advice.chosen(options.max_error)];
  for (const sandbox::Setting& setting : advice.settings) {
    write_row(table, setting, &setting == chosen, options.view.has_value());
  }
  call.output = table.finish();
  call.notices.insert(call.notices.end(), advice.notices.begin(), advice.notices.end());
  call.notices.push_back(advice.verdict(options.max_error));
  return Outcome::done;
}

}  // namespace

Command advise_command() {
  const std::vector<Flag> own{
      {"--max-error", "E", "The budget for (missed + extra) / true hits (default 0.05)"},
      {"--sweep-cells", "A,B,...",
       "The cell sizes to try (default: six that suit the casts); --cell adds one"},
      {"--sweep-directions", "A,B,...",
       "The numbers of facings (default 4,8,16,32,64); --directions adds one"},
      {"--view", "R", "With --tracks: also count the messages of the cell policy at this view radius"}};
  return {.name = "advise",
          .summary = "Find the cheapest cell size and facings within an error budget, or that exact is",
          .flags = joined({encounter_flags(), own, bake_flags()}),
          .run = run_advise};
}

}  // namespace hitgrid::cli
