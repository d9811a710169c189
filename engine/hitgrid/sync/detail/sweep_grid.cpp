#include <hitgrid/hits/detail/targets.hpp>
#include <hitgrid/sync/detail/position_kernels.hpp>
#include <hitgrid/sync/detail/sweep_grid.hpp>
#include <numeric>
#include <utility>

namespace hitgrid::detail {

void SweepGrid::start(const AgentPositions& positions, const SweepLayout& layout, bool with_looks) {
  positions_ = &positions;
  layout_ = layout;
  with_looks_ = with_looks;
  largest_body_ = 0;
  cells_.clear();
  moves_.clear();
  looks_.clear();
  added_tags_.clear();
}

void SweepGrid::add_most(AgentPositions::Marks marks, Scratch<Tag>& rest) {
  const AgentPositions& positions = *positions_;
  const std::size_t slots = positions.slot_count();
  if (with_looks_) looks_.refill(slots);
  rest.clear();
  const auto add_ends = [&](Slot slot) { for_each_end(positions, slot, [&](Tag tag) { rest.add(tag); }); };
  const std::span<const Vec2> before = positions.before();
  const std::span<const Vec2> now = positions.now();
  std::uint32_t* const cells = cells_.refill(slots);
  PackedMove* const moves = moves_.refill(slots);
  constexpr std::size_t block = 256;
  for (std::size_t first = 0; first < slots; first += block) {
    const std::size_t count = std::min(block, slots - first);
    if (pack_positions(before.subspan(first, count), now.subspan(first, count), layout_, cells + first,
                       moves + first))
      continue;
    const std::uint32_t no_cell = layout_.cell_count();
    for (auto slot = static_cast<Slot>(first); slot < first + count; ++slot) {
      if (cells[slot] != no_cell) continue;
      if (layout_.walks(before[slot], now[slot]) && (positions.marks(slot) & marks) == 0) {
        rest.add(slot | tag_walker);
      } else {
        add_ends(slot);
      }
    }
  }
  for (const Slot slot : positions.changes()) {
    if ((positions.marks(slot) & marks) != 0 && leave_out(slot)) add_ends(slot);
  }
}

bool SweepGrid::leave_out(Slot slot) {
  return std::exchange(cells_[slot], layout_.cell_count()) != layout_.cell_count();
}

void SweepGrid::add(Tag tag, Looks looks) {
  const SweepPlace place = place_of(tag);
  cells_.add(layout_.cell_of(place));
  constexpr std::uint32_t away = 1U << 15;
  moves_.add({place.move.before ^ ((tag & tag_before) != 0 ? 0 : away),
              place.move.now ^ ((tag & tag_now) != 0 ? 0 : away)});
  added_tags_.add(layout_.is_unwrapped(positions_->now()[slot_of(tag)]) ? tag : tag | tag_wrapped);
  if (with_looks_) looks_.add({layout_.steps_of(looks.body), looks.layers});
  largest_body_ = std::max(largest_body_, looks.body);
}

void SweepGrid::trim() { trim_all(cells_, moves_, looks_, added_tags_, starts_, sorted_); }

std::size_t SweepGrid::memory_bytes() const {
  return memory_of(cells_, moves_, looks_, added_tags_, starts_, sorted_);
}

SweepTable SweepGrid::sort() {
  // A counting sort. Those left out are in a cell past the last.
  const std::span<const std::uint32_t> cells = cells_.all();
  const std::size_t cell_count = layout_.cell_count();
  std::uint32_t* const starts = starts_.refill(cell_count + 1);
  std::fill_n(starts, cell_count + 1, 0);
#pragma GCC unroll 4
  for (const std::uint32_t cell : cells) ++starts[cell];
  std::partial_sum(starts, starts + cell_count + 1, starts);

  const std::size_t room = cells.size() + 2 * max_lanes;
  Tag* const tags = sorted_.refill((with_looks_ ? 5 : 3) * room);
  std::uint32_t* const before = tags + room;
  std::uint32_t* const now = before + room;
  std::uint32_t* const bodies = with_looks_ ? now + room : nullptr;
  std::uint32_t* const layers = with_looks_ ? bodies + room : nullptr;
#pragma GCC unroll 4
  for (std::size_t index = 0; index < cells.size(); ++index)
    tags[--starts[cells[index]]] = static_cast<std::uint32_t>(index);

  const std::size_t count = starts[cell_count];
  std::fill_n(tags + count, max_lanes, 0);
  pick_pairs(moves_.data(), tags, count, before, now);
  if (with_looks_) pick_pairs(looks_.data(), tags, count, bodies, layers);
  tag_order({tags, count}, static_cast<std::uint32_t>(cells.size() - added_tags_.size()), added_tags_.data());
  return {layout_, starts, before, now, tags, bodies, layers};
}

}  // namespace hitgrid::detail
