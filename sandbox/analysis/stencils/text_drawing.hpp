#pragma once

#include <hitgrid/stencil/stencil.hpp>

#include "io/tables/conventions.hpp"

namespace hitgrid::sandbox {

inline constexpr std::string_view text_drawing_legend =
    "# hit   @ the caster, hit   o the caster   +y is up\n";

/// The drawings side by side, each under its facing and its number of cells, in lines of about 100 columns.
std::string draw_as_text(std::span<const Drawing> drawings, const io::Conventions& conventions);

}  // namespace hitgrid::sandbox
