#include <hitgrid/hits/detail/buckets.hpp>
#include <hitgrid/hits/detail/grid_kernels.hpp>
#include <hitgrid/hits/detail/sort_kernels.hpp>
#include <hitgrid/hits/detail/sorted_candidates.hpp>
#include <numbers>

namespace hitgrid::detail {
namespace {

// In units of the time that finding and sorting one hit takes.
constexpr double cost_of_gathering = 2;  // For each candidate,
constexpr double cost_of_a_test = 0.03;  // and for each candidate and circle.
constexpr double cost_of_a_circle = 30;

}  // namespace

bool SortedCandidates::gather(std::span<const CastSummary> casts, std::span<const std::uint32_t> numbers,
                              const SpatialIndex& index, const AgentStore& agents, Work& work) {
  Box covered;
  double circles_area = 0;
  for (const std::uint32_t number : numbers) {
    const CastSummary& cast = casts[number];
    if (cast.kind != static_cast<std::int16_t>(ShapeKind::circle)) return false;
    // A summary's radius is rounded to a float.
    const double radius = cast.outer * (1 + Footprint::relative_error) + 2 * tolerance;
    covered.include(cast.position - Vec2{radius, radius});
    covered.include(cast.position + Vec2{radius, radius});
    circles_area += std::numbers::pi * radius * radius;
  }
  const Vec2 size = covered.size();
  const auto circles = static_cast<double>(numbers.size());
  const double saved_area = circles_area - size.x * size.y * (cost_of_gathering + cost_of_a_test * circles);
  const double spacing = index.spacing_at(covered.centre());
  if (!(saved_area > cost_of_a_circle * circles * spacing * spacing)) return false;

  HitBuffer found(slots_);
  const Shape box = Shape::rect(size.x / 2, size.y, size.x / 2);
  index.collect({box, {covered.centre(), 0}}, unlimited, agents, found, work);
  sort_slots(found.from(0));
  count_ = found.size();
  std::fill_n(found.room(max_lanes), max_lanes, Buckets::erased);
  fill_entries(covered, agents);
  return true;
}

void SortedCandidates::fill_entries(const Box& covered, const AgentStore& agents) {
  const Members members{agents, slots_.data(), count_};
  const double max_body = members.max_body();
  GridLayout layout{.bounds = covered.grown(max_body + 2 * tolerance)};
  const Vec2 size = layout.bounds.size();
  layout.scale = std::min(GridLayout::most_steps / std::max(size.x, size.y), 1 / tolerance);
  size_for_overwrite(x_, count_ + max_lanes);
  size_for_overwrite(y_, count_ + max_lanes);
  size_for_overwrite(body_, max_body > 0 ? count_ + max_lanes : 0);
  for_each_block({0, count_}, kernel_block, [&](Range block) {
    find_steps(members, block, layout, x_.data(), y_.data());
    if (max_body > 0) find_bodies(members, block, layout.scale, body_.data());
  });
  entries_ = {x_.data(), y_.data(), body_.data(), slots_.data(), layout.bounds.min, layout.scale, max_body};
  kernel_ = hit_kernels_for(max_body > 0)[static_cast<std::size_t>(ShapeKind::circle)].fast;
}

void SortedCandidates::collect(const Cast& cast, const AgentStore& agents, HitBuffer& hits,
                               Work& work) const {
  const ResolvedCast resolved = resolve_plain(cast);
  ExactSearch search(resolved, unlimited);
  const Run all{0, static_cast<std::uint32_t>(count_)};
  const std::size_t room = count_ + max_lanes + kernel_slack;
  Slot* const begin = hits.room(room);
  KernelOutput out = kernel_(search, entries_, {&all, 1}, {begin, begin + room});
  if (out.unsure != begin + room) {
    out.sure = search.test_exactly({out.unsure, begin + room}, agents, out.sure);
    sort_slots({begin, out.sure});
  }
  hits.keep_until(out.sure);
  work.agents_tested += count_;
}

}  // namespace hitgrid::detail
