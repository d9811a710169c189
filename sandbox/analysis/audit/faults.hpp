#pragma once

#include <algorithm>

#include "analysis/audit/audit.hpp"
#include "analysis/explain/reason_words.hpp"

namespace hitgrid::sandbox {

/// Faults so near the border that rounding can cause them.
struct BorderlineFaults {
  std::size_t count = 0;
  double widest = 0;

  void add(double depth) {
    ++count;
    widest = std::max(widest, depth);
  }
  /// Without `all_faults`, they are what other causes leave.
  Cause cause(std::optional<std::size_t> all_faults) const;
};

/// Where the answers differ from the truth, in groups. Of the causes it finds only rounding.
Audit find_faults(const io::Encounter& encounter, const io::Answers& truth, const io::Answers& answers,
                  const AuditOptions& options);

/// Whether one border, which stands still, parts the cast's hits from its misses.
inline bool has_one_border(const io::Encounter& encounter, const io::CastRecord& record) {
  const ShapeKind kind = record.cast.shape.kind;
  return kind != ShapeKind::stencil && kind != ShapeKind::chain && !encounter.in_flight(record);
}

inline CastWalls walls_of(const io::Encounter& encounter, const io::CastRecord& record) {
  return {encounter.walls_for(record), record.map, encounter.lines};
}

/// What forbids a hit whether or not the shape covers the agent; empty if nothing does.
ReasonWords broken_filter(const io::Encounter& encounter, const io::CastRecord& record, Slot slot,
                          CellSize cell);

}  // namespace hitgrid::sandbox
