#include <benchmark/benchmark.h>

#include <algorithm>
#include <hitgrid/geometry/random.hpp>
#include <hitgrid/hits/agent_index.hpp>
#include <hitgrid/sync/interest.hpp>
#include <hitgrid/sync/observers.hpp>
#include <numeric>

namespace hitgrid {
namespace {

constexpr std::size_t agent_count = 100'000;
constexpr double ground_per_agent = 400;
constexpr double longest_step = 4;
constexpr double view_size = 100;
constexpr std::size_t agents_per_observer = 10;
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

AgentArrays arrays_of(const Frame& frame) {
  return {frame.size(), {&frame[0].x, sizeof(Vec2)}, {&frame[0].y, sizeof(Vec2)}};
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

/// Keeps each view and diffs it with the last, as well as that can be done: without sorting, hashing or
/// allocating.
template <class Pair>
class ViewDiffer {
 public:
  std::vector<Pair> left, entered;

  explicit ViewDiffer(std::size_t views) : starts_(views + 1), stamps_(agent_count) {}

  void start_tick() {
    left.clear();
    entered.clear();
    std::swap(seen_, seen_before_);
    starts_before_ = starts_;
    size_ = 0;
  }

  /// Keeps a mutual pair only once.
  void keep_later(Slot slot, std::span<const Slot> others) {
    Slot* end = make_room(others.size());
    for (const Slot other : others) {
      *end = other;
      end += other > slot ? 1 : 0;
    }
    size_ = end - seen_.data();
  }

  void keep_all(std::span<const Slot> others) {
    std::ranges::copy(others, make_room(others.size()));
    size_ += others.size();
  }

  /// Ends a view. They come in order.
  void diff(std::size_t view, Slot slot) {
    starts_[view + 1] = size_;
    const std::span now(seen_.data() + starts_[view], seen_.data() + size_);
    const std::span before(seen_before_.data() + starts_before_[view],
                           seen_before_.data() + starts_before_[view + 1]);
    if (std::ranges::equal(now, before)) return;
    const std::uint32_t was_seen = ++stamp_;
    const std::uint32_t is_seen = ++stamp_;
    for (const Slot other : before) stamps_[other] = was_seen;
    for (const Slot other : now) {
      if (stamps_[other] != was_seen) entered.push_back({slot, other});
      stamps_[other] = is_seen;
    }
    for (const Slot other : before) {
      if (stamps_[other] != is_seen) left.push_back({slot, other});
    }
  }

 private:
  Slot* make_room(std::size_t count) {
    if (size_ + count > seen_.size()) seen_.resize(2 * (size_ + count));
    return seen_.data() + size_;
  }

  std::vector<std::size_t> starts_, starts_before_;
  std::vector<Slot> seen_, seen_before_;
  std::size_t size_ = 0;
  std::vector<std::uint32_t> stamps_;
  std::uint32_t stamp_ = 0;
};

/// Queries every view again, from a sorted grid or the engine's index.
class Rescan {
 public:
  explicit Rescan(const View& view) : view_(view) {}

  InterestEvents tick(const Frame& frame) {
    differ_.start_tick();
    if (view_.kind == ViewKind::blocks) {
      scan_blocks(frame);
    } else {
      scan_circles(frame);
    }
    return {differ_.left, differ_.entered};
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
        differ_.keep_later(
            slot, {members_.data() + block_starts_[row - 1], members_.data() + block_starts_[row + 2]});
      }
      differ_.diff(slot, slot);
    }
  }

  void scan_circles(const Frame& frame) {
    index_.assign(arrays_of(frame));
    casts_.resize(agent_count, {Shape::circle(view_.radius)});
    for (Slot slot = 0; slot < agent_count; ++slot) casts_[slot].position = frame[slot];
    index_.query(casts_, hits_);
    for (Slot slot = 0; slot < agent_count; ++slot) {
      differ_.keep_later(slot, hits_[slot]);
      differ_.diff(slot, slot);
    }
  }

