#include <algorithm>
#include <hitgrid/geometry/checks.hpp>
#include <hitgrid/geometry/time.hpp>
#include <hitgrid/hits/detail/history.hpp>
#include <hitgrid/hits/detail/tasks.hpp>

namespace hitgrid::detail {
namespace {

void raise_mark(std::vector<Arrival>& marks, Slot slot, Arrival arrival) {
  grow_to(marks, std::size_t{slot} + 1, Arrival::walked);
  marks[slot] = std::max(marks[slot], arrival);
}

template <class Action>
void with_values(const Column& column, const Action& action) {
  column.holds_doubles() ? action(column.doubles()) : action(column.floats());
}

// The discs are floats. A radius is measured from the rounded centre, and then grows by more than its own
// rounding (2^-24 of it) and that of a position between the two ends (under 1e-8).
template <class Start, class End>
void find_discs(const Snapshot& from, const Start* starts, const Snapshot& to, const End* ends, Range range,
                SweptDiscs& discs) {
  const std::size_t end_count = to.agents.slot_count();
  const std::span<const Arrival> arrivals = to.arrivals;
  const Numbers bodies = from.agents.has_bodies() ? from.agents.bodies().numbers() : Numbers();
  for (std::size_t slot = range.begin; slot < range.end; ++slot) {
    const Vec2 start{starts[2 * slot], starts[2 * slot + 1]};
    const bool walks = slot < end_count && !std::isnan(ends[2 * slot]) &&
                       (slot >= arrivals.size() || arrivals[slot] == Arrival::walked);
    const Vec2 end = walks ? Vec2{ends[2 * slot], ends[2 * slot + 1]} : start;
    const auto x = static_cast<float>((start.x + end.x) / 2);
    const auto y = static_cast<float>((start.y + end.y) / 2);
    const Vec2 back = start - Vec2{x, y};
    const Vec2 ahead = end - Vec2{x, y};
    const double radius =
        std::sqrt(std::max(dot(back, back), dot(ahead, ahead))) + (bodies ? bodies[slot] : 0);
    discs.x[slot] = x;
    discs.y[slot] = y;
    discs.radius[slot] = static_cast<float>(radius * (1 + 0x1p-22) + tolerance);
  }
}

}  // namespace

History::History(const HistoryOptions& options) : options_(options) {
  check_size("the history's length in seconds", options.seconds);
  if (options.max_step != unbounded) check_size("max_step", options.max_step);
}

void History::add_mark(Slot slot, Arrival arrival) { raise_mark(marks_, slot, arrival); }

void History::record(double time, const AgentStore& agents, Executor* executor) {
  if (options_.seconds == 0) throw InputError("this index keeps no history; call keep_history first");
  check_finite("the time", time);
  if (!snapshots_.empty() && time < snapshots_.back()->time) {
    throw InputError("the time is " + to_text(time) + ", which is before the last record's, " +
                     to_text(snapshots_.back()->time));
  }
  // The memory of a snapshot that is replaced, or no longer needed, serves the new one.
  std::unique_ptr<Snapshot> next;
  if (!snapshots_.empty() && time == snapshots_.back()->time) {
    for (Slot slot = 0; slot < last_marks_.size(); ++slot) raise_mark(marks_, slot, last_marks_[slot]);
    next = std::move(snapshots_.back());
    snapshots_.pop_back();
  }
  std::size_t expired = 0;
  while (expired + 1 < snapshots_.size() && snapshots_[expired + 1]->time <= time - options_.seconds)
    ++expired;
  if (!next) next = expired > 0 ? std::move(snapshots_.front()) : std::make_unique<Snapshot>();
  snapshots_.erase(snapshots_.begin(), snapshots_.begin() + static_cast<std::ptrdiff_t>(expired));

  next->time = time;
  next->agents = agents;
  next->arrivals = marks_;
  if (!snapshots_.empty()) {
    if (options_.max_step != unbounded) mark_long_steps(*snapshots_.back(), *next);
    sweep(*snapshots_.back(), *next, executor);
  }
  snapshots_.push_back(std::move(next));
  last_marks_.swap(marks_);
  marks_.clear();
}

void History::mark_long_steps(const Snapshot& from, Snapshot& to) const {
  for (Slot slot = 0; slot < from.agents.slot_count(); ++slot) {
    if (!from.agents.has(slot) || !to.agents.has(slot)) continue;
    const Vec2 step = to.agents.position(slot) - from.agents.position(slot);
    const double rise = to.agents.elevation(slot) - from.agents.elevation(slot);
    if (dot(step, step) + rise * rise > options_.max_step * options_.max_step)
      raise_mark(to.arrivals, slot, Arrival::teleported);
  }
}

void History::sweep(Snapshot& from, const Snapshot& to, Executor* executor) {
  const std::size_t count = from.agents.slot_count();
  for (std::vector<float>* column : {&discs_.x, &discs_.y, &discs_.radius})
    size_for_overwrite(*column, count);
  const std::size_t parts = parts_for(executor, count, min_agents_per_part);
  run_parts(executor, parts, [&](std::size_t part) {
    with_values(from.agents.positions(), [&](const auto* starts) {
      with_values(to.agents.positions(), [&](const auto* ends) {
        find_discs(from, starts, to, ends, part_of(count, part, parts), discs_);
      });
    });
  });
  AgentArrays arrays{count, discs_.x.data(), discs_.y.data(), discs_.radius.data()};
  from.unbounded_sweeps.clear();
  const auto is_body = [](float radius) { return radius <= max_coordinate; };
  if (!std::ranges::all_of(discs_.radius, is_body)) {
    size_for_overwrite(discs_.present, count);
    for (Slot slot = 0; slot < count; ++slot) {
      discs_.present[slot] = is_body(discs_.radius[slot]) ? 1 : 0;
      if (discs_.radius[slot] > max_coordinate) from.unbounded_sweeps.push_back(slot);
    }
    arrays.present = discs_.present.data();
  }
  from.swept.assign(arrays, executor);
}

std::optional<Moment> History::find_moment(double rewind) const {
  check_size("rewind", rewind);
  if (rewind <= tolerance) return std::nullopt;
  if (rewind > options_.seconds + tolerance) {
    throw InputError("rewind is " + to_text(rewind) + ", but the index keeps a history of " +
                     to_text(options_.seconds) + " seconds");
  }
  if (snapshots_.empty())
    throw InputError("rewind is " + to_text(rewind) + ", but nothing has been recorded");
  const double time = snapshots_.back()->time - std::min(rewind, options_.seconds);
  auto after = std::ranges::upper_bound(snapshots_, time, {}, [](const auto& kept) { return kept->time; });
  // An exact match wins. Otherwise a snapshot just after the time counts as not after it.
  if (after == snapshots_.begin() || after[-1]->time != time) {
    while (after != snapshots_.end() && same_moment((*after)->time, time)) ++after;
  }
  if (after == snapshots_.end()) return std::nullopt;
  if (after == snapshots_.begin()) return Moment{};
  const Snapshot& before = *after[-1];
  if (same_moment(before.time, time)) return Moment{&before};
  // Halving is exact, and keeps the difference of any two finite times finite.
  return Moment{&before, after->get(), (time / 2 - before.time / 2) / ((*after)->time / 2 - before.time / 2)};
}

std::size_t History::memory_bytes() const {
  std::size_t bytes =
      bytes_of(snapshots_, marks_, last_marks_, discs_.x, discs_.y, discs_.radius, discs_.present);
  for (const std::unique_ptr<Snapshot>& kept : snapshots_) {
    bytes += sizeof(Snapshot) + kept->agents.memory_bytes() + kept->swept.memory_bytes() +
             bytes_of(kept->arrivals, kept->unbounded_sweeps);
  }
  return bytes;
}

}  // namespace hitgrid::detail
