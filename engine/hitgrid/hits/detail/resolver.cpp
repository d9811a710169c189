#include <array>
#include <hitgrid/geometry/angle.hpp>
#include <hitgrid/hits/detail/cell_grid.hpp>
#include <hitgrid/hits/detail/distance_order.hpp>
#include <hitgrid/hits/detail/exact_index.hpp>
#include <hitgrid/hits/detail/layered_index.hpp>
#include <hitgrid/hits/detail/nearest.hpp>
#include <hitgrid/hits/detail/resolver.hpp>
#include <hitgrid/hits/detail/sequences.hpp>
#include <hitgrid/hits/detail/sight_filter.hpp>
#include <hitgrid/hits/reason.hpp>

namespace hitgrid::detail {
namespace {

struct Implementation {
  Scan scan;  // For an indexed algorithm, this serves only `target` casts.
  std::unique_ptr<SpatialIndex> (*make_index)(CellSize);
  bool bakes;
};

std::unique_ptr<SpatialIndex> make_exact_index(CellSize /*ignored*/) {
  return std::make_unique<ExactIndex>();
}
std::unique_ptr<SpatialIndex> make_cell_index(CellSize cell) {
  return std::make_unique<LayeredIndex<CellGrid>>(cell);
}

// In the order of `Algorithm`.
constexpr std::array<Implementation, 7> implementations{{
    {scan_reference, nullptr, false},
    {scan_polar, nullptr, false},
    {scan_dot, nullptr, false},
    {scan_reference, make_exact_index, false},
    {scan_snapped, nullptr, false},
    {scan_cell_list, nullptr, true},
    {scan_cells, make_cell_index, true},
}};

Pose snapped_pose(const Cast& cast, const Pose& pose, CellSize cell) {
  if (!cast.aim) return {snapped(pose.origin, cell), pose.facing};
  return {snapped(pose.origin, cell), facing_of(snapped(*cast.aim, cell) - snapped(cast.position, cell)) +
                                          normal_facing(cast.facing_offset)};
}

}  // namespace

Resolver::Resolver(const Method& method) : method_(method) {
  validate(method.grid);
  const Implementation& chosen =
      implementations[static_cast<std::size_t>(info_of(method.algorithm).algorithm)];
  scan_ = chosen.scan;
  if (chosen.make_index) index_ = chosen.make_index(method.grid.cell);
  if (chosen.bakes) cache_ = std::make_unique<StencilCache>(method.grid, !index_);
}

void Resolver::assign(const AgentArrays& agents, Executor* executor) {
  agents_.assign(agents, executor);
  if (index_) index_->rebuild(agents_, executor);
  if (cache_) cache_->make_room();
}

void Resolver::edit(Slot slot, const std::optional<Agent>& agent) {
  const std::optional<Agent> before = agents_.has(slot) ? std::optional(agents_.agent(slot)) : std::nullopt;
  if (before == agent) return;
  if (agent) {
    agents_.set(slot, *agent);
  } else {
    agents_.remove(slot);
  }
  if (index_) index_->update(agents_, slot, before);
  if (cache_) cache_->make_room();
}

ResolvedCast Resolver::resolve(const Cast& cast, const Shape& shape, const Pose& pose,
                               std::unique_ptr<BakedFacing>& overflow) const {
  const CellSize cell = method_.grid.cell;
  ResolvedCast resolved{shape, pose, {.size = cell}, cast.caster};
  if (!info_of(cast.shape.kind).flat) return resolved;
  if (cast.shape.kind == ShapeKind::stencil) {
    resolved.stencil = {&cast.stencil->at(pose.facing), {}, cell, cell_of(pose.origin, cell)};
  } else if (cache_) {
    const BakedFacing& baked = cache_->find(shape, pose.facing, overflow);
    resolved.stencil = {&baked.cells, baked.list, cell, cell_of(pose.origin, cell)};
  } else if (method_.algorithm == Algorithm::snapped) {
    resolved.pose = snapped_pose(cast, pose, cell);
  }
  return resolved;
}

// The grid of `stencil` can look only for cells.
const SpatialIndex* Resolver::index_for(const Cast& cast) const {
  return method_.algorithm == Algorithm::exact || info_of(cast.shape.kind).flat ? index_.get() : nullptr;
}

void Resolver::collect_by_rule(const ResolvedCast& resolved, HitBuffer& hits, Work& work) const {
  if (method_.algorithm == Algorithm::exact) return index_->collect(resolved, unlimited, agents_, hits, work);
  scan_reference(resolved, agents_, {0, agents_.slot_count()}, hits);
  work.agents_tested += agents_.size();
}

void Resolver::collect_near_line(Vec2 from, Vec2 to, double reach, HitBuffer& hits, Work& work) const {
  const double side = reach + tolerance;
  const Shape bar = Shape::rect(distance(from, to) + side, 2 * side, side);
  collect_by_rule({bar, {from, facing_of(to - from)}}, hits, work);
}

void Resolver::scan(const ResolvedCast& resolved, Range slots, const CastQuery& query) const {
  const Scan chosen = !info_of(query.cast.shape.kind).flat        ? scan_reference
                      : resolved.shape.kind == ShapeKind::stencil ? scan_cells
                                                                  : scan_;
  chosen(resolved, agents_, slots, query.hits);
  query.work.agents_tested += std::min(slots.size(), agents_.size());
}

bool Resolver::snaps(const Cast& cast, const ResolvedCast& resolved) const {
  return method_.algorithm == Algorithm::snapped && !resolved.uses_cells() && info_of(cast.shape.kind).flat;
}

// The algorithms apply the hit rule on the ground. A sphere, and the other rules for bodies, hit only some of
// those whom that hits.
void Resolver::narrow(const ResolvedCast& resolved, std::size_t first, const CastQuery& query) const {
  const Cast& cast = query.cast;
  const bool other_bodies = cast.bodies != Bodies::full && agents_.has_bodies() && !resolved.uses_cells();
  if (!other_bodies && cast.shape.kind != ShapeKind::sphere) return;
  const PlacedCast placed(cast, resolved.pose);
  const bool on_centres = snaps(cast, resolved);
  query.hits.keep_if(first, [&](Slot slot) {
    Agent agent = agents_.agent(slot);
    if (on_centres) agent.position = snapped(agent.position, method_.grid.cell);
    return placed.hits(agent);
  });
}

// Sight is taken between true positions, under every algorithm.
void Resolver::filter_by_sight(std::size_t first, const CastQuery& query) const {
  const Cast& cast = query.cast;
  const Walls& walls = *query.options.walls;
  const LineOptions line{cast.elevation, query.options.lines};
  if (cast.sight == Sight::path && !walls.in_sight(cast.position, landing_point(cast), line))
    return query.hits.set_size(first);
  for (const Vec2 eye : Eyes(cast)) keep_in_sight({walls, eye, line}, agents_, query.hits, first);
}

void Resolver::filter_by_layers_and_height(std::size_t first, const CastQuery& query) const {
  const std::uint32_t mask = query.cast.mask;
  if (!agents_.all_pass(mask)) {
    query.hits.keep_if(first, [&](Slot slot) { return passes_mask(mask, agents_.layers(slot)); });
  }
  if ((query.cast.require_mask | query.cast.exclude_mask) != 0) {
    query.hits.keep_if(
        first, [&](Slot slot) { return mask_reason(query.cast, agents_.layers(slot)) == Reason::none; });
  }
  if (has_height_bounds(query.cast)) {
    query.hits.keep_if(first, [&](Slot slot) {
      return passes_height(query.cast, agents_.elevation(slot), agents_.height(slot));
    });
  }
}

void Resolver::filter_by_predicate(std::size_t first, const CastQuery& query) {
  query.hits.keep_if(first, [&](Slot slot) { return query.options.accept(query.number, slot); });
}

void Resolver::filter(std::size_t first, const CastQuery& query) const {
  filter_by_layers_and_height(first, query);
  if (query.options.walls != nullptr) filter_by_sight(first, query);
  if (query.options.accept) filter_by_predicate(first, query);
}

// A cast in a block has no aim, so it looks from its position or not at all.
void Resolver::collect_in_sight(const CastQuery& query, const CastSummary& summary, const CastBlock& block,
                                std::size_t lane) const {
  const std::size_t first = query.hits.size();
  EyeOffsets offsets;
  block.collect(lane, query.cast, agents_, query.hits, query.work, offsets);
  if (summary.filtered && query.cast.sight == Sight::none) return;
  const LineOptions line{summary.filtered ? query.cast.elevation : 0, query.options.lines};
  keep_in_sight({*query.options.walls, summary.position, line}, agents_, offsets, query.hits, first);
}

void Resolver::order_by_distance(std::size_t first, const CastQuery& query) const {
  order_hits_by_distance(*this, query.cast, query.hits.from(first), query.options.tie_keys);
}

// All in a pile are equally near, so a limit can keep only those who come first among ties.
void Resolver::take_first_of(const Pile& pile, const ResolvedCast& resolved, const CastQuery& query) const {
  const Strided<std::uint64_t>& keys = query.options.tie_keys;
  const bool in_order = !keys || query.keyed_piles != nullptr;
  std::span<const Slot> rest = keys && in_order ? query.keyed_piles->in_order(pile, keys) : pile.slots;
  HitBuffer& hits = query.hits;
  const std::size_t enough = hits.size() + query.cast.limit;
  for (std::size_t count = in_order ? query.cast.limit : rest.size(); !rest.empty() && hits.size() < enough;
       count *= 2) {
    const std::span<const Slot> some = rest.first(std::min(count, rest.size()));
    rest = rest.subspan(some.size());
    const std::size_t first = hits.size();
    Slot* const out = hits.room(some.size() + max_lanes);
    hits.keep_until(drop_erased({out, std::ranges::copy(some, out).out}, resolved.caster));
    narrow(resolved, first, query);
    filter(first, query);
    query.work.agents_tested += some.size();
  }
}

// A cast with a limit needs only its nearest hits, so it looks in ever wider discs until it has enough. Each
// round keeps the hits of its own ring alone, so that the caller's filter sees no agent twice.
void Resolver::search_outwards(const ResolvedCast& resolved, const CastQuery& query) const {
  HitBuffer& hits = query.hits;
  const LimitOrder order{agents_, resolved.pose.origin};
  const std::size_t first = hits.size();
  const double whole = resolved.uses_cells() ? 0 : reach_bound(resolved.shape);
  double reach = index_->spacing_at(resolved.pose.origin) * std::sqrt(0.7 * (query.cast.limit + 2.0));
  double done = -1;
  FoundPiles piles;
  ResolvedCast sought = resolved;
  sought.piles = &piles;
  while (hits.size() - first < query.cast.limit) {
    const bool last = !(2 * reach < whole);
    const double until = last ? unlimited : reach * reach;
    const std::size_t ring = hits.size();
    piles.count = 0;
    index_->collect(sought, last ? unlimited : reach, agents_, hits, query.work);
    if (!last || done >= 0) {
      hits.keep_if(ring, [&](Slot slot) {
        const double squared = order.squared_distance(slot);
        return (squared > done) & (squared <= until);
      });
    }
    narrow(resolved, ring, query);
    filter(ring, query);
    for (const Pile& pile : std::span(piles.list).first(piles.count)) {
      const double squared = dot(pile.position - order.origin, pile.position - order.origin);
      if (squared > done && squared <= until) take_first_of(pile, resolved, query);
    }
    if (last) return;
    done = until;
    reach *= hits.size() == first ? 4 : 2;
  }
}

void Resolver::answer(const CastQuery& query) const {
  const Cast& cast = query.cast;
  const std::size_t first = query.hits.size();
  if (method_.algorithm == Algorithm::exact && is_plain(cast)) {
    index_->collect(resolve_plain(cast), unlimited, agents_, query.hits, query.work);
    if (has_filters(cast) || has_filters(query.options)) filter(first, query);
  } else if (cast.shape.kind == ShapeKind::shot) {
    answer_shot(*this, query);
  } else if (cast.shape.kind == ShapeKind::chain) {
    answer_chain(*this, query);
  } else {
    answer_shape(query);
  }
  finish(first, query);
}

void Resolver::answer(const CastQuery& query, const SortedCandidates& candidates) const {
  const std::size_t first = query.hits.size();
  if (!candidates.collect(query.cast, query.hits, query.work)) return answer(query);
  filter(first, query);  // It keeps the order.
}

void Resolver::answer_shape(const CastQuery& query) const {
  const Cast& cast = query.cast;
  const std::optional<Pose> pose = pose_of(cast);
  if (!pose) return;
  std::unique_ptr<BakedFacing> overflow;
  const Shape shape = shape_sought(cast);
  const ResolvedCast resolved = resolve(cast, shape, *pose, overflow);
  const SpatialIndex* const index = index_for(cast);
  HitBuffer& hits = query.hits;
  const std::size_t first = hits.size();

  const bool targeted = cast.shape.kind == ShapeKind::target;
  if (index != nullptr && !targeted && cast.limit != 0) {
    search_outwards(resolved, query);
  } else {
    if (targeted) {
      if (agents_.has(cast.target)) scan(resolved, {cast.target, cast.target + std::size_t{1}}, query);
    } else if (index != nullptr) {
      index->collect(resolved, unlimited, agents_, hits, query.work);
    } else {
      scan(resolved, {0, agents_.slot_count()}, query);
    }
    narrow(resolved, first, query);
    filter(first, query);
  }

  if (cast.limit != 0) {
    keep_nearest(hits, first, cast.limit,
                 {agents_, resolved.pose.origin, query.options.tie_keys,
                  snaps(cast, resolved) ? &method_.grid.cell : nullptr});
  }
}

std::vector<Box> Resolver::visited_cells(const Cast& cast) const {
  std::vector<Box> boxes;
  const std::optional<Pose> pose = pose_of(cast);
  if (index_for(cast) == nullptr || !pose || cast.shape.kind == ShapeKind::target) return boxes;
  std::unique_ptr<BakedFacing> overflow;
  index_->add_visited(resolve(cast, shape_sought(cast), *pose, overflow), agents_, boxes);
  return boxes;
}

std::size_t Resolver::memory_bytes() const {
  return agents_.memory_bytes() + (index_ ? index_->memory_bytes() : 0) +
         (cache_ ? cache_->memory_bytes() : 0);
}

}  // namespace hitgrid::detail
