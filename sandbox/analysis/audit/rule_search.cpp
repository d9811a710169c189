#include "analysis/audit/rule_search.hpp"

#include <algorithm>
#include <tuple>

#include "analysis/probes/probes.hpp"

namespace hitgrid::sandbox {
namespace {

// What one more assumption must save. A cast's only mistake costs ln 2 = 0.69.
constexpr double price_of_rule = 0.5;
constexpr double price_of_bug = 0.6;
constexpr std::size_t suspects_in_shape = 3;
constexpr std::size_t most_thresholds = 4000;

/// Logarithms, so that one odd cast counts for little and a cast without a mistake for much.
double cost_of(const Mistakes& mistakes) {
  double cost = 0;
  for (const std::vector<Slot>& places : mistakes) cost += std::log1p(static_cast<double>(places.size()));
  return cost;
}

/// The cases of one kind of shape, and the bugs that could be at work in them.
struct ShapeSuspects {
  std::vector<std::size_t> cases;
  std::vector<BugForm> bugs;
};

struct JudgedRule {
  ServerRule rule;
  Mistakes mistakes;  ///< Shape by shape, each with its best bug.
  double cost = 0;
};

class RuleSearch {
 public:
  explicit RuleSearch(const SampledCases& cases) : cases_(cases) {
    for (const ShapeInfo& info : shapes()) {
      ShapeSuspects shape{cases.of_kind(info.kind)};
      if (!shape.cases.empty()) shapes_.push_back(std::move(shape));
    }
  }

  ServerRule run() {
    // The filters are told from the shapes' faults without knowing the bugs, but more surely with them.
    best_ = judged({});
    try_filters();
    if (count_of(best_.mistakes) == 0) return best_.rule;
    for (ShapeSuspects& shape : shapes_) find_suspects(shape);
    best_ = judged(best_.rule);
    try_body_rules();
    try_filters();
    if (best_.rule.bodies && bodies_differ_by_shape()) best_.rule.bodies.reset();
    return best_.rule;
  }

 private:
  template <class Test>
  bool any_case(const Test& test) const {
    return std::ranges::any_of(cases_.cases(), test);
  }

  /// Without those on the border, where a server that rounds is wrong under every rule.
  Mistakes mistakes_of(const ServerRule& rule, const BugForm* bug, const ShapeSuspects& shape) const {
    Mistakes mistakes = cases_.mistakes(rule, bug, shape.cases);
    cases_.drop_borderline(mistakes, rule, shape.cases);
    return mistakes;
  }

  void find_suspects(ShapeSuspects& shape) const {
    const Mistakes before = mistakes_of(best_.rule, nullptr, shape);
    if (count_of(before) == 0) return;
    std::vector<std::pair<double, BugForm>> ranked;
    for (BugForm& bug : bug_forms_for(cases_.cases()[shape.cases.front()].cast.shape.kind)) {
      if (bug.is_body_rule) continue;
      const Fit fit(before, mistakes_of(best_.rule, &bug, shape));
      if (fit.votes_for > fit.votes_against / 2)
        ranked.emplace_back(fit.votes_for - fit.votes_against, std::move(bug));
    }
    std::ranges::sort(ranked, std::greater{},
                      [](const auto& entry) { return std::tie(entry.first, entry.second.summary); });
    for (auto& entry : std::span(ranked).first(std::min(ranked.size(), suspects_in_shape)))
      shape.bugs.push_back(std::move(entry.second));
  }

  JudgedRule judged(const ServerRule& rule) const {
    const bool guessed = rule.extra_reach && rule.reach_range.most == unbounded;
    JudgedRule result{rule};
    for (const bool assumed : {rule.bodies.has_value(), rule.changes_reach(), guessed, rule.sight.has_value(),
                               rule.lines.has_value(), rule.no_height}) {
      result.cost += assumed ? price_of_rule : 0;
    }
    for (const ShapeSuspects& shape : shapes_) {
      Mistakes least = mistakes_of(rule, nullptr, shape);
      double cost = cost_of(least);
      for (const BugForm& bug : shape.bugs) {
        if (cost <= price_of_bug) break;
        Mistakes mistakes = mistakes_of(rule, &bug, shape);
        if (cost_of(mistakes) + price_of_bug >= cost) continue;
        cost = cost_of(mistakes) + price_of_bug;
        least = std::move(mistakes);
      }
      result.cost += cost;
      std::ranges::move(least, std::back_inserter(result.mistakes));
    }
    return result;
  }

  /// Takes the cheapest of the rules that clear some casts, or explain at least that share of the faults.
  bool take_best_of(const std::vector<ServerRule>& rules, double share) {
    std::optional<JudgedRule> found;
    for (const ServerRule& rule : rules) {
      JudgedRule tried = judged(rule);
      if (tried.cost >= (found ? *found : best_).cost) continue;
      const Fit fit(best_.mistakes, tried.mistakes);
      const bool telling = fit.votes_for >= share * fit.faulty_casts ||
                           4 * static_cast<double>(fit.casts_cleared) >= fit.faulty_casts;
      // A free number fits an answer or two by chance.
      const bool enough = !rule.extra_reach || best_.rule.extra_reach || fit.explained >= 3;
      if (count_of(best_.mistakes) == 0 || (fit.is_sound() && telling && enough)) found = std::move(tried);
    }
    if (found) best_ = std::move(*found);
    return found.has_value();
  }

