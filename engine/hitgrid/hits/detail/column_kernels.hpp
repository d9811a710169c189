#pragma once

#include <array>
#include <cstdint>
#include <hitgrid/geometry/strided.hpp>
#include <hitgrid/hits/detail/tasks.hpp>

/// Passes over one field of the caller's agents, in the widest instructions that the processor has.
namespace hitgrid::detail {

struct Extremes {
  double least;
  double greatest;
};

/// Of a range that is not empty. If a value is not a number, then one of the two is not.
Extremes extremes_of(const Numbers& numbers, Range range);

/// The same for two fields, in one pass if they are packed pairs of floats.
std::array<Extremes, 2> extremes_of(const Numbers& x, const Numbers& y, Range range);

/// Copies the range to the same places of an array of the same type of number.
void copy_numbers(const Numbers& numbers, Range range, void* array);
/// The same for two fields of one type, into an array of pairs.
void copy_pairs(const Numbers& x, const Numbers& y, Range range, void* array);

}  // namespace hitgrid::detail
