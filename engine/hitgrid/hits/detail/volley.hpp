#pragma once

#include <hitgrid/hits/detail/volley_kernels.hpp>

namespace hitgrid::detail {

/// A few casts of a batch, planned together. Finding a small cast's rows takes as long as testing their
/// agents, unless vector instructions share that work among casts.
class Volley {
 public:
  explicit Volley(const WholeGrid& grid) : grid_(grid) {}

  /// Takes up to `volley_size` valid casts, by their numbers.
  void plan(std::span<const Cast> casts, std::span<const std::uint32_t> numbers);

  /// The others must be answered one at a time.
  bool holds(std::size_t lane) const { return casts_.kind[lane] != CastColumns::left_out; }

  /// Adds the cast's hits, but for the caster.
  void collect(std::size_t lane, const Cast& cast, const AgentStore& agents, HitBuffer& hits,
               Work& work) const {
    const std::span<const std::uint32_t> places(&places_.all[places_.first[lane]], places_.count[lane]);
    const std::size_t room = places.size() * max_lanes + sift_slack;
    Slot* const begin = hits.room(room);
    Sifted out = grid_.sieves[casts_.kind[lane]].planned(figures_, lane, *grid_.entries, places,
                                                         {begin, begin + room});
    if (out.unsure != begin + room) out.sure = settle(cast, {out.unsure, begin + room}, agents, out.sure);
    hits.keep_until(out.sure);
    work.cells_visited += places_.cells[lane];
    work.agents_tested += places_.agents[lane];
  }

 private:
  static Slot* settle(const Cast& cast, std::span<const Slot> unsure, const AgentStore& agents, Slot* out);

  WholeGrid grid_;
  CastColumns casts_{};  // The kernels compute on lanes that are left out, too.
  Figures figures_{};
  Places places_;
};

}  // namespace hitgrid::detail