  void try_filters() {
    const bool walls = any_case([](const HitCase& hit_case) { return hit_case.walls != nullptr; });
    const bool bounded = any_case([](const HitCase& hit_case) {
      return std::min(hit_case.cast.above, hit_case.cast.below) != unbounded;
    });
    while (count_of(best_.mistakes) > 0) {
      std::vector<ServerRule> rules;
      for (std::size_t sight = 0; walls && sight < sight_names().size(); ++sight)
        rules.emplace_back(best_.rule).sight = static_cast<Sight>(sight);
      for (std::size_t lines = 0; walls && lines < tile_line_names().size(); ++lines)
        rules.emplace_back(best_.rule).lines = static_cast<TileLine>(lines);
      if (bounded) rules.emplace_back(best_.rule).no_height = true;
      if (!take_best_of(rules, 0.02)) break;
    }
  }

  void try_body_rules() {
    const bool casters = any_case([](const HitCase& hit_case) { return hit_case.cast.caster != no_slot; });
    const bool longer = any_case([](const HitCase& hit_case) { return hit_case.cast.extra_reach > 0; });
    std::vector<ServerRule> rules;
    for (const std::optional<Bodies> bodies :
         {std::optional<Bodies>(), {Bodies::full}, {Bodies::none}, {Bodies::reach}}) {
      if (bodies && !any_case([&](const HitCase& hit_case) { return hit_case.cast.bodies != bodies; }))
        continue;
      ServerRule rule = best_.rule;
      rule.bodies = bodies;
      if (bodies) rules.push_back(rule);
      if (longer) rules.emplace_back(rule).extra_reach = 0;
      if (casters) rules.emplace_back(rule).caster_reach = true;
      if (fit_extra_reach(rule)) rules.push_back(rule);
    }
    take_best_of(rules, 0.4);
  }

  bool bodies_differ_by_shape() {
    for (ShapeSuspects& shape : shapes_) {
      for (BugForm& form : bug_forms_for(ShapeKind::circle)) {
        if (form.is_body_rule) shape.bugs.push_back(std::move(form));
      }
    }
    ServerRule without = best_.rule;
    without.bodies.reset();
    return judged(without).cost < judged(best_.rule).cost;
  }

  /// A miss that is nearer than some hit of the same cast has another cause than the reach, and is left out.
  bool fit_extra_reach(ServerRule& rule) const {
    double largest = 0;
    for (const HitCase& hit_case : cases_.cases())
      largest = std::max(largest, extent_of(hit_case.cast.shape));
    const SizeRange tried{0, std::min(2 * largest, max_coordinate - largest)};
    std::vector<SizeThreshold> all;
    for (std::size_t number = 0; number < cases_.cases().size() && all.size() < most_thresholds; ++number) {
      const std::vector<SizeThreshold> own = reach_thresholds(number, rule, tried.most);
      double farthest = 0;
      for (const SizeThreshold& one : own) farthest = std::max(farthest, one.answered ? one.size : 0);
      for (const SizeThreshold& one : own) {
        if (farthest > 0 && (one.answered || one.size >= farthest - 3 * tolerance)) all.push_back(one);
      }
    }
    SizeRange range = best_size_range(std::move(all), tried, 0);
    if (range.least <= 1e-4 * largest) return false;  // Rounding does as much.
    const bool open = range.most == tried.most;
    if (open) range.most = 1.1 * range.least;
    rule.extra_reach = range.roundest();
    rule.reach_range = {range.least, open ? unbounded : range.most};
    return true;
  }

  std::vector<SizeThreshold> reach_thresholds(std::size_t number, const ServerRule& rule, double most) const {
    const HitCase hit_case = rule.applied_to(cases_.cases()[number]);
    const std::vector<SampledAgent>& told = cases_.sample().casts()[number].agents;
    Cast cast = hit_case.cast;
    const bool full = cast.limit > 0 && std::ranges::count_if(told, &SampledAgent::answered) >= cast.limit;
    std::vector<SizeThreshold> thresholds;
    for (Slot place = 0; place < told.size(); ++place) {
      const Agent& agent = hit_case.agents[place];
      if (!told[place].answered && (full || told[place].forgiven)) continue;
      const std::optional<double> size = threshold_between(0, most, [&](double extra) {
        cast.extra_reach = extra;
        return hit_gap(cast, agent).value_or(1) <= tolerance;
      });
      if (size && filter_ruling(cast, place, agent, hit_case.rules()).hit())
        thresholds.push_back({*size, told[place].answered});
    }
    return thresholds;
  }

  const SampledCases& cases_;
  std::vector<ShapeSuspects> shapes_;
  JudgedRule best_;
};

}  // namespace

ServerRule find_rule(const SampledCases& cases) { return RuleSearch(cases).run(); }

}  // namespace hitgrid::sandbox
