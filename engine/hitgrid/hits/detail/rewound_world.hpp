#pragma once

#include <hitgrid/hits/detail/history.hpp>

namespace hitgrid::detail {

/// Answers casts among the agents of a past moment. The snapshot's swept discs give the few who may have been
/// near, and the rules are then applied to each where it stood.
class RewoundWorld {
 public:
  /// `present` gives the method, and bakes its stencils.
  RewoundWorld(const Resolver& present, const Moment& moment) : present_(present), moment_(moment) {}

  /// These do what those of a `Resolver` do.
  void answer(const CastQuery& query) const;
  void answer_shape(const CastQuery& query) const;
  void collect_near_line(Vec2 from, Vec2 to, double reach, HitBuffer& hits, Work& work) const;
  Agent agent(Slot slot) const { return moment_.agent(slot); }
  Vec2 position(Slot slot) const { return moment_.position(slot); }

 private:
  Cast cover_of(const ResolvedCast& resolved, bool snaps) const;
  void collect(const Cast& cover, const CastQuery& query) const;
  void keep_existing(HitBuffer& hits, std::size_t first) const;

  const Resolver& present_;
  Moment moment_;
};

}  // namespace hitgrid::detail
