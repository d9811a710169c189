#include <hitgrid/areas/detail/map_state.hpp>
#include <hitgrid/areas/tracker.hpp>
#include <hitgrid/geometry/checks.hpp>

namespace hitgrid {

using detail::Rank;
using Surroundings = detail::TileIndex::Surroundings;

struct AreaTracker::State {
  /// A disc within which nothing changes for an agent. Most moves stay in it, and cost one comparison.
  struct SafeDisc {
    Vec2 centre;
    double squared_radius = 0;
    std::uint64_t signature = Surroundings::unknown;  ///< Of its areas, unless the margin keeps it in one.

    bool contains(Vec2 point) const { return dot(point - centre, point - centre) < squared_radius; }
  };

  const detail::MapState& areas() const { return detail::MapState::of(map); }

  double height_outside(Rank rank, std::optional<double> elevation) const {
    const Area& area = areas().areas[areas().area_of(rank)];
    return elevation ? std::max(area.min_z - *elevation, *elevation - area.max_z) : 0;
  }

  void make_room(std::size_t slots) {
    if (slots <= safe_discs.size()) return;
    memberships.resize(slots);
    safe_discs.resize(slots);
  }

  /// Makes `next` the slot's areas.
  void commit(Slot slot, std::vector<AreaEvent>& events) {
    std::vector<Rank>& held = memberships[slot];
    if (held == next) return;
    for (const Rank rank : held) {
      if (std::ranges::binary_search(next, rank)) continue;
      events.push_back({slot, areas().area_of(rank), AreaEvent::Kind::leave});
      --populations[events.back().area];
    }
    for (std::size_t place = next.size(); place-- > 0;) {
      if (std::ranges::binary_search(held, next[place])) continue;
      events.push_back({slot, areas().area_of(next[place]), AreaEvent::Kind::enter});
      ++populations[events.back().area];
    }
    held = next;
  }

  void place(Slot slot, Vec2 position, std::optional<double> elevation, double slack,
             std::vector<AreaEvent>& events) {
    auto [signature, radius] = areas().index.surroundings(position);
    // Over areas with floors, the ground alone does not tell where an agent is.
    if (areas().has_floors && signature != 0) {
      signature = Surroundings::unknown;
      radius = 0;
    }
    if (signature != Surroundings::unknown && signature == safe_discs[slot].signature) {
      safe_discs[slot] = {position, radius * radius, signature};
      return;
    }
    next.clear();
    areas().index.collect(position, next);
    if (elevation) std::erase_if(next, [&](Rank rank) { return height_outside(rank, elevation) > 0; });
    std::ranges::sort(next);
    if (slack > 0) {
      const auto inside = std::ssize(next);
      for (const Rank rank : memberships[slot]) {
        if (std::binary_search(next.begin(), next.begin() + inside, rank)) continue;
        const detail::Outline& outline = areas().outlines[areas().area_of(rank)];
        const bool over_it = elevation && outline.holds(position);
        const double away = over_it ? 0 : outline.distance_within(position, slack + tolerance);
        if (std::isinf(away) || height_outside(rank, elevation) > slack) continue;
        next.push_back(rank);
        signature = Surroundings::unknown;
        radius = areas().has_floors ? 0 : std::min(radius, std::max(slack - away, 0.0));
      }
      if (std::ssize(next) > inside) std::ranges::sort(next);
    }
    safe_discs[slot] = {position, radius * radius, signature};
    commit(slot, events);
  }

  void vacate(Slot slot, std::vector<AreaEvent>& events) {
    next.clear();
    safe_discs[slot] = {};
    commit(slot, events);
  }

  void admit(Slot slot, Vec2 position, std::optional<double> elevation) {
    if (elevation) check_coordinate("an agent's elevation", *elevation);
    check_slot(slot);
    check_point("an agent's position", position);
    make_room(std::size_t{slot} + 1);
  }

