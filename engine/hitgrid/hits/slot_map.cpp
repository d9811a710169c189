#include <deque>
#include <functional>
#include <hitgrid/geometry/checks.hpp>
#include <hitgrid/geometry/time.hpp>
#include <hitgrid/hits/slot_map.hpp>
#include <queue>
#include <unordered_map>
#include <vector>

namespace hitgrid {

struct SlotMap::State {
  struct Held {
    double until;
    Slot slot;
  };

  double hold = 0;
  double time = std::numeric_limits<double>::lowest();
  std::unordered_map<std::uint64_t, Slot> slots;
  std::vector<std::uint64_t> ids;
  std::deque<Held> held;
  std::priority_queue<Slot, std::vector<Slot>, std::greater<>> free;
};

SlotMap::SlotMap(double hold) : state_(std::make_unique<State>()) {
  check_size("hold", hold);
  state_->hold = hold;
}

SlotMap::SlotMap(SlotMap&&) noexcept = default;
SlotMap& SlotMap::operator=(SlotMap&&) noexcept = default;
SlotMap::~SlotMap() = default;

void SlotMap::set_time(double time) {
  check_finite("the time", time);
  if (time < state_->time)
    throw InputError("the time is " + to_text(time) + ", which is before the last one, " +
                     to_text(state_->time));
  state_->time = time;
  auto& held = state_->held;
  for (; !held.empty() && held.front().until < time && !same_moment(held.front().until, time);
       held.pop_front())
    state_->free.push(held.front().slot);
}

Slot SlotMap::add(std::uint64_t id) {
  if (const Slot known = find(id); known != no_slot) return known;
  State& state = *state_;
  if (state.free.empty()) {
    check_count("the number of slots", state.ids.size() + 1);
    state.ids.push_back(id);
    state.free.push(static_cast<Slot>(state.ids.size() - 1));
  }
  const Slot slot = state.free.top();
  state.slots.emplace(id, slot);
  state.free.pop();
  state.ids[slot] = id;
  return slot;
}

Slot SlotMap::find(std::uint64_t id) const {
  const auto found = state_->slots.find(id);
  return found != state_->slots.end() ? found->second : no_slot;
}

Slot SlotMap::remove(std::uint64_t id) {
  const Slot slot = find(id);
  if (slot == no_slot) return slot;
  if (state_->hold == 0) {
    state_->free.push(slot);
  } else {
    state_->held.push_back({state_->time + state_->hold, slot});
  }
  state_->slots.erase(id);
  return slot;
}

std::span<const std::uint64_t> SlotMap::ids() const { return state_->ids; }
std::size_t SlotMap::size() const { return state_->slots.size(); }

}  // namespace hitgrid
