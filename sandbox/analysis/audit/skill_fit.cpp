#include "analysis/audit/skill_fit.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <hitgrid/geometry/angle.hpp>
#include <map>
#include <tuple>

#include "analysis/answers/hit_case.hpp"
#include "analysis/audit/faults.hpp"
#include "analysis/explain/border_words.hpp"
#include "analysis/probes/probes.hpp"

namespace hitgrid::sandbox {
namespace {

// Each cast takes a pass over all agents, and each point some hundreds of tests.
constexpr std::size_t most_skill_points = 20'000;
constexpr std::size_t most_agents_met = 20'000'000;
/// Misses are kept within this many times the shape's size.
constexpr double plotted_reach = 1.6;

bool hits_point(Cast& cast, const SkillPoint& point) {
  cast.extra_reach = point.extra_reach;
  return PlacedCast(cast, {}).hits(point.agent);
}

std::size_t wrong_answers(Cast cast, std::span<const SkillPoint> points) {
  return static_cast<std::size_t>(std::ranges::count_if(
      points, [&](const SkillPoint& point) { return hits_point(cast, point) != point.answered; }));
}

void add_skill_points(const io::Encounter& encounter, std::uint32_t number, const io::Answers& all_answers,
                      CellSize cell, std::vector<SkillPoint>& points) {
  const io::CastRecord& record = encounter.casts[number];
  const Cast& cast = record.cast;
  const std::span<const Slot> answers = all_answers[number];
  const std::span<const Slot> spared = all_answers.spared(number);
  const std::optional<Pose> pose = pose_of(cast);
  if (!pose) return;
  const RuleOptions rules = encounter.rule_options(record, cell);
  const Vec2 forward = direction_of(pose->facing);
  const double reach = plotted_reach * extent_of(shape_in_force(cast));
  const bool full = cast.limit > 0 && answers.size() + spared.size() >= cast.limit;
  for (Slot slot = 0; slot < encounter.ids.size(); ++slot) {
    const bool answered = std::ranges::binary_search(answers, slot);
    std::optional<Agent> agent = answered || !full ? encounter.agent_met(record, slot) : std::nullopt;
    if (!agent || std::ranges::binary_search(spared, slot)) continue;
    const Vec2 offset = agent->position - pose->origin;
    if (!answered && length(offset) > reach + agent->body) continue;
    if (!filter_ruling(cast, slot, *agent, rules).hit()) continue;
    const bool declared_hit = PlacedCast(cast, *pose).hits(*agent);
    agent->position = {dot(forward, offset), cross(forward, offset)};
    agent->elevation -= cast.elevation;
    points.push_back({*agent, cast.extra_reach, answered, declared_hit, number, slot});
  }
}

/// The best value of one size, with the others as `cast` has them.
SizeFit fit_size(Cast cast, const ShapeSize& size, double declared, std::span<const SkillPoint> points) {
  // A hole hits fewer as it grows, so it is fitted by its negative.
  const double sign = size.value == &Shape::inner ? -1 : 1;
  double most = std::min(size.limit_in(cast.shape), size.is_angle() ? 360 : 4 * extent_of(cast.shape));
  const bool holed =
      size.value == &Shape::radius && info_of(cast.shape.kind).find_size(&Shape::inner) != nullptr;
  const double least = holed ? cast.shape.inner : 0;
  most = std::max(most, least);
  const SizeRange tried = sign > 0 ? SizeRange{least, most} : SizeRange{-most, 0};
  std::vector<SizeThreshold> thresholds;
  for (const SkillPoint& point : points) {
    const std::optional<double> threshold = threshold_between(tried.least, tried.most, [&](double value) {
      cast.shape.*size.value = sign * value;
      return hits_point(cast, point);
    });
    if (threshold) thresholds.push_back({*threshold, point.answered});
  }
  SizeRange best = best_size_range(std::move(thresholds), tried, sign * declared);
  SizeFit fit{size, declared, declared};
  if (best.least > tried.least) (sign > 0 ? fit.least : fit.most) = sign * best.least;
  if (best.most < tried.most) (sign > 0 ? fit.most : fit.least) = sign * best.most;
  if (sign * declared >= best.least && sign * declared <= best.most) return fit;
  // Where nothing limits it, the fit goes no farther than the answers ask.
  if (best.most == tried.most)
    best.most = std::min(best.most, best.least + std::abs(best.least) / 10 + tolerance);
  fit.fitted = sign * best.roundest() + 0.0;
  return fit;
}

void fit_sizes(SkillFit& fit) {
  const std::span<const ShapeSize> sizes = info_of(fit.declared.shape.kind).sizes;
  // The size that helps most goes first, since another could otherwise hide its mistakes.
  for (std::size_t round = 0;; ++round) {
    fit.sizes.clear();
    const Cast before = fit.fitted;
    for (const ShapeSize& size : sizes) {
      SizeFit& one =
          fit.sizes.emplace_back(fit_size(before, size, fit.declared.shape.*size.value, fit.points));
      Cast tried = before;
      tried.shape.*size.value = one.fitted;
      const bool restores = one.fitted == one.declared && tried.shape != before.shape;
      one.fitted = before.shape.*size.value;
      const std::size_t wrong = wrong_answers(tried, fit.points);
      if (round == 3 * sizes.size() || wrong >= fit.wrong_as_fitted + (restores ? 1 : 0)) continue;
      fit.fitted = tried;
      fit.wrong_as_fitted = wrong;
    }
    if (fit.fitted == before) return;
  }
}

}  // namespace

std::vector<SkillCasts> skills_in(const io::Encounter& encounter) {
  std::map<std::tuple<std::string, std::string, Bodies>, std::vector<std::uint32_t>> groups;
  std::map<std::string, int> forms;
  for (std::uint32_t number = 0; number < encounter.casts.size(); ++number) {
    const io::CastRecord& record = encounter.casts[number];
    if (!has_one_border(encounter, record)) continue;
    std::vector<std::uint32_t>& casts =
        groups[{record.skill, shape_text(record.cast.shape), record.cast.bodies}];
    forms[record.skill] += casts.empty() ? 1 : 0;
    casts.push_back(number);
  }
  std::vector<SkillCasts> skills;
  for (auto& [key, casts] : groups) {
    const auto& [skill, shape, bodies] = key;
    skills.push_back({skill.empty()      ? shape
                      : forms[skill] > 1 ? fmt::format("{} ({})", skill, shape)
                                         : skill,
                      std::move(casts)});
  }
  std::ranges::sort(skills, {}, [](const SkillCasts& skill) {
    return std::pair(-std::ssize(skill.casts), skill.casts.front());
  });
  return skills;
}

SkillFit fit_skill(const io::Encounter& encounter, const io::Answers& answers, const SkillCasts& skill,
                   CellSize cell) {
  const Cast& first = encounter.casts[skill.casts.front()].cast;
  SkillFit fit{.name = skill.name,
               .declared = {.shape = first.shape, .bodies = first.bodies, .extra_reach = first.extra_reach}};
  for (const std::uint32_t cast : skill.casts) {
    if (fit.points.size() > most_skill_points || fit.casts * encounter.ids.size() > most_agents_met) break;
    add_skill_points(encounter, cast, answers, cell, fit.points);
    ++fit.casts;
  }
  fit.hits = static_cast<std::size_t>(std::ranges::count_if(fit.points, &SkillPoint::answered));
  fit.fitted = fit.declared;
  fit.wrong_as_declared = fit.wrong_as_fitted = wrong_answers(fit.declared, fit.points);
  fit_sizes(fit);
  return fit;
}

Box SkillFit::bounds() const {
  Box box{{}, {}};
  for (const Cast* cast : {&declared, &fitted}) {
    const Box own = PlacedShape(shape_in_force(*cast), {}).bounds();
    box.include(own.min);
    box.include(own.max);
  }
  const double size = std::max({box.size().x, box.size().y, tolerance});
  const Box near = box.grown(size);
  box = box.grown(size / 12);
  for (const SkillPoint& point : points) {
    if (point.answered && near.contains(point.agent.position)) box.include(point.agent.position);
  }
  return box;
}

std::string SkillFit::changes() const {
  std::string text;
  for (const SizeFit& one : sizes) {
    if (one.fitted == one.declared) continue;
    text += fmt::format("{}{} {} (declared {})", text.empty() ? "" : " and ", one.size.name, one.fitted,
                        one.declared);
  }
  return text;
}

std::string SkillFit::verdict() const {
  if (points.empty()) return "its casts met no agent";
  if (wrong_as_declared == 0) return fmt::format("the declared shape gives all {} answers", points.size());
  const std::string wrong =
      fmt::format("the declared shape gets {} of {} answers wrong", wrong_as_declared, points.size());
  if (wrong_as_fitted == wrong_as_declared) return wrong + ", and no other size does better";
  return fmt::format("{}; with {}, {}", wrong, changes(),
                     wrong_as_fitted == 0 ? "none" : std::to_string(wrong_as_fitted));
}

}  // namespace hitgrid::sandbox
