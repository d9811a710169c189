#pragma once

#include <hitgrid/hits/detail/cast_block.hpp>
#include <hitgrid/hits/detail/scans.hpp>
#include <hitgrid/hits/detail/sort_kernels.hpp>
#include <hitgrid/hits/detail/sorted_candidates.hpp>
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
  KeyedPiles* keyed_piles = nullptr;  ///< Those of its batch.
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
  /// The same, for a cast that a block holds. Unless it is `filtered`, that seldom reads the cast itself.
  void answer(const CastQuery& query, const CastSummary& summary, const CastBlock& block,
              std::size_t lane) const {
    const std::size_t first = query.hits.size();
    const bool walls = query.options.walls != nullptr;
    if (walls && block.fits_offsets(lane)) {
      collect_in_sight(query, summary, block, lane);
    } else {
      block.collect(lane, query.cast, agents_, query.hits, query.work);
      if (walls) filter_by_sight(first, query);
    }
    if (summary.filtered) filter_by_layers_and_height(first, query);
    if (query.options.accept) filter_by_predicate(first, query);
    finish(first, query);
  }
  /// Both serve only `exact`. The second is for a sorted query without walls.
  bool gather(SortedCandidates& candidates, std::span<const CastSummary> casts,
              std::span<const std::uint32_t> numbers, Work& work) const {
    return candidates.gather(casts, numbers, *index_, agents_, work);
  }
  void answer(const CastQuery& query, const SortedCandidates& candidates) const;
  /// Whether they may spare somebody whom the shape covers.
  bool has_filters(const Cast& cast) const { return has_rare_filters(cast) || !agents_.all_pass(cast.mask); }
  static bool has_filters(const QueryOptions& options) { return options.accept || options.walls != nullptr; }
  /// Adds all whose bodies come within `reach` of a line, and some more, under any algorithm.
  void collect_near_line(Vec2 from, Vec2 to, double reach, HitBuffer& hits, Work& work) const;
  std::vector<Box> visited_cells(const Cast& cast) const;

  const Method& method() const { return method_; }
  const AgentStore& agents() const { return agents_; }
  bool indexed() const { return index_ != nullptr; }
  std::size_t block_grids(std::span<BlockGrid> grids) const {
    return index_ ? index_->block_grids(grids) : 0;
  }
  /// Empty without an index.
  Box covered_box() const { return index_ ? index_->covered_box() : Box{}; }
  std::size_t memory_bytes() const;

  /// The steps that shots, chains, `nearest` and the history build on. `answer_shape` takes a chain as one
  /// circle, and neither orders nor counts its hits.
  void answer_shape(const CastQuery& query) const;
  ResolvedCast resolve(const Cast& cast, const Shape& shape, const Pose& pose,
                       std::unique_ptr<BakedFacing>& overflow) const;
  bool snaps(const Cast& cast, const ResolvedCast& resolved) const;
  double spacing_at(Vec2 point) const { return index_ ? index_->spacing_at(point) : unlimited; }
  Agent agent(Slot slot) const { return agents_.agent(slot); }
  Vec2 position(Slot slot) const { return agents_.position(slot); }

 private:
  const SpatialIndex* index_for(const Cast& cast) const;
  void collect_by_rule(const ResolvedCast& resolved, HitBuffer& hits, Work& work) const;
  void scan(const ResolvedCast& resolved, Range slots, const CastQuery& query) const;
  void narrow(const ResolvedCast& resolved, std::size_t first, const CastQuery& query) const;
  void filter(std::size_t first, const CastQuery& query) const;
  void collect_in_sight(const CastQuery& query, const CastSummary& summary, const CastBlock& block,
                        std::size_t lane) const;
  void filter_by_layers_and_height(std::size_t first, const CastQuery& query) const;
  static void filter_by_predicate(std::size_t first, const CastQuery& query);
  void filter_by_sight(std::size_t first, const CastQuery& query) const;
  void order_by_distance(std::size_t first, const CastQuery& query) const;
  void finish(std::size_t first, const CastQuery& query) const {
    if (query.options.sorted) sort_slots(query.hits.from(first));
    if (query.options.nearest_first) order_by_distance(first, query);
    query.work.hits += query.hits.size() - first;
  }
  void search_outwards(const ResolvedCast& resolved, const CastQuery& query) const;
  void take_first_of(const Pile& pile, const ResolvedCast& resolved, const CastQuery& query) const;

  Method method_;
  Scan scan_;
  std::unique_ptr<SpatialIndex> index_;
  std::unique_ptr<StencilCache> cache_;
  AgentStore agents_;
};

}  // namespace hitgrid::detail
