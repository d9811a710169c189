#pragma once

#include "io/stencils/matrix.hpp"

namespace hitgrid::io::stencils {

/// A table of rows of numbers.
struct LuaMatrix {
  std::string variable;  ///< What it is assigned to; empty if nothing.
  Matrix matrix;
  std::size_t number = 0;  ///< How many tables open before it.
  bool foreign = false;    ///< It holds values other than 0 to 3, so it may well be other data.
};

/// Every such table among the file's comments and other code, in the file's order.
std::vector<LuaMatrix> find_lua_matrices(const TextFile& file, Notices& notices);

}  // namespace hitgrid::io::stencils
