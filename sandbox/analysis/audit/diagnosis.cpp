#include "analysis/audit/diagnosis.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <hitgrid/geometry/angle.hpp>
#include <numeric>

#include "solvers/known_wrong.hpp"

namespace hitgrid::sandbox {
namespace {

using Count = std::ptrdiff_t;

/// A guess that has been tried.
struct TriedGuess {
  std::string name;
  std::string remark;
  Fit fit;

  Count explained() const { return std::ranges::count(fit.explained, true); }
  Count score() const { return explained() - static_cast<Count>(fit.new_faults); }
};

std::string explained_text(const TriedGuess& guess, const AuditSample& sample,
                           std::string_view faults = "faults") {
  std::string text = fmt::format("{} of {} {}{}", guess.explained(), guess.fit.explained.size(),
                                 sample.sampled() ? "sampled " : "", faults);
  if (guess.fit.new_faults > 0) text += fmt::format(", but would add {} others", guess.fit.new_faults);
  return text;
}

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

/// Reads the files in every other way that their flags allow, and keeps the way that fits the answers best,
/// if that explains most faults.
class ConventionSearch {
 public:
  ConventionSearch(const AuditSample& sample, const AuditOptions& options)
      : sample_(sample), options_(options), other_(sample.encounter()) {}

  std::optional<TriedGuess> run() {
    if (!other_.tracks.empty()) try_rewinds();
    if (options_.files) try_angles(options_.conventions, "");
    if (options_.files && options_.conventions.plane != io::Plane::unstated && !best_) try_other_plane();
    return best_;
  }

 private:
  /// Nothing if `other_` fits worse than the best so far, or leaves most faults.
  std::optional<Fit> fit_if_as_good() const {
    const std::size_t faults = sample_.fault_count();
    return sample_.fit({.routine = rule_,
                        .encounter = &other_,
                        .most_mistakes = best_ ? faults - best_->score() : (faults - 1) / 2});
  }

