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
struct Suspect {
  std::string name;
  std::string remark;
  Fit fit;

  Count explained() const { return std::ranges::count(fit.explained, true); }
  Count merit() const { return explained() - static_cast<Count>(fit.invented); }
};

std::string score_of(const Suspect& suspect, const Evidence& evidence, std::string_view faults = "faults") {
  std::string text = fmt::format("{} of {} {}{}", suspect.explained(), suspect.fit.explained.size(),
                                 evidence.sampled() ? "sampled " : "", faults);
  if (suspect.fit.invented > 0) text += fmt::format(", but would add {} others", suspect.fit.invented);
  return text;
}

std::string angle_flags(const io::Conventions& conventions) {
  std::string flags;
  if (conventions.radians) flags += " --angles rad";
  if (conventions.zero_along_y) flags += " --zero y";
  if (conventions.clockwise) flags += " --clockwise";
  return flags.empty() ? "--angles deg --zero x" : flags.substr(1);
}

/// Reads the files in every other way that their flags allow, and keeps the way that fits the answers best.
class ConventionSearch {
 public:
  ConventionSearch(const Evidence& evidence, const AuditOptions& options)
      : evidence_(evidence), options_(options), other_(evidence.encounter()) {}

  std::optional<Suspect> run() {
    if (!other_.tracks.empty()) try_rewinds();
    if (options_.files) try_angles(options_.conventions, "");
    if (options_.files && options_.conventions.plane != io::Plane::unstated && !explains_most())
      try_other_plane();
    return explains_most() ? best_ : std::nullopt;
  }

 private:
  bool explains_most() const { return best_ && 2 * best_->merit() > std::ssize(best_->fit.explained); }

