#pragma once

#include <cmath>
#include <cstdint>
#include <hitgrid/geometry/angle.hpp>

namespace hitgrid {

/// SplitMix64. The standard distributions differ between libraries, and a seed must mean the same everywhere.
class Random {
 public:
  constexpr explicit Random(std::uint64_t seed) : state_(seed) {}

  constexpr std::uint64_t next() {
    std::uint64_t mixed = state_ += 0x9E37'79B9'7F4A'7C15;
    mixed = (mixed ^ (mixed >> 30)) * 0xBF58'476D'1CE4'E5B9;
    mixed = (mixed ^ (mixed >> 27)) * 0x94D0'49BB'1331'11EB;
    return mixed ^ (mixed >> 31);
  }

  /// In [0, 1).
  constexpr double unit() { return static_cast<double>(next() >> 11) * 0x1p-53; }
  constexpr double between(double low, double high) { return low + (high - low) * unit(); }
  /// In [0, count).
  constexpr std::uint32_t below(std::uint64_t count) {
    return static_cast<std::uint32_t>(((next() >> 32) * count) >> 32);
  }
  /// In [low, high].
  constexpr int whole(int low, int high) { return low + static_cast<int>(below(high - low + 1)); }
  constexpr bool chance(double probability) { return unit() < probability; }
  constexpr Vec2 inside(const Box& box) {
    return {between(box.min.x, box.max.x), between(box.min.y, box.max.y)};
  }
  /// Normal in both axes, around the origin.
  Vec2 scatter(double sigma) {
    const double reach = sigma * std::sqrt(-2 * std::log(1 - unit()));
    return direction_of(between(0, 360)) * reach;
  }

  friend constexpr bool operator==(Random, Random) = default;

 private:
  std::uint64_t state_;
};

}  // namespace hitgrid