  View view_;
  ViewDiffer<SlotPair> differ_{agent_count};
  std::vector<std::size_t> homes_, block_starts_;
  std::vector<Slot> members_;
  AgentIndex index_;
  std::vector<Cast> casts_;
  HitLists hits_;
};

/// Each observer's view, as a circle whose caster it is.
std::vector<Cast> observers_views() {
  Random random(7);
  std::vector<Cast> views;
  for (Slot slot = 0; slot < agent_count; slot += agents_per_observer) {
    views.push_back(
        {.shape = Shape::circle(random.between(0.5 * view_size, 1.5 * view_size)), .caster = slot});
  }
  return views;
}

class IncrementalObservers {
 public:
  explicit IncrementalObservers(const std::vector<Cast>& views) {
    interest_.assign(arrays_of(frame_at(0)));
    for (const Cast& view : views) interest_.observe(view.caster, {.radius = view.shape.radius});
  }

  ObserverEvents tick(const Frame& frame) {
    interest_.assign(arrays_of(frame));
    return interest_.tick();
  }

 private:
  ObserverInterest interest_;
};

/// Queries every observer's view again, in one batch on the engine's index.
class RescanObservers {
 public:
  explicit RescanObservers(const std::vector<Cast>& views) : views_(views), differ_(views.size()) {}

  ObserverEvents tick(const Frame& frame) {
    differ_.start_tick();
    index_.assign(arrays_of(frame));
    for (Cast& view : views_) view.position = frame[view.caster];
    index_.query(views_, hits_);
    for (std::size_t view = 0; view < views_.size(); ++view) {
      differ_.keep_all(hits_[view]);
      differ_.diff(view, views_[view].caster);
    }
    return {differ_.left, differ_.entered};
  }

 private:
  std::vector<Cast> views_;
  ViewDiffer<Sighting> differ_;
  AgentIndex index_;
  HitLists hits_;
};

std::uint64_t key_of(SlotPair pair) {
  return std::uint64_t{std::min(pair.first, pair.second)} << 32 | std::max(pair.first, pair.second);
}

std::uint64_t key_of(Sighting pair) { return std::uint64_t{pair.observer} << 32 | pair.agent; }

/// The same for the same pairs in any order, and small enough to be printed in full.
template <class Pair>
std::uint64_t checksum(std::span<const Pair> pairs) {
  std::uint64_t sum = 0;
  for (const Pair pair : pairs) sum += Random(key_of(pair)).next();
  return sum % 1'000'000;
}

template <class Contender, class Setup>
void interest_tick(benchmark::State& state, const Setup& setup) {
  Contender contender(setup);
  std::size_t tick = 0;
  for (; tick < 2; ++tick) contender.tick(frame_at(tick));
  const auto events = contender.tick(frame_at(tick++));
  state.counters["hits"] = static_cast<double>(events.left.size() + events.entered.size());
  state.counters["left_checksum"] = static_cast<double>(checksum(events.left));
  state.counters["entered_checksum"] = static_cast<double>(checksum(events.entered));
  for ([[maybe_unused]] auto iteration : state) benchmark::DoNotOptimize(contender.tick(frame_at(tick++)));
}

template <class Ours, class Peer, class Setup>
void add_workload(const std::string& name, const Setup& setup) {
  benchmark::RegisterBenchmark((name + "/hitgrid").c_str(), interest_tick<Ours, Setup>, setup)
      ->Unit(benchmark::kMillisecond);
  benchmark::RegisterBenchmark((name + "/rescan").c_str(), interest_tick<Peer, Setup>, setup)
      ->Unit(benchmark::kMillisecond);
}

[[maybe_unused]] const bool registered = [] {
  add_workload<Incremental, Rescan>("interest-100k", View::blocks({view_size, view_size}));
  add_workload<Incremental, Rescan>("interest-circle-100k", View::circle(view_size));
  add_workload<IncrementalObservers, RescanObservers>("interest-observers-100k", observers_views());
  return true;
}();

}  // namespace
}  // namespace hitgrid