  bool consider(const std::string& flags, const std::string& remark = {}) {
    std::optional<Fit> fit = evidence_.fit({.routine = rule_, .encounter = &other_});
    if (!fit) return false;
    Suspect suspect{flags, remark, std::move(*fit)};
    if (best_ && suspect.merit() <= best_->merit()) return false;
    best_ = std::move(suspect);
    return true;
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

  void try_rewinds() {
    int best_hundredths = 0;
    const auto try_rewind = [&](int hundredths) {
      other_.rewind = hundredths / 100.0;
      if (consider(fmt::format("--rewind {}", other_.rewind))) best_hundredths = hundredths;
    };
    for (const int coarse : {0, 5, 10, 15, 20, 25, 30, 35, 40, 45, 50, 75, 100}) try_rewind(coarse);
    const int around = best_hundredths;
    for (int fine = std::max(1, around - 4); fine <= around + 4; ++fine) try_rewind(fine);
    other_.rewind = evidence_.encounter().rewind;
  }

  void try_angles(const io::Conventions& used, const std::string& flags_before) {
    const bool had_flags = used.radians || used.zero_along_y || used.clockwise;
    // One bit a flag; of two sets that fit as well, the one that changes fewer flags comes first.
    for (const int changes : {1, 2, 4, 3, 5, 6, 7}) {
      io::Conventions tried = used;
      tried.radians ^= (changes & 1) != 0;
      tried.zero_along_y ^= (changes & 2) != 0;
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

  const Evidence& evidence_;
  const AuditOptions& options_;
  Routine rule_ = routine_of(Algorithm::reference);
  io::Encounter other_;
  std::optional<Suspect> best_;
};

void strip_bodies(Trial& trial) {
  for (Agent& agent : trial.agents) agent.body = 0;
}

/// Keeps the part of a fan between the bearings -180 and 180, with its facing read as `facing`.
void cut_at_half_turn(Trial& trial, double facing) {
  Cast& cast = trial.cast;
  const double right = std::max(facing - cast.shape.angle / 2, -180.0);
  const double left = std::min(facing + cast.shape.angle / 2, 180.0);
  if (left < right || !pose_of(cast)) cast.mask = 0;
  cast.position = landing_of(cast).origin;
  cast.aim.reset();
  cast.facing = (left + right) / 2;
  cast.shape.angle = std::max(left - right, 0.0);
}

void strip_bodies_beside_fan(Trial& trial) {
  const Pose pose = landing_of(trial.cast);
  for (Agent& agent : trial.agents) {
    const double bearing = turn_between(pose.facing, facing_of(agent.position - pose.origin));
    if (std::abs(bearing) > trial.cast.shape.angle / 2) agent.body = 0;
  }
}

/// One way in which a bug is written: a routine, and a change to what it is asked.
struct Form {
  Routine routine;
  void (*edit)(Trial&) = nullptr;
};

/// Each known-wrong routine, and the other forms that the same bugs take in fans.
std::vector<Form> forms_for(ShapeKind shape) {
  std::vector<Form> forms;
  for (Routine& routine : known_wrong_routines()) forms.push_back({std::move(routine)});
  if (shape != ShapeKind::fan) return forms;
  const auto add = [&](const char* name, const char* summary, void (*edit)(Trial&)) {
    forms.push_back(
        {{.name = name, .summary = summary, .start = routine_of(Algorithm::reference).start}, edit});
  };
  add("wrong-no-wrap", "Bearings do not wrap, here at 180 degrees as atan2 gives them",
      [](Trial& trial) { cut_at_half_turn(trial, turn_between(0, landing_of(trial.cast).facing)); });
  add("wrong-no-wrap", "Bearings do not wrap: here they end at 180 degrees, while facings run to 360",
      [](Trial& trial) { cut_at_half_turn(trial, normal_facing(landing_of(trial.cast).facing)); });
  add("wrong-half-angle",
      "The half angle and the full one are mixed up, here so that a fan opens half as wide",
      [](Trial& trial) { trial.cast.shape.angle /= 2; });
  add("wrong-no-bodies", "Bodies count in a fan's radius test, but are ignored at its edges",
      strip_bodies_beside_fan);
  return forms;
}

/// Each form with bodies, and then without.
std::vector<Suspect> suspects_for(ShapeKind shape, bool only_plain, const Evidence& evidence) {
  std::vector<Suspect> suspects;
  for (const bool bodies : {true, false}) {
    if (only_plain && !bodies) break;
    for (const Form& form : forms_for(shape)) {
      const auto edit = [&](Trial& trial) {
        if (form.edit != nullptr) form.edit(trial);
        if (!bodies) strip_bodies(trial);
      };
      std::optional<Fit> fit =
          evidence.fit({.routine = form.routine, .edit = edit, .only = shape, .only_plain = only_plain});
      if (!fit) continue;
      if (fit->explained.empty()) return {};
      suspects.push_back({form.routine.name,
                          form.routine.summary + (bodies ? "" : "; bodies are ignored too"),
                          std::move(*fit)});
    }
  }
  return suspects;
}

/// Code can have several bugs, so this keeps picking the suspect that explains most of what is left.
/// Together they must explain most of the faults.
std::vector<Suspect> culprits_among(std::vector<Suspect> suspects) {
  // A routine that makes many mistakes of its own matches some faults by chance.
  std::erase_if(suspects,
                [](const Suspect& suspect) { return 5 * suspect.merit() < 4 * suspect.explained(); });
  if (suspects.empty()) return {};
  std::vector<Suspect> culprits;
  std::vector<bool> known(suspects[0].fit.explained.size());
  const auto news_in = [&](const Suspect& suspect) {
    return std::inner_product(known.begin(), known.end(), suspect.fit.explained.begin(),
                              -static_cast<Count>(suspect.fit.invented), std::plus{},
                              [](bool old, bool explains) { return Count{explains && !old}; });
  };
  Count explained = 0;
  while (!suspects.empty()) {
    const Suspect& best = *std::ranges::max_element(suspects, {}, news_in);
    if (10 * news_in(best) < std::ssize(known)) break;
    explained += news_in(best);
    std::transform(known.begin(), known.end(), best.fit.explained.begin(), known.begin(), std::logical_or{});
    culprits.push_back(best);
    std::erase_if(suspects, [&](const Suspect& suspect) { return suspect.name == culprits.back().name; });
  }
  if (2 * explained <= std::ssize(known)) culprits.clear();
  return culprits;
}

/// Appends the known-wrong routines behind the faults of one kind of shape, and returns the merit of the
/// best.
Count blame(const ShapeInfo& shape, const Evidence& evidence, std::vector<Cause>& causes) {
  // Fewer than this among the plain agents would match some routine by chance.
  constexpr Count least_plain_faults = 5;
  const auto first = std::ssize(causes);
  Count best = 0;
  // Code differs most in how it treats bodies and the border itself, so the second round leaves those out.
  for (const bool only_plain : {false, true}) {
    for (const Suspect& culprit : culprits_among(suspects_for(shape.kind, only_plain, evidence))) {
      if (only_plain && culprit.explained() < least_plain_faults) continue;
      if (std::ranges::count(causes.begin() + first, causes.end(), culprit.name, &Cause::name) > 0) continue;
      best = std::max(best, culprit.merit());
      const std::string faults =
          fmt::format("{} faults{}", shape.name, only_plain ? " among agents without a body" : "");
      causes.push_back({CauseKind::known_wrong, culprit.name,
                        fmt::format("{} explains {}. {}", culprit.name, score_of(culprit, evidence, faults),
                                    culprit.remark)});
    }
  }
  return best;
}

}  // namespace

std::vector<Cause> diagnose(const Evidence& evidence, const AuditOptions& options) {
  std::vector<Cause> causes;
  Count merit_of_bugs = 0;
  for (const ShapeInfo& shape : shapes()) merit_of_bugs += blame(shape, evidence, causes);
  if (const std::optional<Suspect> convention = ConventionSearch(evidence, options).run()) {
    if (convention->merit() > merit_of_bugs) causes.clear();
    causes.push_back({CauseKind::convention, convention->name,
                      fmt::format("another convention explains {}: try {}{}", score_of(*convention, evidence),
                                  convention->name, convention->remark)});
  }
  return causes;
}

}  // namespace hitgrid::sandbox
