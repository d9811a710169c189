#include <hitgrid/areas/detail/map_state.hpp>
#include <hitgrid/areas/tracker.hpp>
#include <hitgrid/geometry/checks.hpp>
#include <iterator>
#include <utility>

namespace hitgrid {

using detail::Rank;
using Surroundings = detail::TileIndex::Surroundings;

struct AreaTracker::State {
  /// A disc within which nothing changes for an agent. Most moves stay in it, and cost one comparison.
  struct SafeDisc {
    Vec2 centre;
    double squared_radius = -1;  ///< Negative unless the agent's areas are known to be right for the centre.
    std::uint64_t signature = Surroundings::unknown;  ///< Of its areas, unless the margin keeps it in one.

    bool contains(Vec2 point) const { return dot(point - centre, point - centre) < squared_radius; }
  };

  struct Body {
    double radius = 0;
    double height = 0;
  };

  /// Where an agent has come to.
  struct Arrival {
    Slot slot = 0;
    Vec2 position;
    std::optional<double> elevation;
    Body body;
    double slack = 0;  ///< The margin, or 0 for a teleport.
  };

  /// From this many areas on, it is cheaper to find those that a move changes than to list them all again.
  static constexpr std::size_t deep_nest = 32;

  const detail::MapState& areas() const { return detail::MapState::of(map); }

  bool is_in(Slot slot, Rank rank) const { return std::ranges::binary_search(memberships[slot], rank); }

  double height_outside(Rank rank, const Arrival& arrival) const {
    if (!arrival.elevation) return 0;
    const Area& area = areas().areas[areas().area_of(rank)];
    return std::max(area.min_z - (*arrival.elevation + arrival.body.height), *arrival.elevation - area.max_z);
  }

  void make_room(std::size_t slots) {
    if (slots <= safe_discs.size()) return;
    memberships.resize(slots);
    safe_discs.resize(slots);
  }

  /// Puts `next` in the place of the slot's innermost `count` areas.
  void commit(Slot slot, std::size_t count, std::vector<AreaEvent>& events) {
    std::vector<Rank>& held = memberships[slot];
    const std::span before(held.data(), count);
    if (std::ranges::equal(before, next)) return;
    for (const Rank rank : before) {
      if (std::ranges::binary_search(next, rank)) continue;
      events.push_back({slot, areas().area_of(rank), AreaEvent::Kind::leave});
      --populations[events.back().area];
    }
    for (std::size_t place = next.size(); place-- > 0;) {
      if (std::ranges::binary_search(before, next[place])) continue;
      events.push_back({slot, areas().area_of(next[place]), AreaEvent::Kind::enter});
      ++populations[events.back().area];
    }
    if (next.size() > count) held.insert(held.begin(), next.size() - count, 0);
    if (next.size() < count)
      held.erase(held.begin(), held.begin() + static_cast<std::ptrdiff_t>(count - next.size()));
    std::ranges::copy(next, held.begin());
  }

  void place_point(const Arrival& arrival, std::vector<AreaEvent>& events) {
    const Slot slot = arrival.slot;
    const Vec2 position = arrival.position;
    const double slack = arrival.slack;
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
    if (arrival.elevation) std::erase_if(next, [&](Rank rank) { return height_outside(rank, arrival) > 0; });
    std::ranges::sort(next);
    if (slack > 0) {
      const auto inside = std::ssize(next);
      for (const Rank rank : memberships[slot]) {
        if (std::binary_search(next.begin(), next.begin() + inside, rank)) continue;
        const detail::Outline& outline = areas().outlines[areas().area_of(rank)];
        const bool over_it = arrival.elevation && outline.holds(position);
        const double away = over_it ? 0 : outline.distance_within(position, slack + tolerance);
        if (std::isinf(away) || height_outside(rank, arrival) > slack) continue;
        next.push_back(rank);
        signature = Surroundings::unknown;
        radius = areas().has_floors ? 0 : std::min(radius, std::max(slack - away, 0.0));
      }
      if (std::ssize(next) > inside) std::ranges::sort(next);
    }
    safe_discs[slot] = {position, radius * radius, signature};
    commit(slot, memberships[slot].size(), events);
  }

  /// Judges the areas whose outlines are within the body, the slack and `beyond` of the agent. Fills `nearby`
  /// with them and `changed` with those that it enters or leaves, both sorted, and draws its safe disc.
  /// False, with the disc as it was, if finding them takes more than `most_steps`.
  bool judge_nearby(const Arrival& arrival, double beyond, std::size_t most_steps) {
    const double body = arrival.body.radius;
    const double reach = body + arrival.slack + beyond + detail::contact_gap;
    nearby.clear();
    const auto clear = areas().outline_tree().outlines_near(arrival.position, reach, most_steps, nearby);
    if (!clear) return false;
    for (std::uint32_t& entry : nearby) entry = areas().ranks[entry];
    std::ranges::sort(nearby);
    nearby.erase(std::unique(nearby.begin(), nearby.end()), nearby.end());

    changed.clear();
    double room = *clear - body;
    for (const Rank rank : nearby) {
      const detail::Outline& outline = areas().outlines[areas().area_of(rank)];
      const double away = std::min(outline.distance_within(arrival.position, reach), reach);
      const double outside = outline.encloses(arrival.position) ? -away : away;
      const bool was_in = is_in(arrival.slot, rank);
      const double allowed = was_in ? arrival.slack : 0;
      const bool in = outside <= body + allowed + tolerance && height_outside(rank, arrival) <= allowed;
      if (in != was_in) changed.push_back(rank);
      room = std::min(room, in ? body + arrival.slack - outside : outside - body);
    }
    room = areas().has_floors ? 0 : std::max(room - detail::safe_distance, 0.0);
    safe_discs[arrival.slot] = {arrival.position, room * room};
    return true;
  }

