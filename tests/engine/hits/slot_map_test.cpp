#include <gtest/gtest.h>

#include <algorithm>
#include <hitgrid/geometry/random.hpp>
#include <hitgrid/hits/slot_map.hpp>
#include <map>
#include <vector>

#include "support/refusal.hpp"

namespace hitgrid {
namespace {

TEST(SlotMap, GivesTheLowestSlotThatHasBeenFreeForLongerThanItsHold) {
  Random random(9);
  for (const int hold : {0, 3}) {
    SlotMap map(hold * 0.05);
    std::map<std::uint64_t, Slot> slots;
    std::vector<int> free_from(100);  // The tick, by slot.
    for (int step = 0; step < 2000; ++step) {
      const int tick = step / 5;
      map.set_time(1.7e9 + tick * 0.05);
      const std::uint64_t id = ~std::uint64_t{0} - (std::uint64_t{random.below(30)} << 40);
      const auto known = slots.find(id);
      ASSERT_EQ(map.find(id), known != slots.end() ? known->second : no_slot);
      if (known == slots.end()) {
        ASSERT_EQ(map.remove(id), no_slot);
        const auto lowest = std::ranges::find_if(free_from, [&](int from) { return from <= tick; });
        *lowest = 1'000'000;
        slots[id] = static_cast<Slot>(lowest - free_from.begin());
        ASSERT_EQ(map.add(id), slots[id]);
        ASSERT_EQ(map.add(id), slots[id]);
      } else {
        ASSERT_EQ(map.remove(id), known->second);
        ASSERT_EQ(map.ids()[known->second], id);
        free_from[known->second] = hold == 0 ? tick : tick + hold + 1;
        slots.erase(known);
      }
      ASSERT_EQ(map.size(), slots.size());
    }
    EXPECT_TRUE(test::refuses([&] { map.set_time(0); }, "before the last one"));
  }
}

}  // namespace
}  // namespace hitgrid
