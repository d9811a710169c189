#include <hitgrid/c/boundary.hpp>
#include <hitgrid/geometry/checks.hpp>

using namespace hitgrid;
using namespace hitgrid::c;

namespace {

Drawing drawing_of(const hitgrid_drawing& drawing) {
  check_count("the number of cells", drawing.count);
  const auto numbers = array_of(drawing.cells, 2 * std::size_t{drawing.count}, "a drawing's cells");
  std::vector<Cell> cells(drawing.count);
  for (std::size_t index = 0; index < cells.size(); ++index)
    cells[index] = {numbers[2 * index], numbers[2 * index + 1]};
  return {drawing.facing, CellSet(cells)};
}

}  // namespace

hitgrid_status hitgrid_stencil_author(const hitgrid_drawing* drawings, uint32_t count,
                                      hitgrid_stencil** stencil, hitgrid_error* error) {
  return guarded(error, [&] {
    required(stencil, "stencil") = nullptr;
    check_choice(count, max_facings, "the number of drawings");
    std::vector<Drawing> ours(count);
    for (std::size_t index = 0; index < count; ++index) {
      ours[index] = drawing_of(read_struct(drawings, "drawings", index));
    }
    *stencil = new hitgrid_stencil{Stencil::authored(ours)};
  });
}

hitgrid_status hitgrid_stencil_bake(const hitgrid_cast* cast, const hitgrid_method* method,
                                    hitgrid_stencil** stencil, hitgrid_error* error) {
  return guarded(error, [&] {
    required(stencil, "stencil") = nullptr;
    *stencil = new hitgrid_stencil{bake(cast_of(read_struct(cast, "cast")).shape, method_of(method).grid)};
  });
}

void hitgrid_stencil_destroy(hitgrid_stencil* stencil) { delete stencil; }

hitgrid_status hitgrid_stencil_cells(const hitgrid_stencil* stencil, double facing, int32_t* cells,
                                     uint32_t room, uint32_t* count, hitgrid_error* error) {
  return guarded(error, [&] {
    check_finite("facing", facing);
    const CellSet& set = required(stencil, "stencil").stencil.at(facing);
    required(count, "count") = static_cast<std::uint32_t>(set.size());
    const auto numbers = array_of(cells, 2 * std::size_t{room}, "cells");
    std::size_t written = 0;
    for (const CellRun run : set.runs()) {
      for (std::int32_t dx = run.first; dx <= run.last && written < numbers.size(); ++dx) {
        numbers[written++] = dx;
        numbers[written++] = run.dy;
      }
    }
  });
}
