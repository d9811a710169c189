#pragma once

#include <cmath>
#include <optional>
#include <vector>

/// Finding one size of a shape from a server's answers.
namespace hitgrid::sandbox {

/// An agent that is hit from some size on, and what the server said of it.
struct SizeThreshold {
  double size = 0;
  bool answered = false;
};

/// The sizes from `least` up to `most` give the fewest wrong answers.
struct SizeRange {
  double least = 0;
  double most = 0;

  /// The one that a person is likeliest to have typed.
  double roundest() const;
};

/// The least size up to `most` at which `hits(size)`, which must never turn false as the size grows.
/// Nothing if the answer is the same for all sizes.
template <class Test>
std::optional<double> threshold_between(double least, double most, const Test& hits) {
  if (hits(least) || !hits(most)) return std::nullopt;
  for (int halving = 0; halving < 36; ++halving) {
    const double middle = (least + most) / 2;
    (hits(middle) ? most : least) = middle;
  }
  return most;
}

/// Within `tried`. Of several that are as good, the nearest to `preferred`.
SizeRange best_size_range(std::vector<SizeThreshold> thresholds, SizeRange tried, double preferred);

}  // namespace hitgrid::sandbox
