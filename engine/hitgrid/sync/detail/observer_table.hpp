#pragma once

#include <hitgrid/sync/detail/agent_positions.hpp>
#include <hitgrid/sync/detail/looks.hpp>
#include <hitgrid/sync/observers.hpp>

namespace hitgrid::detail {

/// Stands for an agent that does not observe.
inline constexpr Observer blind{.mask = 0};

/// The agents' looks and the observers' views, each as at the last tick and as now. It marks its changes in
/// the positions.
class ObserverTable {
 public:
  static constexpr std::uint32_t no_row = 0xFFFF'FFFF;

  explicit ObserverTable(AgentPositions& positions) : positions_(positions) {}

  /// Both need valid values, and a slot that the positions have room for.
  void set_looks(Slot slot, Looks looks);
  void set_view(Slot slot, const Observer& view);

  /// False while all agents look as `Looks{}` does, which takes no memory.
  bool has_looks() const { return !looks_now_.empty(); }
  Looks looks_before(Slot slot) const { return slot < looks_before_.size() ? looks_before_[slot] : Looks{}; }
  Looks looks_now(Slot slot) const { return slot < looks_now_.size() ? looks_now_[slot] : Looks{}; }
  /// Quicker than `looks_before`, when those now are needed too.
  bool looks_changed(Slot slot) const {
    return (positions_.marks(slot) & AgentPositions::looks_changed) != 0;
  }

  /// There is a row for each agent that observed at the last tick, or has since.
  std::span<const Slot> observers() const { return slots_; }
  std::uint32_t row_of(Slot slot) const { return slot < rows_.size() ? rows_[slot] : no_row; }
  const Observer& view_before(std::uint32_t row) const { return views_before_[row]; }
  const Observer& view_now(std::uint32_t row) const { return views_now_[row]; }

  /// Ends a tick, before the positions do. Calls `dropped(row)` when a row has been given to the last
  /// observer, whose own row is gone.
  void commit(const std::function<void(std::uint32_t)>& dropped);
  /// After the positions' own.
  void trim();
  std::size_t memory_bytes() const;

 private:
  AgentPositions& positions_;
  std::vector<Looks> looks_before_;  ///< By slot, as are the next two.
  std::vector<Looks> looks_now_;
  std::vector<std::uint32_t> rows_;
  std::vector<Slot> slots_;  ///< By row, as are the next two.
  std::vector<Observer> views_before_;
  std::vector<Observer> views_now_;
};

inline void ObserverTable::set_looks(Slot slot, Looks looks) {
  if (looks == looks_now(slot)) return;
  if (slot >= looks_now_.size()) {
    looks_before_.resize(positions_.slot_count());
    looks_now_.resize(positions_.slot_count());
  }
  looks_now_[slot] = looks;
  positions_.mark(slot, AgentPositions::looks_changed);
}

}  // namespace hitgrid::detail
