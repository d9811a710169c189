#pragma once

#include <hitgrid/hits/detail/scans.hpp>
#include <hitgrid/hits/detail/sort_kernels.hpp>
#include <hitgrid/hits/detail/spatial_index.hpp>
#include <hitgrid/hits/detail/stencil_cache.hpp>
#include <hitgrid/hits/detail/volley.hpp>

namespace hitgrid::detail {

/// One cast to answer, and where its answer goes.
struct Question {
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
  void answer(const Question& question) const;
  /// The same, for a cast that a volley holds.
  void answer(const Question& question, const Volley& volley, std::size_t lane) const {
    const std::size_t first = question.hits.size();
    volley.collect(lane, question.cast, agents_, question.hits, question.work);
    if (filters(question)) filter(first, question);
    finish(first, question);
  }
  std::vector<Box> visited_cells(const Cast& cast) const;

  const Method& method() const { return method_; }
  const AgentStore& agents() const { return agents_; }
  bool indexed() const { return index_ != nullptr; }
  std::optional<WholeGrid> whole_grid() const { return index_ ? index_->whole_grid() : std::nullopt; }
  /// Empty without an index.
  Box ground() const { return index_ ? index_->ground() : Box{}; }
  std::size_t memory_bytes() const;

 private:
  Probe probe_for(const Cast& cast, const Pose& pose, std::unique_ptr<BakedFacing>& overflow) const;
  void answer_in_full(const Question& question) const;
  void scan(const Probe& probe, Range slots, const Question& question) const;
  bool filters(const Question& question) const {
    return question.options.accept || !agents_.all_pass(question.cast.mask);
  }
  void filter(std::size_t first, const Question& question) const;
  static void finish(std::size_t first, const Question& question) {
    if (question.options.sorted) sort_slots(question.hits.from(first));
    question.work.hits += question.hits.size() - first;
  }
  void search_outwards(const Probe& probe, const Question& question) const;

  Method method_;
  AgentStore agents_;
  Scan scan_;
  std::unique_ptr<SpatialIndex> index_;
  std::unique_ptr<StencilCache> cache_;
};

}  // namespace hitgrid::detail
