#pragma once

#include "io/encounter/answers.hpp"

namespace hitgrid::sandbox {

/// Answers counted against the true ones.
struct HitCounts {
  std::uint64_t hits = 0;  ///< Right or wrong.
  std::uint64_t missed = 0;
  std::uint64_t extra = 0;

  std::uint64_t true_hits() const { return hits - extra + missed; }
  bool right() const { return missed + extra == 0; }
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

}  // namespace hitgrid::sandbox
