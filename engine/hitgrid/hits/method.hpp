#pragma once

#include <hitgrid/stencil/bake.hpp>
#include <optional>
#include <span>
#include <string_view>

namespace hitgrid {

enum class Algorithm { reference, polar, dot, exact, snapped, stencil_list, stencil };

struct AlgorithmInfo {
  Algorithm algorithm{};
  std::string_view name{};
  std::string_view summary{};
  bool follows_hit_rule{};  ///< False for the approximate ones.
  bool indexed{};           ///< False when every cast looks at every agent.
};

/// Every algorithm, in the order of `Algorithm`.
std::span<const AlgorithmInfo> algorithms();
const AlgorithmInfo& info_of(Algorithm algorithm);
std::optional<Algorithm> algorithm_named(std::string_view name);

/// How casts are answered.
struct Method {
  Algorithm algorithm = Algorithm::exact;
  /// For the approximate algorithms, and the cell also for authored stencils. `exact` picks its own grid.
  BakeOptions grid{};

  friend constexpr bool operator==(const Method&, const Method&) = default;
};

}  // namespace hitgrid
