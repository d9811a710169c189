#include <hitgrid/hits/detail/exact_index.hpp>

namespace hitgrid::detail {
namespace {

// The kernels read floats, and at least a whole vector of them.
struct SmallCopy {
  std::array<float, 2 * ExactIndex::small_world> positions;
  std::array<float, ExactIndex::small_world> bodies;
};

FloatAgents in_floats(const AgentStore& agents, Vec2 origin, SmallCopy& copy) {
  const std::size_t count = agents.slot_count();
  FloatAgents floats{agents.positions().floats(), nullptr, std::max(count, max_lanes), origin,
                     agents.max_body()};
  if (agents.positions().holds_doubles() || count < max_lanes) {
    std::fill_n(copy.positions.begin(), 2 * max_lanes, std::numeric_limits<float>::quiet_NaN());
    for (Slot slot = 0; slot < count; ++slot) {
      const Vec2 offset = agents.position(slot) - origin;
      copy.positions[2 * std::size_t{slot}] = static_cast<float>(offset.x);
      copy.positions[2 * std::size_t{slot} + 1] = static_cast<float>(offset.y);
    }
    floats.positions = copy.positions.data();
    floats.origin = {};
  }
  if (!agents.has_bodies()) return floats;
  floats.bodies = agents.bodies().floats();
  if (agents.bodies().holds_doubles() || count < max_lanes) {
    std::fill_n(copy.bodies.begin(), max_lanes, 0.0F);
    for (Slot slot = 0; slot < count; ++slot) copy.bodies[slot] = static_cast<float>(agents.body(slot));
    floats.bodies = copy.bodies.data();
  }
  return floats;
}

void collect_without_grid(const ResolvedCast& resolved, const AgentStore& agents, HitBuffer& hits) {
  ExactSearch search(resolved, unlimited);
  const std::size_t room = agents.slot_count() + kernel_slack;
  Slot* const begin = hits.room(room);
  KernelOutput out{begin, begin + room};
  if (search.footprint.kind) {
    SmallCopy copy;
    const HitKernels& kernels =
        hit_kernels_for(agents.has_bodies())[static_cast<std::size_t>(*search.footprint.kind)];
    out = kernels.without_grid(search, in_floats(agents, resolved.pose.origin, copy), out);
  } else {
    for (Slot slot = 0; slot < agents.slot_count(); ++slot) {
      if (agents.has(slot) && slot != resolved.caster) *--out.unsure = slot;
    }
  }
  if (out.unsure != begin + room)
    out.sure = search.test_exactly({out.unsure, begin + room}, agents, out.sure);
  hits.keep_until(out.sure);
}

}  // namespace

void ExactIndex::rebuild(const AgentStore& agents, Executor* executor) {
  if (agents.slot_count() > small_world && !grids_)
    grids_ = std::make_unique<LayeredIndex<ExactGrid>>(CellSize{});
  small_ = agents.slot_count() <= small_world;
  if (!small_) grids_->rebuild(agents, executor);
}

void ExactIndex::update(const AgentStore& agents, Slot slot, const std::optional<Agent>& before) {
  small_ ? rebuild(agents, nullptr) : grids_->update(agents, slot, before);
}

void ExactIndex::collect(const ResolvedCast& resolved, double reach, const AgentStore& agents,
                         HitBuffer& hits, Work& work) const {
  if (!small_) return grids_->collect(resolved, reach, agents, hits, work);
  if (agents.slot_count() > small_world) return;  // Only if memory ran out as the world grew.
  collect_without_grid(resolved, agents, hits);
  work.cells_visited += 1;
  work.agents_tested += agents.size();
}

void ExactIndex::add_visited(const ResolvedCast& resolved, const AgentStore& agents,
                             std::vector<Box>& boxes) const {
  if (!small_) return grids_->add_visited(resolved, agents, boxes);
  if (agents.size() > 0) boxes.push_back(agents.bounds());
}

}  // namespace hitgrid::detail
