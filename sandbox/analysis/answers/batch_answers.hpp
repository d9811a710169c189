#pragma once

#include <functional>
#include <memory>
#include <span>

#include "base/progress.hpp"
#include "solvers/routine.hpp"

namespace hitgrid::sandbox {

/// False for a routine that may be faulty. It may hit anyone anywhere, and must be given the chance.
bool stays_near(const Routine& routine);

/// Answers batches of casts by one routine, for their hits and not for their cost. In a large batch, a
/// routine that has no index and `stays_near` is shown only the agents around each cast.
class BatchAnswers {
 public:
  /// Gets a cast's place in its batch and its hits, rising. Casts come in any order.
  using Take = std::function<void(std::size_t, std::span<const Slot>)>;

  /// Gets the number of all hits first, where one query finds them all.
  using Expect = std::function<void(std::size_t)>;

  /// `progress` advances by one for each cast.
  BatchAnswers(const Routine& routine, const BakeOptions& grid, TileLine lines, Executor* executor,
               Progress& progress);

  /// Passes on the routine's InputError.
  void answer(std::span<const Agent> agents, std::span<const Cast> casts, const Walls* walls,
              const Take& take, const Expect& expect = {});

 private:
  void answer_among_all(std::span<const Agent> agents, std::span<const Cast> casts, const Take& take,
                        const Expect& expect);
  void answer_among_nearby(std::span<const Agent> agents, std::span<const Cast> casts, const Take& take);

  std::unique_ptr<Solver> solver_;
  bool indexed_;
  bool stays_near_;
  CellSize cell_;
  QueryOptions options_;
  Executor* executor_;
  Progress& progress_;
};

}  // namespace hitgrid::sandbox
