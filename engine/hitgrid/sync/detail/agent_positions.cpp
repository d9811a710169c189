#include <hitgrid/geometry/checks.hpp>
#include <hitgrid/hits/detail/memory.hpp>
#include <hitgrid/sync/detail/agent_positions.hpp>
#include <hitgrid/sync/detail/position_kernels.hpp>
#include <utility>

namespace hitgrid::detail {
namespace {

void check_positions(std::size_t count, Numbers x, Numbers y, Strided<std::uint8_t> present) {
  for (Slot slot = 0; slot < count; ++slot) {
    if (present && present[slot] == 0) continue;
    if (!(std::abs(x[slot]) <= max_coordinate && std::abs(y[slot]) <= max_coordinate)) {
      check_point("the position in slot " + std::to_string(slot), {x[slot], y[slot]});
    }
  }
}

}  // namespace

void AgentPositions::set(Slot slot, Vec2 position) {
  if (slot >= slot_count()) make_room(slot + 1);
  if (now()[slot] == position) return;
  mark(slot, !in_use(slot) && was_in_use(slot) ? renewed : 0);
  refresh_now();
  now_[slot] = position;
}

void AgentPositions::mark(Slot slot, Marks marks) {
  if ((marks_[slot] & listed) == 0) changes_.add(slot);
  marks_[slot] |= marks | listed;
}

void AgentPositions::remove(Slot slot) {
  if (!in_use(slot)) return;
  mark(slot, 0);
  refresh_now();
  now_[slot] = nowhere;
}

void AgentPositions::assign(std::size_t count, Numbers x, Numbers y, Strided<std::uint8_t> present) {
  check_count("the number of agents", count);
  if (count > 0 && !(x && y)) throw InputError("the agents need both x and y");
  // With no changes to lose, the values are checked as they are copied.
  if (assigned_ || changes_.size() > 0) {
    check_positions(count, x, y, present);
    list_assigned();
    for (const Slot slot : changes()) {
      const bool returns = slot < count && (!present || present[slot] != 0);
      if (returns && !in_use(slot) && was_in_use(slot)) marks_[slot] |= renewed;
    }
  }
  make_room(count);
  now_is_stale_ = true;
  if (!copy_positions(x, y, present, std::span(now_).first(count))) check_positions(count, x, y, present);
  std::ranges::fill(std::span(now_).subspan(count), nowhere);
  now_is_stale_ = false;
  assigned_ = true;
  assigned_count_ = std::max(assigned_count_, count);
}

bool AgentPositions::many_changed(std::size_t one_in) {
  if (assigned_) {
    std::size_t sampled = 0;
    std::size_t moved = 0;
    for_a_sample(slot_count(), 128, [&](Slot slot) {
      ++sampled;
      moved += has_moved(slot) ? 1 : 0;
    });
    if (moved * one_in > 2 * sampled) return true;
    list_assigned();
  }
  return changes_.size() * one_in > slot_count();
}

void AgentPositions::commit() {
  if (std::exchange(assigned_, false)) {
    before_.swap(now_);
    now_is_stale_ = true;
  }
  for (const Slot slot : changes()) {
    if (!now_is_stale_) before_[slot] = now_[slot];
    marks_[slot] = 0;
  }
  changes_.clear();
}

void AgentPositions::trim() {
  std::size_t slots = slot_count();
  while (slots > assigned_count_ && !is_somewhere(before_[slots - 1])) --slots;
  assigned_count_ = 0;
  before_.resize(slots);
  now_.resize(slots);
  marks_.resize(slots);
  trim_vectors(before_, now_, marks_);
  changes_.trim();
}

std::size_t AgentPositions::memory_bytes() const {
  return bytes_of(before_, now_, marks_) + changes_.memory_bytes();
}

void AgentPositions::make_room(std::size_t slots) {
  grow_to(before_, slots, nowhere);
  grow_to(now_, slots, nowhere);
  grow_to(marks_, slots, Marks{0});
}

void AgentPositions::refresh_now() {
  if (std::exchange(now_is_stale_, false)) std::ranges::copy(before_, now_.begin());
}

bool AgentPositions::has_moved(Slot slot) const {
  return before_[slot] != now_[slot] && (is_somewhere(before_[slot]) || is_somewhere(now_[slot]));
}

void AgentPositions::list_assigned() {
  if (!std::exchange(assigned_, false)) return;
  for (Slot slot = 0; slot < slot_count(); ++slot) {
    if (has_moved(slot)) mark(slot, 0);
  }
}

}  // namespace hitgrid::detail
