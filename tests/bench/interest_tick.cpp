#include <benchmark/benchmark.h>

#include <algorithm>
#include <hitgrid/geometry/random.hpp>
#include <hitgrid/hits/agent_index.hpp>
#include <hitgrid/sync/interest.hpp>
#include <numeric>

namespace hitgrid {
namespace {

constexpr std::size_t agent_count = 100'000;
constexpr double ground_per_agent = 400;
constexpr double longest_step = 4;
constexpr double view_size = 100;
constexpr std::size_t frame_count = 9;

using Frame = std::vector<Vec2>;

double world_side() { return std::sqrt(ground_per_agent * agent_count); }

/// Each agent walks straight at its own speed. The frames play forwards and back, so moving is not timed.
const Frame& frame_at(std::size_t tick) {
  static const std::vector<Frame> frames = [] {
    std::vector<Frame> all(frame_count);
    Random random(6);
    const Box start = Box{{0, 0}, {world_side(), world_side()}}.grown(-longest_step * frame_count);
    for (std::size_t agent = 0; agent < agent_count; ++agent) {
      Vec2 position = random.inside(start);
      const Vec2 heading = direction_of(random.between(0, 360));
      const Vec2 step = heading * random.between(0, longest_step);
      for (Frame& frame : all) frame.push_back(position = position + step);
    }
    return all;
  }();
  const std::size_t round_trip = 2 * (frame_count - 1);
  return frames[std::min(tick % round_trip, round_trip - tick % round_trip)];
}

class Incremental {
 public:
  explicit Incremental(const View& view) : manager_(view) {}

  InterestEvents tick(const Frame& frame) {
    manager_.assign(frame.size(), {&frame[0].x, sizeof(Vec2)}, {&frame[0].y, sizeof(Vec2)});
    return manager_.tick();
  }

 private:
  InterestManager manager_;
};

/// Queries every view again and diffs it with the last, as well as that can be done: from a sorted grid or
/// the engine's index, without sorting, hashing or allocating, and keeping each mutual pair only once.
class Rescan {
 public:
  explicit Rescan(const View& view) : view_(view), starts_(agent_count + 1), stamps_(agent_count) {}

  InterestEvents tick(const Frame& frame) {
    left_.clear();
    entered_.clear();
    std::swap(seen_, seen_before_);
    starts_before_ = starts_;
    size_ = 0;
    if (view_.kind == ViewKind::blocks) {
      scan_blocks(frame);
    } else {
      scan_circles(frame);
    }
    return {left_, entered_};
  }

 private:
  void scan_blocks(const Frame& frame) {
    const auto side = static_cast<std::size_t>(world_side() / view_size) + 3;
    homes_.resize(agent_count);
    members_.resize(agent_count);
    block_starts_.assign(side * side + 1, 0);
    for (Slot slot = 0; slot < agent_count; ++slot) {
      const Cell cell = cell_of(frame[slot], view_.block);
      homes_[slot] = (cell.y + 1) * side + cell.x + 1;
      ++block_starts_[homes_[slot]];
    }
    std::partial_sum(block_starts_.begin(), block_starts_.end(), block_starts_.begin());
    for (Slot slot = 0; slot < agent_count; ++slot) members_[--block_starts_[homes_[slot]]] = slot;

    for (Slot slot = 0; slot < agent_count; ++slot) {
      for (const std::size_t row : {homes_[slot] - side, homes_[slot], homes_[slot] + side}) {
        keep(slot, {members_.data() + block_starts_[row - 1], members_.data() + block_starts_[row + 2]});
      }
      diff(slot);
    }
  }

  void scan_circles(const Frame& frame) {
    index_.assign(AgentArrays{frame.size(), {&frame[0].x, sizeof(Vec2)}, {&frame[0].y, sizeof(Vec2)}});
    casts_.resize(agent_count, {Shape::circle(view_.radius)});
    for (Slot slot = 0; slot < agent_count; ++slot) casts_[slot].position = frame[slot];
    index_.query(casts_, hits_);
    for (Slot slot = 0; slot < agent_count; ++slot) {
      keep(slot, hits_[slot]);
      diff(slot);
    }
  }

  void keep(Slot slot, std::span<const Slot> others) {
    if (size_ + others.size() > seen_.size()) seen_.resize(2 * (size_ + others.size()));
    Slot* end = seen_.data() + size_;
    for (const Slot other : others) {
      *end = other;
      end += other > slot ? 1 : 0;
    }
    size_ = end - seen_.data();
  }

  void diff(Slot slot) {
    starts_[slot + 1] = size_;
    const std::span now(seen_.data() + starts_[slot], seen_.data() + size_);
    const std::span before(seen_before_.data() + starts_before_[slot],
                           seen_before_.data() + starts_before_[slot + 1]);
    if (std::ranges::equal(now, before)) return;
    const std::uint32_t was_seen = ++stamp_;
    const std::uint32_t is_seen = ++stamp_;
    for (const Slot other : before) stamps_[other] = was_seen;
    for (const Slot other : now) {
      if (stamps_[other] != was_seen) entered_.push_back({slot, other});
      stamps_[other] = is_seen;
    }
    for (const Slot other : before) {
      if (stamps_[other] != is_seen) left_.push_back({slot, other});
    }
  }

  View view_;
  std::vector<std::size_t> homes_, block_starts_, starts_, starts_before_;
  std::vector<Slot> members_, seen_, seen_before_;
  std::size_t size_ = 0;
  std::vector<std::uint32_t> stamps_;
  std::uint32_t stamp_ = 0;
  AgentIndex index_;
  std::vector<Cast> casts_;
  HitLists hits_;
  std::vector<SlotPair> left_, entered_;
};

/// The same for the same pairs in any order, and small enough to be printed in full.
std::uint64_t checksum(std::span<const SlotPair> pairs) {
  std::uint64_t sum = 0;
  for (const SlotPair pair : pairs) {
    const auto [low, high] = std::minmax(pair.first, pair.second);
    sum += Random(std::uint64_t{low} << 32 | high).next();
  }
  return sum % 1'000'000;
}

template <class Contender>
void interest_tick(benchmark::State& state, const View& view) {
  Contender contender(view);
  std::size_t tick = 0;
  for (; tick < 2; ++tick) contender.tick(frame_at(tick));
  const InterestEvents events = contender.tick(frame_at(tick++));
  state.counters["hits"] = static_cast<double>(events.left.size() + events.entered.size());
  state.counters["left_checksum"] = static_cast<double>(checksum(events.left));
  state.counters["entered_checksum"] = static_cast<double>(checksum(events.entered));
  for ([[maybe_unused]] auto iteration : state) benchmark::DoNotOptimize(contender.tick(frame_at(tick++)));
}

void add_workload(const std::string& name, const View& view) {
  benchmark::RegisterBenchmark((name + "/hitgrid").c_str(), interest_tick<Incremental>, view)
      ->Unit(benchmark::kMillisecond);
  benchmark::RegisterBenchmark((name + "/rescan").c_str(), interest_tick<Rescan>, view)
      ->Unit(benchmark::kMillisecond);
}

[[maybe_unused]] const bool registered = [] {
  add_workload("interest-100k", View::blocks({view_size, view_size}));
  add_workload("interest-circle-100k", View::circle(view_size));
  return true;
}();

}  // namespace
}  // namespace hitgrid
