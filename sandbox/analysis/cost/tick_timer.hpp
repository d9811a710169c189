#pragma once

#include <vector>

#include "solvers/routine.hpp"

/// The one way in which the programs time a routine. docs/cost.md gives the reasons.
namespace hitgrid::sandbox {

/// What a server does in one tick: its index takes in all agents, and then answers the casts.
struct TickWork {
  AgentArrays agents;
  std::span<const Cast> casts;  ///< Not empty.
  std::size_t cast_count = 0;   ///< More than `casts` holds, if those stand for a larger number.
  const Walls* walls = nullptr;
};

/// One reading, on one thread, with hits unsorted.
struct TickSample {
  double upkeep_ns = 0;  ///< A difference of two times, so noise can make it negative.
  double ns_per_cast = 0;
  double casts = 0;
  double agents = 0;

  double casts_ns() const { return ns_per_cast * casts; }
  double tick_ns() const { return upkeep_ns + casts_ns(); }
};

/// Nanoseconds from any start.
using Clock = std::function<double()>;

/// The processor time of this thread, which stands still while other programs run. A plugin may wait or use
/// threads of its own, so with one among the routines it is the time on the wall.
Clock clock_for(std::span<const Routine> routines);

struct TimerOptions {
  BakeOptions grid;
  Clock clock;
  /// Shorter work is repeated for this long, so that the clock's own cost does not count.
  double batch_ns = 1e5;
};

/// Takes readings of one routine. Its calls pass on the routine's InputError.
class TickTimer {
 public:
  TickTimer(Routine routine, TimerOptions options);

  /// Adds a reading of the whole tick.
  void time_tick(const TickWork& work);
  /// Adds a reading of the casts alone, among the agents of the last `time_tick`.
  void time_casts(const TickWork& work);

  /// Frees the solver's memory. The next `time_tick` starts another.
  void drop_solver() { solver_ = nullptr; }
  /// Drops the readings too.
  void forget() { *this = {routine_, options_}; }

  const Routine& routine() const { return routine_; }
  /// As the last reading left it.
  Solver& solver() { return *solver_; }
  /// Those that the last reading ran: an even sample, if all would take too long.
  std::span<const Cast> timed_casts() const { return casts_; }

  std::vector<TickSample> samples;  ///< Oldest first.

 private:
  template <class Action>
  double ns_of(const Action& action, double expected_ns) const;
  void restart(const TickWork& work);
  void choose_casts(const TickWork& work);
  void query() { solver_->query(casts_, {.walls = walls_}, nullptr); }

  Routine routine_;
  TimerOptions options_;
  std::unique_ptr<Solver> solver_;
  std::vector<Cast> casts_;
  const Walls* walls_ = nullptr;  ///< Of the work in hand.
  double ns_per_cast_ = 0;        ///< These two are the latest, and size the next batches.
  double tick_ns_ = 0;
  double restart_ns_ = 0;
  double ns_since_restart_ = 0;
  int ticks_since_restart_ = 0;
};

/// The place of the timer whose turn it is. Every other round runs backwards, so that none always goes first.
constexpr std::size_t timer_at(std::size_t turn, std::size_t timers, std::size_t round) {
  return round % 2 == 0 ? turn : timers - 1 - turn;
}

/// One from each of `count` equal parts. The place in a part varies, so that casts that repeat a pattern of
/// shapes do not fall in step with it.
template <class Value>
std::vector<Value> even_sample(std::span<const Value> values, std::size_t count) {
  std::vector<Value> sample(std::min(count, values.size()));
  for (std::size_t part = 0; part < sample.size(); ++part) {
    const std::size_t first = part * values.size() / sample.size();
    const std::size_t size = (part + 1) * values.size() / sample.size() - first;
    sample[part] = values[first + ((part * 0x9E37'79B9'7F4A'7C15) >> 32) % size];
  }
  return sample;
}

}  // namespace hitgrid::sandbox
