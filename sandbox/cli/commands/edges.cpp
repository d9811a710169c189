#include "analysis/probes/edges.hpp"

#include <algorithm>

#include "base/progress.hpp"
#include "cli/commands.hpp"
#include "cli/encounter_input.hpp"
#include "io/encounter/agent_columns.hpp"

namespace hitgrid::cli {
namespace {

Outcome run_edges(Call& call) {
  const ProbeOptions options{call.cell(), call.has("--far")};
  const io::Encounter encounter = read_casts(call);
  io::AgentRowWriter rows;
  for (const io::CastRecord& record : encounter.casts) {
    const Cast& cast = record.cast;
    rows.include({.elevation = cast.elevation}, record.map);
    if (std::min(cast.above, cast.below) != unbounded || cast.shape.kind == ShapeKind::sphere)
      rows.with_heights = true;
  }
  io::TableWriter table = call.table(rows.names());
  const Progress progress("placing probes");
  std::uint64_t id = 0;
  sandbox::probe_casts(encounter, options, call.notices,
                       [&](const Agent& probe, io::MapName map) { rows.write(table, {++id}, probe, map); });
  call.output = table.finish();
  return Outcome::done;
}

}  // namespace

Command edges_command() {
  const std::vector<Flag> own{
      {"--cell", "W[xH]", "The cells of stencil casts (default 20)"},
      {"--far", "",
       "Also agents well inside, behind and beyond each cast, and where squares overflow 32 bits"}};
  return {
      .name = "edges",
      .summary = "Write agents that probe every edge and corner of the casts, and the walls that they cover",
      .flags = joined({cast_flags(), own}),
      .run = run_edges};
}

}  // namespace hitgrid::cli
