#pragma once

#include <hitgrid/stencil/stencil.hpp>
#include <string>

#include "io/tables/conventions.hpp"

namespace hitgrid::sandbox {

/// How far one facing may exceed another before a stencil is called unfair.
inline constexpr double default_max_spread = 0.1;

struct FacingStrength {
  double facing = 0;
  std::size_t cells = 0;
  double reach = 0;       ///< From the centre of the caster's cell to that of the farthest hit, in units.
  bool favoured = false;  ///< Its cells or its reach exceed the weakest facing's by more than is allowed.
};

/// Whether a player gains by casting one way rather than another.
struct Fairness {
  std::vector<FacingStrength> facings;  ///< In the order of `Stencil::facings`.
  /// The greatest over the least, less 1: 12 and 16 cells give 1/3. Infinite if only some facings have none.
  double cells_spread = 0;
  double reach_spread = 0;
  bool fair = true;
};

Fairness measure_fairness(const Stencil& stencil, CellSize cell, double max_spread = default_max_spread);

/// "unfair: cells from 12 at facing 0 to 16 at facing 45 (+33%); reach ..."
std::string verdict_of(const Fairness& fairness, const io::Conventions& conventions = {});

}  // namespace hitgrid::sandbox
