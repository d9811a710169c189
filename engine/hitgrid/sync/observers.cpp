#include <hitgrid/geometry/checks.hpp>
#include <hitgrid/sync/detail/observer_views.hpp>
#include <hitgrid/sync/observers.hpp>

namespace hitgrid {

struct ObserverInterest::State {
  detail::AgentPositions positions;
  detail::ObserverTable table{positions};
  detail::ObserverViews views{positions, table};
  detail::EventLists<Sighting> events;
  detail::TrimClock clock;

  void check_in_use(Slot slot) const {
    if (!positions.in_use(slot)) throw InputError("the slot " + std::to_string(slot) + " is empty");
  }
};

void validate(const Observer& observer) {
  check_size("the observer's radius", observer.radius);
  check_size("the observer's margin", observer.margin);
}

ObserverInterest::ObserverInterest() : state_(std::make_unique<State>()) {}
ObserverInterest::ObserverInterest(ObserverInterest&&) noexcept = default;
ObserverInterest& ObserverInterest::operator=(ObserverInterest&&) noexcept = default;
ObserverInterest::~ObserverInterest() = default;

void ObserverInterest::set(Slot slot, const Agent& agent) {
  check_slot(slot);
  validate(agent);
  state_->positions.set(slot, agent.position);
  state_->table.set_looks(slot, {agent.body, agent.layers});
}

void ObserverInterest::move(Slot slot, Vec2 position) {
  state_->check_in_use(slot);
  check_point("the position", position);
  state_->positions.set(slot, position);
}

void ObserverInterest::remove(Slot slot) {
  stop_observing(slot);
  state_->positions.remove(slot);
}

void ObserverInterest::assign(const AgentArrays& agents) {
  State& state = *state_;
  check_count("the number of agents", agents.count);
  const auto is_present = [&](Slot slot) { return !agents.present || agents.present[slot] != 0; };
  for (Slot slot = 0; agents.body && slot < agents.count; ++slot) {
    if (is_present(slot) && !(agents.body[slot] >= 0 && agents.body[slot] <= max_coordinate)) {
      refuse_size("the body in slot " + std::to_string(slot), agents.body[slot]);
    }
  }
  state.positions.assign(agents.count, agents.x, agents.y, agents.present);

  if (agents.body || agents.layers || state.table.has_looks()) {
    for (Slot slot = 0; slot < agents.count; ++slot) {
      if (!is_present(slot)) continue;
      state.table.set_looks(slot,
                            {agents.body ? agents.body[slot] : 0, agents.layers ? agents.layers[slot] : 1});
    }
  }
  for (const Slot slot : state.table.observers()) {
    if (slot >= agents.count || !is_present(slot)) stop_observing(slot);
  }
}

void ObserverInterest::observe(Slot slot, const Observer& observer) {
  state_->check_in_use(slot);
  validate(observer);
  state_->table.set_view(slot, observer);
}

void ObserverInterest::stop_observing(Slot slot) { state_->table.set_view(slot, detail::blind); }

ObserverEvents ObserverInterest::tick() {
  State& state = *state_;
  const bool trims = state.clock.is_due();
  if (trims) state.events.trim();
  state.events.clear();
  state.views.tick(state.events);
  state.positions.commit();
  if (trims) detail::trim_all(state.positions, state.table, state.views);
  return {state.events.left.all(), state.events.entered.all()};
}

void ObserverInterest::in_view(Slot observer, std::vector<Slot>& seen) const {
  seen.clear();
  if (state_->positions.was_in_use(observer)) state_->views.in_view(observer, seen);
}

void ObserverInterest::observers_of(Slot agent, std::vector<Slot>& observers) const {
  observers.clear();
  if (state_->positions.was_in_use(agent)) state_->views.observers_of(agent, observers);
}

std::size_t ObserverInterest::memory_bytes() const {
  const State& state = *state_;
  return sizeof state + detail::memory_of(state.positions, state.table, state.views, state.events);
}

}  // namespace hitgrid
