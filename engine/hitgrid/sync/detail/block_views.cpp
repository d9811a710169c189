#include <hitgrid/hits/detail/memory.hpp>
#include <hitgrid/sync/detail/block_table.hpp>
#include <hitgrid/sync/detail/views.hpp>
#include <utility>

namespace hitgrid::detail {
namespace {

constexpr std::uint32_t no_crossing = 0xFFFF'FFFF;

/// The block that an agent leaves, or the one that it enters.
struct Crossing {
  Slot slot = 0;
  BlockId here = no_block;
  Cell there;                           ///< The block at the other end.
  std::uint32_t earlier = no_crossing;  ///< The one before it in the same block.
};

/// A tick's departures, or its arrivals.
struct Crossings {
  Scratch<Crossing> list;
  std::vector<std::uint32_t> latest;  ///< By block; all `no_crossing` between ticks.

  std::size_t memory_bytes() const { return list.memory_bytes() + bytes_of(latest); }
};

void add_pairs(Slot slot, std::span<const Slot> others, Scratch<SlotPair>& list) {
  SlotPair* pair = list.extend(others.size());
  for (const Slot other : others) *pair++ = {slot, other};
}

/// Only an agent that changes its block can change a view, and then it gains or loses whole blocks.
class BlockViews final : public Views {
 public:
  BlockViews(const AgentPositions& positions, CellSize size, double margin)
      : positions_(positions), size_(size), margin_(margin) {}

  void tick(EventLists<SlotPair>& events) override {
    sort_out_changes();
    // Removals meet only old positions and spawns only new ones, so no event is undone within the tick.
    for (const Slot slot : removals_.all()) {
      leave(slot);
      add_view(slot, events.left);
      blocks_.release_if_empty(std::exchange(homes_[slot], no_block));
    }
    move(events);
    for (const Slot slot : spawns_.all()) {
      homes_[slot] = obtain(cell_of(positions_.now()[slot], size_), no_block);
      add_view(slot, events.entered);
      join(slot, homes_[slot]);
    }
  }

  void in_view(Slot slot, std::vector<Slot>& seen) const override {
    seen.clear();
    for (const BlockId id : blocks_[homes_[slot]].around) {
      const std::size_t start = seen.size();
      seen.insert(seen.end(), blocks_[id].members.begin(), blocks_[id].members.end());
      if (id != homes_[slot]) continue;
      seen[start + places_[slot]] = seen.back();
      seen.pop_back();
    }
  }

  Box bounds(Slot slot) const override {
    const Cell home = blocks_[homes_[slot]].cell;
    return {box_of(home + block_offsets.front(), size_).min, box_of(home + block_offsets.back(), size_).max};
  }

  void trim() override {
    homes_.resize(positions_.slot_count());
    places_.resize(positions_.slot_count());
    trim_vectors(homes_, places_);
    trim_all(removals_, movers_, spawns_, departures_.list, arrivals_.list);
    if (is_wasteful(blocks_.id_limit(), blocks_.size())) renumber_blocks();
  }

  std::size_t memory_bytes() const override {
    return sizeof *this + bytes_of(surely_kept_, homes_, places_) +
           memory_of(blocks_, removals_, movers_, spawns_, departures_, arrivals_);
  }

 private:
  void sort_out_changes() {
    grow_to(homes_, positions_.slot_count(), no_block);
    grow_to(places_, positions_.slot_count(), 0U);
    removals_.clear();
    movers_.clear();
    spawns_.clear();
    const std::span<const Vec2> now = positions_.now();
    const auto sort_out = [&](Slot slot) {
      const bool renewed = positions_.marks(slot) != 0;
      if (!renewed && surely_kept_[homes_[slot]].contains(now[slot])) return;
      const bool was_here = homes_[slot] != no_block;
      if (was_here && is_somewhere(now[slot]) && !renewed) return movers_.add(slot);
      if (was_here) removals_.add(slot);
      if (is_somewhere(now[slot])) spawns_.add(slot);
    };
    if (positions_.was_assigned()) {
      for (Slot slot = 0; slot < now.size(); ++slot) sort_out(slot);
    } else {
      for (const Slot slot : positions_.changes()) sort_out(slot);
    }
  }

  /// Of an agent that is not among the members of its block.
  void add_view(Slot slot, Scratch<SlotPair>& list) const {
    for (const BlockId id : blocks_[homes_[slot]].around) add_pairs(slot, blocks_[id].members, list);
  }

