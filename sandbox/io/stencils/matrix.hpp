#pragma once

#include <hitgrid/stencil/stencil.hpp>
#include <optional>

#include "io/tables/conventions.hpp"
#include "io/text/text_file.hpp"

namespace hitgrid::io::stencils {

/// A designer's matrix, taken row by row from the top: 0 miss, 1 hit, 2 the caster, 3 the caster and a hit.
/// It keeps its first fault for later, so that a reader can go on to the file's other tables.
class Matrix {
 public:
  explicit Matrix(std::size_t line = 0) : line_(line) {}

  /// `digits` holds the characters '0' to '3'.
  void add_row(std::string_view digits, std::size_t line);
  void add_fault(std::size_t line, std::string cause);
  void add_foreign_value(std::size_t line, std::string_view value);

  /// The hits as offsets from the caster. Throws an InputError with the fault and its line.
  CellSet cells(const std::string& path, std::string_view name) const;

  std::size_t line() const { return line_; }

 private:
  std::size_t line_;
  std::size_t columns_ = 0;
  std::int32_t rows_ = 0;
  std::vector<CellRun> runs_;  // Rows count down from the top.
  std::optional<Cell> anchor_;
  std::size_t anchor_line_ = 0;
  std::string fault_;
  std::size_t fault_line_ = 0;
};

/// The stencil for matrices as they are typed, with the top row towards +y: one for facing 90, one for 135,
/// or both. The conventions say how the diagonals are filled, and whether the world is upside down.
Stencil stencil_of_matrices(std::vector<Drawing> typed, const Conventions& conventions);

/// The cells as a screen shows them, with +y up. The same call turns them back.
CellSet on_screen(const CellSet& cells, const Conventions& conventions);
double on_screen(double facing, const Conventions& conventions);

/// The reverse of `Matrix`: the rows of digits for a drawing, top row first.
std::vector<std::string> matrix_rows(const CellSet& cells);

}  // namespace hitgrid::io::stencils
