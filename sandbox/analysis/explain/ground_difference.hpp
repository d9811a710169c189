#pragma once

#include "analysis/answers/hit_case.hpp"

namespace hitgrid::sandbox {

/// Where an agent would be hit by one routine and not by the other, as boxes that do not overlap.
struct GroundDifference {
  std::vector<Box> only_a;
  std::vector<Box> only_b;
};

/// Asks two routines about agents all over the ground, so it works for any routine or plugin. Only the shape
/// counts: the filters and `limit` are left out.
class GroundComparer {
 public:
  GroundComparer(const Routine& a, const Routine& b, const BakeOptions& grid);

  struct Question {
    Cast cast;
    Box view;
    double detail = 1;  ///< About the size of the smallest box.
    double body = 0;

    friend bool operator==(const Question&, const Question&) = default;
  };
  /// It samples coarsely, and then finely wherever an answer changes, so it finds a sliver along a border but
  /// not a speck away from all borders. Passes on a routine's InputError.
  GroundDifference compare(const Question& question);

 private:
  /// For each agent, bit 0 if A hits it and bit 1 if B does.
  std::vector<std::uint8_t> hits(const HitCase& hit_case);

  std::unique_ptr<Solver> a_;
  std::unique_ptr<Solver> b_;
  CellSize cell_;
  bool stay_near_;  ///< Neither hits anyone far from the shape.
};

}  // namespace hitgrid::sandbox
