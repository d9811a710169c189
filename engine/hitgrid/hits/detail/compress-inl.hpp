// Highway's own form of include guard: this file is read once for each instruction set.
#if defined(HITGRID_COMPRESS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef HITGRID_COMPRESS_INL
#undef HITGRID_COMPRESS_INL
#else
#define HITGRID_COMPRESS_INL
#endif

#include <hwy/highway.h>

#include <array>
#include <bit>
#include <hitgrid/hits/detail/targets.hpp>

HWY_BEFORE_NAMESPACE();
namespace hitgrid::detail::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using Ints = hn::CappedTag<std::int32_t, max_lanes>;
using Floats = hn::RebindToFloat<Ints>;
using Values = hn::Vec<Floats>;

HWY_INLINE Values all(float value) { return hn::Set(Floats(), value); }

HWY_INLINE hn::Vec<Ints> load_ints(const std::uint32_t* values) {
  return hn::LoadU(Ints(), reinterpret_cast<const std::int32_t*>(values));
}

HWY_INLINE void store_ints(hn::Vec<Ints> values, std::uint32_t* out) {
  hn::StoreU(values, Ints(), reinterpret_cast<std::int32_t*>(out));
}

/// Writes where a vector's worth of vectors begin, one after another from `first`.
HWY_INLINE void store_vector_starts(std::uint32_t first, std::uint32_t* out) {
  const Ints ints;
  const auto strides = hn::Mul(hn::Iota(ints, 0), hn::Set(ints, static_cast<std::int32_t>(hn::Lanes(ints))));
  store_ints(hn::Add(hn::Set(ints, static_cast<std::int32_t>(first)), strides), out);
}

#if HWY_TARGET == HWY_AVX2 || HWY_TARGET == HWY_SSE4 || HWY_TARGET == HWY_NEON

// For each mask, the lanes that it chooses. Highway has such a table, but g++ 12 copies it for every vector.
alignas(32) inline constexpr auto chosen_lanes = [] {
  constexpr std::size_t lanes = hn::MaxLanes(Ints());
  std::array<std::array<std::int32_t, lanes>, std::size_t{1} << lanes> table{};
  for (std::size_t mask = 0; mask < table.size(); ++mask) {
    std::size_t count = 0;
    for (std::size_t lane = 0; lane < lanes; ++lane) {
      if ((mask >> lane & 1) != 0) table[mask][count++] = static_cast<std::int32_t>(lane);
    }
  }
  return table;
}();

/// A vector that starts with the chosen lanes.
HWY_INLINE hn::Vec<Ints> chosen_first(hn::Vec<Ints> values, hn::Mask<Ints> chosen) {
  const Ints ints;
  std::array<std::uint8_t, 8> bits{};
  hn::StoreMaskBits(ints, chosen, bits.data());
  return hn::TableLookupLanes(values, hn::IndicesFromVec(ints, hn::Load(ints, chosen_lanes[bits[0]].data())));
}

#else

// Compressing in a register and then storing is much faster than a compressing store on AMD's processors.
HWY_INLINE hn::Vec<Ints> chosen_first(hn::Vec<Ints> values, hn::Mask<Ints> chosen) {
  return hn::Compress(values, chosen);
}

#endif

/// Writes a whole vector that starts with the chosen lanes, and returns how many those are.
HWY_INLINE std::size_t store_chosen(hn::Vec<Ints> values, hn::Mask<Ints> chosen, std::uint32_t* out) {
  store_ints(chosen_first(values, chosen), out);
  return hn::CountTrue(Ints(), chosen);
}

HWY_INLINE void store_chosen(Values values, hn::Mask<Ints> chosen, float* out) {
  hn::StoreU(hn::BitCast(Floats(), chosen_first(hn::BitCast(Ints(), values), chosen)), Floats(), out);
}

}  // namespace hitgrid::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
