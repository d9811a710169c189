#include <array>
#include <bit>
#include <hitgrid/geometry/random.hpp>
#include <hitgrid/hits/detail/grid_layout.hpp>
#include <hitgrid/hits/detail/tasks.hpp>
#include <numbers>
#include <optional>
#include <utility>

namespace hitgrid::detail {
namespace {

// A row of cells is one run of memory: a row costs a query about as much as a vector of agents, and a column
// nothing. So cells are four times as tall as they are wide.
constexpr int tallness_shift = 2;
constexpr double agents_per_cell = 3;

// Finer steps than the hit rule's tolerance would settle nothing more.
constexpr double least_step = tolerance;
// Cells may be made this many times larger than the crowd asks for, to avoid wrapping.
constexpr double most_enlargement = 24;
// So few agents are tested faster than a grid over them could be read.
constexpr std::size_t one_cell_count = 48;

struct Sample {
  static constexpr std::size_t most = 1024;
  std::array<Vec2, most> positions;
  std::array<double, most> bodies;
  std::size_t count = 0;
};

void draw_sample(const Members& members, Sample& sample) {
  const std::size_t wanted = std::clamp<std::size_t>(members.in_use() / 512, 24, Sample::most);
  Random random(members.count);
  for (std::size_t number = 0; number < wanted; ++number) {
    const Range stratum = part_of(members.count, number, wanted);
    const std::size_t first = random.below(stratum.size());
    for (std::size_t tried = 0; tried < stratum.size(); ++tried) {
      const Slot slot = members[stratum.begin + (first + tried) % stratum.size()];
      if (!members.agents.has(slot)) continue;
      sample.positions[sample.count] = members.agents.position(slot);
      sample.bodies[sample.count++] = members.agents.body(slot);
      break;
    }
  }
}

// A few points of the sample, with the squared distance to each one's nearest neighbour in it.
struct Neighbours {
  struct Point {
    double squared_distance;
    std::size_t number;
  };

  std::array<Point, 24> points{};
  std::size_t count;

  explicit Neighbours(const Sample& sample) : count(std::min(points.size(), sample.count)) {
    for (std::size_t attempt = 0; attempt < count; ++attempt) {
      const std::size_t own = attempt * sample.count / count;
      double least = std::numeric_limits<double>::infinity();
      for (const Vec2 other : std::span(sample.positions).first(sample.count)) {
        const double squared = dot(other - sample.positions[own], other - sample.positions[own]);
        least = std::min(least, squared > 0 ? squared : least);  // No size of cell would part a pile.
      }
      points[attempt] = {least, own};
    }
    std::ranges::sort(points.begin(), points.begin() + count, {}, &Point::squared_distance);
  }

