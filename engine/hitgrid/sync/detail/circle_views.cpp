#include <hitgrid/sync/detail/mover_search.hpp>
#include <hitgrid/sync/detail/sight_ledger.hpp>
#include <hitgrid/sync/detail/sweep_grid.hpp>
#include <hitgrid/sync/detail/views.hpp>

namespace hitgrid::detail {
namespace {

/// Searching around one changed agent costs about as much as sweeping this many.
constexpr std::size_t swept_for_one_search = 24;

class CircleViews final : public Views {
 public:
  CircleViews(AgentPositions& positions, double radius, double margin)
      : positions_(positions),
        edges_{radius, radius + margin},
        index_([this] { return positions_.slot_count(); },
               [this](Slot slot) { return Disc{positions_.before()[slot]}; }) {}

  void tick(EventLists<SlotPair>& events) override {
    if (positions_.many_changed(swept_for_one_search)) {
      sweep(events);
    } else if (!positions_.changes().empty()) {
      index_.build();
      search_around_movers(tag_departure, events);
      for (const Slot slot : positions_.changes()) index_.update(slot, {positions_.now()[slot]});
      search_around_movers(tag_arrival, events);
    }
  }

  void in_view(Slot slot, std::vector<Slot>& seen) const override {
    const std::span<const Vec2> positions = positions_.before();
    index_.find(positions[slot], 0, edges_.outer, seen);
    std::erase_if(seen, [&](Slot other) {
      const Zone zone =
          zone_of(positions[slot] - positions[other], edges_.inner + tolerance, edges_.outer + tolerance);
      return other == slot || !ledger_.sees(slot, other, zone);
    });
  }

  Box bounds(Slot slot) const override {
    return Box{positions_.before()[slot], positions_.before()[slot]}.grown(edges_.inner);
  }

  void trim() override { trim_all(ledger_, grid_, rest_, index_, search_); }

  std::size_t memory_bytes() const override {
    return sizeof *this + memory_of(ledger_, grid_, rest_, index_, search_);
  }

 private:
  void sweep(EventLists<SlotPair>& events) {
    index_.forget();
    const double outer = edges_.outer + tolerance;
    grid_.start(positions_, SweepLayout::plan(sample_crowd(positions_), positions_.slot_count(), outer),
                false);
    grid_.add_most(AgentPositions::renewed, rest_);
    for (const Tag tag : rest_.all()) grid_.add(tag);
    find_mutual_pairs(grid_.sort(), edges_.inner + tolerance, outer,
                      [&](const FoundPairs& found) { settle(found, events); });
  }

  void search_around_movers(Tag end, EventLists<SlotPair>& events) {
    for (const Slot slot : positions_.changes()) {
      settle({search_.pairs(positions_, index_, slot, end, edges_, std::identity())}, events);
    }
  }

  void settle(const FoundPairs& found, EventLists<SlotPair>& events) {
    const auto zones_of = [before = positions_.before(), now = positions_.now(),
                           inner = edges_.inner + tolerance,
                           outer = edges_.outer + tolerance](Slot a, Slot b) {
      return ZoneChange{zone_of(before[a] - before[b], inner, outer), zone_of(now[a] - now[b], inner, outer)};
    };
    prefetch_positions(positions_, found.unsure);
    ledger_.settle(found, zones_of, events);
  }

  AgentPositions& positions_;
  ViewEdges edges_;
  SightLedger<SlotPair, true> ledger_;
  SweepGrid grid_;
  Scratch<Tag> rest_;
  DiscIndex index_;
  MoverSearch search_;
};

}  // namespace

std::unique_ptr<Views> circle_views(AgentPositions& positions, double radius, double margin) {
  return std::make_unique<CircleViews>(positions, radius, margin);
}

}  // namespace hitgrid::detail
