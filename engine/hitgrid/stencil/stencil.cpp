#include <algorithm>
#include <hitgrid/geometry/angle.hpp>
#include <hitgrid/geometry/checks.hpp>
#include <hitgrid/stencil/bake.hpp>
#include <hitgrid/stencil/checks.hpp>
#include <hitgrid/stencil/stencil.hpp>

namespace hitgrid {
namespace {

bool is_same_facing(double a, double b) { return std::abs(turn_between(a, b)) <= same_facing; }

}  // namespace

Stencil::Stencil() : facings_{Drawing{0, {}}} {}

Stencil Stencil::authored(std::span<const Drawing> drawings) {
  if (drawings.empty()) return {};
  const Stencil drawn = of_facings({drawings.begin(), drawings.end()});
  std::vector<Drawing> all = drawn.facings_;
  for (const int quarters : {1, 3, 2}) {
    for (const Drawing& drawing : drawn.facings_) {
      const double facing = normal_facing(drawing.facing + 90 * quarters);
      const auto has_it = [&](const Drawing& other) { return is_same_facing(other.facing, facing); };
      if (std::none_of(all.begin(), all.end(), has_it))
        all.push_back({facing, drawing.cells.turned(quarters)});
    }
  }
  return of_facings(std::move(all));
}

Stencil Stencil::of_facings(std::vector<Drawing> drawings) {
  Stencil stencil;
  if (drawings.empty()) return stencil;
  const auto count = static_cast<std::int64_t>(drawings.size());
  check_facing_count(count);
  for (Drawing& drawing : drawings) {
    check_finite("a stencil's facing", drawing.facing);
    drawing.facing = normal_facing(drawing.facing);
  }
  std::sort(drawings.begin(), drawings.end(),
            [](const Drawing& a, const Drawing& b) { return a.facing < b.facing; });
  for (int number = 0; number < count; ++number) {
    const double facing = drawings[number].facing;
    if (count > 1 && is_same_facing(facing, drawings[(number + 1) % count].facing)) {
      throw InputError("a stencil has two drawings for facing " + to_text(facing));
    }
    if (facing != facing_angle(number, static_cast<int>(count))) stencil.evenly_spaced_ = false;
  }
  stencil.facings_ = std::move(drawings);
  return stencil;
}

const CellSet& Stencil::at(double facing) const {
  if (evenly_spaced_) return facings_[facing_number(facing, static_cast<int>(facings_.size()))].cells;
  const double wanted = normal_facing(facing);
  const auto next = std::partition_point(facings_.begin(), facings_.end(),
                                         [&](const Drawing& drawing) { return drawing.facing < wanted; });
  const Drawing& above = next == facings_.end() ? facings_.front() : *next;
  const Drawing& below = next == facings_.begin() ? facings_.back() : *(next - 1);
  return (normal_facing(above.facing - wanted) <= normal_facing(wanted - below.facing) ? above : below).cells;
}

}  // namespace hitgrid
