#include "analysis/stencils/worst_answer.hpp"

#include <algorithm>
#include <hitgrid/geometry/angle.hpp>
#include <hitgrid/geometry/hit_rule.hpp>

#include "analysis/shapes/shape_measures.hpp"

namespace hitgrid::sandbox {
namespace {

// The offsets from the caster that can fall in a block of cells. They pass its outer cells' centres by a
// whole cell: half for the agent's place, and half for the caster's.
Box offsets_into(Box block, CellSize cell) {
  block = block.grown(1);
  return {{block.min.x * cell.width, block.min.y * cell.height},
          {block.max.x * cell.width, block.max.y * cell.height}};
}

Box block_of(std::int64_t dy, double first, double last) {
  return {{first, static_cast<double>(dy)}, {last, static_cast<double>(dy)}};
}

// Scans boxes of offsets at a few facings for the greatest `sign * distance`, then refines the best few.
class WorstSearch {
 public:
  WorstSearch(const Shape& shape, CellSize cell, Sector sector, double sign)
      : shape_(shape),
        cell_(cell),
        sector_(sector),
        sign_(sign),
        turns_(turns_with_facing(shape) ? std::max(1, static_cast<int>(std::ceil(96 * sector.share()))) : 0) {
  }

  WorstAnswer over(std::span<const Box> boxes) const {
    std::vector<Candidate> candidates;
    double best = 0;
    for (int turn = 0; turn <= turns_; ++turn) {
      const PlacedShape placed(shape_, {{}, sector_.at(turns_ > 0 ? 1.0 * turn / turns_ : 0.5)});
      for (const Box& box : boxes) {
        // One that is less than a step behind the best may pass it once refined.
        Candidate found{{.distance = best - length(step_in(box))}};
        scan(placed, box, found);
        if (found.box.empty()) continue;
        best = std::max(best, found.answer.distance);
        candidates.push_back(found);
      }
    }
    std::ranges::sort(candidates, std::greater(),
                      [](const Candidate& found) { return found.answer.distance; });
    candidates.resize(std::min(candidates.size(), static_cast<std::size_t>(4 + 96 * sector_.share())));
    WorstAnswer worst;
    for (const Candidate& found : candidates) {
      const WorstAnswer top = refine(found);
      if (top.distance > std::max(worst.distance, tolerance)) worst = top;
    }
    worst.facing = normal_facing(worst.facing);
    return worst;
  }

 private:
  struct Candidate {
    WorstAnswer answer;
    Box box;
  };

  // Half a cell, or more in the large boxes around a drawing that is much smaller than its shape.
  Vec2 step_in(const Box& box) const {
    const double rows = std::clamp(std::round(2 * box.size().y / cell_.height), 1.0, 64.0);
    return {std::max({cell_.width / 2, box.size().x / 4096, rows < 64 ? 0 : box.size().x / 64}),
            box.size().y / rows};
  }

  // A distance changes no faster than the point moves, so a poor value lets the scan skip ahead.
  void scan(const PlacedShape& placed, const Box& box, Candidate& best) const {
    const Vec2 step = step_in(box);
    const double middle = box.centre().y;
    for (double x = box.min.x;;) {
      double highest = sign_ * placed.distance({x, middle}) + box.size().y / 2;
      if (highest > best.answer.distance) {
        highest = -std::numeric_limits<double>::infinity();
        const auto rows = static_cast<int>(step.y > 0 ? std::round(box.size().y / step.y) : 0);
        for (int row = 0; row <= rows; ++row) {
          const Vec2 offset{x, box.min.y + row * step.y};
          const double distance = sign_ * placed.distance(offset);
          if (distance > best.answer.distance) best = {{distance, placed.pose().facing, offset}, box};
          highest = std::max(highest, distance);
        }
      }
      if (x >= box.max.x) return;
      x = std::min(box.max.x, x + step.x * (1 + std::floor((best.answer.distance - highest) / step.x)));
    }
  }

  WorstAnswer best_neighbour(const WorstAnswer& from, const Box& box, Vec2 step, double turn) const {
    WorstAnswer best = from;
    for (const double facing : {from.facing, from.facing - turn, from.facing + turn}) {
      const PlacedShape placed(shape_, {{}, std::clamp(facing, sector_.low, sector_.high)});
      for (const double x : {from.offset.x, from.offset.x - step.x, from.offset.x + step.x}) {
        for (const double y : {from.offset.y, from.offset.y - step.y, from.offset.y + step.y}) {
          const Vec2 offset{std::clamp(x, box.min.x, box.max.x), std::clamp(y, box.min.y, box.max.y)};
          const double distance = sign_ * placed.distance(offset);
          if (distance > best.distance) best = {distance, placed.pose().facing, offset};
        }
      }
    }
    return best;
  }

  WorstAnswer refine(const Candidate& found) const {
    WorstAnswer top = found.answer;
    const double turn = turns_ > 0 ? (sector_.high - sector_.low) / turns_ : 0;
    double scale = 1;
    for (int move = 0; move < 60 && scale > 1e-3; ++move) {
      const WorstAnswer next = best_neighbour(top, found.box, step_in(found.box) * scale, turn * scale);
      if (next.distance <= top.distance) scale /= 2;
      top = next;
    }
    return top;
  }

  Shape shape_;
  CellSize cell_;
  Sector sector_;
  double sign_;
  int turns_;
};

// Every cell that is not in the drawing, out to `far` cells.
std::vector<Box> blocks_outside(const CellSet& cells, CellSize cell, Vec2 far) {
  if (cells.empty()) return {{far * -1, far}};
  std::vector<Box> blocks{{far * -1, {far.x, static_cast<double>(cells.min().y - 1)}},
                          {{-far.x, static_cast<double>(cells.max().y + 1)}, far}};
  const Coverage coverage(cells, cell);
  for (std::int64_t dy = cells.min().y; dy <= cells.max().y; ++dy) {
    double first = -far.x;
    for (const CellRun run : coverage.row(dy)) {
      blocks.push_back(block_of(dy, first, run.first - 1));
      first = run.last + 1;
    }
    blocks.push_back(block_of(dy, first, far.x));
  }
  return blocks;
}

}  // namespace

WorstAnswer worst_missed(const CellSet& cells, CellSize cell, const Shape& shape, Sector sector) {
  const double reach = reach_of(shape);
  const Vec2 far{std::ceil(reach / cell.width), std::ceil(reach / cell.height)};
  std::vector<Box> boxes;
  for (const Box& block : blocks_outside(cells, cell, far)) {
    if (!block.empty()) boxes.push_back(offsets_into(block, cell));
  }
  return WorstSearch(shape, cell, sector, -1).over(boxes);
}

WorstAnswer worst_added(const CellSet& cells, CellSize cell, const Shape& shape, Sector sector) {
  std::vector<Box> boxes;
  for (const CellRun run : cells.runs())
    boxes.push_back(offsets_into(block_of(run.dy, run.first, run.last), cell));
  return WorstSearch(shape, cell, sector, 1).over(boxes);
}

}  // namespace hitgrid::sandbox
