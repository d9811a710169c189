#pragma once

#include <hitgrid/stencil/stencil.hpp>

#include "io/tables/conventions.hpp"

namespace hitgrid::sandbox {

inline std::string text_drawing_legend(const io::Conventions& conventions) {
  return std::string("# hit   @ the caster, hit   o the caster   +y is ") +
         (conventions.y_down ? "down\n" : "up\n");
}

/// The drawings side by side, each under its facing and its number of cells, in lines of about 100 columns.
std::string draw_as_text(std::span<const Drawing> drawings, const io::Conventions& conventions);

}  // namespace hitgrid::sandbox
