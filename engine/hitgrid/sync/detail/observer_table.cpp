#include <hitgrid/hits/detail/memory.hpp>
#include <hitgrid/sync/detail/observer_table.hpp>

namespace hitgrid::detail {

void ObserverTable::set_view(Slot slot, const Observer& view) {
  if (view == (row_of(slot) == no_row ? blind : views_now_[rows_[slot]])) return;
  if (row_of(slot) == no_row) {
    grow_to(rows_, slot + 1, no_row);
    rows_[slot] = static_cast<std::uint32_t>(slots_.size());
    slots_.push_back(slot);
    views_before_.push_back(blind);
    views_now_.push_back(blind);
  }
  views_now_[rows_[slot]] = view;
  positions_.mark(slot, AgentPositions::view_changed);
}

void ObserverTable::commit(const std::function<void(std::uint32_t)>& dropped) {
  for (const Slot slot : positions_.changes()) {
    if (looks_changed(slot)) looks_before_[slot] = looks_now_[slot];
    if ((positions_.marks(slot) & AgentPositions::view_changed) == 0) continue;
    const std::uint32_t row = rows_[slot];
    views_before_[row] = views_now_[row];
    if (views_now_[row] != blind) continue;
    const auto replace_by_last = [row](auto& column) {
      column[row] = column.back();
      column.pop_back();
    };
    rows_[slots_.back()] = row;
    rows_[slot] = no_row;
    replace_by_last(slots_);
    replace_by_last(views_before_);
    replace_by_last(views_now_);
    dropped(row);
  }
}

void ObserverTable::trim() {
  const auto shorten = [&](auto& column) { column.resize(std::min(column.size(), positions_.slot_count())); };
  shorten(looks_before_);
  shorten(looks_now_);
  shorten(rows_);
  trim_vectors(looks_before_, looks_now_, rows_, slots_, views_before_, views_now_);
}

std::size_t ObserverTable::memory_bytes() const {
  return bytes_of(looks_before_, looks_now_, rows_, slots_, views_before_, views_now_);
}

}  // namespace hitgrid::detail
