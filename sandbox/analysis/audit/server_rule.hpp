#pragma once

#include "analysis/audit/audit_sample.hpp"
#include "analysis/audit/bug_forms.hpp"
#include "analysis/audit/size_fit.hpp"

namespace hitgrid::sandbox {

/// Where a server's rule differs, for all its casts, from the one that the audit was given.
struct ServerRule {
  std::optional<Bodies> bodies;
  std::optional<double> extra_reach;
  SizeRange
      reach_range;  ///< What else the answers allow for that. `most` is `unbounded` if nothing limits it.
  bool caster_reach = false;
  std::optional<Sight> sight;
  std::optional<TileLine> lines;
  bool no_height = false;

  bool changes_reach() const { return extra_reach || caster_reach; }
  bool empty() const { return !bodies && !changes_reach() && !sight && !lines && !no_height; }
  void apply_to(Cast& cast, double caster_body) const;
  HitCase applied_to(HitCase hit_case) const;
  void apply_to(io::Encounter& encounter) const;
};

/// The sampled casts as read one way, ready for guesses.
class SampledCases {
 public:
  SampledCases(const AuditSample& sample, const io::Encounter& encounter);

  const AuditSample& sample() const { return sample_; }
  std::span<const HitCase> cases() const { return cases_; }
  /// The places of the cases with that shape.
  std::vector<std::size_t> of_kind(ShapeKind kind) const;

  /// Of the rule, in every case.
  Mistakes mistakes(const ServerRule& rule) const;
  /// Of the rule and a bug, which may be null, in those cases, with every agent moved by `nudge`.
  Mistakes mistakes(const ServerRule& rule, const BugForm* bug, std::span<const std::size_t> chosen,
                    Vec2 nudge = {}) const;
  /// Drops those within `slack` of the rule's border, or without one, within what rounding can do.
  void drop_borderline(Mistakes& mistakes, const ServerRule& rule, std::span<const std::size_t> chosen,
                       std::optional<double> slack = {}) const;

 private:
  const AuditSample& sample_;
  std::vector<HitCase> cases_;
};

/// A cause for each part of the rule, with the faults that it explains.
std::vector<Cause> causes_of(const ServerRule& rule, const SampledCases& cases);

}  // namespace hitgrid::sandbox
