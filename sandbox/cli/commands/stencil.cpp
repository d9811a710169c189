#include <algorithm>
#include <fstream>

#include "analysis/stencils/fairness.hpp"
#include "cli/commands.hpp"
#include "cli/encounter_input.hpp"
#include "cli/stencil_flags.hpp"

namespace hitgrid::cli {
namespace {

// A preset's name may stand for the file, unless there is such a file.
io::StencilLibrary library_of(Call& call) {
  const std::string file = call.text("FILE");
  const std::vector<io::NamedStencil>& presets = io::preset_stencils().entries;
  const auto preset = std::ranges::find(presets, file, &io::NamedStencil::name);
  if (preset != presets.end() && call.texts("FILE").size() == 1 && !std::ifstream(file)) return {{*preset}};
  return stencils_of(call, "FILE");
}

std::string list_stencils(const Call& call, const io::StencilLibrary& library) {
  io::TableWriter table = call.table({"name", "line", "facings", "cells", "fair", "fault"});
  for (const io::NamedStencil& entry : library.entries) {
    table.text(entry.name);
    entry.line > 0 ? table.integer(static_cast<std::int64_t>(entry.line)) : table.blank();
    if (!entry.stencil) {
      table.blank().blank().blank().text(entry.fault);
      continue;
    }
    table.integer(std::ssize(entry.stencil->facings()))
        .integer(static_cast<std::int64_t>(entry.stencil->at(90).size()))
        .integer(sandbox::measure_fairness(*entry.stencil, call.cell()).fair ? 1 : 0)
        .blank();
  }
  return table.finish();
}

Outcome run_stencil(Call& call) {
  const io::StencilLibrary library = library_of(call);
  if (call.has("--list")) {
    call.output = list_stencils(call, library);
    return Outcome::done;
  }
  std::vector<io::NamedStencil> entries;
  if (call.has("--export") && !call.has("--name")) {
    std::ranges::remove_copy_if(library.entries, std::back_inserter(entries), &io::NamedStencil::secondary);
  }
  if (entries.empty()) entries.push_back(library.entry(call.text("--name")));
  write_stencils(call, entries, call.conventions().y_down ? 270 : 90);
  return Outcome::done;
}

}  // namespace

Command stencil_command() {
  const std::vector<Flag> own{
      {"FILE", "FILE",
       "Cell lists, Lua matrices, rows of digits, JSON or a folder; or the preset wedge, disc or ray", false,
       true},
      {"--name", "NAME", "Which of the file's stencils; an export without it takes all"},
      {"--list", "", "List the file's stencils and their faults"},
      {"--cell", "W[xH]", "The size of a cell, for the reach (default 20)"}};
  return {.name = "stencil",
          .summary = "Show, list or export authored stencils",
          .flags = joined({own, stencil_output_flags("up the screen, as a matrix is typed")}),
          .run = run_stencil};
}

}  // namespace hitgrid::cli
