#include "analysis/hunt/hunter.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "analysis/hunt/shrinker.hpp"
#include "io/encounter/polygon_points.hpp"

namespace hitgrid::sandbox {
namespace {

constexpr std::uint64_t patience = 2000;

std::size_t count_among(std::span<const Slot> slots, std::span<const Slot> sorted) {
  return static_cast<std::size_t>(
      std::ranges::count_if(slots, [&](Slot slot) { return std::ranges::binary_search(sorted, slot); }));
}

void keep_if_among(std::vector<Slot>& slots, std::span<const Slot> sorted, bool among) {
  std::erase_if(slots, [&](Slot slot) { return std::ranges::binary_search(sorted, slot) != among; });
}

}  // namespace

Hunter::Hunter(const Routine& a, const Routine& b, const HuntOptions& options)
    : pair_(a, b, options.grid, options.tolerance), cases_(options.scope, pair_), random_(options.seed) {}

/// Those that no bug found so far explains.
std::vector<Slot> Hunter::new_differences(const HitCase& hit_case) {
  std::vector<Slot> slots = pair_.differences(hit_case);
  for (const KnownBug& bug : bugs_) {
    if (!slots.empty()) keep_if_among(slots, bug.deviations(hit_case, pair_), false);
  }
  return slots;
}

/// One case can match a bug by chance.
bool Hunter::holds_elsewhere(const KnownBug& bug, ShapeKind shape) {
  const auto [verdict, is_new] = verdicts_.try_emplace({shape, bug.form().summary}, true);
  Random random(1);
  int contradicted = 0;
  for (int count = 0; is_new && count < 12 && verdict->second; ++count) {
    HitCase hit_case = cases_.of_kind(random, shape);
    if (shape != ShapeKind::chain) hit_case.cast.limit = 0;
    const std::vector<Slot> expected = bug.deviations(hit_case, pair_);
    if (!expected.empty() && 2 * count_among(expected, pair_.differences(hit_case)) < expected.size())
      ++contradicted;
    verdict->second = contradicted < 2;
  }
  return verdict->second;
}

/// Of the known bugs that give the routines' answers, the one that explains most of `fresh`.
std::optional<KnownBug> Hunter::bug_behind(const HitCase& hit_case, std::span<const Slot> fresh) {
  if (pair_.approximate()) return std::nullopt;
  const std::vector<Slot> differences = pair_.differences(hit_case);
  std::optional<KnownBug> best;
  std::size_t most = 0;
  for (BugForm& form : bug_forms_for(hit_case.cast.shape.kind)) {
    KnownBug bug(std::move(form), pair_.grid());
    const std::vector<Slot> expected = bug.deviations(hit_case, pair_);
    const std::size_t explained = count_among(fresh, expected);
    if (explained <= most || 5 * count_among(expected, differences) < 4 * expected.size()) continue;
    if (!holds_elsewhere(bug, hit_case.cast.shape.kind)) continue;
    most = explained;
    best = std::move(bug);
  }
  return best;
}

std::string Hunter::key_of(const HitCase& hit_case, Slot slot) {
  const std::string_view place = place_of_difference(hit_case, slot);
  return place == within_rounding ? std::string(place)
                                  : fmt::format("{}, {}", info_of(hit_case.cast.shape.kind).name, place);
}

Finding Hunter::shrunk(const HitCase& hit_case, Slot slot, const KnownBug* bug) {
  const std::string_view place = place_of_difference(hit_case, slot);
  const Differences alike = [&](const HitCase& simpler) {
    std::vector<Slot> slots =
        cases_.allows(simpler.cast, hit_case.cast) ? new_differences(simpler) : std::vector<Slot>();
    if (bug != nullptr && !slots.empty()) keep_if_among(slots, bug->deviations(simpler, pair_), true);
    std::erase_if(slots, [&](Slot other) {
      return !cases_.allows(simpler.agents[other]) ||
             (bug == nullptr && place_of_difference(simpler, other) != place);
    });
    return slots;
  };
  Finding found{shrink(alike, hit_case)};
  const std::vector<Slot> left = alike(found.hit_case);
  // A plugin with state of its own may not answer the same way twice.
  if (left.empty()) found.hit_case = hit_case;
  found.agent = left.empty() ? slot : left.front();
  found.a_hit = pair_.a_hits(found.hit_case, found.agent);
  found.kind = bug != nullptr ? "like " + bug->form().subject : key_of(found.hit_case, found.agent);
  found.found_at = casts_tried_;
  return found;
}

bool Hunter::examine(HitCase hit_case) {
  if (pair_.differences(hit_case).empty()) return false;
  // Under a limit one wrong answer causes others, so the limit stays only where it is at fault.
  if (hit_case.cast.limit > 0 && hit_case.cast.shape.kind != ShapeKind::chain) {
    HitCase unlimited = hit_case;
    unlimited.cast.limit = 0;
    if (!pair_.differences(unlimited).empty()) hit_case = std::move(unlimited);
  }
  std::vector<Slot> fresh = new_differences(hit_case);
  if (fresh.empty()) return false;
  if (!hit_case.cast.shape.points.empty())
    hit_case.cast.shape.points = io::intern_points(hit_case.cast.shape.points);

  if (std::optional<KnownBug> bug = bug_behind(hit_case, fresh)) {
    keep_if_among(fresh, bug->deviations(hit_case, pair_), true);
    findings_.push_back(shrunk(hit_case, fresh.front(), &*bug));
    bugs_.push_back(std::move(*bug));
    return true;
  }
  // A plain difference first: one on the border says least.
  std::ranges::sort(fresh, {}, [&](Slot slot) {
    return std::pair(place_of_difference(hit_case, slot) == within_rounding, slot);
  });
  for (const Slot slot : fresh) {
    const std::string key = key_of(hit_case, slot);
    if (!keys_.insert(key).second) continue;
    Finding found = shrunk(hit_case, slot, nullptr);
    // What shrinks to a circle that is known is the same fault in another shape.
    if (found.kind != key && !keys_.insert(found.kind).second) continue;
    findings_.push_back(std::move(found));
    return true;
  }
  return false;
}

bool Hunter::try_casts(std::uint64_t count) {
  for (; count > 0; --count) {
    HitCase hit_case = cases_.next(random_, casts_tried_++);
    agents_tried_ += hit_case.agents.size();
    if (examine(std::move(hit_case))) return true;
  }
  return false;
}

bool Hunter::try_for(std::chrono::duration<double> time) {
  const auto start = std::chrono::steady_clock::now();
  while (!try_casts(1)) {
    if (std::chrono::steady_clock::now() - start >= time) return false;
  }
  return true;
}

bool Hunter::exhausted() const {
  return !findings_.empty() &&
         casts_tried_ >= std::max<std::uint64_t>(findings_.back().found_at + patience, cases_.own_count());
}

}  // namespace hitgrid::sandbox
