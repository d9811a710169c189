#include "analysis/hunt/shrinker.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "analysis/probes/probes.hpp"
#include "analysis/shapes/shape_measures.hpp"
#include "io/encounter/polygon_points.hpp"

namespace hitgrid::sandbox {
namespace {

/// `count` times ten to the `power`, as the double that those digits name.
double decimal(double count, int power) {
  return (power >= 0 ? count * std::pow(10.0, power) : count / std::pow(10.0, -power)) + 0.0;
}

int power_of(double value) { return static_cast<int>(std::floor(std::log10(std::abs(value)))); }

/// Values to try in place of one, the plainest first: the favourites, then ever more of its own digits.
std::vector<double> plainer_than(double value, std::vector<double> ladder) {
  for (int digits = 0; value != 0 && digits < 12; ++digits) {
    const int power = power_of(value) - digits;
    const double count = decimal(value, -power);
    const double nearest = std::round(count);
    ladder.insert(ladder.end(),
                  {decimal(nearest, power), decimal(nearest + (count > nearest ? 1 : -1), power)});
  }
  ladder.erase(std::ranges::find(ladder, value), ladder.end());
  return ladder;
}

/// How hard a number is to read: its digits that are not 0, and more for decimals.
double roughness(double value) {
  const std::string text = fmt::format("{}", std::abs(value));
  const auto digits = std::ranges::count_if(text, [](char digit) { return digit != '0'; });
  return static_cast<double>(digits) + 0.1 * static_cast<double>(text.size()) + (value < 0 ? 0.05 : 0);
}

class Shrinker {
 public:
  Shrinker(const Differences& differences, HitCase hit_case)
      : differences_(differences), best_(std::move(hit_case)) {}

  HitCase run() {
    simplify_fields();
    drop_agents();
    // One change can open the way for another.
    for (int pass = 0; pass < 4; ++pass) {
      const Cast before = best_.cast;
      simplify_fields();
      round_cast();
      simplify_points();
      if (best_.cast == before) break;
    }
    if (best_.agents.size() == 1) place_on_lattice();
    round_agents();
    return best_;
  }

 private:
  bool adopt(HitCase hit_case) {
    if (differences_(hit_case).empty()) return false;
    best_ = std::move(hit_case);
    return true;
  }

  bool adopt_one_of(const HitCase& crowd, std::span<const Slot> slots) {
    constexpr std::size_t most_tries = 8;
    return std::ranges::any_of(slots.first(std::min(slots.size(), most_tries)), [&](Slot slot) {
      return adopt(excerpt(crowd.cast, crowd.agents, {&slot, 1}));
    });
  }

  /// An agent near a border seldom survives a change of the cast, so it is carried along or sought anew.
  bool adopt_cast(const Cast& cast) {
    if (cast == best_.cast) return false;
    if (adopt({cast, best_.agents})) return true;
    const std::optional<Pose> from = pose_of(best_.cast);
    const std::optional<Pose> to = pose_of(cast);
    if (!from || !to) return false;
    HitCase carried{cast, best_.agents};
    for (Agent& agent : carried.agents) {
      const Vec2 local = PlacedShape(best_.cast.shape, *from).to_local(agent.position);
      agent.position = PlacedShape(cast.shape, *to).to_world(local);
    }
    if (adopt(carried)) return true;
    if (best_.agents.size() > 1) return false;
    HitCase probed{cast};
    add_probes(cast, {.far_too = true}, probed.agents);
    return adopt_one_of(probed, clearest_differences(probed));
  }

  std::vector<Slot> clearest_differences(const HitCase& hit_case) {
    std::vector<Slot> slots = differences_(hit_case);
    std::ranges::sort(slots, {}, [&](Slot slot) {
      return std::pair(-std::abs(hit_gap(hit_case.cast, hit_case.agents[slot]).value_or(0)), slot);
    });
    return slots;
  }

  template <class Edit>
  bool adopt_edit(const Edit& edit) {
    Cast cast = best_.cast;
    edit(cast);
    return adopt_cast(cast);
  }

  void simplify_fields() {
    adopt_edit([](Cast& cast) { cast.limit = 0; });
    adopt_edit([](Cast& cast) { cast.caster = no_slot; });
    adopt_edit([](Cast& cast) { cast.mask = all_layers; });
    adopt_edit([](Cast& cast) { cast.require_mask = cast.exclude_mask = 0; });
    adopt_cast(settled(best_.cast));
    adopt_edit([](Cast& cast) {
      cast.shape = Shape::circle(extent_of(cast.shape));
      cast.target = no_slot;
    });
  }

  void drop_agents() {
    if (adopt_one_of(HitCase(best_), clearest_differences(best_))) return;
    for (std::size_t run = best_.agents.size() / 2; run > 0; run /= 2) {
      for (std::size_t first = 0; first + run <= best_.agents.size();) {
        std::vector<Slot> kept(best_.agents.size());
        std::iota(kept.begin(), kept.end(), 0);
        std::erase_if(kept, [&](Slot slot) { return slot >= first && slot < first + run; });
        if (!adopt(excerpt(best_.cast, best_.agents, kept))) first += run;
      }
    }
  }

  /// `field` picks a number out of a cast.
  template <class Field>
  void round_field(const Field& field, const std::vector<double>& favourites) {
    for (const double value : plainer_than(field(best_.cast), favourites)) {
      if (adopt_edit([&](Cast& cast) { field(cast) = value; })) return;
    }
  }

