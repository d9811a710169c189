#include "cli/commands.hpp"
#include "cli/encounter_input.hpp"
#include "cli/stencil_flags.hpp"

namespace hitgrid::cli {
namespace {

Outcome run_bake(Call& call) {
  std::vector<io::NamedStencil> entries;
  for (ShapeStencil& baked : baked_stencils(call)) entries.push_back(std::move(baked.entry));
  if (call.has("--skills")) {
    write_stencils(call, entries, std::nullopt, "skill");
  } else {
    write_stencils(call, entries, call.conventions().facing_in(0));
  }
  return Outcome::done;
}

}  // namespace

Command bake_command() {
  return {.name = "bake",
          .summary = "Turn a shape, or a table of skills, into stencils",
          .flags = joined({shape_flags(),
                           bake_flags(),
                           stencil_output_flags("0; for --skills, all"),
                           {{"--name", "NAME", "What an export calls the stencil (default: the shape)"}}}),
          .run = run_bake};
}

}  // namespace hitgrid::cli
