#include <algorithm>
#include <hitgrid/stencil/checks.hpp>
#include <hitgrid/stencil/stencil.hpp>
#include <utility>

namespace hitgrid {
namespace {

// The box holds the caster's cell too, which keeps every offset small.
void check_span(const Box& offsets) {
  const Vec2 size = offsets.size() + Vec2{1, 1};
  if (size.x > max_stencil_side || size.y > max_stencil_side) refuse_stencil_size(size.x, size.y);
}

Vec2 as_point(std::int64_t x, std::int64_t y) { return {static_cast<double>(x), static_cast<double>(y)}; }

std::vector<CellRun> runs_of(std::span<const Cell> offsets) {
  Box box{{}, {}};
  for (const Cell offset : offsets) box.include(as_point(offset.x, offset.y));
  check_span(box);
  std::vector<CellRun> runs;
  for (const Cell offset : offsets) {
    const auto x = static_cast<std::int32_t>(offset.x);
    const auto y = static_cast<std::int32_t>(offset.y);
    if (!runs.empty() && runs.back().dy == y && runs.back().last + 1 == x) {
      runs.back().last = x;
    } else {
      runs.push_back({y, x, x});
    }
  }
  return runs;
}

bool starts_before(CellRun a, CellRun b) { return std::pair(a.dy, a.first) < std::pair(b.dy, b.first); }

// Reads the columns as rows, which is a quarter turn. `open` holds each column's latest run.
std::vector<CellRun> quarter_turn(const CellSet& cells) {
  std::vector<CellRun> turned;
  constexpr std::size_t none = SIZE_MAX;
  std::vector<std::size_t> open(cells.max().x - cells.min().x + 1, none);
  for (const CellRun run : cells.runs()) {
    for (std::int32_t x = run.first; x <= run.last; ++x) {
      std::size_t& latest = open[x - cells.min().x];
      if (latest != none && turned[latest].first == 1 - run.dy) {
        turned[latest].first = -run.dy;
      } else {
        latest = turned.size();
        turned.push_back({x, -run.dy, -run.dy});
      }
    }
  }
  return turned;
}

}  // namespace

CellSet::CellSet(std::span<const Cell> offsets) : CellSet(runs_of(offsets)) {}

CellSet::CellSet(std::vector<CellRun> runs) : runs_(std::move(runs)) {
  std::erase_if(runs_, [](CellRun run) { return run.first > run.last; });
  if (runs_.empty()) return;
  if (!std::is_sorted(runs_.begin(), runs_.end(), starts_before)) {
    std::sort(runs_.begin(), runs_.end(), starts_before);
  }
  min_ = {runs_.front().first, runs_.front().dy};
  max_ = {runs_.front().last, runs_.back().dy};
  for (const CellRun run : runs_) {
    min_.x = std::min<std::int64_t>(min_.x, run.first);
    max_.x = std::max<std::int64_t>(max_.x, run.last);
  }
  Box box{{}, {}};
  box.include(as_point(min_.x, min_.y));
  box.include(as_point(max_.x, max_.y));
  check_span(box);

  std::size_t kept = 0;
  for (const CellRun run : runs_) {
    if (kept > 0 && runs_[kept - 1].dy == run.dy && run.first <= runs_[kept - 1].last + 1) {
      runs_[kept - 1].last = std::max(runs_[kept - 1].last, run.last);
    } else {
      runs_[kept++] = run;
    }
  }
  runs_.resize(kept);
  runs_.shrink_to_fit();
  for (const CellRun run : runs_) size_ += run.last - run.first + 1;
}

bool CellSet::contains(Cell offset) const {
  const auto run = std::partition_point(runs_.begin(), runs_.end(), [&](CellRun other) {
    return other.dy < offset.y || (other.dy == offset.y && other.last < offset.x);
  });
  return run != runs_.end() && run->dy == offset.y && run->first <= offset.x;
}

std::vector<Cell> CellSet::cells() const {
  std::vector<Cell> offsets;
  offsets.reserve(size_);
  for (const CellRun run : runs_) {
    for (std::int64_t x = run.first; x <= run.last; ++x) offsets.push_back({x, run.dy});
  }
  return offsets;
}

CellSet CellSet::turned(int quarters) const {
  std::vector<CellRun> runs = (quarters & 1) != 0 ? quarter_turn(*this) : runs_;
  if ((quarters & 2) != 0) {
    for (CellRun& run : runs) run = {-run.dy, -run.last, -run.first};
  }
  return CellSet(std::move(runs));
}

}  // namespace hitgrid