  void round_cast() {
    const std::vector<double> places{0, 100, -100, -200, 1000, -1000};
    round_field([](Cast& cast) -> double& { return cast.position.x; }, places);
    round_field([](Cast& cast) -> double& { return cast.position.y; }, places);
    round_field([](Cast& cast) -> double& { return cast.facing; }, {0, 90, 180, 270, 45, 30});
    if (best_.cast.aim) {
      round_field([](Cast& cast) -> double& { return cast.aim->x; }, places);
      round_field([](Cast& cast) -> double& { return cast.aim->y; }, places);
    }
    if (best_.cast.range) round_field([](Cast& cast) -> double& { return *cast.range; }, {1000, 100});
    for (const ShapeSize& size : info_of(best_.cast.shape.kind).sizes) {
      std::vector<double> favourites{100, 50, 10, 1000, 1};
      if (size.is_angle()) favourites = {90, 60, 45, 180, 270, 360, 0};
      if (size.value == &Shape::width) favourites = {40, 10, 100, 1};
      if (size.value == &Shape::inner || size.value == &Shape::back) favourites = {0, 50, 10};
      round_field([&](Cast& cast) -> double& { return cast.shape.*size.value; }, favourites);
    }
  }

  std::vector<Vec2> points() const {
    return {best_.cast.shape.points.begin(), best_.cast.shape.points.end()};
  }

  /// A polygon that has shrunk to a line would show nothing.
  bool adopt_points(std::span<const Vec2> changed) {
    if (area_of(Shape::polygon(changed)) == 0 && area_of(best_.cast.shape) > 0) return false;
    return adopt_edit([&](Cast& cast) { cast.shape.points = io::intern_points(changed); });
  }

  void simplify_points() {
    for (auto index = std::ssize(points()) - 1; index >= 0 && points().size() > 3; --index) {
      std::vector<Vec2> fewer = points();
      fewer.erase(fewer.begin() + index);
      adopt_points(fewer);
    }
    for (std::size_t index = 0; index < points().size(); ++index) {
      for (const auto axis : {&Vec2::x, &Vec2::y}) {
        std::vector<Vec2> rounded = points();
        for (const double value : plainer_than(rounded[index].*axis, {0, 100, -100, 50, -50})) {
          rounded[index].*axis = value;
          if (adopt_points(rounded)) break;
        }
      }
    }
  }

  /// Tries the points of ever finer lattices around the agent and the cast, and keeps the roundest.
  void place_on_lattice() {
    const Agent found = best_.agents[0];
    const Vec2 origin = landing_of(best_.cast).origin;
    const double extent = extent_of(best_.cast.shape);
    HitCase crowd{best_.cast};
    const auto add_lattice = [&](Vec2 around, int power, int reach) {
      for (int row = -reach; row <= reach; ++row) {
        for (int column = -reach; column <= reach; ++column) {
          const Vec2 point{decimal(std::round(decimal(around.x, -power)) + column, power),
                           decimal(std::round(decimal(around.y, -power)) + row, power)};
          if (std::max(std::abs(point.x), std::abs(point.y)) > max_coordinate) continue;
          crowd.agents.push_back({point});
          if (found.body > 0) crowd.agents.push_back({point, decimal(2, power_of(extent) - 1)});
        }
      }
    };
    add_lattice(origin, power_of(extent) - 1, 15);
    for (int power = power_of(extent + distance(found.position, origin)); power >= -7; --power) {
      if (power >= power_of(extent)) add_lattice(origin, power, 9);
      add_lattice(found.position, power, 4);
    }
    // The agent that was found may stand where the difference is too thin to hold a whole point.
    HitCase probed{best_.cast};
    add_probes(best_.cast, {}, probed.agents);
    const std::vector<Slot> clearest = clearest_differences(probed);
    if (!clearest.empty()) add_lattice(probed.agents[clearest.front()].position, power_of(extent) - 2, 6);

    std::vector<std::pair<double, Slot>> ranked;
    for (const Slot slot : differences_(crowd)) {
      const Agent& agent = crowd.agents[slot];
      // On the border, a finding would look like a quarrel over rounding.
      const bool borderline = std::abs(hit_gap(crowd.cast, agent).value_or(1)) < extent * 1e-4;
      ranked.emplace_back(roughness(agent.position.x) + roughness(agent.position.y) + roughness(agent.body) +
                              (borderline ? 4 : 0),
                          slot);
    }
    std::ranges::sort(ranked);
    std::vector<Slot> slots(ranked.size());
    std::ranges::transform(ranked, slots.begin(), [](const auto& entry) { return entry.second; });
    on_lattice_ = adopt_one_of(crowd, slots);
  }

  void round_agents() {
    for (std::size_t slot = 0; slot < best_.agents.size() && !on_lattice_; ++slot) {
      const auto round_number = [&](const auto& field) {
        for (const double value : plainer_than(field(best_.agents[slot]), {0})) {
          HitCase hit_case = best_;
          field(hit_case.agents[slot]) = value;
          if (adopt(hit_case)) return;
        }
      };
      round_number([](Agent& agent) -> double& { return agent.body; });
      round_number([](Agent& agent) -> double& { return agent.position.x; });
      round_number([](Agent& agent) -> double& { return agent.position.y; });
      HitCase on_first_layer = best_;
      on_first_layer.agents[slot].layers = 1;
      adopt(on_first_layer);
    }
  }

  const Differences& differences_;
  HitCase best_;
  bool on_lattice_ = false;
};

}  // namespace

HitCase shrink(const Differences& differences, HitCase hit_case) {
  return Shrinker(differences, std::move(hit_case)).run();
}

}  // namespace hitgrid::sandbox
