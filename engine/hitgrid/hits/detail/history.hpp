#pragma once

#include <hitgrid/hits/detail/resolver.hpp>
#include <memory>
#include <optional>
#include <vector>

namespace hitgrid::detail {

/// How an agent got from one record to the next. Of two marks, the later in this list counts.
enum class Arrival : std::uint8_t {
  walked,
  teleported,
  anew,  ///< It was gone in between.
};

/// The agents at one call of `record`.
struct Snapshot {
  double time = 0;
  AgentStore agents;
  std::vector<Arrival> arrivals;  ///< By slot. Those past its end walked.
  /// Each agent as the disc that holds its body all the way to the next snapshot. So a fast agent is only a
  /// large body, which the grids keep apart from the small ones.
  Resolver swept{Method{}};
  std::vector<Slot> unbounded_sweeps;  ///< Those whose disc is too large for a body.

  Arrival arrival(Slot slot) const {
    if (!agents.has(slot)) return Arrival::anew;
    return slot < arrivals.size() ? arrivals[slot] : Arrival::walked;
  }
};

/// A time in the past: at a snapshot, or a share of the way to the next.
struct Moment {
  const Snapshot* before = nullptr;  ///< Null before the first record, when there was nobody.
  const Snapshot* after = nullptr;   ///< Null at the time of `before` itself.
  double share = 0;

  bool has(Slot slot) const {
    return before != nullptr && before->agents.has(slot) &&
           (after == nullptr || after->arrival(slot) != Arrival::anew);
  }
  /// These two need an agent that was there.
  Vec2 position(Slot slot) const {
    const Vec2 from = before->agents.position(slot);
    if (!walks(slot)) return from;
    const Vec2 point = from + (after->agents.position(slot) - from) * share;
    return {std::clamp(point.x, -max_coordinate, max_coordinate),
            std::clamp(point.y, -max_coordinate, max_coordinate)};
  }
  Agent agent(Slot slot) const {
    const AgentStore& agents = before->agents;
    double elevation = agents.elevation(slot);
    if (walks(slot) && after->agents.elevation(slot) != elevation)
      elevation = std::lerp(elevation, after->agents.elevation(slot), share);
    return {position(slot), agents.body(slot), agents.layers(slot), elevation, agents.height(slot)};
  }
  std::optional<Agent> find(Slot slot) const { return has(slot) ? std::optional(agent(slot)) : std::nullopt; }

 private:
  bool walks(Slot slot) const {
    return after != nullptr && (slot >= after->arrivals.size() || after->arrivals[slot] == Arrival::walked);
  }
};

/// By slot, while a snapshot is being swept.
struct SweptDiscs {
  std::vector<float> x;
  std::vector<float> y;
  std::vector<float> radius;  ///< Not a number in an empty slot.
  std::vector<std::uint8_t> present;
};

/// The snapshots of the last few seconds. Without any, it holds no memory.
class History {
 public:
  History() = default;
  explicit History(const HistoryOptions& options);

  /// Notes how the agent arrives at the next record.
  void mark(Slot slot, Arrival arrival) {
    if (!snapshots_.empty()) add_mark(slot, arrival);
  }
  void record(double time, const AgentStore& agents, Executor* executor);

  /// Nothing for the present. Throws InputError for a rewind that is negative or longer than the history.
  std::optional<Moment> moment(double rewind) const {
    return rewind == 0 ? std::nullopt : find_moment(rewind);
  }
  std::size_t memory_bytes() const;

 private:
  void add_mark(Slot slot, Arrival arrival);
  std::optional<Moment> find_moment(double rewind) const;
  void mark_long_steps(const Snapshot& from, Snapshot& to) const;
  void sweep(Snapshot& from, const Snapshot& to, Executor* executor);

  HistoryOptions options_;
  std::vector<std::unique_ptr<Snapshot>> snapshots_;  // The oldest first.
  std::vector<Arrival> marks_;                        // For the next record.
  std::vector<Arrival> last_marks_;                   // For the last, in case it is made again.
  SweptDiscs discs_;
};

inline double rewind_of(const QueryOptions& options, std::size_t cast) {
  return options.rewinds ? options.rewinds[cast] : options.rewind;
}

inline bool any_rewind(const QueryOptions& options, std::size_t casts) {
  if (!options.rewinds) return options.rewind != 0;
  for (std::size_t cast = 0; cast < casts; ++cast) {
    if (options.rewinds[cast] != 0) return true;
  }
  return false;
}

}  // namespace hitgrid::detail
