#pragma once

#include <hitgrid/hitgrid.h>

#include <cstddef>
#include <cstdint>
#include <vector>

struct hitgrid_events {
  struct Event {
    std::uint64_t place;
    std::uint32_t slot;
    bool enters;
  };

  std::vector<Event> queue;
  std::size_t taken = 0;  ///< From its start.
};
