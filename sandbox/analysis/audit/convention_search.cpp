#include "analysis/audit/convention_search.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace hitgrid::sandbox {
namespace {

std::string angle_flags(const io::Conventions& conventions) {
  std::string flags;
  if (conventions.radians) flags += " --angles rad";
  if (conventions.zero == io::Axis::y) flags += " --zero y";
  if (conventions.zero > io::Axis::y) flags += fmt::format(" --zero={}", name_of(conventions.zero));
  if (conventions.clockwise) flags += " --clockwise";
  return flags.empty() ? "--angles deg --zero x" : flags.substr(1);
}

/// Of some milliseconds, the middle one of those that a person is likeliest to have typed.
double roundest_of(std::vector<double> ms) {
  std::ranges::sort(ms);
  for (const double unit : {50, 10}) {
    const auto uneven = [&](double value) { return std::fmod(value, unit) != 0; };
    if (!std::ranges::all_of(ms, uneven)) std::erase_if(ms, uneven);
  }
  return ms[(ms.size() - 1) / 2];
}

class ConventionSearch {
 public:
  ConventionSearch(const AuditSample& sample, const io::Encounter& encounter, const ServerRule& rule,
                   const AuditOptions& options)
      : sample_(sample), rule_(rule), options_(options), other_(encounter) {
    for (std::size_t cast = 0; cast < sample.casts().size(); ++cast) before_.push_back(mistakes_in(cast));
    most_cost_ = Fit(before_, before_).faulty_casts / 2 - 1e-9;
  }

  std::optional<OtherConvention> run() {
    if (!other_.tracks.empty()) try_rewinds();
    if (options_.files) try_angles(options_.conventions, "");
    if (options_.files && options_.conventions.plane != io::Plane::unstated && !best_) try_other_plane();
    return std::move(best_);
  }

 private:
  struct Tried {
    Mistakes mistakes;
    double cost = 0;  ///< For each cast, its mistakes as a share of those that it had.
  };

  std::vector<Slot> mistakes_in(std::size_t cast) const {
    return sample_.mistakes(cast, rule_.applied_to(sample_.case_of(cast, other_)), *solver_);
  }

  /// Nothing if `other_` fits worse than the best so far, or leaves most faults.
  std::optional<Tried> try_if_as_good() const {
    Tried tried;
    for (const std::vector<Slot>& before : before_) {
      tried.mistakes.push_back(mistakes_in(tried.mistakes.size()));
      const auto left = static_cast<double>(tried.mistakes.back().size());
      tried.cost += std::min(1.5, left / std::max(1.0, static_cast<double>(before.size())));
      if (tried.cost > most_cost_) return std::nullopt;
    }
    return tried;
  }

  void consider(const std::string& flags, const std::string& remark = {}) {
    const std::optional<Tried> tried = try_if_as_good();
    if (!tried || (best_ && tried->cost == most_cost_)) return;
    most_cost_ = tried->cost;
    const Fit fit(before_, tried->mistakes);
    const std::string sentence = fmt::format(
        "another convention explains {}{}: try {}{}", sample_.share_text(fit.explained, fit.faults),
        fit.added > 0 ? fmt::format(", but would add {} others", fit.added) : "", flags, remark);
    best_ = OtherConvention{{CauseKind::convention, flags, sentence}, other_};
  }

  /// False if the files make no sense when read that way.
  template <class Read>
  bool can_read(const Read& read) {
    try {
      io::Notices already_given;
      read(already_given);
      return true;
    } catch (const InputError&) {
      return false;
    }
  }

  /// The fit is not smooth in the rewind, so no coarse search would do: this tries every hundredth of a
  /// second, and then the thousandths around the best.
  void try_rewinds() {
    const double told = other_.rewind;
    std::vector<double> best_ms;  // All that fit equally well.
    const auto try_between = [&](double first, double last, int step) {
      for (int count = 0; first + count * step <= last; ++count) {
        const double ms = first + count * step;
        other_.rewind = ms / 1000;
        const std::optional<Tried> tried = ms >= 0 ? try_if_as_good() : std::nullopt;
        if (!tried) continue;
        if (tried->cost < most_cost_) best_ms.clear();
        most_cost_ = tried->cost;
        best_ms.push_back(ms);
      }
    };
    const double told_ms = 10 * std::round(std::clamp(told, 0.0, 1e6) * 100);
    try_between(0, 1000, 10);
    try_between(std::max(1010.0, told_ms - 200), told_ms + 200, 10);
    const double around = best_ms.empty() ? told_ms : roundest_of(best_ms);
    try_between(around - 9, around + 9, 1);
    if (!best_ms.empty()) {
      other_.rewind = roundest_of(best_ms) / 1000;
      consider(fmt::format("--rewind {}", other_.rewind));
    }
    other_.rewind = told;
  }

  void try_angles(const io::Conventions& used, const std::string& flags_before) {
    const bool had_flags = !used.has_our_facings();
    // Bit 0 is the unit, bit 2 the sense, and bits 1 and 3 the axis. Of two sets that fit as well, the one
    // that changes fewer flags comes first.
    for (const int changes : {1, 2, 8, 10, 4, 3, 9, 11, 5, 6, 12, 14, 7, 13, 15}) {
      io::Conventions tried = used;
      tried.radians ^= (changes & 1) != 0;
      tried.zero =
          static_cast<io::Axis>(static_cast<int>(used.zero) ^ (changes >> 1 & 1) ^ (changes >> 2 & 2));
      tried.clockwise ^= (changes & 4) != 0;
      if (can_read(
              [&](io::Notices& notices) { io::replace_casts(other_, *options_.files, tried, notices); })) {
        consider(flags_before + angle_flags(tried), had_flags ? " in place of " + angle_flags(used) : "");
      }
    }
  }

  void try_other_plane() {
    io::Conventions tried = options_.conventions;
    tried.plane = tried.plane == io::Plane::xz ? io::Plane::xy : io::Plane::xz;
    if (!can_read(
            [&](io::Notices& notices) { other_ = io::read_encounter(*options_.files, tried, notices); }))
      return;
    const std::string flag = tried.plane == io::Plane::xz ? "--plane xz" : "--plane xy";
    consider(flag);
    try_angles(tried, flag + " ");
  }

  const AuditSample& sample_;
  const ServerRule& rule_;
  const AuditOptions& options_;
  std::unique_ptr<Solver> solver_ = sample_.start(routine_of(Algorithm::reference));
  io::Encounter other_;
  Mistakes before_;
  double most_cost_ = 0;
  std::optional<OtherConvention> best_;
};

}  // namespace

std::optional<OtherConvention> find_convention(const AuditSample& sample, const io::Encounter& encounter,
                                               const ServerRule& rule, const AuditOptions& options) {
  return ConventionSearch(sample, encounter, rule, options).run();
}

}  // namespace hitgrid::sandbox