  void consider(const std::string& flags, const std::string& remark = {}) {
    std::optional<Fit> fit = fit_if_as_good();
    if (!fit) return;
    TriedGuess guess{flags, remark, std::move(*fit)};
    if (!best_ || guess.score() > best_->score()) best_ = std::move(guess);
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
        std::optional<Fit> fit = ms >= 0 ? fit_if_as_good() : std::nullopt;
        if (!fit) continue;
        TriedGuess guess{"", "", std::move(*fit)};
        if (best_ && guess.score() > best_->score()) best_ms.clear();
        best_ = std::move(guess);
        best_ms.push_back(ms);
      }
    };
    const double told_ms = 10 * std::round(std::clamp(told, 0.0, 1e6) * 100);
    try_between(0, 1000, 10);
    try_between(std::max(1010.0, told_ms - 200), told_ms + 200, 10);
    const double around = best_ ? roundest_of(best_ms) : told_ms;
    try_between(around - 9, around + 9, 1);
    if (best_) best_->name = fmt::format("--rewind {}", roundest_of(best_ms) / 1000);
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
  const AuditOptions& options_;
  Routine rule_ = routine_of(Algorithm::reference);
  io::Encounter other_;
  std::optional<TriedGuess> best_;
};

void strip_bodies(HitCase& hit_case) {
  for (Agent& agent : hit_case.agents) agent.body = 0;
}

/// Keeps the part of a fan between the bearings -180 and 180, with its facing read as `facing`.
void cut_at_half_turn(HitCase& hit_case, double facing) {
  Cast& cast = hit_case.cast;
  const double right = std::max(facing - cast.shape.angle / 2, -180.0);
  const double left = std::min(facing + cast.shape.angle / 2, 180.0);
  if (left < right || !pose_of(cast)) cast.mask = 0;
  cast.position = landing_of(cast).origin;
  cast.aim.reset();
  cast.facing = (left + right) / 2;
  cast.shape.angle = std::max(left - right, 0.0);
}

void strip_bodies_beside_fan(HitCase& hit_case) {
  const Pose pose = landing_of(hit_case.cast);
  for (Agent& agent : hit_case.agents) {
    const double bearing = turn_between(pose.facing, facing_of(agent.position - pose.origin));
    if (std::abs(bearing) > hit_case.cast.shape.angle / 2) agent.body = 0;
  }
}

/// One way in which a bug is written: a routine, and a change to what it is asked.
struct BugVariant {
  Routine routine;
  void (*edit)(HitCase&) = nullptr;
};

/// Each known-wrong routine, and the other forms that the same bugs take in fans.
std::vector<BugVariant> variants_for(ShapeKind shape) {
  std::vector<BugVariant> forms;
  for (Routine& routine : known_wrong_routines()) forms.push_back({std::move(routine)});
  if (shape != ShapeKind::fan) return forms;
  const auto add = [&](const char* name, const char* summary, void (*edit)(HitCase&)) {
    forms.push_back(
        {{.name = name, .summary = summary, .start = routine_of(Algorithm::reference).start}, edit});
  };
  add("wrong-no-wrap", "Bearings do not wrap, here at 180 degrees as atan2 gives them",
      [](HitCase& hit_case) {
        cut_at_half_turn(hit_case, turn_between(0, landing_of(hit_case.cast).facing));
      });
  add("wrong-no-wrap", "Bearings do not wrap: here they end at 180 degrees, while facings run to 360",
      [](HitCase& hit_case) { cut_at_half_turn(hit_case, normal_facing(landing_of(hit_case.cast).facing)); });
  add("wrong-half-angle",
      "The half angle and the full one are mixed up, here so that a fan opens half as wide",
      [](HitCase& hit_case) { hit_case.cast.shape.angle /= 2; });
  add("wrong-no-bodies", "Bodies count in a fan's radius test, but are ignored at its edges",
      strip_bodies_beside_fan);
  return forms;
}

/// Each form with bodies, and then without.
std::vector<TriedGuess> try_bugs(ShapeKind shape, bool only_plain, const AuditSample& sample) {
  std::vector<TriedGuess> guesses;
  for (const bool bodies : {true, false}) {
    if (only_plain && !bodies) break;
    for (const BugVariant& form : variants_for(shape)) {
      const auto edit = [&](HitCase& hit_case) {
        if (form.edit != nullptr) form.edit(hit_case);
        if (!bodies) strip_bodies(hit_case);
      };
      std::optional<Fit> fit =
          sample.fit({.routine = form.routine, .edit = edit, .only = shape, .only_plain = only_plain});
      if (!fit) continue;
      if (fit->explained.empty()) return {};
      guesses.push_back({form.routine.name, form.routine.summary + (bodies ? "" : "; bodies are ignored too"),
                         std::move(*fit)});
    }
  }
  return guesses;
}

/// Code can have several bugs, so this keeps picking the guess that explains most of what is left.
/// Together they must explain most of the faults.
std::vector<TriedGuess> best_combination(std::vector<TriedGuess> guesses) {
  // A routine that makes many mistakes of its own matches some faults by chance.
  std::erase_if(guesses, [](const TriedGuess& guess) { return 5 * guess.score() < 4 * guess.explained(); });
  if (guesses.empty()) return {};
  std::vector<TriedGuess> chosen;
  std::vector<bool> known(guesses[0].fit.explained.size());
  const auto gain_of = [&](const TriedGuess& guess) {
    return std::inner_product(known.begin(), known.end(), guess.fit.explained.begin(),
                              -static_cast<Count>(guess.fit.new_faults), std::plus{},
                              [](bool old, bool explains) { return Count{explains && !old}; });
  };
  Count explained = 0;
  while (!guesses.empty()) {
    const TriedGuess& best = *std::ranges::max_element(guesses, {}, gain_of);
    if (10 * gain_of(best) < std::ssize(known)) break;
    explained += gain_of(best);
    std::transform(known.begin(), known.end(), best.fit.explained.begin(), known.begin(), std::logical_or{});
    chosen.push_back(best);
    std::erase_if(guesses, [&](const TriedGuess& guess) { return guess.name == chosen.back().name; });
  }
  if (2 * explained <= std::ssize(known)) chosen.clear();
  return chosen;
}

/// Appends the known-wrong routines behind the faults of one kind of shape, and returns the score of the
/// best.
Count add_known_bugs(const ShapeInfo& shape, const AuditSample& sample, std::vector<Cause>& causes) {
  // Fewer than this among the plain agents would match some routine by chance.
  constexpr Count least_plain_faults = 5;
  const auto first = std::ssize(causes);
  Count best = 0;
  // Code differs most in how it treats bodies and the border itself, so the second round leaves those out.
  for (const bool only_plain : {false, true}) {
    for (const TriedGuess& bug : best_combination(try_bugs(shape.kind, only_plain, sample))) {
      if (only_plain && bug.explained() < least_plain_faults) continue;
      if (std::ranges::count(causes.begin() + first, causes.end(), bug.name, &Cause::name) > 0) continue;
      best = std::max(best, bug.score());
      const std::string faults =
          fmt::format("{} faults{}", shape.name, only_plain ? " among agents without a body" : "");
      causes.push_back(
          {CauseKind::known_wrong, bug.name,
           fmt::format("{} explains {}. {}", bug.name, explained_text(bug, sample, faults), bug.remark)});
    }
  }
  return best;
}

/// The guess that the server has one world for all maps, if that explains a good part of the faults.
std::optional<TriedGuess> try_without_maps(const AuditSample& sample) {
  const std::vector<io::CastRecord>& casts = sample.encounter().casts;
  if (std::ranges::all_of(casts, &io::MapName::blank, &io::CastRecord::map)) return std::nullopt;
  io::Encounter merged = sample.encounter();
  for (io::CastRecord& cast : merged.casts) cast.map = {};
  std::optional<Fit> fit = sample.fit({.routine = routine_of(Algorithm::reference), .encounter = &merged});
  if (!fit) return std::nullopt;
  TriedGuess guess{"map", "", std::move(*fit)};
  if (10 * guess.score() < std::ssize(guess.fit.explained)) return std::nullopt;
  return guess;
}

}  // namespace

std::vector<Cause> diagnose(const AuditSample& sample, const AuditOptions& options) {
  std::vector<Cause> causes;
  Count score_of_bugs = 0;
  for (const ShapeInfo& shape : shapes()) score_of_bugs += add_known_bugs(shape, sample, causes);
  if (const std::optional<TriedGuess> convention = ConventionSearch(sample, options).run()) {
    if (convention->score() > score_of_bugs) causes.clear();
    causes.push_back(
        {CauseKind::convention, convention->name,
         fmt::format("another convention explains {}: try {}{}", explained_text(*convention, sample),
                     convention->name, convention->remark)});
  }
  if (const std::optional<TriedGuess> guess = try_without_maps(sample)) {
    causes.push_back(
        {CauseKind::map, guess->name,
         fmt::format("ignoring maps explains {}: the server hits agents on other maps than the cast's",
                     explained_text(*guess, sample))});
  }
  return causes;
}

}  // namespace hitgrid::sandbox
