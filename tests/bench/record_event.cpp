#include <benchmark/benchmark.h>
#include <hitgrid/record/recorder.h>

#include <chrono>
#include <filesystem>
#include <fstream>
#include <hitgrid/geometry/vec2.hpp>
#include <random>
#include <thread>
#include <vector>

#include "base/platform.hpp"

namespace hitgrid {
namespace {

constexpr std::size_t recorded_agents = 5000;
constexpr int recorded_ticks = 200;

std::string recording_path() {
  return (std::filesystem::temp_directory_path() /
          ("hitgrid-bench-" + std::to_string(platform::process_id())))
      .string();
}

/// An iteration is a tick in which every agent moves, and its time is that of one event. `between` is not
/// timed: it stands for the rest of the tick.
template <class Record, class Between>
void time_events(benchmark::State& state, const Record& record, const Between& between) {
  std::mt19937 random(1);
  std::uniform_real_distribution<double> step(-10, 10);
  std::vector<Vec2> positions(recorded_agents);
  double time = 0;
  for ([[maybe_unused]] auto iteration : state) {
    time += 0.05;
    for (Vec2& position : positions) position = position + Vec2{step(random), step(random)};
    const auto start = std::chrono::steady_clock::now();
    for (std::size_t id = 0; id < recorded_agents; ++id) record(time, id, positions[id]);
    const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
    state.SetIterationTime(taken.count() / recorded_agents);
    between();
  }
}

void read_back(benchmark::State& state, std::uint64_t dropped) {
  std::ifstream file(recording_path());
  std::size_t moves = 0;
  for (std::string line; std::getline(file, line);) moves += line.starts_with(R"({"type":"agent")") ? 1 : 0;
  std::filesystem::remove(recording_path());
  state.counters["hits"] = static_cast<double>(moves);
  state.counters["dropped"] = static_cast<double>(dropped);
  if (dropped > 0 || moves != recorded_agents * recorded_ticks)
    state.SkipWithError("not every event was read back");
}

void with_recorder(benchmark::State& state, int one_thread) {
  const std::string path = recording_path();
  // Nothing is repeated, so that the lines can be counted.
  const hitgrid_recorder_options options{
      .path = path.c_str(), .repeat_seconds = 1e9, .text_bytes = 1 << 29, .one_thread = one_thread};
  hitgrid_recorder* const recorder = hitgrid_recorder_open(&options);
  time_events(
      state,
      [&](double time, std::size_t id, Vec2 at) { hitgrid_record_move(recorder, time, id, at.x, at.y); },
      [&] {
        while (hitgrid_recorder_status_of(recorder).waiting > 0)
          std::this_thread::sleep_for(std::chrono::milliseconds(1));
      });
  read_back(state, hitgrid_recorder_close(recorder).dropped);
}

/// With three decimals, as a server would write them. Exact numbers would take longer.
void with_fprintf(benchmark::State& state) {
  std::FILE* const file = std::fopen(recording_path().c_str(), "w");
  if (file == nullptr) return state.SkipWithError("cannot write a temporary file");
  time_events(
      state,
      [&](double time, std::size_t id, Vec2 at) {
        std::fprintf(file, "{\"type\":\"agent\",\"time\":%.3f,\"id\":%zu,\"x\":%.3f,\"y\":%.3f}\n", time, id,
                     at.x, at.y);
      },
      [] {});
  std::fclose(file);
  read_back(state, 0);
}

void per_event(benchmark::internal::Benchmark* run) { run->UseManualTime()->Iterations(recorded_ticks); }

BENCHMARK_CAPTURE(with_recorder, shared, 0)->Name("record-event/hitgrid")->Apply(per_event);
BENCHMARK_CAPTURE(with_recorder, alone, 1)->Name("record-event/hitgrid-one-thread")->Apply(per_event);
BENCHMARK(with_fprintf)->Name("record-event/fprintf")->Apply(per_event);

}  // namespace
}  // namespace hitgrid
