#include <hitgrid/geometry/checks.hpp>
#include <hitgrid/sync/detail/views.hpp>
#include <hitgrid/sync/interest.hpp>

namespace hitgrid {
namespace {

/// Not bytes, since the compiler must assume that a write to a byte changes everything else too.
using Marks = std::uint16_t;
constexpr Marks settled = 1;   ///< In the views since an earlier tick.
constexpr Marks wanted = 2;    ///< To be in them after the next tick.
constexpr Marks removed = 4;   ///< Emptied since the last tick, even if filled again.
constexpr Marks changed = 8;   ///< On the list of changes.
constexpr Marks grouped = 16;  ///< Its pairs with the rest of a group have been reported.

}  // namespace

struct InterestManager::State {
  View view;
  std::unique_ptr<detail::Views> views;
  std::vector<Vec2> positions;
  std::vector<Marks> marks;
  std::vector<Slot> changes;
  std::vector<Slot> removals;
  std::vector<Slot> spawns;
  std::vector<Slot> seen;
  detail::EventLists events;

  void make_room(std::size_t slots) {
    if (slots <= marks.size()) return;
    positions.resize(slots);
    marks.resize(slots);
  }

  bool is_settled(Slot slot) const { return slot < marks.size() && (marks[slot] & settled) != 0; }

  void set(Slot slot, Vec2 position) {
    if ((marks[slot] & wanted) != 0 && positions[slot] == position) return;
    if ((marks[slot] & changed) == 0) changes.push_back(slot);
    marks[slot] |= wanted | changed;
    positions[slot] = position;
  }

  void remove(Slot slot) {
    if ((marks[slot] & wanted) == 0) return;
    if ((marks[slot] & changed) == 0) changes.push_back(slot);
    marks[slot] = static_cast<Marks>((marks[slot] & settled) | removed | changed);
  }

  /// Leaves only the plain moves in `changes`.
  void sort_out_changes() {
    removals.clear();
    spawns.clear();
    std::size_t moves = 0;
    for (const Slot slot : changes) {
      const Marks mark = marks[slot];
      if ((mark & (settled | removed)) == settled) {
        changes[moves++] = slot;
      } else {
        if ((mark & settled) != 0) removals.push_back(slot);
        if ((mark & wanted) != 0) spawns.push_back(slot);
      }
      marks[slot] = (mark & wanted) != 0 ? settled | wanted : 0;
    }
    changes.resize(moves);
  }

  /// Everyone whom the group sees, each pair once.
  void add_whole_views(std::span<const Slot> group, detail::PairList& list) {
    for (const Slot slot : group) {
      views->in_view(slot, seen);
      std::erase_if(seen, [&](Slot other) { return (marks[other] & grouped) != 0; });
      list.add(slot, seen);
      marks[slot] |= grouped;
    }
    for (const Slot slot : group) marks[slot] ^= grouped;
  }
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
  state_->views = view.kind == ViewKind::blocks ? detail::block_views(view.block, view.margin)
                                                : detail::circle_views(view.radius, view.margin);
}

InterestManager::InterestManager(InterestManager&&) noexcept = default;
InterestManager& InterestManager::operator=(InterestManager&&) noexcept = default;
InterestManager::~InterestManager() = default;

void InterestManager::set(Slot slot, Vec2 position) {
  check_slot(slot);
  check_point("the position", position);
  state_->make_room(slot + 1);
  state_->set(slot, position);
}

void InterestManager::remove(Slot slot) {
  if (slot < state_->marks.size()) state_->remove(slot);
}

void InterestManager::assign(std::size_t count, Numbers x, Numbers y, Strided<std::uint8_t> present) {
  check_count("the number of agents", count);
  if (count > 0 && !(x && y)) throw InputError("the agents need both x and y");
  const auto is_present = [&](Slot slot) { return !present || present[slot] != 0; };
  for (Slot slot = 0; slot < count; ++slot) {
    if (is_present(slot) && !(std::abs(x[slot]) <= max_coordinate && std::abs(y[slot]) <= max_coordinate)) {
      check_point("the position in slot " + std::to_string(slot), {x[slot], y[slot]});
    }
  }

  State& state = *state_;
  state.make_room(count);
  for (Slot slot = 0; slot < count; ++slot) {
    if (is_present(slot)) {
      state.set(slot, {x[slot], y[slot]});
    } else {
      state.remove(slot);
    }
  }
  for (auto slot = static_cast<Slot>(count); slot < state.marks.size(); ++slot) state.remove(slot);
}

InterestEvents InterestManager::tick() {
  State& state = *state_;
  state.events.left.clear();
  state.events.entered.clear();
  state.sort_out_changes();
  // Removals meet only old positions and additions only new ones, so no event is undone within the tick.
  state.add_whole_views(state.removals, state.events.left);
  state.views->erase(state.removals);
  state.views->move(state.changes, state.positions, state.events);
  state.views->insert(state.spawns, state.positions);
  state.add_whole_views(state.spawns, state.events.entered);
  state.changes.clear();
  return {state.events.left.pairs(), state.events.entered.pairs()};
}

void InterestManager::in_view(Slot slot, std::vector<Slot>& seen) const {
  seen.clear();
  if (state_->is_settled(slot)) state_->views->in_view(slot, seen);
}

Box InterestManager::view_bounds(Slot slot) const {
  return state_->is_settled(slot) ? state_->views->bounds(slot) : Box{};
}

const View& InterestManager::view() const { return state_->view; }

std::size_t InterestManager::memory_bytes() const {
  const State& state = *state_;
  return sizeof state + state.views->memory_bytes() + state.events.left.memory_bytes() +
         state.events.entered.memory_bytes() +
         detail::bytes_of(state.positions, state.marks, state.changes, state.removals, state.spawns,
                          state.seen);
}

}  // namespace hitgrid