  AreaMap map;
  double margin = 0;
  std::vector<SafeDisc> safe_discs;            ///< By slot.
  std::vector<std::vector<Rank>> memberships;  ///< By slot, each sorted.
  std::vector<std::uint32_t> populations;      ///< By area.
  std::vector<Rank> next;
};

AreaTracker::AreaTracker(const AreaMap& map, double margin) : state_(std::make_unique<State>()) {
  check_size("the margin", margin);
  state_->margin = margin;
  reload(map);
}

AreaTracker::AreaTracker(const AreaTracker& other) : state_(std::make_unique<State>(*other.state_)) {}
AreaTracker::AreaTracker(AreaTracker&&) noexcept = default;
AreaTracker& AreaTracker::operator=(AreaTracker&&) noexcept = default;
AreaTracker::~AreaTracker() = default;

AreaTracker& AreaTracker::operator=(const AreaTracker& other) {
  if (this != &other) state_ = std::make_unique<State>(*other.state_);
  return *this;
}

void AreaTracker::move(Slot slot, Vec2 position, std::vector<AreaEvent>& events) {
  move(slot, position, std::nullopt, events);
}

void AreaTracker::teleport(Slot slot, Vec2 position, std::vector<AreaEvent>& events) {
  teleport(slot, position, std::nullopt, events);
}

void AreaTracker::move(Slot slot, Vec2 position, std::optional<double> elevation,
                       std::vector<AreaEvent>& events) {
  state_->admit(slot, position, elevation);
  if (!state_->safe_discs[slot].contains(position))
    state_->place(slot, position, elevation, state_->margin, events);
}

void AreaTracker::teleport(Slot slot, Vec2 position, std::optional<double> elevation,
                           std::vector<AreaEvent>& events) {
  state_->admit(slot, position, elevation);
  state_->place(slot, position, elevation, 0, events);
}

void AreaTracker::remove(Slot slot, std::vector<AreaEvent>& events) {
  if (slot < state_->safe_discs.size()) state_->vacate(slot, events);
}

void AreaTracker::update(std::size_t count, Numbers x, Numbers y, std::vector<AreaEvent>& events,
                         Strided<std::uint8_t> present) {
  update(count, x, y, {}, events, present);
}

void AreaTracker::update(std::size_t count, Numbers x, Numbers y, Numbers elevation,
                         std::vector<AreaEvent>& events, Strided<std::uint8_t> present) {
  check_count("the number of agents", count);
  if (count > 0 && !(x && y)) throw InputError("agents need both x and y");
  const auto in_use = [&](std::size_t slot) { return slot < count && (!present || present[slot] != 0); };
  for (std::size_t slot = 0; slot < count; ++slot) {
    if (in_use(slot)) check_point("an agent's position", {x[slot], y[slot]});
    if (elevation && in_use(slot)) check_coordinate("an agent's elevation", elevation[slot]);
  }
  State& state = *state_;
  state.make_room(count);
  for (Slot slot = 0; slot < state.safe_discs.size(); ++slot) {
    if (!in_use(slot)) {
      state.vacate(slot, events);
    } else if (const Vec2 position{x[slot], y[slot]}; !state.safe_discs[slot].contains(position)) {
      state.place(slot, position, elevation ? std::optional(elevation[slot]) : std::nullopt, state.margin,
                  events);
    }
  }
}

void AreaTracker::update(std::span<const Vec2> positions, std::vector<AreaEvent>& events) {
  if (positions.empty()) {
    update(0, {}, {}, events);
  } else {
    update(positions.size(), {&positions[0].x, sizeof(Vec2)}, {&positions[0].y, sizeof(Vec2)}, events);
  }
}

void AreaTracker::reload(const AreaMap& map) {
  State& state = *state_;
  const detail::MapState& edited = detail::MapState::of(map);
  std::vector<Rank> new_ranks(state.map.areas().size(), detail::no_rank);  // By old area.
  for (Rank rank = 0; rank < edited.areas.size(); ++rank) {
    const AreaIndex before = state.map.find(edited.areas[edited.area_of(rank)].id);
    if (before != no_area) new_ranks[before] = rank;
  }
  state.populations.assign(edited.areas.size(), 0);
  for (std::vector<Rank>& held : state.memberships) {
    for (Rank& rank : held) rank = new_ranks[state.areas().area_of(rank)];
    std::erase(held, detail::no_rank);
    std::ranges::sort(held);
    for (const Rank rank : held) ++state.populations[edited.area_of(rank)];
  }
  std::ranges::fill(state.safe_discs, State::SafeDisc{});
  state.map = map;
}

void AreaTracker::areas_of(Slot slot, std::vector<AreaIndex>& found) const {
  found.clear();
  if (slot >= state_->memberships.size()) return;
  for (const Rank rank : state_->memberships[slot]) found.push_back(state_->areas().area_of(rank));
}

AreaIndex AreaTracker::innermost(Slot slot) const {
  if (slot >= state_->memberships.size() || state_->memberships[slot].empty()) return no_area;
  return state_->areas().area_of(state_->memberships[slot].front());
}

std::size_t AreaTracker::population(AreaIndex area) const { return state_->populations.at(area); }

void AreaTracker::agents_in(AreaIndex area, std::vector<Slot>& found) const {
  found.clear();
  const std::size_t count = population(area);
  const auto is_it = [&](Rank rank) { return state_->areas().area_of(rank) == area; };
  for (Slot slot = 0; found.size() < count; ++slot) {
    if (std::ranges::any_of(state_->memberships[slot], is_it)) found.push_back(slot);
  }
}

const AreaMap& AreaTracker::map() const { return state_->map; }

double AreaTracker::margin() const { return state_->margin; }

std::size_t AreaTracker::memory_bytes() const {
  std::size_t bytes = sizeof(State) + state_->safe_discs.capacity() * sizeof(State::SafeDisc) +
                      state_->memberships.capacity() * sizeof(std::vector<Rank>) +
                      state_->populations.capacity() * sizeof(std::uint32_t);
  for (const std::vector<Rank>& held : state_->memberships) bytes += held.capacity() * sizeof(Rank);
  return bytes;
}

}  // namespace hitgrid
