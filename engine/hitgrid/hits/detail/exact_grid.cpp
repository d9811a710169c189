#include <hitgrid/hits/detail/column_kernels.hpp>
#include <hitgrid/hits/detail/exact_grid.hpp>
#include <hitgrid/hits/detail/grid_kernels.hpp>

// Building and editing the grid. Its queries are in exact_grid_query.cpp.
namespace hitgrid::detail {

// Returns the largest body that stays in this grid.
double ExactGrid::find_keys(const Members& members, Range range, double body_limit) {
  const AgentStore& agents = members.agents;
  double max_body = 0;
  for_each_block(range, kernel_block, [&](Range block) {
    find_grid_cells(members, block, layout_, x_.data());
    if (members.in_use() == members.count) {
      // Oversized bodies are rare, so most blocks need no look at each member.
      const bool may_hold_oversized = agents.max_body() > body_limit;
      const double largest = may_hold_oversized && !members.list
                                 ? extremes_of(agents.bodies().numbers(), block).greatest
                                 : agents.max_body();
      if (largest <= body_limit) {
        max_body = std::max(max_body, largest);
        return;
      }
    }
    for (std::size_t member = block.begin; member < block.end; ++member) {
      const double body = agents.body(members[member]);
      const bool stays = body <= body_limit && agents.has(members[member]);
      x_[member] = stays ? x_[member] : layout_.cell_count();
      max_body = std::max(max_body, stays ? body : 0);
    }
  });
  return max_body;
}

void ExactGrid::fill_entries(const AgentStore& agents, Range places) {
  const Members sorted{agents, buckets_.slots(), buckets_.size()};
  for_each_block(places, kernel_block, [&](Range block) {
    find_steps(sorted, block, layout_, x_.data(), y_.data());
    if (!body_.empty()) find_bodies(sorted, block, layout_.scale, body_.data());
  });
}

std::span<const Slot> ExactGrid::build(const Members& members, Executor* executor) {
  const GridPlan plan = plan_grid(members);
  layout_ = plan.layout;
  size_for_overwrite(x_, members.count + max_lanes);
  const std::size_t parts = parts_for(executor, members.count, min_agents_per_part, 2);
  std::array<double, max_parts> max_bodies;
  run_parts(executor, parts, [&](std::size_t part) {
    max_bodies[part] = find_keys(members, part_of(members.count, part, parts), plan.body_limit);
  });
  const double max_body = *std::max_element(max_bodies.begin(), max_bodies.begin() + parts);

  buckets_.sort(members, x_.data(), layout_.cell_count(), executor);
  size_for_overwrite(y_, members.in_use() + max_lanes);
  size_for_overwrite(body_, max_body > 0 ? members.in_use() + max_lanes : 0);
  entries_ = {x_.data(),          y_.data(),     body_.data(), buckets_.slots(),
              layout_.bounds.min, layout_.scale, max_body};
  kernels_ = hit_kernels_for(max_body > 0);
  run_parts(executor, parts,
            [&](std::size_t part) { fill_entries(members.agents, part_of(buckets_.size(), part, parts)); });

  if (members.in_use() == members.count) return buckets_.left_out();
  size_for_overwrite(oversized_, members.in_use() - buckets_.size());
  if (!oversized_.empty()) {
    std::ranges::copy_if(buckets_.left_out(), oversized_.begin(),
                         [&](Slot slot) { return members.agents.has(slot); });
  }
  return oversized_;
}

std::optional<std::size_t> ExactGrid::find(Slot slot, Vec2 position) const {
  if (!layout_.bounds.contains(position)) return std::nullopt;
  return buckets_.find(layout_.cell_of(layout_.steps_of(position)), slot);
}

bool ExactGrid::replace(std::size_t place, const Agent& agent) {
  if (agent.body > entries_.max_body || !layout_.bounds.contains(agent.position)) return false;
  const Steps steps = layout_.steps_of(agent.position);
  if (layout_.cell_of(steps) != layout_.cell_of({x_[place], y_[place]})) return false;
  x_[place] = steps.x;
  y_[place] = steps.y;
  if (!body_.empty()) body_[place] = static_cast<float>(agent.body * layout_.scale);
  return true;
}

double ExactGrid::spacing_at(Vec2 point) const {
  const Box& bounds = layout_.bounds;
  const std::uint32_t cell = layout_.cell_of(layout_.steps_of(
      {std::clamp(point.x, bounds.min.x, bounds.max.x), std::clamp(point.y, bounds.min.y, bounds.max.y)}));
  // A few cells of the row give a steadier count than one.
  const std::uint32_t first = std::max(cell, 1U) - 1;
  const std::uint32_t end = std::min(cell + 2, layout_.cell_count());
  const CellSize size = layout_.cell_size();
  return std::sqrt(size.width * size.height * (end - first) /
                   (buckets_.start(end) - buckets_.start(first) + 1));
}

}  // namespace hitgrid::detail
