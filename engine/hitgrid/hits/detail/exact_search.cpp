#include <hitgrid/hits/detail/exact_search.hpp>

namespace hitgrid::detail {
namespace {

// How many of the slots, from the first on, have the same `Width` numbers as the first.
template <std::size_t Width, class Number>
std::size_t count_alike(const Number* numbers, std::span<const Slot> slots) {
  const auto differs = [=, first = numbers + Width * slots[0]](Slot slot) {
    return !std::equal(first, first + Width, numbers + Width * slot);
  };
  return std::find_if(slots.begin() + 1, slots.end(), differs) - slots.begin();
}

template <std::size_t Width>
std::span<const Slot> first_alike(const Column& column, std::span<const Slot> slots) {
  return slots.first(column.holds_doubles() ? count_alike<Width>(column.doubles(), slots)
                                            : count_alike<Width>(column.floats(), slots));
}

}  // namespace

// Agents with the same position and body are tested once, so a crowd on one point of a border stays cheap.
Slot* ExactSearch::test_exactly(std::span<const Slot> unsure, const AgentStore& agents, Slot* out) {
  while (!unsure.empty()) {
    std::span<const Slot> pile = first_alike<2>(agents.positions(), unsure);
    unsure = unsure.subspan(pile.size());
    while (!pile.empty()) {
      const std::span<const Slot> alike = agents.has_bodies() ? first_alike<1>(agents.bodies(), pile) : pile;
      pile = pile.subspan(alike.size());
      if (!hits(agents.position(alike[0]), agents.body(alike[0]))) continue;
      for (const Slot slot : alike) *out++ = slot;
    }
  }
  return out;
}

}  // namespace hitgrid::detail
