#include <array>
#include <hitgrid/sync/detail/observer_views.hpp>
#include <new>
#include <numeric>
#include <utility>

namespace hitgrid::detail {
namespace {

/// Searching around one changed agent, as agent and as observer, costs about as much as sweeping this many.
constexpr std::size_t swept_for_two_searches = 48;

ViewEdges edges_of(const Observer& view) { return {view.radius, view.radius + view.margin}; }

LayerTest layer_test_of(const Observer& view) {
  return LayerTest::of(view.mask, view.require_mask, view.exclude_mask);
}

Zone zone_in(const Observer& view, Vec2 offset, Looks looks) {
  const Zone zone = zone_of(offset, view.radius + looks.body + tolerance,
                            view.radius + view.margin + looks.body + tolerance);
  return layer_test_of(view).passes(looks.layers) ? zone : zone_beyond;
}

}  // namespace

ObserverViews::ObserverViews(AgentPositions& positions, ObserverTable& table)
    : positions_(positions),
      table_(table),
      agents_([this] { return positions_.slot_count(); },
              [this](Slot slot) { return Disc{positions_.before()[slot], table_.looks_before(slot).body}; }),
      views_([this] { return table_.observers().size(); },
             [this](std::uint32_t row) {
               return Disc{positions_.before()[table_.observers()[row]],
                           edges_of(table_.view_before(row)).outer};
             }) {}

void ObserverViews::tick(EventLists<Sighting>& events) {
  if (table_.observers().empty() || positions_.many_changed(swept_for_two_searches)) {
    agents_.forget();
    views_.forget();
    if (!table_.observers().empty()) sweep(events);
  } else if (!positions_.changes().empty()) {
    agents_.build();
    views_.build();
    search_around_movers(tag_departure, events);
    for (const Slot slot : positions_.changes()) {
      agents_.update(slot, {positions_.now()[slot], table_.looks_now(slot).body});
      const std::uint32_t row = table_.row_of(slot);
      if (row != ObserverTable::no_row) views_.update(row, view_disc_now(row));
    }
    search_around_movers(tag_arrival, events);
  }
  table_.commit([this](std::uint32_t row) {
    const auto rows = static_cast<std::uint32_t>(table_.observers().size());
    views_.update(rows, {nowhere});
    if (row < rows) views_.update(row, view_disc_now(row));
  });
}

void ObserverViews::in_view(Slot observer, std::vector<Slot>& seen) const {
  const std::uint32_t row = table_.row_of(observer);
  if (row == ObserverTable::no_row) return;
  agents_.find(positions_.before()[observer], 0, edges_of(table_.view_before(row)).outer, seen);
  std::erase_if(seen, [&](Slot agent) { return !saw(observer, agent); });
}

void ObserverViews::observers_of(Slot agent, std::vector<Slot>& observers) const {
  views_.find(positions_.before()[agent], 0, table_.looks_before(agent).body, observers);
  for (Slot& observer : observers) observer = table_.observers()[observer];
  std::erase_if(observers, [&](Slot observer) { return !saw(observer, agent); });
}

void ObserverViews::trim() {
  trim_all(ledger_, agents_, views_, search_, grid_, rest_, large_bodies_, row_ends_, order_);
}

std::size_t ObserverViews::memory_bytes() const {
  return memory_of(ledger_, agents_, views_, search_, grid_, rest_, large_bodies_, row_ends_, order_);
}

bool ObserverViews::saw(Slot observer, Slot agent) const {
  const Vec2 offset = positions_.before()[agent] - positions_.before()[observer];
  const Zone zone = zone_in(table_.view_before(table_.row_of(observer)), offset, table_.looks_before(agent));
  return agent != observer && ledger_.sees(observer, agent, zone);
}

Disc ObserverViews::view_disc_now(std::uint32_t row) const {
  return {positions_.now()[table_.observers()[row]], edges_of(table_.view_now(row)).outer};
}

void ObserverViews::settle(const FoundPairs& found, EventLists<Sighting>& events) {
  const std::span<const Vec2> before = positions_.before();
  const std::span<const Vec2> now = positions_.now();
  const auto zones_of = [&](Slot observer, Slot agent) {
    if (observer == agent) return ZoneChange{zone_beyond, zone_beyond};
    const std::uint32_t row = table_.row_of(observer);
    return ZoneChange{
        zone_in(table_.view_before(row), before[agent] - before[observer], table_.looks_before(agent)),
        zone_in(table_.view_now(row), now[agent] - now[observer], table_.looks_now(agent))};
  };
  prefetch_positions(positions_, found.unsure);
  for (const TagPair pair : found.unsure) {
    const std::uint32_t row = table_.row_of(slot_of(pair.first));
    prefetch(&table_.view_before(row));
    prefetch(&table_.view_now(row));
  }
  ledger_.settle(found, zones_of, events);
}

void ObserverViews::search_around_movers(Tag end, EventLists<Sighting>& events) {
  const bool departs = end == tag_departure;
  for (const Slot slot : positions_.changes()) {
    if (const std::uint32_t row = table_.row_of(slot); row != ObserverTable::no_row) {
      const ViewEdges edges = edges_of(departs ? table_.view_before(row) : table_.view_now(row));
      settle({search_.pairs(positions_, agents_, slot, end, edges, std::identity())}, events);
    }
    const double body = (departs ? table_.looks_before(slot) : table_.looks_now(slot)).body;
    const std::span<TagPair> pairs = search_.pairs(
        positions_, views_, slot, end, {0, body}, [&](std::uint32_t row) { return table_.observers()[row]; });
    for (TagPair& pair : pairs) std::swap(pair.first, pair.second);
    settle({pairs}, events);
  }
}

/// A radius that few views exceed.
double ObserverViews::wide_view() const {
  std::array<double, 64> radii{};
  std::size_t count = 0;
  for_a_sample(table_.observers().size(), radii.size(), [&](std::uint32_t row) {
    radii[count++] = std::max(edges_of(table_.view_before(row)).outer, edges_of(table_.view_now(row)).outer);
  });
  return quantile({radii.data(), count}, 0.93) + tolerance;
}

void ObserverViews::sweep(EventLists<Sighting>& events) {
  const CrowdSample crowd = sample_crowd(positions_);
  const double reach = 0.6 * wide_view();
  const SweepLayout layout = SweepLayout::plan(crowd, positions_.slot_count(), reach);
  grid_.start(positions_, layout, table_.has_looks());
  add_agents(reach / 2);
  order_observers(layout);
  sweep_grid(layout, events);

  // The largest body in a grid widens every search of it, so large ones go with others of their size.
  std::span<LargeBody> rest = large_bodies_.all();
  std::ranges::sort(rest, {}, [](LargeBody agent) { return std::pair(agent.body, agent.tag); });
  while (!rest.empty()) {
    const double largest = 4 * rest.front().body;
    const std::span alike(rest.begin(), std::ranges::upper_bound(rest, largest, {}, &LargeBody::body));
    SweepLayout wider = SweepLayout::plan(crowd, alike.size(), largest);
    wider.longest_walk = layout.longest_walk;
    grid_.start(positions_, wider, true);
    for (const LargeBody& agent : alike) grid_.add(agent.tag, looks_of(agent.tag));
    sweep_grid(wider, events);
    rest = rest.subspan(alike.size());
  }
}

void ObserverViews::add_agents(double largest_body) {
  large_bodies_.clear();
  grid_.add_most(AgentPositions::renewed | AgentPositions::looks_changed, rest_);
  for (Slot slot = 0; table_.has_looks() && slot < positions_.slot_count(); ++slot) {
    const Looks looks = table_.looks_now(slot);
    if (looks.body <= largest_body) {
      grid_.set_looks(slot, looks);
    } else if (grid_.leave_out(slot)) {
      large_bodies_.add({slot | tag_walker, looks.body});
    }
  }
  for (const Tag tag : rest_.all()) {
    const Looks looks = looks_of(tag);
    if (looks.body <= largest_body) {
      grid_.add(tag, looks);
    } else {
      large_bodies_.add({tag, looks.body});
    }
  }
}

Looks ObserverViews::looks_of(Tag tag) const {
  return (tag & tag_before) != 0 ? table_.looks_before(slot_of(tag)) : table_.looks_now(slot_of(tag));
}

/// By the grid's rows, so that consecutive searches read the same memory.
void ObserverViews::order_observers(const SweepLayout& layout) {
  const std::span<const Slot> observers = table_.observers();
  std::uint32_t* const ends = row_ends_.refill(layout.rows + 1);
  std::fill_n(ends, layout.rows + 1, 0);
  for (const Slot slot : observers) ++ends[grid_.cell_of(slot) >> layout.column_bits];
  std::partial_sum(ends, ends + layout.rows + 1, ends);
  OrderedObserver* const order = order_.refill(observers.size());
  for (std::uint32_t row = 0; row < observers.size(); ++row) {
    order[--ends[grid_.cell_of(observers[row]) >> layout.column_bits]] = {observers[row], row};
  }
}

void ObserverViews::sweep_grid(const SweepLayout& layout, EventLists<Sighting>& events) {
  constexpr std::size_t ahead = 8;
  const SweepTable agents = grid_.sort();
  const PairSink sink = [&](const FoundPairs& found) { settle(found, events); };
  const std::span<const Vec2> before = positions_.before();
  const std::span<const Vec2> now = positions_.now();
  std::array<SweepSearch, 256> searches;
  std::size_t count = 0;
  const auto add_search = [&](Tag tag, const Observer& view) {
    // Made in place, since copying fields that were just written would stall.
    new (&searches[count++]) SweepSearch(
        grid_.search(tag, view.radius + tolerance, edges_of(view).outer + tolerance, layer_test_of(view)));
    if (count == searches.size())
      find_searched_pairs(agents, {searches.data(), std::exchange(count, 0)}, sink);
  };
  for (std::size_t index = 0; index < order_.size(); ++index) {
    const OrderedObserver later = order_[std::min(index + ahead, order_.size() - 1)];
    prefetch(&before[later.slot]);
    prefetch(&now[later.slot]);
    prefetch(&table_.view_now(later.row));
    const OrderedObserver observer = order_[index];
    const Observer& view = table_.view_now(observer.row);
    const auto marks =
        positions_.marks(observer.slot) & (AgentPositions::renewed | AgentPositions::view_changed);
    if (marks == 0 && layout.walks(before[observer.slot], now[observer.slot])) {
      add_search(observer.slot | tag_walker, view);
    } else {
      for_each_end(positions_, observer.slot, [&](Tag tag) {
        add_search(tag, (tag & tag_before) != 0 ? table_.view_before(observer.row) : view);
      });
    }
  }
  find_searched_pairs(agents, {searches.data(), count}, sink);
}

}  // namespace hitgrid::detail
