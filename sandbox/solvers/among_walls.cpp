#include "solvers/among_walls.hpp"

#include <algorithm>
#include <map>
#include <utility>
#include "document/wall_setup.hpp"

namespace hitgrid::sandbox {
namespace {

class SolverWithLine final : public Solver {
 public:
  SolverWithLine(std::unique_ptr<Solver> inner, TileLine lines) : inner_(std::move(inner)), lines_(lines) {}

  void assign(const AgentArrays& agents, Executor* executor) override { inner_->assign(agents, executor); }
  void query(std::span<const Cast> casts, const QueryOptions& options, Executor* executor) override {
    QueryOptions own = options;
    own.lines = lines_;
    inner_->query(casts, own, executor);
  }
  std::span<const Slot> hits(std::size_t cast) const override { return inner_->hits(cast); }
  const AgentIndex* index() const override { return inner_->index(); }

 private:
  std::unique_ptr<Solver> inner_;
  TileLine lines_;
};

}  // namespace

void HitsAmongWalls::query(Solver& solver, std::span<const Cast> casts, std::span<const Walls* const> walls,
                           QueryOptions options, Executor* executor) {
  if (std::ranges::adjacent_find(walls, std::not_equal_to()) == walls.end()) {
    options.walls = walls.empty() ? nullptr : walls.front();
    solver_ = &solver;
    solver.query(casts, options, executor);
    return;
  }
  solver_ = nullptr;
  copies_.assign(casts.size(), {});
  std::map<const Walls*, std::vector<std::size_t>> groups;
  for (std::size_t cast = 0; cast < casts.size(); ++cast) groups[walls[cast]].push_back(cast);
  const auto accept = options.accept;
  for (const auto& group : groups) {
    const std::vector<std::size_t>& places = group.second;
    std::vector<Cast> batch;
    batch.reserve(places.size());
    for (const std::size_t place : places) batch.push_back(casts[place]);
    options.walls = group.first;
    if (accept) options.accept = [&](std::size_t cast, Slot slot) { return accept(places[cast], slot); };
    solver.query(batch, options, executor);
    for (std::size_t cast = 0; cast < batch.size(); ++cast)
      copies_[places[cast]].assign(solver.hits(cast).begin(), solver.hits(cast).end());
  }
}

Routine with_line(Routine routine, TileLine lines) {
  if (lines == TileLine::exact) return routine;
  routine.name = name_with_line(routine.name, lines);
  if (routine.kind == RoutineKind::exact) routine.kind = RoutineKind::approximate;
  routine.start = [start = std::move(routine.start), lines](const BakeOptions& grid) {
    return std::make_unique<SolverWithLine>(start(grid), lines);
  };
  return routine;
}

}  // namespace hitgrid::sandbox
