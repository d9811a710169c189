#include <algorithm>
#include <hitgrid/geometry/checks.hpp>
#include <hitgrid/hits/detail/memory.hpp>
#include <hitgrid/sync/observers.hpp>
#include <map>
#include <set>

namespace hitgrid {

struct ObserverInterest::State {
  AgentIndex agents;
  std::map<Slot, Observer> observers;
  std::set<Slot> emptied;
  std::vector<Sighting> sightings;  ///< Sorted.
  std::vector<Sighting> left;
  std::vector<Sighting> entered;

  void check_in_use(Slot slot) const {
    if (!agents.find(slot)) throw InputError("the slot " + std::to_string(slot) + " is empty");
  }

  void forget(Slot slot) {
    observers.erase(slot);
    emptied.insert(slot);
  }

  bool sees(Sighting pair, const Observer& observer, bool already) const {
    const Agent agent = *agents.find(pair.agent);
    const Vec2 offset = agent.position - agents.find(pair.observer)->position;
    const double reach = observer.radius + (already ? observer.margin : 0) + agent.body + tolerance;
    return pair.agent != pair.observer && dot(offset, offset) <= reach * reach &&
           (agent.layers & observer.mask) != 0 && (agent.layers & observer.require) == observer.require &&
           (agent.layers & observer.exclude) == 0;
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

void ObserverInterest::set(Slot slot, const Agent& agent) { state_->agents.set(slot, agent); }
void ObserverInterest::move(Slot slot, Vec2 position) { state_->agents.move(slot, position); }

void ObserverInterest::remove(Slot slot) {
  state_->agents.remove(slot);
  state_->forget(slot);
}

void ObserverInterest::assign(const AgentArrays& agents) {
  State& state = *state_;
  state.agents.assign(agents);
  for (const Sighting pair : state.sightings) {
    for (const Slot slot : {pair.observer, pair.agent}) {
      if (!state.agents.find(slot)) state.forget(slot);
    }
  }
  std::erase_if(state.observers, [&](const auto& entry) { return !state.agents.find(entry.first); });
}

void ObserverInterest::observe(Slot slot, const Observer& observer) {
  validate(observer);
  state_->check_in_use(slot);
  state_->observers[slot] = observer;
}

void ObserverInterest::stop_observing(Slot slot) { state_->observers.erase(slot); }

ObserverEvents ObserverInterest::tick() {
  State& state = *state_;
  state.left.clear();
  state.entered.clear();
  std::erase_if(state.sightings, [&](Sighting pair) {
    const auto observer = state.observers.find(pair.observer);
    const bool stays = observer != state.observers.end() && !state.emptied.contains(pair.observer) &&
                       !state.emptied.contains(pair.agent) && state.sees(pair, observer->second, true);
    if (!stays) state.left.push_back(pair);
    return !stays;
  });
  state.emptied.clear();
  std::vector<Slot> found;
  for (const auto& [slot, observer] : state.observers) {
    const Shape circle = Shape::circle(std::min(observer.radius + 1e-5, max_coordinate));
    state.agents.query({circle, state.agents.find(slot)->position}, found);
    for (const Slot agent : found) {
      const Sighting pair{slot, agent};
      if (state.sees(pair, observer, false) && !std::ranges::binary_search(state.sightings, pair)) {
        state.entered.push_back(pair);
      }
    }
  }
  state.sightings.insert(state.sightings.end(), state.entered.begin(), state.entered.end());
  std::ranges::sort(state.sightings);
  return {state.left, state.entered};
}

void ObserverInterest::in_view(Slot observer, std::vector<Slot>& seen) const {
  seen.clear();
  for (const Sighting pair : std::ranges::equal_range(state_->sightings, observer, {}, &Sighting::observer)) {
    seen.push_back(pair.agent);
  }
}

void ObserverInterest::observers_of(Slot agent, std::vector<Slot>& observers) const {
  observers.clear();
  for (const Sighting pair : state_->sightings) {
    if (pair.agent == agent) observers.push_back(pair.observer);
  }
}

std::size_t ObserverInterest::memory_bytes() const {
  const State& state = *state_;
  return sizeof state + state.agents.memory_bytes() + state.observers.size() * sizeof(Observer) +
         detail::bytes_of(state.sightings, state.left, state.entered);
}

}  // namespace hitgrid
