#include "analysis/probes/edges.hpp"

#include "cli/commands.hpp"
#include "cli/encounter_input.hpp"
#include "io/encounter/agent_columns.hpp"

namespace hitgrid::cli {
namespace {

Outcome run_edges(Call& call) {
  const sandbox::ProbeOptions options{call.cell(), call.has("--far")};
  io::TableWriter table = call.table(io::AgentColumns::names({}));
  std::uint64_t id = 0;
  sandbox::probe_casts(read_casts(call), options, call.notices,
                       [&](const Agent& probe) { io::AgentColumns::write(table, {++id}, probe); });
  call.output = table.finish();
  return Outcome::done;
}

}  // namespace

Command edges_command() {
  const std::vector<Flag> own{
      {"--cell", "W[xH]", "The cells of stencil casts (default 20)"},
      {"--far", "",
       "Also agents well inside, behind and beyond each cast, and where squares overflow 32 bits"}};
  return {.name = "edges",
          .summary = "Write agents that probe every edge and corner of the casts",
          .flags = joined({cast_flags(), own}),
          .run = run_edges};
}

}  // namespace hitgrid::cli
