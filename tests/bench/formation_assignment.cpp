#include <benchmark/benchmark.h>

#include <hitgrid/formation/assignment.hpp>
#include <hitgrid/formation/formation.hpp>

namespace hitgrid {
namespace {

/// A quarter turn is the hard case: nearly every member is as good for a slot as any other.
void quarter_turn(benchmark::State& state) {
  const auto count = static_cast<std::size_t>(state.range(0));
  const std::vector<Vec2> members = slot_positions({.spacing = 10}, {{0, 0}, 90}, count);
  const std::vector<Vec2> slots = slot_positions({.spacing = 10}, {{0, 0}, 180}, count);
  for ([[maybe_unused]] auto iteration : state) benchmark::DoNotOptimize(assign_slots(members, slots));
}

BENCHMARK(quarter_turn)
    ->Name("formation-turn")
    ->Arg(20)
    ->Arg(256)
    ->Arg(1000)
    ->Arg(4096)
    ->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace hitgrid
