#pragma once

#include <hitgrid/geometry/cell.hpp>
#include <hitgrid/geometry/executor.hpp>

#include "io/encounter/answers.hpp"

namespace hitgrid::sandbox {

enum class FaultKind { missed, extra };

inline std::string_view name_of(FaultKind kind) { return kind == FaultKind::missed ? "missed" : "extra"; }

/// One answer that breaks the hit rule.
struct Fault {
  std::uint32_t cast = 0;  ///< A place in `Encounter::casts`.
  Slot agent = 0;
  FaultKind kind = FaultKind::missed;
  std::uint32_t group = 0;  ///< A place in `Audit::groups`.
  std::optional<double>
      gap;  ///< Absent for a stencil, a throw out of range, or an agent not there or on another map.
};

/// Faults of one kind, at the same part of the same kind of shape.
struct FaultGroup {
  std::string label;  ///< "fan: missed at the left edge"
  std::size_t count = 0;
  std::size_t worst = 0;  ///< The place in `Audit::faults` of the one farthest from the border.
};

enum class CauseKind { convention, known_wrong, map, rounding };

/// Something that would explain many of the faults.
struct Cause {
  CauseKind kind = CauseKind::convention;
  std::string name;  ///< A known-wrong routine, or the flags to audit with.
  std::string sentence;
};

struct Audit {
  std::vector<Fault> faults;       ///< By cast, then agent.
  std::vector<FaultGroup> groups;  ///< The largest first.
  std::vector<Cause> causes;
  std::size_t true_hits = 0;
  std::size_t forgiven = 0;
};

struct AuditOptions {
  /// Forgives wrong answers at a gap of at most this size, unless they break a filter, and with them
  /// the answers that they change by freeing or taking a place under a `limit`.
  double tolerance = 0;
  CellSize cell;
  /// Optional: what the encounter was read from, and how. With them, other conventions are tried.
  std::optional<io::EncounterFiles> files;
  io::Conventions conventions;
  bool diagnose = true;  ///< False leaves out the search for causes, which takes most of the time.
};

/// Holds a server's answers against the hit rule.
Audit audit(const io::Encounter& encounter, const io::Answers& answers, const AuditOptions& options,
            Executor* executor = nullptr);

/// The totals of one audit, or of each part of a stream in turn.
struct AuditSummary {
  struct Group {
    std::string label;
    std::size_t count = 0;
    io::Id cast, agent;  ///< Of the fault that is farthest from the border.
    std::optional<double> gap;
  };
  std::size_t faults = 0;
  std::size_t casts = 0;
  std::size_t true_hits = 0;
  std::size_t forgiven = 0;
  std::vector<Group> groups;  ///< The largest first.
  std::vector<Cause> causes;

  /// All but its causes.
  void add(const Audit& audit, const io::Encounter& encounter);
  /// The count, the largest groups and the causes, a line each.
  std::vector<std::string> lines() const;
};

/// Those lines for one audit.
std::vector<std::string> summary_of(const Audit& audit, const io::Encounter& encounter);

}  // namespace hitgrid::sandbox
