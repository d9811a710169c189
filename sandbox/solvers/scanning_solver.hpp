#pragma once

#include <optional>
#include <vector>

#include "solvers/routine.hpp"

namespace hitgrid::sandbox {

/// The base of routines that bring only their own geometry. It settles aim and range before them, and applies
/// the filters after them. `exact` answers a sphere, a shot or a chain for them.
class ScanningSolver : public Solver {
 public:
  using CellFinder = Cell (*)(Vec2, CellSize);
  /// The cells are those of authored stencils, which never reach `scan`.
  explicit ScanningSolver(CellSize cell, CellFinder find_cell = cell_of);

  void assign(const AgentArrays& agents, Executor* executor) override;
  void query(std::span<const Cast> casts, const QueryOptions& options, Executor* executor) final;
  std::span<const Slot> hits(std::size_t cast) const final;

 protected:
  /// The agents that are present, in the order of their slots.
  std::span<const Agent> agents() const { return agents_; }
  /// Appends the places in `agents()` of those that the shape touches, in rising order.
  virtual void scan(const Cast& cast, const Pose& pose, std::vector<std::uint32_t>& found) = 0;
  CellSize cell() const { return cell_; }

  template <class Test>
  void collect(std::vector<std::uint32_t>& found, const Test& test) const {
    for (std::uint32_t place = 0; place < agents_.size(); ++place) {
      if (test(agents_[place])) found.push_back(place);
    }
  }

 private:
  void keep_nearest(const Cast& cast, Vec2 origin, const QueryOptions& options);
  void answer_exactly(const Cast& cast, std::size_t number, QueryOptions options);
  void scan_stencil(const CellSet& cells, Vec2 origin);

  CellSize cell_;
  CellFinder find_cell_;
  std::vector<Agent> agents_;
  std::vector<Slot> slots_;
  std::vector<std::uint32_t> found_;
  std::optional<AgentIndex> exact_;  ///< Built for the first cast that needs it.
  std::vector<Slot> hits_;
  std::vector<std::size_t> starts_;
};

}  // namespace hitgrid::sandbox
