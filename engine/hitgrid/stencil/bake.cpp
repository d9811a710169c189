#include <algorithm>
#include <array>
#include <hitgrid/geometry/angle.hpp>
#include <hitgrid/geometry/checks.hpp>
#include <hitgrid/stencil/bake.hpp>
#include <hitgrid/stencil/checks.hpp>
#include <hitgrid/stencil/detail/box_test.hpp>

namespace hitgrid {
namespace {

constexpr std::array<std::string_view, 3> rule_names{"centre", "touch", "cover"};

// The offsets worth testing. A shape far past the limit is refused here, before any work.
Box candidate_offsets(const PlacedShape& shape, CellSize cell) {
  const Box bounds = shape.bounds().grown(2 * tolerance);
  const Box offsets{
      {std::ceil(bounds.min.x / cell.width - 0.5), std::ceil(bounds.min.y / cell.height - 0.5)},
      {std::floor(bounds.max.x / cell.width + 0.5), std::floor(bounds.max.y / cell.height + 0.5)}};
  Box with_caster = offsets;
  with_caster.include({});
  const Vec2 size = with_caster.size() + Vec2{1, 1};
  constexpr int spare = 4;  // The rule may still reject two cells at each end.
  if (std::max(size.x, size.y) > max_stencil_side + spare) refuse_stencil_size(size.x, size.y);
  return offsets;
}

class Baker {
 public:
  Baker(const PlacedShape& shape, CellSize cell, BakeRule rule)
      : shape_(shape),
        box_test_(rule == BakeRule::centre ? std::nullopt : std::optional(detail::BoxTest(shape))),
        cell_(cell),
        rule_(rule),
        half_cell_{cell.width / 2, cell.height / 2},
        margin_((rule == BakeRule::centre ? 0 : length(half_cell_)) + 2 * tolerance) {}

  // Far from the border, one distance settles a whole stretch of the row.
  void add_row(std::int32_t dy, std::int32_t first, std::int32_t last, std::vector<CellRun>& runs) const {
    for (std::int32_t dx = first; dx <= last;) {
      const Vec2 centre{dx * cell_.width, dy * cell_.height};
      const double distance = shape_.distance(centre);
      const double clear = std::abs(distance) - margin_;
      const auto alike = static_cast<std::int32_t>(std::clamp(clear / cell_.width, 0.0, 1.0 * (last - dx)));
      if (clear > 0 ? distance < 0 : takes(centre, distance)) {
        if (runs.empty() || runs.back().dy != dy || runs.back().last + 1 != dx) runs.push_back({dy, dx, dx});
        runs.back().last = dx + alike;
      }
      dx += alike + 1;
    }
  }

 private:
  bool takes(Vec2 centre, double distance) const {
    const Box box{centre - half_cell_, centre + half_cell_};
    if (distance <= tolerance) return rule_ != BakeRule::cover || box_test_->covers(box);
    return rule_ == BakeRule::touch && box_test_->touches(box);
  }

  PlacedShape shape_;
  std::optional<detail::BoxTest> box_test_;
  CellSize cell_;
  BakeRule rule_;
  Vec2 half_cell_;
  double margin_;  // A cell whose centre is farther than this from the border is wholly in or out.
};

}  // namespace

std::string_view name_of(BakeRule rule) { return rule_names.at(static_cast<std::size_t>(rule)); }

std::optional<BakeRule> bake_rule_named(std::string_view name) {
  const auto found = std::ranges::find(rule_names, name);
  if (found == rule_names.end()) return std::nullopt;
  return static_cast<BakeRule>(found - rule_names.begin());
}

void validate(const BakeOptions& options) {
  validate(options.cell);
  check_facing_count(options.directions);
}

int facing_number(double facing, int directions) {
  const double number = normal_facing(facing) / (360.0 / directions) + 0.5;
  return number < directions ? static_cast<int>(number) : 0;
}

CellSet bake_facing(const Shape& shape, double facing, CellSize cell, BakeRule rule) {
  validate(shape);
  validate(cell);
  check_finite("facing", facing);
  const PlacedShape placed(shape, {{}, facing});
  const Box offsets = candidate_offsets(placed, cell);
  const Baker baker(placed, cell, rule);
  std::vector<CellRun> runs;
  for (auto dy = static_cast<std::int32_t>(offsets.min.y); dy <= offsets.max.y; ++dy) {
    baker.add_row(dy, static_cast<std::int32_t>(offsets.min.x), static_cast<std::int32_t>(offsets.max.x),
                  runs);
  }
  return CellSet(std::move(runs));
}

Stencil bake(const Shape& shape, const BakeOptions& options) {
  validate(options);
  const bool round = info_of(shape.kind).round;
  std::vector<Drawing> drawings;
  for (int number = 0; number < options.directions; ++number) {
    const double facing = facing_angle(number, options.directions);
    drawings.push_back({facing, round && number > 0
                                    ? drawings.front().cells
                                    : bake_facing(shape, facing, options.cell, options.rule)});
  }
  return Stencil::of_facings(std::move(drawings));
}

}  // namespace hitgrid