  void place_body(const Arrival& arrival, std::vector<AreaEvent>& events) {
    judge_nearby(arrival, 0, SIZE_MAX);
    next.clear();
    areas().index.collect(arrival.position, next);
    std::erase_if(next, [&](Rank rank) {
      return std::ranges::binary_search(nearby, rank) ||
             height_outside(rank, arrival) > (is_in(arrival.slot, rank) ? arrival.slack : 0);
    });
    for (const Rank rank : nearby) {
      if (is_in(arrival.slot, rank) != std::ranges::binary_search(changed, rank)) next.push_back(rank);
    }
    std::ranges::sort(next);
    commit(arrival.slot, memberships[arrival.slot].size(), events);
  }

  /// An area whose outline is farther away than the step, the body and the margin together cannot change.
  /// False if the step is so long that listing the areas anew is cheaper.
  bool step_within_nest(const Arrival& arrival, std::vector<AreaEvent>& events) {
    const std::vector<Rank>& held = memberships[arrival.slot];
    const double step = distance(arrival.position, safe_discs[arrival.slot].centre);
    if (!judge_nearby(arrival, step, 16 * held.size())) return false;
    if (changed.empty()) return true;
    const std::span inner(held.begin(), std::ranges::upper_bound(held, changed.back()));
    next.clear();
    std::ranges::set_symmetric_difference(inner, changed, std::back_inserter(next));
    commit(arrival.slot, inner.size(), events);
    return true;
  }

  /// Whether a change of elevation since the slot was last placed may have changed any area.
  bool changes_floor(const Arrival& arrival) {
    if (!areas().has_floors) return false;
    if (arrival.slot >= elevations.size()) elevations.resize(safe_discs.size());
    const std::optional<double> before = std::exchange(elevations[arrival.slot], arrival.elevation);
    if (before == arrival.elevation) return false;
    if (!before || !arrival.elevation) return true;
    const double low = std::min(*before, *arrival.elevation) - margin - tolerance;
    const double high = std::max(*before, *arrival.elevation) + arrival.body.height + margin + tolerance;
    const auto level = std::ranges::lower_bound(areas().levels, low);
    return level != areas().levels.end() && *level <= high;
  }

  void place(Slot slot, Vec2 position, std::optional<double> elevation, double slack,
             std::vector<AreaEvent>& events) {
    const Arrival arrival{slot, position, elevation, slot < bodies.size() ? bodies[slot] : Body{}, slack};
    const bool only_a_step =
        !changes_floor(arrival) && slack == margin && safe_discs[slot].squared_radius >= 0;
    if (only_a_step && memberships[slot].size() >= deep_nest && step_within_nest(arrival, events)) return;
    arrival.body.radius > 0 ? place_body(arrival, events) : place_point(arrival, events);
  }

  void vacate(Slot slot, std::vector<AreaEvent>& events) {
    next.clear();
    safe_discs[slot] = {};
    commit(slot, memberships[slot].size(), events);
  }

  void admit(Slot slot, Vec2 position, std::optional<double> elevation) {
    if (elevation) check_coordinate("an agent's elevation", *elevation);
    check_slot(slot);
    check_point("an agent's position", position);
    make_room(std::size_t{slot} + 1);
  }

  AreaMap map;
  double margin = 0;
  std::vector<SafeDisc> safe_discs;               ///< By slot.
  std::vector<std::vector<Rank>> memberships;     ///< By slot, each sorted.
  std::vector<std::uint32_t> populations;         ///< By area.
  std::vector<Body> bodies;                       ///< By slot, up to the last that has had one.
  std::vector<std::optional<double>> elevations;  ///< By slot, only on a map with floors.
  std::vector<Rank> next, nearby, changed;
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

void AreaTracker::set_body(Slot slot, double radius, double height) {
  check_slot(slot);
  check_size("an agent's body", radius);
  check_size("an agent's height", height);
  State& state = *state_;
  const State::Body before = slot < state.bodies.size() ? state.bodies[slot] : State::Body{};
  if (before.radius == radius && before.height == height) return;
  if (slot >= state.bodies.size()) state.bodies.resize(std::size_t{slot} + 1);
  state.bodies[slot] = {radius, height};
  if (slot < state.safe_discs.size()) state.safe_discs[slot] = {};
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
                      state_->populations.capacity() * sizeof(std::uint32_t) +
                      state_->bodies.capacity() * sizeof(State::Body) +
                      state_->elevations.capacity() * sizeof(std::optional<double>);
  for (const std::vector<Rank>& held : state_->memberships) bytes += held.capacity() * sizeof(Rank);
  return bytes;
}

}  // namespace hitgrid
