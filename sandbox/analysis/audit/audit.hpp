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
      gap;  ///< Absent for a stencil, a chain, a throw out of range, or an agent not there or on another map.
};

/// Faults of one kind, at the same part of the same kind of shape.
struct FaultGroup {
  std::string label;  ///< "fan: missed at the left edge"
  std::size_t count = 0;
  std::string note;       ///< What the worst one was hit in spite of, if that says more: "through wall 12"
  std::size_t worst = 0;  ///< The place in `Audit::faults` of the one farthest from the border, or in height.
};

/// In the order in which they are given. The first two are habits of a game, and the rest its mistakes.
enum class CauseKind { convention, rule, known_wrong, size, rounding, unexplained };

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
  /// The faults that are left under the convention and rule among the causes; null without those.
  std::shared_ptr<const Audit> under_their_rule;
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

/// Why the right answer is the other one: "through wall 12", "7.1 beyond the arc". It may be empty.
std::string reason_of(const Fault& fault, const io::Encounter& encounter, CellSize cell);

/// The totals of one audit, or of each part of a stream in turn.
struct AuditSummary {
  struct Group {
    std::string label;
    std::size_t count = 0;
    io::Id cast, agent;  ///< Of the fault that is farthest from the border.
    std::optional<double> gap;
    std::string note;
  };
  std::size_t faults = 0;
  std::size_t casts = 0;
  std::size_t true_hits = 0;
  std::size_t forgiven = 0;
  std::vector<Group> groups;  ///< The largest first.
  std::vector<Cause> causes;
  std::shared_ptr<const AuditSummary> under_their_rule;

  /// All but its causes and what is left under them.
  void add(const Audit& audit, const io::Encounter& encounter);
  /// Takes `under_their_rule` from the audit that gave the causes.
  void set_rest(const Audit& audit, const io::Encounter& encounter);
  /// The count, the largest groups and the causes, a line each.
  std::vector<std::string> lines() const;
};

/// Those lines for one audit.
std::vector<std::string> summary_of(const Audit& audit, const io::Encounter& encounter);

}  // namespace hitgrid::sandbox
