#include <cstring>
#include <hitgrid/hits/detail/column_kernels.hpp>
#include <hitgrid/hits/detail/exact_grid.hpp>
#include <hitgrid/hits/detail/grid_kernels.hpp>

// Building and editing the grid. Its queries are in exact_grid_query.cpp.
namespace hitgrid::detail {
namespace {

// Testing a cell this full takes as long as a whole usual cast, which is about what another grid adds.
constexpr std::uint32_t overfull_cell = 384;
// Once a cell is overfull, these go to the next grid as well.
constexpr std::uint32_t crowded_cell = 48;

}  // namespace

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

// Fails if that would leave this grid empty, for the next one would then be the same.
bool ExactGrid::pass_on_crowds(const Members& members) {
  const std::uint32_t cells = layout_.cell_count();
  std::uint32_t cell = 0;
  while (cell < cells && (buckets_.tallied(cell) == 0 || buckets_.tallied(cell) > crowded_cell)) ++cell;
  if (cell == cells || !members.may_pass_on()) return false;
  for (std::uint32_t& key : std::span(x_.data(), members.count)) {
    const bool crowded = buckets_.tallied(std::min(key, cells - 1)) > crowded_cell;
    key = std::max(key, cells * static_cast<std::uint32_t>(crowded));
  }
  return true;
}

void ExactGrid::find_piles(const AgentStore& agents) {
  for (std::uint32_t cell = 0; cell < layout_.cell_count(); ++cell) {
    const std::span slots(buckets_.slots() + buckets_.start(cell),
                          buckets_.slots() + buckets_.start(cell + 1));
    if (slots.size() <= overfull_cell) continue;
    const Vec2 position = agents.position(slots[0]);
    if (std::ranges::all_of(slots, [&](Slot slot) { return agents.position(slot) == position; }))
      piles_.push_back({position, slots});
  }
}

// Those that end after this place.
std::span<const Pile> ExactGrid::piles_from(std::size_t place) const {
  const auto ends_before = [&](const Pile& pile) { return &pile.slots.back() < buckets_.slots() + place; };
  return {std::ranges::partition_point(piles_, ends_before), piles_.end()};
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

  const bool overfull = buckets_.tally(members, x_.data(), layout_.cell_count(), executor) > overfull_cell;
  const bool thinned = overfull && pass_on_crowds(members);
  if (thinned) buckets_.tally(members, x_.data(), layout_.cell_count(), executor);
  buckets_.place(members, x_.data(), executor);
  size_for_overwrite(passed_on_, members.in_use() - buckets_.size());
  if (members.in_use() == members.count) {
    std::ranges::copy(buckets_.left_out(), passed_on_.begin());
  } else if (!passed_on_.empty()) {
    std::ranges::copy_if(buckets_.left_out(), passed_on_.begin(),
                         [&](Slot slot) { return members.agents.has(slot); });
  }
  buckets_.pad();
  piles_.clear();
  if (overfull && !thinned) find_piles(members.agents);

  size_for_overwrite(y_, buckets_.size() + max_lanes);
  size_for_overwrite(body_, max_body > 0 ? buckets_.size() + max_lanes : 0);
  entries_ = {x_.data(),          y_.data(),     body_.data(), buckets_.slots(),
              layout_.bounds.min, layout_.scale, max_body};
  kernels_ = hit_kernels_for(max_body > 0);
  run_parts(executor, parts,
            [&](std::size_t part) { fill_entries(members.agents, part_of(buckets_.size(), part, parts)); });
  if (members.expects_edits && piles_.empty()) add_room();
  return passed_on_;
}

void ExactGrid::add_room() {
  const std::size_t size = buckets_.roomy_size() + max_lanes;
  grow_to(x_, size, 0U);
  grow_to(y_, size, 0U);
  if (!body_.empty()) grow_to(body_, size, 0.0F);
  buckets_.add_room([this](std::size_t from, std::size_t count, std::size_t to) {
    std::memmove(&x_[to], &x_[from], count * sizeof x_[0]);
    std::memmove(&y_[to], &y_[from], count * sizeof y_[0]);
    if (!body_.empty()) std::memmove(&body_[to], &body_[from], count * sizeof body_[0]);
  });
  entries_.x = x_.data();
  entries_.y = y_.data();
  entries_.body = body_.data();
  entries_.slots = buckets_.slots();
}

std::optional<std::size_t> ExactGrid::find(Slot slot, Vec2 position) const {
  if (!layout_.bounds.contains(position)) return std::nullopt;
  const std::uint32_t cell = layout_.cell_of(layout_.steps_of(position));
  prefetch(&x_[buckets_.start(cell)]);  // For `replace`.
  prefetch(&y_[buckets_.start(cell)]);
  return buckets_.find(cell, slot);
}

bool ExactGrid::replace(std::size_t place, const Agent& agent) {
  if (agent.body > entries_.max_body || !layout_.bounds.contains(agent.position)) return false;
  const Steps steps = layout_.steps_of(agent.position);
  if (layout_.cell_of(steps) != layout_.cell_of({x_[place], y_[place]})) return false;
  if (const std::span<const Pile> piles = piles_from(place); !piles.empty()) {
    if (piles[0].slots.data() <= buckets_.slots() + place && piles[0].position != agent.position)
      return false;
  }
  write_entry(place, agent);
  return true;
}

bool ExactGrid::insert(Slot slot, const Agent& agent) {
  if (agent.body > entries_.max_body || !layout_.bounds.contains(agent.position) || !piles_.empty())
    return false;
  const std::optional<Buckets::Shift> shift =
      buckets_.insert(layout_.cell_of(layout_.steps_of(agent.position)), slot);
  if (!shift) return false;
  shift_entries(x_.data(), shift->erased, shift->added);
  shift_entries(y_.data(), shift->erased, shift->added);
  if (!body_.empty()) shift_entries(body_.data(), shift->erased, shift->added);
  write_entry(shift->added, agent);
  return true;
}

void ExactGrid::write_entry(std::size_t place, const Agent& agent) {
  const Steps steps = layout_.steps_of(agent.position);
  x_[place] = steps.x;
  y_[place] = steps.y;
  if (!body_.empty()) body_[place] = static_cast<float>(agent.body * layout_.scale);
}

double ExactGrid::spacing_at(Vec2 point) const {
  const Box& bounds = layout_.bounds;
  const Vec2 nearest{std::clamp(point.x, bounds.min.x, bounds.max.x),
                     std::clamp(point.y, bounds.min.y, bounds.max.y)};
  const std::uint32_t cell = layout_.cell_of(layout_.steps_of(nearest));
  // A few cells of the row give a steadier count than one.
  const std::uint32_t first = std::max(cell, 1U) - 1;
  const std::uint32_t end = std::min(cell + 2, layout_.cell_count());
  const CellSize size = layout_.cell_size();
  const double area =
      size.width * size.height * (end - first) / (buckets_.start(end) - buckets_.start(first) + 1);
  return std::sqrt(std::max(area, dot(point - nearest, point - nearest) / 4));
}

}  // namespace hitgrid::detail
