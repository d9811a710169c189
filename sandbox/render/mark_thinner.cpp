#include "render/mark_thinner.hpp"

#include <algorithm>

namespace hitgrid::sandbox {
namespace {

constexpr std::size_t most_unthinned_marks = 2000;
constexpr double square_pixels = 2;

}  // namespace

MarkThinner::MarkThinner(const Sketch& sketch, std::size_t marks)
    : side_(sketch.span(square_pixels)), view_(sketch.camera().visible()) {
  if (marks <= most_unthinned_marks || view_.empty()) return;
  columns_ = static_cast<std::int64_t>(view_.size().x / side_) + 1;
  rows_ = static_cast<std::int64_t>(view_.size().y / side_) + 1;
  covered_.resize(columns_ * rows_);
}

bool MarkThinner::hides(Vec2 at, double radius) {
  if (covered_.empty() || !view_.contains(at)) return false;
  const auto column = static_cast<std::int64_t>((at.x - view_.min.x) / side_);
  const auto row = static_cast<std::int64_t>((at.y - view_.min.y) / side_);
  if (covered_[row * columns_ + column] != 0) return true;
  const auto reach = static_cast<std::int64_t>(radius / square_pixels);
  const std::int64_t left = std::max<std::int64_t>(column - reach, 0);
  const std::int64_t right = std::min(column + reach + 1, columns_);
  for (std::int64_t y = std::max<std::int64_t>(row - reach, 0); y < std::min(row + reach + 1, rows_); ++y)
    std::fill_n(&covered_[y * columns_ + left], right - left, 1);
  return false;
}

}  // namespace hitgrid::sandbox
