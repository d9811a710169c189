#include <benchmark/benchmark.h>

#include <bit>
#include <hitgrid/hits/agent_index.hpp>
#include <map>

#include "base/thread_pool.hpp"
#include "bench/tick/contender.hpp"

namespace hitgrid::bench {
namespace {

AgentArrays arrays_of(std::span<const Point> points) {
  return {points.size(), {&points[0].x, sizeof(Point)}, {&points[0].y, sizeof(Point)}};
}

class Hitgrid final : public Contender {
 public:
  Hitgrid(Algorithm algorithm, Executor* executor) : index_({algorithm}), executor_(executor) {}

  void update(const Frame& frame) override {
    AgentArrays arrays = arrays_of(frame.points);
    if (!frame.bodies.empty()) arrays.body = frame.bodies.data();
    index_.assign(arrays, executor_);
  }
  std::size_t answer(const Frame& frame) override {
    index_.query(frame.casts, hits_, {.walls = frame.walls.get()}, executor_);
    return hits_.total_hits();
  }
  std::size_t memory_bytes() const override { return index_.memory_bytes(); }

 private:
  AgentIndex index_;
  Executor* executor_;
  HitLists hits_;
};

// An index for each world. As on a server, a world's whole tick is done before the next one's.
class HitgridInstances final : public Contender {
 public:
  void update(const Frame& frame) override { indexes_.resize(frame.worlds); }
  std::size_t answer(const Frame& frame) override {
    const std::size_t agents = frame.points.size() / frame.worlds;
    const std::size_t casts = frame.casts.size() / frame.worlds;
    std::size_t total = 0;
    for (std::size_t world = 0; world < frame.worlds; ++world) {
      indexes_[world].assign(arrays_of(std::span(frame.points).subspan(world * agents, agents)));
      for (const Cast& cast : std::span(frame.casts).subspan(world * casts, casts)) {
        indexes_[world].query(cast, hits_, options_);
        total += hits_.size();
      }
    }
    return total;
  }
  std::size_t memory_bytes() const override { return indexes_.size() * indexes_[0].memory_bytes(); }

 private:
  std::vector<AgentIndex> indexes_;
  QueryOptions options_;
  std::vector<Slot> hits_;
};

// What no method can avoid: reading each position once, and writing each hit once.
class Floor final : public Contender {
 public:
  void update(const Frame& frame) override {
    std::uint64_t blend = 0;
    for (const Point point : frame.points) blend ^= std::bit_cast<std::uint64_t>(point);
    benchmark::DoNotOptimize(blend);
  }
  std::size_t answer(const Frame& frame) override {
    std::size_t& count = counts_[&frame];
    if (count == 0) {  // Only in the rounds before the timing starts.
      Hitgrid counter(Algorithm::exact, nullptr);
      counter.update(frame);
      count = counter.answer(frame);
      hits_.resize(std::max(hits_.size(), count));
    }
    std::memset(hits_.data(), 1, count * sizeof(Slot));
    benchmark::DoNotOptimize(hits_.data());
    benchmark::ClobberMemory();
    return count;
  }

 private:
  std::map<const Frame*, std::size_t> counts_;
  std::vector<Slot> hits_;
};

class LiveHitgrid final : public LiveContender {
 public:
  explicit LiveHitgrid(const std::vector<Point>& points) { index_.assign(arrays_of(points)); }

  void apply(const EditScript::Edit& edit) override {
    if (!edit.after) return index_.remove(edit.slot);
    if (edit.before) return index_.move(edit.slot, edit.after->vec());
    index_.set(edit.slot, {edit.after->vec()});
  }
  std::size_t answer(const Cast& cast) override {
    index_.query(cast, hits_);
    return hits_.size();
  }

 private:
  AgentIndex index_;
  std::vector<Slot> hits_;
};

}  // namespace

std::unique_ptr<Contender> make_hitgrid() { return std::make_unique<Hitgrid>(Algorithm::exact, nullptr); }
std::unique_ptr<Contender> make_hitgrid_threads() {
  return std::make_unique<Hitgrid>(Algorithm::exact, &sandbox::thread_pool());
}
std::unique_ptr<Contender> make_hitgrid_stencil() {
  return std::make_unique<Hitgrid>(Algorithm::stencil, nullptr);
}
std::unique_ptr<Contender> make_hitgrid_instances() { return std::make_unique<HitgridInstances>(); }
std::unique_ptr<Contender> make_floor() { return std::make_unique<Floor>(); }
std::unique_ptr<LiveContender> make_live_hitgrid(const std::vector<Point>& points) {
  return std::make_unique<LiveHitgrid>(points);
}

}  // namespace hitgrid::bench
