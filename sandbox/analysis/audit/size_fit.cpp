#include "analysis/audit/size_fit.hpp"

#include <algorithm>
#include <utility>

namespace hitgrid::sandbox {

double SizeRange::roundest() const {
  const double middle = (least + most) / 2;
  for (int power = 7; power > -9; --power) {
    const double unit = std::pow(10.0, std::abs(power));
    for (const double multiple : {5, 1}) {
      const double count = multiple * std::round((power < 0 ? middle * unit : middle / unit) / multiple);
      const double value = power < 0 ? count / unit : count * unit;
      if (value >= least && value < most) return value + 0.0;
    }
  }
  return middle;
}

SizeRange best_size_range(std::vector<SizeThreshold> thresholds, SizeRange tried, double preferred) {
  std::ranges::sort(thresholds, {}, &SizeThreshold::size);
  SizeRange best = tried;
  std::optional<std::pair<int, double>> best_rank;
  const auto consider = [&](SizeRange range, int mistakes) {
    const std::pair rank(mistakes, std::abs(std::clamp(preferred, range.least, range.most) - preferred));
    if (best_rank && rank >= *best_rank) return;
    best_rank = rank;
    best = range;
  };
  const double same = std::max(3e-6, 1e-9 * (tried.most - tried.least));
  int mistakes = 0;  // More than at the least size.
  double from = tried.least;
  for (auto next = thresholds.begin(); next != thresholds.end();) {
    const double first = next->size;
    consider({from, first}, mistakes);
    int answered = 0;
    int unanswered = 0;
    for (; next != thresholds.end() && next->size <= first + same; ++next) {
      ++(next->answered ? answered : unanswered);
      from = next->size;
    }
    // Agents at one distance that were answered both ways stand on the server's border, where it rounds.
    if (answered > 0 && unanswered > 0)
      consider({first, std::min(first + same, tried.most)}, mistakes - answered);
    mistakes += unanswered - answered;
  }
  consider({from, tried.most}, mistakes);
  return best;
}

}  // namespace hitgrid::sandbox
