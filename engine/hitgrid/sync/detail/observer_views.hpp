#pragma once

#include <hitgrid/sync/detail/mover_search.hpp>
#include <hitgrid/sync/detail/observer_table.hpp>
#include <hitgrid/sync/detail/sight_ledger.hpp>
#include <hitgrid/sync/detail/sweep_grid.hpp>

namespace hitgrid::detail {

/// Who sees whom among observers and agents. The positions and the table must outlive it.
class ObserverViews {
 public:
  ObserverViews(AgentPositions& positions, ObserverTable& table);

  /// Adds the events that lead from before to now, and commits the table.
  void tick(EventLists<Sighting>& events);

  /// Both need a slot that was in use at the last tick.
  void in_view(Slot observer, std::vector<Slot>& seen) const;
  void observers_of(Slot agent, std::vector<Slot>& observers) const;

  void trim();
  std::size_t memory_bytes() const;

 private:
  struct LargeBody {
    Tag tag;
    double body;
  };

  struct OrderedObserver {
    Slot slot;
    std::uint32_t row;
  };

  bool saw(Slot observer, Slot agent) const;
  Disc view_disc_now(std::uint32_t row) const;
  void settle(const FoundPairs& found, EventLists<Sighting>& events);

  void search_around_movers(Tag end, EventLists<Sighting>& events);

  double wide_view() const;
  void sweep(EventLists<Sighting>& events);
  void add_agents(double largest_body);
  Looks looks_of(Tag tag) const;
  void order_observers(const SweepLayout& layout);
  void sweep_grid(const SweepLayout& layout, EventLists<Sighting>& events);

  AgentPositions& positions_;
  ObserverTable& table_;
  SightLedger<Sighting, false> ledger_;

  DiscIndex agents_;  ///< By slot.
  DiscIndex views_;   ///< By row of the table.
  MoverSearch search_;

  SweepGrid grid_;
  Scratch<Tag> rest_;
  Scratch<LargeBody> large_bodies_;
  Scratch<std::uint32_t> row_ends_;
  Scratch<OrderedObserver> order_;
};

}  // namespace hitgrid::detail
