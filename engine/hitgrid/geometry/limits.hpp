#pragma once

#include <cstddef>
#include <cstdint>
#include <stdexcept>

namespace hitgrid {

/// How far beyond a border a point still counts as on it.
inline constexpr double tolerance = 1e-6;
/// The greatest magnitude of a coordinate or a size.
inline constexpr double max_coordinate = 1e7;
/// The most agents, casts, area vertices or formation slots.
inline constexpr std::size_t max_count = 16'000'000;

/// The caller's number for an agent, below `max_count`. Memory follows the highest slot in use.
using Slot = std::uint32_t;
inline constexpr Slot no_slot = 0xFFFF'FFFF;

/// Thrown for a value that breaks a rule or a limit. The call that throws it has changed nothing.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace hitgrid