  const Point& at_eighth(std::size_t eighth) const { return points[count * eighth / 8]; }
};

// The ground that each point of the sample has to itself. It takes the upper quartile, because cells that are
// too small for some agents cost more than cells that are too large.
double area_per_sample(const Neighbours& neighbours) {
  // Among random points, a quarter have no neighbour in a disc that would hold ln 4 of them on average.
  return std::numbers::pi * neighbours.at_eighth(6).squared_distance / (2 * std::numbers::ln2);
}

// A town is a third or more of the agents, on a tiny share of the ground. It gets a grid to itself, since no
// one size of cell suits both it and the rest. This grows a box from one of the sample's closest points until
// a wide gap surrounds it, and if that is a town, keeps only its points in the sample.
std::optional<Box> find_town(const Box& bounds, const Neighbours& neighbours, Sample& sample) {
  constexpr double least_ratio = 16;  // Of the world's side to the town's.
  const auto side_of = [](const Box& box) { return std::max(box.size().x, box.size().y); };
  const Neighbours::Point& seed = neighbours.at_eighth(1);
  const std::span<Vec2> points = std::span(sample.positions).first(sample.count);
  Box town{points[seed.number], points[seed.number]};
  std::size_t count = 0;
  for (double gap = 8 * std::sqrt(seed.squared_distance);; gap = std::max(gap, side_of(town))) {
    if (!(gap * least_ratio < side_of(bounds))) return std::nullopt;
    const Box around = town.grown(gap);
    const std::size_t former_count = std::exchange(count, 0);
    for (const Vec2 point : points) {
      if (!around.contains(point)) continue;
      town.include(point);
      ++count;
    }
    if (count == former_count) break;
  }
  if (3 * count < sample.count) return std::nullopt;
  // Where the rest stand in towns too, one grid that wraps suits all, and takes less memory than several.
  const bool all_close = std::sqrt(neighbours.at_eighth(7).squared_distance) < side_of(town);
  if (all_close && 4 * count < 3 * sample.count) return std::nullopt;
  sample.count -= std::ranges::remove_if(points, [&](Vec2 point) { return !town.contains(point); }).size();
  // The town reaches a little past those of its agents who were drawn.
  return town.grown(side_of(town) * 5 / static_cast<double>(count));
}

double width_for(double cell_area) { return std::sqrt(cell_area / (1 << tallness_shift)); }

double cells_over(Vec2 size, double width) {
  return (std::floor(size.x / width) + 1) * (std::floor(size.y / (width * (1 << tallness_shift))) + 1);
}

// A cell's sides are powers of two in steps, so the step is chosen to give the width.
GridLayout layout_with(const Box& bounds, double width) {
  const double finest =
      std::max(std::max(bounds.size().x, bounds.size().y) / GridLayout::most_steps, least_step);
  GridLayout layout{.bounds = bounds};
  layout.shift_x = std::min(std::ilogb(std::max(width / finest, 1.0)), 31 - tallness_shift);
  layout.shift_y = layout.shift_x + tallness_shift;
  layout.scale = 1 / std::max(width / (1U << layout.shift_x), finest);
  layout.last = layout.steps_of(bounds.max);
  layout.columns = (layout.last.x >> layout.shift_x) + 1;
  layout.rows = (layout.last.y >> layout.shift_y) + 1;
  return layout;
}

// Halves whichever side covers more ground, until the cells are few enough.
void wrap(GridLayout& layout, double most_cells) {
  while (static_cast<double>(layout.columns) * layout.rows > most_cells) {
    const bool wide = layout.rows == 1 || layout.columns >> tallness_shift >= layout.rows;
    std::uint32_t& side = wide ? layout.columns : layout.rows;
    side = std::bit_ceil(side) / 2;
    (wide ? layout.mask_x : layout.mask_y) = side - 1;
  }
}

GridLayout choose_layout(const Box& bounds, double crowd_area, double count) {
  const Vec2 size = bounds.size();
  const double even_area = size.x * size.y / count;
  const double most_cells = count / 2;
  // The sample is coarse: it is believed only where it is far from an even spread.
  const bool even = crowd_area > even_area / 3 && even_area > 0;
  double width = std::max(width_for(agents_per_cell * (even ? even_area : crowd_area)), least_step);
  if (!even && cells_over(size, width) > most_enlargement * most_cells) {
    // Larger cells leave most of the table empty, so that few are shared.
    GridLayout layout = layout_with(bounds, 1.5 * width);
    wrap(layout, most_cells);
    return layout;
  }
  width = std::max(width, std::max(size.x, size.y / (1 << tallness_shift)) / most_cells);
  while (cells_over(size, width) > most_cells) width *= 1.05;
  return layout_with(bounds, width);
}

}  // namespace

GridPlan plan_grid(const Members& members) {
  Box bounds = members.bounds();
  if (members.expects_edits) bounds = bounds.grown(std::max(bounds.size().x, bounds.size().y) / 64);
  const double max_body = members.max_body();
  const auto one_cell = [](const Box& box) { return 2 * std::max({box.size().x, box.size().y, least_step}); };
  if (members.in_use() <= one_cell_count) return {layout_with(bounds, one_cell(bounds)), max_body};

  Sample sample;
  draw_sample(members, sample);
  double* const usual_body = sample.bodies.data() + sample.count * 7 / 8;
  std::nth_element(sample.bodies.data(), usual_body, sample.bodies.data() + sample.count);
  const double agents_per_sample = static_cast<double>(members.in_use()) / static_cast<double>(sample.count);
  Neighbours neighbours(sample);
  const std::optional<Box> town =
      members.may_pass_on() ? find_town(bounds, neighbours, sample) : std::nullopt;
  if (town) {
    bounds = *town;
    neighbours = Neighbours(sample);
  }
  const double crowd_area =
      std::min(area_per_sample(neighbours) / agents_per_sample, one_cell(bounds) * one_cell(bounds));
  GridLayout layout =
      choose_layout(bounds, crowd_area, agents_per_sample * static_cast<double>(sample.count));
  layout.partial = town.has_value();
  return {layout, std::min(max_body, std::max(2 * *usual_body, layout.cell_size().width))};
}

}  // namespace hitgrid::detail
