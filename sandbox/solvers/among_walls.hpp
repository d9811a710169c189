#pragma once

#include "solvers/routine.hpp"

namespace hitgrid::sandbox {

/// One query for casts that may be on different maps, and so among different walls.
class HitsAmongWalls {
 public:
  /// `walls` has an entry for each cast, which may be null. It takes the place of `options.walls`.
  void query(Solver& solver, std::span<const Cast> casts, std::span<const Walls* const> walls,
             QueryOptions options, Executor* executor = nullptr);
  /// Valid until that solver's next query.
  std::span<const Slot> operator[](std::size_t cast) const {
    return solver_ != nullptr ? solver_->hits(cast) : copies_[cast];
  }

 private:
  const Solver* solver_ = nullptr;  ///< Set if one batch answered all casts.
  std::vector<std::vector<Slot>> copies_;
};

/// The routine under `name_with_line`, with a tile line of its own whatever a query asks for.
Routine with_line(Routine routine, TileLine lines);

}  // namespace hitgrid::sandbox
