#pragma once

#include <hitgrid/hits/detail/cast_block.hpp>
#include <hitgrid/hits/detail/scans.hpp>
#include <hitgrid/hits/detail/sort_kernels.hpp>
#include <hitgrid/hits/detail/spatial_index.hpp>
#include <hitgrid/hits/detail/stencil_cache.hpp>

namespace hitgrid::detail {

/// One cast to answer, and where its answer goes.
struct CastQuery {
  const Cast& cast;
  std::size_t number;  ///< The cast's place in its batch.
  const QueryOptions& options;
  HitBuffer& hits;
  Work& work;
};

/// The agents and all that a method keeps about them. It takes a valid cast through aim and range, its
/// algorithm and its filters.
class Resolver {
 public:
  explicit Resolver(const Method& method);

  void assign(const AgentArrays& agents, Executor* executor);
  /// Sets a slot, or empties it. The values must be valid.
  void edit(Slot slot, const std::optional<Agent>& agent);

  /// Adds the cast's hits to those that the buffer already holds.
  void answer(const CastQuery& query) const;
  /// The same, for a cast that a block holds.
  void answer(const CastQuery& query, const CastBlock& block, std::size_t lane, bool height_bounds) const {
    const std::size_t first = query.hits.size();
    block.collect(lane, query.cast, agents_, query.hits, query.work);
    if (height_bounds || filters_flat(query)) filter(first, query);
    finish(first, query);
  }
  /// Adds all whose bodies come within `reach` of a line, and some more, under any algorithm.
  void collect_near_line(Vec2 from, Vec2 to, double reach, HitBuffer& hits, Work& work) const;
  std::vector<Box> visited_cells(const Cast& cast) const;

  const Method& method() const { return method_; }
  const AgentStore& agents() const { return agents_; }
  bool indexed() const { return index_ != nullptr; }
  std::optional<SingleGrid> single_grid() const { return index_ ? index_->single_grid() : std::nullopt; }
  /// Empty without an index.
  Box covered_box() const { return index_ ? index_->covered_box() : Box{}; }
  std::size_t memory_bytes() const;

 private:
  ResolvedCast resolve(const Cast& cast, const Shape& shape, const Pose& pose,
                       std::unique_ptr<BakedFacing>& overflow) const;
  const SpatialIndex* index_for(const Cast& cast) const;
  void answer_shape(const CastQuery& query) const;
  void answer_shot(const CastQuery& query) const;
  void answer_chain(const CastQuery& query) const;
  void collect_by_rule(const ResolvedCast& resolved, HitBuffer& hits, Work& work) const;
  void scan(const ResolvedCast& resolved, Range slots, const CastQuery& query) const;
  bool snaps(const Cast& cast, const ResolvedCast& resolved) const;
  void narrow(const ResolvedCast& resolved, std::size_t first, const CastQuery& query) const;
  bool filters_flat(const CastQuery& query) const {
    return query.options.accept || query.options.walls != nullptr || !agents_.all_pass(query.cast.mask);
  }
  void filter(std::size_t first, const CastQuery& query) const;
  void filter_by_sight(std::size_t first, const CastQuery& query) const;
  static void finish(std::size_t first, const CastQuery& query) {
    if (query.options.sorted) sort_slots(query.hits.from(first));
    query.work.hits += query.hits.size() - first;
  }
  void search_outwards(const ResolvedCast& resolved, const CastQuery& query) const;

  Method method_;
  AgentStore agents_;
  Scan scan_;
  std::unique_ptr<SpatialIndex> index_;
  std::unique_ptr<StencilCache> cache_;
};

}  // namespace hitgrid::detail
