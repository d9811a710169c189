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
  std::vector<Crossing> all;
  std::vector<std::uint32_t> latest;  ///< By block; all `no_crossing` between ticks.
};

/// Only an agent that changes its block can change a view, and then it gains or loses whole blocks.
class BlockViews final : public Views {
 public:
  BlockViews(CellSize size, double margin) : size_(size), margin_(margin) {}

  void insert(std::span<const Slot> slots, std::span<const Vec2> positions) override {
    homes_.resize(positions.size());
    places_.resize(positions.size());
    for (const Slot slot : slots) join(slot, obtain(cell_of(positions[slot], size_), no_block));
  }

  void erase(std::span<const Slot> slots) override {
    for (const Slot slot : slots) {
      leave(slot);
      blocks_.release_if_empty(homes_[slot]);
    }
  }

  void move(std::span<const Slot> slots, std::span<const Vec2> positions, EventLists& events) override {
    departures_.all.clear();
    arrivals_.all.clear();
    for (const Slot slot : slots) {
      if (!surely_kept_[homes_[slot]].contains(positions[slot])) leave_if_outside(slot, positions[slot]);
    }
    // All who cross are now in no block, so that two who cross together stay in sight without an event.
    report(departures_, events.left);
    report(arrivals_, events.entered);
    for (const Crossing& arrival : arrivals_.all) join(arrival.slot, arrival.here);
    for (const Crossing& departure : departures_.all) blocks_.release_if_empty(departure.here);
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

  std::size_t memory_bytes() const override {
    return sizeof *this + blocks_.memory_bytes() +
           bytes_of(surely_kept_, homes_, places_, departures_.all, departures_.latest, arrivals_.all,
                    arrivals_.latest);
  }

 private:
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
    departures_.all.push_back({slot, homes_[slot], next});
    arrivals_.all.push_back({slot, obtain(next, homes_[slot]), home});
  }

  /// The pairs that are in sight at this end of the crossings, but not at the other.
  void report(Crossings& crossings, PairList& list) const {
    crossings.latest.resize(blocks_.id_limit(), no_crossing);
    for (std::uint32_t index = 0; index < crossings.all.size(); ++index) {
      Crossing& crossing = crossings.all[index];
      const Block& block = blocks_[crossing.here];
      const Cell way_back = block.cell - crossing.there;
      for (std::size_t place = 0; place < block_offsets.size(); ++place) {
        const BlockId id = block.around[place];
        if (!is_around(way_back + block_offsets[place])) list.add(crossing.slot, blocks_[id].members);
        for (auto other = crossings.latest[id]; other != no_crossing; other = crossings.all[other].earlier) {
          const Crossing& earlier = crossings.all[other];
          if (!is_around(earlier.there - crossing.there)) list.add(crossing.slot, earlier.slot);
        }
      }
      crossing.earlier = std::exchange(crossings.latest[crossing.here], index);
    }
    for (const Crossing& crossing : crossings.all) crossings.latest[crossing.here] = no_crossing;
  }

  CellSize size_;
  double margin_;
  BlockTable blocks_;
  std::vector<Box> surely_kept_;       ///< By block: where its members stay, whatever the rounding.
  std::vector<BlockId> homes_;         ///< By slot.
  std::vector<std::uint32_t> places_;  ///< By slot: its index among the members of its block.
  Crossings departures_;
  Crossings arrivals_;
};

}  // namespace

std::unique_ptr<Views> block_views(CellSize block, double margin) {
  return std::make_unique<BlockViews>(block, margin);
}

}  // namespace hitgrid::detail
