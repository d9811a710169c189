#include <hitgrid/geometry/checks.hpp>
#include <hitgrid/sync/detail/views.hpp>
#include <hitgrid/sync/interest.hpp>

namespace hitgrid {

struct InterestManager::State {
  View view;
  detail::AgentPositions positions;
  std::unique_ptr<detail::Views> views;
  detail::EventLists<SlotPair> events;
  detail::TrimClock clock;
};

void validate(const View& view) {
  check_size("the margin", view.margin);
  if (view.kind == ViewKind::blocks) {
    validate(view.block);
  } else {
    check_size("the view's radius", view.radius);
  }
}

InterestManager::InterestManager(const View& view) : state_(std::make_unique<State>()) {
  validate(view);
  state_->view = view;
  state_->views = view.kind == ViewKind::blocks
                      ? detail::block_views(state_->positions, view.block, view.margin)
                      : detail::circle_views(state_->positions, view.radius, view.margin);
}

InterestManager::InterestManager(InterestManager&&) noexcept = default;
InterestManager& InterestManager::operator=(InterestManager&&) noexcept = default;
InterestManager::~InterestManager() = default;

void InterestManager::set(Slot slot, Vec2 position) {
  check_slot(slot);
  check_point("the position", position);
  state_->positions.set(slot, position);
}

void InterestManager::remove(Slot slot) { state_->positions.remove(slot); }

void InterestManager::assign(std::size_t count, Numbers x, Numbers y, Strided<std::uint8_t> present) {
  state_->positions.assign(count, x, y, present);
}

InterestEvents InterestManager::tick() {
  State& state = *state_;
  const bool trims = state.clock.is_due();
  if (trims) state.events.trim();
  state.events.clear();
  state.views->tick(state.events);
  state.positions.commit();
  if (trims) detail::trim_all(state.positions, *state.views);
  return {state.events.left.all(), state.events.entered.all()};
}

void InterestManager::in_view(Slot slot, std::vector<Slot>& seen) const {
  seen.clear();
  if (state_->positions.was_in_use(slot)) state_->views->in_view(slot, seen);
}

Box InterestManager::view_bounds(Slot slot) const {
  return state_->positions.was_in_use(slot) ? state_->views->bounds(slot) : Box{};
}

const View& InterestManager::view() const { return state_->view; }

std::size_t InterestManager::memory_bytes() const {
  const State& state = *state_;
  return sizeof state + detail::memory_of(state.positions, *state.views, state.events);
}

}  // namespace hitgrid
