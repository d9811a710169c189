#pragma once

#include "io/stencils/stencil_file.hpp"

namespace hitgrid::io {

enum class StencilFormat { cells, lua, rows, json, cpp };

struct StencilFormatInfo {
  StencilFormat format;
  std::string_view name;
  std::string_view extension;
  std::string_view title;
};

/// Every format, in the order of `StencilFormat`.
std::span<const StencilFormatInfo> stencil_formats();

/// The text of a file from which `read_stencils` gives the same cells in every facing; it cannot read `cpp`.
/// Throws an InputError with the reason if the format cannot hold the stencils, or if one is faulty.
std::string export_stencils(std::span<const NamedStencil> entries, StencilFormat format,
                            const Conventions& conventions, Notices& notices);

/// The fewest drawings from which `Stencil::authored` makes a stencil with the same answers: what a designer
/// edits. Empty if there are none, because the stencil's facings lack some quarter turns.
std::vector<Drawing> fewest_drawings(const Stencil& stencil);

/// Throws an InputError if a list of that many cells is past the limit of 16 million rows.
void check_cell_list_size(std::size_t cells);

}  // namespace hitgrid::io
