#pragma once

#include <hitgrid/geometry/random.hpp>

#include "analysis/hunt/solver_pair.hpp"

namespace hitgrid::sandbox {

/// What a game can ask of its hit test.
struct HuntScope {
  Bodies bodies = Bodies::full;
  double extra_reach = 0;
  std::vector<ShapeKind> shapes;  ///< All, if empty.
  double world = max_coordinate;  ///< No coordinate is farther from 0.
  /// If there are any, they take the place of random shapes and keep their own rule: first as they are, and
  /// then moved and turned. What they point to must outlive the hunt.
  std::vector<Cast> casts;
};

/// Casts within a scope, each among agents on its border, near it and far away.
class RandomCases {
 public:
  /// Throws InputError if the scope holds nothing for that pair.
  RandomCases(HuntScope scope, const SolverPair& pair);

  /// The case with that number, from 0. A polygon's points last until the next call.
  HitCase next(Random& random, std::uint64_t number);
  /// The same with a shape of that kind, which must be in the scope.
  HitCase of_kind(Random& random, ShapeKind kind);

  std::size_t own_count() const { return scope_.casts.size(); }

  /// Whether a case that has been made simpler is still within the scope.
  bool allows(const Cast& cast, const Cast& original) const;
  bool allows(const Agent& agent) const { return Box{{}, {}}.grown(scope_.world).contains(agent.position); }

 private:
  Vec2 any_point(Random& random, Vec2 around, double reach) const;
  void place(Random& random, Cast& cast, double scale) const;
  HitCase among_agents(Random& random, const Cast& cast, double scale) const;
  HitCase from_own(Random& random, Cast cast, bool moved) const;

  HuntScope scope_;
  CellSize cell_;
  bool approximate_;
  std::vector<ShapeKind> kinds_;  ///< Each as often as it should be tried.
  std::vector<Vec2> points_;
};

}  // namespace hitgrid::sandbox
