#pragma once

#include <span>

#include "analysis/audit/audit.hpp"
#include "document/scene.hpp"

namespace hitgrid::sandbox {

/// A fault by ids and time, so that it stays true while a stream adds casts and drops them.
struct LoggedFault {
  std::optional<double> time;  ///< Of the cast; absent in a table.
  double moment = 0;           ///< When the cast meets the agents.
  io::Id cast, agent;
  std::optional<io::Id> caster;
  io::InternedText skill, caster_name, victim_name;
  io::InternedText group;  ///< "fan: missed at the left edge"
  FaultKind kind = FaultKind::missed;
  std::optional<double> gap;
  bool plainest = false;  ///< Of its group, among those that were audited with it.

  /// "2:29.7, Nova by Aria"
  std::string subject() const;
  /// "missed Gorm"
  std::string outcome() const;
  std::string sentence() const { return subject() + " " + outcome(); }
};

/// The faults of a log or a table, by time, cast and agent.
class FaultLog {
 public:
  /// Those of an audit of the scene's own casts. Throws InputError.
  static FaultLog of(const Scene& scene);

  void add(const Audit& audit, const io::Encounter& encounter);
  void append(const FaultLog& other);
  void forget_before(double time);

  std::span<const LoggedFault> all() const { return faults_; }
  std::span<const LoggedFault> of_cast(const SceneCast& cast) const;
  /// Null if that answer is right.
  const LoggedFault* find(const SceneCast& cast, io::Id agent) const;
  /// Each group with its count, the largest first.
  std::vector<std::pair<io::InternedText, std::size_t>> groups() const;
  /// Differs between any two logs that may differ.
  std::uint64_t revision() const { return revision_; }

 private:
  void merge_from(std::size_t first_new);

  std::vector<LoggedFault> faults_;
  std::uint64_t revision_ = 0;
};

/// The order of a `FaultLog`.
bool comes_before(const LoggedFault& a, const LoggedFault& b);

/// The place of the fault's cast in the scene, unless it has been deleted or dropped.
std::optional<std::size_t> cast_of(const Scene& scene, const LoggedFault& fault);

}  // namespace hitgrid::sandbox
