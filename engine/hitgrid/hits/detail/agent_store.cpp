#include <array>
#include <hitgrid/geometry/checks.hpp>
#include <hitgrid/hits/detail/agent_store.hpp>
#include <hitgrid/hits/detail/column_kernels.hpp>

namespace hitgrid::detail {
namespace {

constexpr float empty_mark = std::numeric_limits<float>::quiet_NaN();

// The fields of a block are read one after another, while the caller's structs stay in the nearest cache.
constexpr std::size_t block_size = 1024;

struct Summary {
  Box bounds;
  double max_body = 0;
  std::size_t count = 0;
  std::uint32_t shared_layers = all_layers;
  std::uint32_t used_layers = 0;
  bool any_without_layers = false;
  bool any_elevation = false;
  bool any_height = false;

  void add_layers(std::uint32_t layers) {
    shared_layers &= layers;
    used_layers |= layers;
    any_without_layers |= layers == 0;
  }

  void add(const Summary& other) {
    if (other.count == 0) return;
    bounds.include(other.bounds.min);
    bounds.include(other.bounds.max);
    max_body = std::max(max_body, other.max_body);
    count += other.count;
    shared_layers &= other.shared_layers;
    used_layers |= other.used_layers;
    any_without_layers |= other.any_without_layers;
    any_elevation |= other.any_elevation;
    any_height |= other.any_height;
  }
};

bool is_present(const AgentArrays& agents, std::size_t slot) {
  return !agents.present || agents.present[slot] != 0;
}

bool is_coordinate(double value) { return std::abs(value) <= max_coordinate; }
bool is_size(double value) { return value >= 0 && value <= max_coordinate; }

bool within(Extremes values, double least) {
  return values.least >= least && values.greatest <= max_coordinate;
}

[[noreturn]] void refuse_agent(const Agent& agent, std::size_t slot) {
  try {
    validate(agent);
  } catch (const InputError& error) {
    throw InputError("the agent in slot " + std::to_string(slot) + ": " + error.what());
  }
  throw InputError("the agents changed while they were being read");
}

Summary check_each(const AgentArrays& agents, Range range) {
  Summary summary;
  for (std::size_t slot = range.begin; slot < range.end; ++slot) {
    if (!is_present(agents, slot)) continue;
    const auto value = [&](const Numbers& field) { return field ? field[slot] : 0; };
    const Agent agent{{agents.x[slot], agents.y[slot]},
                      value(agents.body),
                      1,
                      value(agents.elevation),
                      value(agents.height)};
    if (!(is_coordinate(agent.position.x) && is_coordinate(agent.position.y) && is_size(agent.body) &&
          is_coordinate(agent.elevation) && is_size(agent.height))) {
      refuse_agent(agent, slot);
    }
    summary.bounds.include(agent.position);
    summary.max_body = std::max(summary.max_body, agent.body);
    summary.add_layers(agents.layers ? agents.layers[slot] : 1);
    summary.any_elevation |= agent.elevation != 0;
    summary.any_height |= agent.height != 0;
    ++summary.count;
  }
  return summary;
}

Summary check_block(const AgentArrays& agents, Range range) {
  if (agents.present) return check_each(agents, range);
  const auto [x, y] = extremes_of(agents.x, agents.y, range);
  const auto extremes = [&](const Numbers& field) {
    return field ? extremes_of(field, range) : Extremes{0, 0};
  };
  const Extremes body = extremes(agents.body);
  const Extremes elevation = extremes(agents.elevation);
  const Extremes height = extremes(agents.height);
  if (!within(x, -max_coordinate) || !within(y, -max_coordinate) || !within(body, 0) ||
      !within(elevation, -max_coordinate) || !within(height, 0)) {
    return check_each(agents, range);
  }
  Summary summary{{{x.least, y.least}, {x.greatest, y.greatest}}, body.greatest, range.size()};
  summary.any_elevation = elevation.least != 0 || elevation.greatest != 0;
  summary.any_height = height.greatest != 0;
  if (!agents.layers) summary.add_layers(1);
  for (std::size_t slot = range.begin; agents.layers && slot < range.end; ++slot) {
    summary.add_layers(agents.layers[slot]);
  }
  return summary;
}

Summary check_range(const AgentArrays& agents, Range range) {
  Summary summary;
  for_each_block(range, block_size, [&](Range block) { summary.add(check_block(agents, block)); });
  return summary;
}

Summary check_all(const AgentArrays& agents, Executor* executor) {
  check_count("the number of agents", agents.count);
  if (agents.count > 0 && (!agents.x || !agents.y)) throw InputError("the agents need both x and y");
  const std::size_t parts = parts_for(executor, agents.count, min_agents_per_part);
  if (parts == 1) return check_range(agents, {0, agents.count});
  std::array<Summary, max_parts> summaries;
  run_parts(executor, parts, [&](std::size_t part) {
    summaries[part] = check_range(agents, part_of(agents.count, part, parts));
  });
  for (std::size_t part = 1; part < parts; ++part) summaries[0].add(summaries[part]);
  return summaries[0];
}

void copy_positions(const AgentArrays& agents, Range range, Column& positions) {
  if (!agents.present && agents.x.holds_doubles() == agents.y.holds_doubles()) {
    return copy_pairs(agents.x, agents.y, range, positions.data());
  }
  for (std::size_t slot = range.begin; slot < range.end; ++slot) {
    positions.set(2 * slot, is_present(agents, slot) ? agents.x[slot] : empty_mark);
    positions.set(2 * slot + 1, is_present(agents, slot) ? agents.y[slot] : empty_mark);
  }
}

// A column of no size stands for all 0.
void copy_field(const AgentArrays& agents, const Numbers& field, Range range, Column& column) {
  if (column.size() == 0) return;
  if (!agents.present) return copy_numbers(field, range, column.data());
  for (std::size_t slot = range.begin; slot < range.end; ++slot) {
    column.set(slot, is_present(agents, slot) ? field[slot] : 0);
  }
}

void set_field(Column& column, std::size_t count, Slot slot, double value) {
  if (value == 0 && column.size() == 0) return;
  column.grow(count, 0);
  column.set(slot, value);
}

}  // namespace

void AgentStore::assign(const AgentArrays& agents, Executor* executor) {
  const Summary summary = check_all(agents, executor);
  const bool keeps_layers = summary.count > 0 && (summary.used_layers != 1 || summary.any_without_layers);
  positions_.reset(2 * agents.count, agents.x.holds_doubles() || agents.y.holds_doubles());
  const bool only_positions =
      summary.max_body == 0 && !summary.any_elevation && !summary.any_height && !keeps_layers;
  if (!only_positions || !only_positions_) {
    body_.reset(summary.max_body > 0 ? agents.count : 0, agents.body.holds_doubles());
    elevation_.reset(summary.any_elevation ? agents.count : 0, agents.elevation.holds_doubles());
    height_.reset(summary.any_height ? agents.count : 0, agents.height.holds_doubles());
    size_for_overwrite(layers_, keeps_layers ? agents.count : 0);
  }
  only_positions_ = only_positions;
  size_ = summary.count;
  bounds_ = summary.bounds;
  max_body_ = summary.max_body;
  shared_layers_ = summary.shared_layers;
  used_layers_ = summary.used_layers;
  any_without_layers_ = summary.any_without_layers;

  const std::size_t parts = parts_for(executor, agents.count, min_agents_per_part);
  run_parts(executor, parts, [&](std::size_t part) {
    // From the end, which the check has just left in the cache, to the start, where the index will begin.
    for_each_block_backwards(part_of(agents.count, part, parts), block_size, [&](Range block) {
      copy_positions(agents, block, positions_);
      if (only_positions) return;
      copy_field(agents, agents.body, block, body_);
      copy_field(agents, agents.elevation, block, elevation_);
      copy_field(agents, agents.height, block, height_);
      for (std::size_t slot = block.begin; keeps_layers && slot < block.end; ++slot) {
        layers_[slot] = is_present(agents, slot) ? agents.layers[slot] : 1;
      }
    });
  });
}

void AgentStore::set(Slot slot, const Agent& agent) {
  const std::size_t count = std::max<std::size_t>(slot_count(), slot + 1);
  only_positions_ = false;
  set_field(body_, count, slot, agent.body);
  set_field(elevation_, count, slot, agent.elevation);
  set_field(height_, count, slot, agent.height);
  if (agent.layers != 1 || !layers_.empty()) {
    grow_to(layers_, count, std::uint32_t{1});
    layers_[slot] = agent.layers;
  }
  positions_.grow(2 * count, empty_mark);
  size_ += has(slot) ? 0 : 1;
  positions_.set(2 * std::size_t{slot}, agent.position.x);
  positions_.set(2 * std::size_t{slot} + 1, agent.position.y);
  bounds_.include(agent.position);
  max_body_ = std::max(max_body_, agent.body);
  shared_layers_ &= agent.layers;
  used_layers_ |= agent.layers;
  any_without_layers_ |= agent.layers == 0;
}

void AgentStore::remove(Slot slot) {
  positions_.set(2 * std::size_t{slot}, empty_mark);
  --size_;
}

std::size_t AgentStore::memory_bytes() const {
  return positions_.memory_bytes() + body_.memory_bytes() + elevation_.memory_bytes() +
         height_.memory_bytes() + bytes_of(layers_);
}

}  // namespace hitgrid::detail
