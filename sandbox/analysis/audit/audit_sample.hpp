#pragma once

#include "analysis/answers/hit_case.hpp"
#include "analysis/audit/audit.hpp"

namespace hitgrid::sandbox {

struct SampledAgent {
  bool answered = false;  ///< The server hit it.
  bool faulty = false;
  bool forgiven = false;  ///< Spared, or given or denied a place under a limit by a forgiven answer.
  bool plain = false;     ///< Without a body and off the border, where all variants of one bug answer alike.
};

/// One cast of an audit, with every agent that it hit or should have, and some bystanders.
struct SampledCast {
  std::size_t cast = 0;
  std::vector<Slot> slots;           ///< Rising.
  std::vector<SampledAgent> agents;  ///< One for each slot.
};

/// For each sampled cast, the places of the agents on which a guess and the server differ, rising.
using Mistakes = std::vector<std::vector<Slot>>;

std::size_t count_of(const Mistakes& mistakes);

/// What one guess changes for another. Each cast has one vote, shared among its mistakes, so that one odd
/// cast cannot outweigh the rest.
struct Fit {
  std::size_t faults = 0;  ///< The mistakes before.
  std::size_t explained = 0;
  std::size_t added = 0;
  double faulty_casts = 0;
  double votes_for = 0;
  double votes_against = 0;
  std::size_t casts_cleared = 0;

  Fit(const Mistakes& before, const Mistakes& after);
  /// A guess that makes many mistakes of its own matches some faults by chance.
  bool is_sound() const { return explained > 0 && 5 * votes_against <= votes_for; }
};

/// As much of an audit as it takes to try guesses at what the user's code does: all of a small one, and a
/// seeded sample of a large one.
class AuditSample {
 public:
  AuditSample(const io::Encounter& encounter, const io::Answers& truth, const io::Answers& answers,
              std::span<const Fault> faults, const AuditOptions& options);

  std::span<const SampledCast> casts() const { return casts_; }
  /// A sampled cast among its agents. `encounter` is the sample's own, or has its ids, read another way.
  HitCase case_of(std::size_t sampled, const io::Encounter& encounter) const;
  std::unique_ptr<Solver> start(const Routine& routine) const { return routine.start({cell_}); }
  /// Where the solver's answer to that case differs from the server's to the sampled cast. A case that it
  /// refuses explains nothing.
  std::vector<Slot> mistakes(std::size_t sampled, const HitCase& hit_case, Solver& solver) const;

  /// "12 of 30 faults", with `faults` as the last word.
  std::string share_text(std::size_t part, std::size_t whole, std::string_view faults = "faults") const;

 private:
  CellSize cell_;
  double forgiven_;
  std::vector<SampledCast> casts_;
  bool leaves_faults_out_ = false;
};

}  // namespace hitgrid::sandbox
