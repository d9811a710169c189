#pragma once

#include "analysis/answers/hit_case.hpp"
#include "analysis/audit/audit.hpp"

namespace hitgrid::sandbox {

struct SampledAgent {
  bool answered = false;  ///< The server hit it.
  bool faulty = false;
  bool forgiven = false;  ///< Answered wrongly, but within the tolerance.
  bool plain = false;     ///< Without a body and off the border, where all variants of one bug answer alike.
};

/// One cast of an audit, with every agent that it hit or should have, and some bystanders.
struct SampledCast {
  std::size_t cast = 0;
  std::vector<Slot> slots;           ///< Rising.
  std::vector<SampledAgent> agents;  ///< One for each slot.
};

/// How well a guess at the user's code matches their answers.
struct Fit {
  std::vector<bool> explained;  ///< For each fault in turn: whether the guess makes it too.
  std::size_t new_faults = 0;   ///< Mistakes of the guess that their code does not make.
};

/// As much of an audit as it takes to try guesses at what the user's code does: all of a small one, and a
/// seeded sample of a large one.
class AuditSample {
 public:
  AuditSample(const io::Encounter& encounter, const io::Answers& truth, const io::Answers& answers,
              std::span<const Fault> faults, const AuditOptions& options);

  struct Guess {
    const Routine& routine;
    std::function<void(HitCase&)> edit;        ///< Optional: changes what the routine is asked.
    std::optional<ShapeKind> only;             ///< Leaves out the casts of other shapes.
    bool only_plain = false;                   ///< Counts no other agents.
    const io::Encounter* encounter = nullptr;  ///< The same ids, read another way.
    std::size_t most_mistakes = SIZE_MAX;      ///< Faults left unexplained, and new ones.
  };
  /// Nothing if the guess breaks a limit, or makes more than its `most_mistakes`.
  std::optional<Fit> fit(const Guess& guess) const;

  const io::Encounter& encounter() const { return encounter_; }
  std::size_t fault_count() const { return fault_count_; }
  /// True if some faults were left out.
  bool sampled() const { return sampled_; }

 private:
  const io::Encounter& encounter_;
  CellSize cell_;
  double forgiven_;
  std::vector<SampledCast> casts_;
  std::size_t fault_count_ = 0;
  bool sampled_ = false;
};

}  // namespace hitgrid::sandbox
