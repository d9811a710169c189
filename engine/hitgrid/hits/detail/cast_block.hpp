#pragma once

#include <hitgrid/hits/detail/cast_block_kernels.hpp>

namespace hitgrid::detail {

/// A cast's number in its batch, and what the first pass over the casts found. A Cast fills four cache lines,
/// and with these the second pass need not read the last.
struct QueuedCast {
  std::uint32_t number : 30;
  std::uint32_t plain : 1;
  std::uint32_t rare_filters : 1;
};

/// A few casts of a batch, planned together. Finding a small cast's rows takes as long as testing their
/// agents, unless vector instructions share that work among casts.
class CastBlock {
 public:
  explicit CastBlock(const SingleGrid& grid) : grid_(grid) {}

  /// Takes up to `casts_per_block` valid casts.
  void plan(std::span<const Cast> casts, std::span<const QueuedCast> queue);

  /// The others must be answered one at a time.
  bool holds(std::size_t lane) const { return casts_.kind[lane] != CastColumns::left_out; }

  /// Adds the cast's hits, but for the caster.
  void collect(std::size_t lane, const Cast& cast, const AgentStore& agents, HitBuffer& hits,
               Work& work) const {
    const std::span<const std::uint32_t> places(&places_.all[places_.first[lane]], places_.count[lane]);
    const std::size_t room = places.size() * max_lanes + kernel_slack;
    Slot* const begin = hits.room(room);
    KernelOutput out = grid_.kernels[casts_.kind[lane]].planned(shapes_, lane, *grid_.entries, places,
                                                                {begin, begin + room});
    if (out.unsure != begin + room)
      out.sure = test_exactly(cast, {out.unsure, begin + room}, agents, out.sure);
    hits.keep_until(out.sure);
    work.cells_visited += places_.cells[lane];
    work.agents_tested += places_.agents[lane];
  }

 private:
  static Slot* test_exactly(const Cast& cast, std::span<const Slot> unsure, const AgentStore& agents,
                            Slot* out);

  SingleGrid grid_;
  CastColumns casts_{};  // The kernels compute on lanes that are left out, too.
  KernelShapes shapes_{};
  VectorStarts places_;
};

}  // namespace hitgrid::detail
