#include <benchmark/benchmark.h>
#include <hwy/targets.h>

#include <array>
#include <chrono>
#include <cstdlib>

#include "bench/tick/contender.hpp"

namespace hitgrid::bench {
namespace {

struct Entry {
  const char* name;
  std::unique_ptr<Contender> (*make)();
  bool in_server_cases;
  bool is_peer;
};

constexpr std::array entries{
    Entry{"hitgrid", make_hitgrid, true, false},
    Entry{"hitgrid-threads", make_hitgrid_threads, false, false},
    Entry{"hitgrid-stencil", make_hitgrid_stencil, false, false},
    Entry{"boost-rtree", make_boost_rtree, true, true},
    Entry{"nanoflann", make_nanoflann, true, true},
    Entry{"plain-grid", make_plain_grid, false, true},
    Entry{"floor", make_floor, true, false},
};

constexpr std::array wall_entries{
    Entry{"hitgrid", make_hitgrid, false, false},
    Entry{"embree", make_embree, false, true},
    Entry{"tile-walk", make_tile_walk, false, true},
};

constexpr std::array instance_entries{
    Entry{"hitgrid", make_hitgrid_instances, false, false},
    Entry{"plain-loop", make_plain_loop, false, true},
};

// Google Benchmark calls a benchmark many times over. What the last call prepared is kept for the next.
struct Stage {
  std::string workload;
  std::vector<Frame> frames;
  const Entry* entry = nullptr;
  std::unique_ptr<Contender> contender;
  std::size_t first_hits = 0;
  std::size_t tick = 0;

  // Back and forth, so that no agent ever jumps.
  const Frame& next_frame() {
    const std::size_t period = 2 * frames.size() - 2;
    const std::size_t phase = ++tick % period;
    return frames[std::min(phase, period - phase)];
  }
};

Stage& stage_for(const Workload& workload, const Entry& entry) {
  static Stage stage;
  if (stage.workload != workload.name) stage = {workload.name, workload.make_frames()};
  if (stage.entry == &entry) return stage;
  stage.entry = &entry;
  stage.contender = entry.make();
  // Each frame is run once before the timing starts, but for a peer that takes seconds over one.
  const bool every_frame = !entry.is_peer || stage.frames[0].points.size() < 1'000'000;
  for (std::size_t number = every_frame ? stage.frames.size() : 1; number-- > 0;) {
    stage.contender->update(stage.frames[number]);
    stage.first_hits = stage.contender->answer(stage.frames[number]);
  }
  stage.tick = 0;
  return stage;
}

void count_walls(const Frame& frame, benchmark::UserCounters& counters) {
  const TileGrid& map = frame.walls->find(0)->tiles;
  const std::int64_t tiles = map.columns() * map.rows();
  double solid = 0;
  for (std::int64_t tile = 0; tile < tiles; ++tile)
    solid += map.solid({tile % map.columns(), tile / map.columns()}) ? 1 : 0;
  counters["solid"] = solid / static_cast<double>(tiles);
  const auto near_a_wall = [&](const Cast& cast) {
    return !frame.walls->edges_in(PlacedShape(cast.shape, *pose_of(cast)).bounds()).empty();
  };
  counters["near_a_wall"] = static_cast<double>(std::ranges::count_if(frame.casts, near_a_wall)) /
                            static_cast<double>(frame.casts.size());
}

void time_ticks(benchmark::State& state, const Workload& workload, const Entry& entry) {
  using Clock = std::chrono::steady_clock;
  Stage& stage = stage_for(workload, entry);
  std::chrono::duration<double, std::milli> upkeep{};
  for ([[maybe_unused]] auto iteration : state) {
    const Frame& frame = stage.next_frame();
    const Clock::time_point start = Clock::now();
    stage.contender->update(frame);
    upkeep += Clock::now() - start;
    benchmark::DoNotOptimize(stage.contender->answer(frame));
  }
  state.counters["hits"] = static_cast<double>(stage.first_hits);
  if (stage.frames[0].walls) count_walls(stage.frames[0], state.counters);
  state.counters["index_ms"] = {upkeep.count(), benchmark::Counter::kAvgIterations};
  state.counters["bytes_an_agent"] = static_cast<double>(stage.contender->memory_bytes()) /
                                     static_cast<double>(stage.frames[0].points.size());
}

void time_edits(benchmark::State& state, std::unique_ptr<LiveContender> (*make)(const std::vector<Point>&)) {
  EditScript script;
  const std::unique_ptr<LiveContender> contender = make(script.first_points());
  const auto step = [&] {
    std::size_t hits = 0;
    for (int turn = 0; turn < 10'000; ++turn) {
      contender->apply(script.next_edit());
      hits += contender->answer(script.next_cast());
    }
    return hits;
  };
  // A freshly built index would flatter each of them.
  for (int edit = 0; edit < 50'000; ++edit) contender->apply(script.next_edit());
  const std::size_t first_hits = step();
  for ([[maybe_unused]] auto iteration : state) benchmark::DoNotOptimize(step());
  state.counters["hits"] = static_cast<double>(first_hits);
}

template <class Run>
void add(const std::string& name, const Run& run) {
  benchmark::RegisterBenchmark(name.c_str(), run)->Unit(benchmark::kMillisecond);
}

void add_workloads(const std::vector<Workload>& workloads, std::span<const Entry> contenders,
                   bool server_cases) {
  for (const Workload& workload : workloads) {
    for (const Entry& entry : contenders) {
      if (server_cases && !entry.in_server_cases) continue;
      add(workload.name + "/" + entry.name,
          [workload, &entry](benchmark::State& state) { time_ticks(state, workload, entry); });
    }
  }
}

[[maybe_unused]] const bool registered = [] {
  // Highway gives the better instruction sets the lower bits.
  if (std::getenv("HITGRID_BENCH_NO_AVX512") != nullptr) hwy::DisableTargets(HWY_AVX2 - 1);
  add_workloads(tick_workloads(), entries, false);
  add_workloads(wall_workloads(), wall_entries, false);
  add_workloads(instance_workloads(), instance_entries, false);
  add_workloads(server_workloads(), entries, true);
  add("server-edits/hitgrid", [](benchmark::State& state) { time_edits(state, make_live_hitgrid); });
  add("server-edits/boost-rtree", [](benchmark::State& state) { time_edits(state, make_live_boost_rtree); });
  add("server-edits/nanoflann", [](benchmark::State& state) { time_edits(state, make_live_nanoflann); });
  return true;
}();

}  // namespace

}  // namespace hitgrid::bench
