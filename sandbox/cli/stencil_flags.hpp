#pragma once

#include "cli/command.hpp"
#include "io/stencils/stencil_file.hpp"

/// What `bake`, `stencil` and `fidelity` share.
namespace hitgrid::cli {

/// `--shape` and its sizes; `--skills`, `--skill` and `--stencils`.
std::vector<Flag> shape_flags();

/// The shape that `--shape` and the sizes give.
Shape shape_of(const Call& call);

struct ShapeStencil {
  io::NamedStencil entry;
  std::optional<Shape> shape;  ///< Nothing for an authored stencil by itself.
};

/// `--shape` baked, or each of `--skills` in the file's order.
std::vector<ShapeStencil> baked_stencils(Call& call);

/// The stencils of the files that the flag names, or without it the presets.
io::StencilLibrary stencils_of(Call& call, std::string_view flag);

/// `--facing`, `--all-facings`, `--cells` and `--export`.
std::vector<Flag> stencil_output_flags(std::string_view usual_facing);

/// Writes the stencils as those flags ask. Without a facing, from the flag or `usual_facing`, it shows all.
/// Given a `name_column`, each stencil is shown with its name.
void write_stencils(Call& call, std::span<const io::NamedStencil> entries, std::optional<double> usual_facing,
                    const std::string& name_column = {});

}  // namespace hitgrid::cli
