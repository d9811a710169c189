#include <hitgrid/hits/detail/cast_block.hpp>
#include <numeric>

namespace hitgrid::detail {

void CastBlock::plan(std::span<const CastSummary> casts, std::span<const std::uint32_t> numbers) {
  casts_.kind.fill(CastColumns::left_out);
  if (grids_.empty()) return;
  bool any = false;
  bool filtered = false;
  for (std::size_t lane = 0; lane < numbers.size(); ++lane) {
    const CastSummary& cast = casts[numbers[lane]];
    if (cast.kind == CastColumns::left_out) continue;
    any = true;
    filtered |= cast.filtered;
    casts_.kind[lane] = cast.kind;
    casts_.x[lane] = cast.position.x;
    casts_.y[lane] = cast.position.y;
    casts_.outer[lane] = cast.outer;
    casts_.inner[lane] = cast.inner;
    casts_.breadth[lane] = cast.breadth;
    casts_.facing[lane] = cast.facing;
    casts_.caster[lane] = cast.caster;
  }
  places_.vectors = places_.cells = places_.agents = {};
  places_.used = 0;
  for (std::size_t number = 0; any && number < grids_.size(); ++number)
    plan_block(grids_[number], casts_, plans_[number], places_);
  simple_ = !filtered &&
            std::ranges::count(std::span(casts_.kind).first(numbers.size()), CastColumns::left_out) == 0;
}

void CastBlock::collect(std::size_t lane, const Cast& cast, const AgentStore& agents, HitBuffer& hits,
                        Work& work) const {
  const std::size_t room = places_.vectors[lane] * max_lanes + kernel_slack;
  Slot* const begin = hits.room(room);
  hits.keep_until(write_hits(lane, cast, agents, {begin, begin + room}));
  work.cells_visited += places_.cells[lane];
  work.agents_tested += places_.agents[lane];
}

void CastBlock::collect(std::size_t lane, const Cast& cast, const AgentStore& agents, HitBuffer& hits,
                        Work& work, EyeOffsets& offsets) const {
  const std::size_t room = places_.vectors[lane] * max_lanes + kernel_slack;
  Slot* const begin = hits.room(room);
  KernelOutput out{begin, begin + room};
  prefetch_output(out);
  for (std::size_t number = 0; number < grids_.size(); ++number) {
    const BlockGrid& grid = grids_[number];
    const BlockPlan& planned = plans_[number];
    if (planned.count[lane] == 0) continue;
    const KernelOutput former = out;
    out = grid.kernels[casts_.kind[lane]].planned_with_offsets(
        planned.shapes, lane, *grid.entries, {&places_.all[planned.first[lane]], planned.count[lane]}, out,
        &offsets.x[out.sure - begin], &offsets.y[out.sure - begin]);
    if (out.sure == former.sure && out.unsure == former.unsure) continue;
    const double step = 1 / grid.entries->scale;
    offsets.step = std::max(offsets.step, step);
    offsets.bounds.include(Vec2{planned.left[lane], planned.bottom[lane]} * step);
    offsets.bounds.include(Vec2{planned.right[lane], planned.top[lane]} * step);
  }
  Slot* const end = out.unsure == begin + room
                        ? out.sure
                        : test_exactly(cast, {out.unsure, begin + room}, agents, out.sure);
  for (const Slot* hit = out.sure; hit != end; ++hit) {
    const Vec2 offset = agents.position(*hit) - cast.position;
    offsets.x[hit - begin] = static_cast<float>(offset.x);
    offsets.y[hit - begin] = static_cast<float>(offset.y);
  }
  hits.keep_until(end);
  work.cells_visited += places_.cells[lane];
  work.agents_tested += places_.agents[lane];
}

void CastBlock::count_all(Work& work) const {
  work.cells_visited += std::accumulate(places_.cells.begin(), places_.cells.end(), std::uint64_t{0});
  work.agents_tested += std::accumulate(places_.agents.begin(), places_.agents.end(), std::uint64_t{0});
}

Slot* CastBlock::test_exactly(const Cast& cast, std::span<const Slot> unsure, const AgentStore& agents,
                              Slot* out) {
  const ResolvedCast resolved = resolve_plain(cast);
  return ExactSearch(resolved, unlimited).test_exactly(unsure, agents, out);
}

}  // namespace hitgrid::detail
