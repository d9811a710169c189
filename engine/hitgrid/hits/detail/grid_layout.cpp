#include <array>
#include <bit>
#include <hitgrid/geometry/random.hpp>
#include <hitgrid/hits/detail/grid_layout.hpp>
#include <hitgrid/hits/detail/tasks.hpp>
#include <numbers>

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

// The ground that each agent has to itself, from the distances between neighbours in the sample. It takes the
// upper quartile, because cells that are too small for some agents cost more than cells that are too large.
double area_per_agent(const Sample& sample, std::size_t count) {
  std::array<double, 24> nearest{};
  const std::size_t tries = std::min(nearest.size(), sample.count);
  for (std::size_t attempt = 0; attempt < tries; ++attempt) {
    const std::size_t own = attempt * sample.count / tries;
    double least = std::numeric_limits<double>::infinity();
    for (std::size_t other = 0; other < sample.count; ++other) {
      const Vec2 offset = sample.positions[other] - sample.positions[own];
      if (other != own) least = std::min(least, dot(offset, offset));
    }
    nearest[attempt] = least;
  }
  std::nth_element(nearest.begin(), nearest.begin() + tries * 3 / 4, nearest.begin() + tries);
  // Among random points, a quarter have no neighbour in a disc that would hold ln 4 of them on average.
  const double area_per_sample = std::numbers::pi * nearest[tries * 3 / 4] / (2 * std::numbers::ln2);
  return area_per_sample * static_cast<double>(sample.count) / static_cast<double>(count);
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
  const Box bounds = members.bounds();
  const double max_body = members.max_body();
  const double one_cell = 2 * std::max({bounds.size().x, bounds.size().y, least_step});
  if (members.in_use() <= one_cell_count) return {layout_with(bounds, one_cell), max_body};

  Sample sample;
  draw_sample(members, sample);
  const double crowd_area = std::min(area_per_agent(sample, members.in_use()), one_cell * one_cell);
  const GridLayout layout = choose_layout(bounds, crowd_area, static_cast<double>(members.in_use()));
  double* const usual_body = sample.bodies.data() + sample.count * 7 / 8;
  std::nth_element(sample.bodies.data(), usual_body, sample.bodies.data() + sample.count);
  return {layout, std::min(max_body, std::max(2 * *usual_body, layout.cell_size().width))};
}

}  // namespace hitgrid::detail
