#include <hitgrid/hits/detail/targets.hpp>
#include <hitgrid/sync/detail/position_kernels.hpp>
#include <hitgrid/sync/detail/sweep_grid.hpp>
#include <numeric>
#include <utility>

namespace hitgrid::detail {

void SweepGrid::start(const AgentPositions& positions, const SweepLayout& layout, bool with_bodies) {
  positions_ = &positions;
  layout_ = layout;
  with_bodies_ = with_bodies;
  largest_body_ = 0;
  cells_.clear();
  moves_.clear();
  bodies_.clear();
  added_tags_.clear();
}

void SweepGrid::add_walkers(AgentPositions::Marks marks, Scratch<Slot>& others) {
  const AgentPositions& positions = *positions_;
  const std::size_t slots = positions.slot_count();
  if (with_bodies_) bodies_.refill(slots);
  others.clear();
  if (!pack_positions(positions.before(), positions.now(), layout_, cells_.refill(slots),
                      moves_.refill(slots))) {
    const std::span<const std::uint32_t> cells = cells_.all();
    const std::uint32_t no_cell = layout_.cell_count();
    for (Slot slot = 0; slot < slots; ++slot) {
      if (cells[slot] == no_cell && (positions.was_in_use(slot) || positions.in_use(slot))) others.add(slot);
    }
  }
  for (const Slot slot : positions.changes()) {
    if ((positions.marks(slot) & marks) != 0 && leave_out(slot)) others.add(slot);
  }
}

bool SweepGrid::leave_out(Slot slot) {
  return std::exchange(cells_[slot], layout_.cell_count()) != layout_.cell_count();
}

void SweepGrid::add(Tag tag, double body) {
  const SweepPlace place = place_of(tag);
  cells_.add(layout_.cell_of(place));
  moves_.add(place.move);
  added_tags_.add(tag);
  if (with_bodies_) bodies_.add(layout_.steps_of(body));
  largest_body_ = std::max(largest_body_, body);
}

SweepTable SweepGrid::sort() {
  // A counting sort. Those left out are in a cell past the last.
  const std::span<const std::uint32_t> cells = cells_.all();
  const std::size_t cell_count = layout_.cell_count();
  std::uint32_t* const starts = starts_.refill(cell_count + 1);
  std::fill_n(starts, cell_count + 1, 0);
  for (const std::uint32_t cell : cells) ++starts[cell];
  std::partial_sum(starts, starts + cell_count + 1, starts);

  const std::size_t room = cells.size() + max_lanes;
  Tag* const tags = sorted_.refill((with_bodies_ ? 4 : 3) * room);
  std::uint32_t* const before = tags + room;
  std::uint32_t* const now = before + room;
  std::uint32_t* const bodies = with_bodies_ ? now + room : nullptr;
  for (std::uint32_t index = 0; index < cells.size(); ++index) tags[--starts[cells[index]]] = index;

  const std::size_t count = starts[cell_count];
  const std::size_t slots = cells.size() - added_tags_.size();
  const PackedMove* const moves = moves_.data();
  for (std::size_t place = 0; with_bodies_ && place < count; ++place) bodies[place] = bodies_[tags[place]];
  for (std::size_t place = 0; place < count; ++place) {
    const std::uint32_t index = tags[place];
    const PackedMove move = moves[index];
    before[place] = move.before;
    now[place] = move.now;
    tags[place] = index < slots ? index | tag_walker : added_tags_[index - slots];
  }
  return {layout_, starts, before, now, tags, bodies};
}

void SweepGrid::trim() { trim_all(cells_, moves_, bodies_, added_tags_, starts_, sorted_); }

std::size_t SweepGrid::memory_bytes() const {
  return memory_of(cells_, moves_, bodies_, added_tags_, starts_, sorted_);
}

}  // namespace hitgrid::detail