  void move(EventLists<SlotPair>& events) {
    departures_.list.clear();
    arrivals_.list.clear();
    for (const Slot slot : movers_.all()) leave_if_outside(slot, positions_.now()[slot]);
    // All who cross are now in no block, so that two who cross together stay in sight without an event.
    report(departures_, events.left);
    report(arrivals_, events.entered);
    for (const Crossing& arrival : arrivals_.list.all()) join(arrival.slot, arrival.here);
    for (const Crossing& departure : departures_.list.all()) blocks_.release_if_empty(departure.here);
  }

  void renumber_blocks() {
    const BlockTable old = std::exchange(blocks_, {});
    surely_kept_ = std::vector<Box>(1);
    departures_.latest = std::vector<std::uint32_t>();
    arrivals_.latest = std::vector<std::uint32_t>();
    for (BlockId id = 0; id < old.id_limit(); ++id) {
      if (old[id].members.empty()) continue;
      const BlockId new_id = obtain(old[id].cell, no_block);
      for (const Slot slot : old[id].members) join(slot, new_id);
    }
  }

  BlockId obtain(Cell cell, BlockId neighbour) {
    const BlockId id = blocks_.obtain(cell, neighbour);
    surely_kept_.resize(blocks_.id_limit());
    surely_kept_[id] = box_of(cell, size_).grown(margin_ - tolerance);
    return id;
  }

  void join(Slot slot, BlockId id) {
    homes_[slot] = id;
    places_[slot] = static_cast<std::uint32_t>(blocks_[id].members.size());
    blocks_[id].members.push_back(slot);
  }

  void leave(Slot slot) {
    std::vector<Slot>& members = blocks_[homes_[slot]].members;
    members[places_[slot]] = members.back();
    places_[members.back()] = places_[slot];
    members.pop_back();
  }

  void leave_if_outside(Slot slot, Vec2 position) {
    const Cell home = blocks_[homes_[slot]].cell;
    const Cell low = cell_of(position - Vec2{margin_, margin_}, size_);
    const Cell high = cell_of(position + Vec2{margin_, margin_}, size_);
    if (low.x <= home.x && home.x <= high.x && low.y <= home.y && home.y <= high.y) return;
    const Cell next = cell_of(position, size_);
    leave(slot);
    departures_.list.add({slot, homes_[slot], next});
    arrivals_.list.add({slot, obtain(next, homes_[slot]), home});
  }

  /// The pairs that are in sight at this end of the crossings, but not at the other.
  void report(Crossings& crossings, Scratch<SlotPair>& list) const {
    crossings.latest.resize(blocks_.id_limit(), no_crossing);
    for (std::uint32_t index = 0; index < crossings.list.size(); ++index) {
      Crossing& crossing = crossings.list[index];
      const Block& block = blocks_[crossing.here];
      const Cell way_back = block.cell - crossing.there;
      for (std::size_t place = 0; place < block_offsets.size(); ++place) {
        const BlockId id = block.around[place];
        if (!is_around(way_back + block_offsets[place])) add_pairs(crossing.slot, blocks_[id].members, list);
        for (auto other = crossings.latest[id]; other != no_crossing; other = crossings.list[other].earlier) {
          const Crossing& earlier = crossings.list[other];
          if (!is_around(earlier.there - crossing.there)) list.add({crossing.slot, earlier.slot});
        }
      }
      crossing.earlier = std::exchange(crossings.latest[crossing.here], index);
    }
    for (const Crossing& crossing : crossings.list.all()) crossings.latest[crossing.here] = no_crossing;
  }

  const AgentPositions& positions_;
  CellSize size_;
  double margin_;
  BlockTable blocks_;
  /// By block: where its members stay, whatever the rounding.
  std::vector<Box> surely_kept_ = std::vector<Box>(1);
  std::vector<BlockId> homes_;         ///< By slot; `no_block` for an empty one.
  std::vector<std::uint32_t> places_;  ///< By slot: its index among the members of its block.
  Scratch<Slot> removals_;
  Scratch<Slot> movers_;  ///< Only those who may have left their block.
  Scratch<Slot> spawns_;
  Crossings departures_;
  Crossings arrivals_;
};

}  // namespace

std::unique_ptr<Views> block_views(const AgentPositions& positions, CellSize block, double margin) {
  return std::make_unique<BlockViews>(positions, block, margin);
}

}  // namespace hitgrid::detail
