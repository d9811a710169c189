#include <array>
#include <hitgrid/geometry/limits.hpp>
#include <hitgrid/hits/method.hpp>
#include <string>

namespace hitgrid {
namespace {

constexpr std::array<AlgorithmInfo, 7> table{{
    {Algorithm::reference, "reference", "Every agent, by the plain distance in doubles", true, false},
    {Algorithm::polar, "polar", "Every agent: a radius test, then the bearing by atan2", true, false},
    {Algorithm::dot, "dot", "Every agent: a radius test, then dot and cross products", true, false},
    {Algorithm::exact, "exact", "A spatial grid and vector instructions", true, true},
    {Algorithm::snapped, "snapped", "The cast and each agent move to their cells' centres", false, false},
    {Algorithm::stencil_list, "stencil-list", "Every agent: its cell offset is sought in a list", false,
     false},
    {Algorithm::stencil, "stencil", "The stencil's rows, read straight out of a grid", false, true},
}};

}  // namespace

std::span<const AlgorithmInfo> algorithms() { return table; }

const AlgorithmInfo& info_of(Algorithm algorithm) {
  const auto index = static_cast<std::size_t>(algorithm);
  if (index >= table.size()) throw InputError("there is no algorithm number " + std::to_string(index));
  return table[index];
}

std::optional<Algorithm> algorithm_named(std::string_view name) {
  for (const AlgorithmInfo& info : table) {
    if (info.name == name) return info.algorithm;
  }
  return std::nullopt;
}

}  // namespace hitgrid
