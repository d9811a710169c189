#include <hitgrid/hits/detail/sort_kernels.hpp>
#include <hitgrid/hits/detail/sorted_candidates.hpp>
#include <hitgrid/hits/detail/targets.hpp>
#include <numbers>

namespace hitgrid::detail {
namespace {

// In units of the time that finding and sorting one hit takes.
constexpr double cost_of_gathering = 3;  // For each candidate,
constexpr double cost_of_a_test = 0.08;  // and for each candidate and circle.
constexpr double cost_of_a_circle = 10;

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

  HitBuffer found(nearby_.slots);
  const Shape box = Shape::rect(size.x / 2, size.y, size.x / 2);
  index.collect({box, {covered.centre(), 0}}, unlimited, agents, found, work);
  sort_slots(found.from(0));
  centre_ = covered.centre();
  half_side_ = std::max(size.x, size.y) / 2;
  fill_columns(found.size(), agents);
  return true;
}

void SortedCandidates::fill_columns(std::size_t count, const AgentStore& agents) {
  constexpr float out_of_reach = 1e18F;
  const std::size_t padded = (count + max_lanes - 1) / max_lanes * max_lanes;
  nearby_.slots.resize(padded);
  nearby_.x.resize(padded);
  nearby_.y.resize(padded);
  std::ranges::fill(std::span(nearby_.x).subspan(count), out_of_reach);
  for (std::size_t place = 0; place < count; ++place) {
    const Vec2 offset = agents.position(nearby_.slots[place]) - centre_;
    nearby_.x[place] = static_cast<float>(offset.x);
    nearby_.y[place] = static_cast<float>(offset.y);
  }
  max_body_ = 0;
  nearby_.body.assign(agents.has_bodies() ? padded : 0, 0);
  for (std::size_t place = 0; agents.has_bodies() && place < count; ++place) {
    const double body = agents.body(nearby_.slots[place]);
    nearby_.body[place] = static_cast<float>(body);
    max_body_ = std::max(max_body_, body);
  }
}

bool SortedCandidates::collect(const Cast& cast, HitBuffer& hits, Work& work) const {
  // With u = 2^-24, and L bounding each coordinate and the reach: rounding two points and their difference
  // moves a distance by under 6u L, the reach errs by 2u L, and the three steps to the score by 3u L. 16u is
  // more.
  const double error = 2 * tolerance + 0x1p-20 * (half_side_ + max_body_);
  const Vec2 offset = cast.position - centre_;
  const NearbyCircle circle{.x = static_cast<float>(offset.x),
                            .y = static_cast<float>(offset.y),
                            .radius = static_cast<float>(cast.shape.radius),
                            .band = static_cast<float>(error * (2 * (cast.shape.radius + max_body_) + error)),
                            .caster = std::min<Slot>(cast.caster, max_count)};
  work.agents_tested += nearby_.slots.size();
  const Slot* const end = write_circle_hits(nearby_, circle, hits.room(nearby_.slots.size() + max_lanes));
  if (end == nullptr) return false;
  hits.keep_until(end);
  return true;
}

}  // namespace hitgrid::detail
