#include <benchmark/benchmark.h>

#include <hitgrid/hits/agent_index.hpp>

#include "bench/tick/workload.hpp"

// What the library's options cost: other layouts of the caller's agents, a predicate, and sorted answers.
namespace hitgrid::bench {
namespace {

constexpr std::size_t uniform_100k = 1;
constexpr std::size_t uniform_1m = 2;

enum class Layout { separate_doubles, paired_doubles, whole_agents };

void time_assign(benchmark::State& state, Layout layout) {
  static const std::vector<Point> points = tick_workloads()[uniform_1m].make_frames()[0].points;
  std::vector<double> xs;
  std::vector<double> ys;
  std::vector<Vec2> pairs;
  std::vector<Agent> agents;
  for (const Point point : points) {
    xs.push_back(point.x);
    ys.push_back(point.y);
    pairs.push_back(point.vec());
    agents.push_back({point.vec(), 0.1 * static_cast<double>(agents.size() % 50), 1U << agents.size() % 4});
  }
  AgentIndex index;
  const auto assign = [&] {
    if (layout == Layout::whole_agents) return index.assign(agents);
    if (layout == Layout::separate_doubles) return index.assign({points.size(), xs.data(), ys.data()});
    index.assign({points.size(), {&pairs[0].x, sizeof(Vec2)}, {&pairs[0].y, sizeof(Vec2)}});
  };
  assign();
  for ([[maybe_unused]] auto iteration : state) assign();
  std::vector<Slot> hits;
  index.query({Shape::circle(1000)}, hits);
  state.counters["hits"] = static_cast<double>(hits.size());
  state.counters["bytes_an_agent"] =
      static_cast<double>(index.memory_bytes()) / static_cast<double>(points.size());
}

void time_frame(benchmark::State& state, const Frame& frame, const QueryOptions& options, bool singly) {
  AgentIndex index;
  index.assign(
      {frame.points.size(), {&frame.points[0].x, sizeof(Point)}, {&frame.points[0].y, sizeof(Point)}});
  HitLists lists;
  std::vector<Slot> hits;
  index.query(frame.casts, lists, options);
  for ([[maybe_unused]] auto iteration : state) {
    if (singly) {
      for (const Cast& cast : frame.casts) index.query(cast, hits, options);
    } else {
      index.query(frame.casts, lists, options);
    }
  }
  state.counters["hits"] = static_cast<double>(lists.total_hits());
}

void time_casts(benchmark::State& state, const QueryOptions& options, bool singly) {
  static const Frame frame = tick_workloads()[uniform_100k].make_frames()[0];
  time_frame(state, frame, options, singly);
}

// Circles as large as a player's view, from where the casts stand.
void time_views(benchmark::State& state, double radius, bool sorted) {
  Frame frame = tick_workloads()[uniform_100k].make_frames()[0];
  for (Cast& cast : frame.casts) cast.shape = Shape::circle(radius);
  time_frame(state, frame, {.sorted = sorted}, false);
}

// Ten times the agents on one spot, with ten times the casts, should take ten times as long.
void time_limit_on_a_spot(benchmark::State& state, std::size_t count, bool keyed) {
  Frame frame{.points = std::vector<Point>(count, {30, 40})};
  frame.casts.resize(count / 10, {.shape = Shape::circle(100), .limit = 5});
  Random random(1);
  std::vector<std::uint64_t> keys(count);
  for (std::uint64_t& key : keys) key = random.next();
  time_frame(state, frame, {.tie_keys = keyed ? keys.data() : nullptr}, false);
}

[[maybe_unused]] const bool registered = [] {
  const auto add = [](const char* name, auto run, const auto&... arguments) {
    benchmark::RegisterBenchmark(name, run, arguments...)->Unit(benchmark::kMillisecond);
  };
  add("assign-separate-doubles/hitgrid", time_assign, Layout::separate_doubles);
  add("assign-paired-doubles/hitgrid", time_assign, Layout::paired_doubles);
  add("assign-whole-agents/hitgrid", time_assign, Layout::whole_agents);
  add("casts-batch/hitgrid", time_casts, QueryOptions{}, false);
  add("casts-singly/hitgrid", time_casts, QueryOptions{}, true);
  add("casts-sorted/hitgrid", time_casts, QueryOptions{.sorted = true}, false);
  const QueryOptions filtered{.accept = [](std::size_t /*cast*/, Slot slot) { return slot % 2 == 0; }};
  add("casts-predicate/hitgrid", time_casts, filtered, false);
  for (const int radius : {100, 200, 400, 800}) {
    const std::string name = "views-" + std::to_string(radius);
    add((name + "/unsorted").c_str(), time_views, radius, false);
    add((name + "/sorted").c_str(), time_views, radius, true);
  }
  for (const std::size_t thousands : {10, 100}) {
    const std::string name = "limit-one-spot-" + std::to_string(thousands) + "k";
    add((name + "/by-slot").c_str(), time_limit_on_a_spot, thousands * 1000, false);
    add((name + "/by-key").c_str(), time_limit_on_a_spot, thousands * 1000, true);
  }
  return true;
}();

}  // namespace
}  // namespace hitgrid::bench
