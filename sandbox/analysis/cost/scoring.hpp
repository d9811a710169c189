#pragma once

#include "analysis/answers/answering.hpp"

namespace hitgrid::sandbox {

/// Answers counted against the true ones.
struct HitCounts {
  std::uint64_t hits = 0;  ///< Right or wrong.
  std::uint64_t missed = 0;
  std::uint64_t extra = 0;

  std::uint64_t true_hits() const { return hits - extra + missed; }
  HitCounts& operator+=(const HitCounts& other);

  friend bool operator==(const HitCounts&, const HitCounts&) = default;
};

/// Some casts of an encounter, by their positions in it.
struct CastGroup {
  std::string name;
  std::vector<std::size_t> casts;
};

CastGroup all_casts(const io::Encounter& encounter);
/// A group for each skill that is cast, by name. Casts without a skill come first, under an empty name.
std::vector<CastGroup> casts_by_skill(const io::Encounter& encounter);

/// For one cast; both lists must rise.
HitCounts count_hits(std::span<const Slot> truth, std::span<const Slot> given);
HitCounts count_hits(const io::Answers& truth, const io::Answers& given, const CastGroup& group);
HitCounts count_hits(const io::Answers& truth, const io::Answers& given);

struct Cost {
  double ns_per_cast = 0;
  double index_ns = 0;  ///< To take in all agents once, as a server would each tick.
};

/// Times the routine on one thread, once warm, among all agents, with hits unsorted: the median of repeated
/// batches. It takes about `seconds` in all, and times an even sample of the casts if they need longer.
std::vector<Cost> measure_costs(const io::Encounter& encounter, const Routine& routine,
                                const BakeOptions& grid, std::span<const CastGroup> groups,
                                double seconds = 0.05);

struct Score {
  Cost cost;
  HitCounts counts;
};

/// A score for each group. `truth` comes from `true_answers`; the executor only speeds up the counting.
std::vector<Score> score_groups(const io::Encounter& encounter, const io::Answers& truth,
                                const Routine& routine, const BakeOptions& grid,
                                std::span<const CastGroup> groups, Executor* executor = nullptr);
/// The same for all casts together.
Score score(const io::Encounter& encounter, const io::Answers& truth, const Routine& routine,
            const BakeOptions& grid, Executor* executor = nullptr);

}  // namespace hitgrid::sandbox
