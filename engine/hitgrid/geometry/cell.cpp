#include <hitgrid/geometry/cell.hpp>
#include <hitgrid/geometry/checks.hpp>

namespace hitgrid {

void validate(CellSize size) {
  check_positive("the cell's width", size.width);
  check_positive("the cell's height", size.height);
  if (size.width < min_cell_side || size.height < min_cell_side) {
    throw InputError("the cell is " + to_text(size.width) + " by " + to_text(size.height) +
                     ", but the limit for a side is 1e-8 or more");
  }
}

}  // namespace hitgrid
