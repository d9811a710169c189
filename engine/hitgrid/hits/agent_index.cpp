#include <algorithm>
#include <hitgrid/geometry/checks.hpp>
#include <hitgrid/hits/agent_index.hpp>
#include <hitgrid/hits/detail/batch.hpp>
#include <hitgrid/hits/detail/quick_check.hpp>
#include <hitgrid/walls/detail/tile_lines.hpp>

namespace hitgrid {

AgentArrays arrays_from(std::span<const Agent> agents) {
  if (agents.empty()) return {};
  const Agent& first = agents.front();
  return {.count = agents.size(),
          .x = {&first.position.x, sizeof(Agent)},
          .y = {&first.position.y, sizeof(Agent)},
          .body = {&first.body, sizeof(Agent)},
          .layers = {&first.layers, sizeof(Agent)},
          .elevation = {&first.elevation, sizeof(Agent)},
          .height = {&first.height, sizeof(Agent)}};
}

struct HitLists::State : detail::Batch {};

HitLists::HitLists() = default;
HitLists::HitLists(HitLists&&) noexcept = default;
HitLists& HitLists::operator=(HitLists&&) noexcept = default;
HitLists::~HitLists() = default;

std::size_t HitLists::size() const { return state_ ? state_->size() : 0; }
std::span<const Slot> HitLists::operator[](std::size_t cast) const { return state_->hits_of(cast); }
std::size_t HitLists::total_hits() const { return state_ ? state_->total_hits() : 0; }

struct AgentIndex::State : detail::Resolver {
  using Resolver::Resolver;
};

AgentIndex::AgentIndex(const Method& method) : state_(std::make_unique<State>(method)) {}
AgentIndex::AgentIndex(AgentIndex&&) noexcept = default;
AgentIndex& AgentIndex::operator=(AgentIndex&&) noexcept = default;
AgentIndex::~AgentIndex() = default;

void AgentIndex::set(Slot slot, const Agent& agent) {
  check_slot(slot);
  validate(agent);
  state_->edit(slot, agent);
}

void AgentIndex::move(Slot slot, Vec2 position) {
  std::optional<Agent> agent = find(slot);
  if (!agent) throw InputError("slot " + std::to_string(slot) + " is empty, so there is no agent to move");
  agent->position = position;
  validate(*agent);
  state_->edit(slot, agent);
}

void AgentIndex::remove(Slot slot) { state_->edit(slot, std::nullopt); }

void AgentIndex::assign(const AgentArrays& agents, Executor* executor) { state_->assign(agents, executor); }

void AgentIndex::assign(std::span<const Agent> agents, Executor* executor) {
  assign(arrays_from(agents), executor);
}

void AgentIndex::query(const Cast& cast, std::vector<Slot>& hits, const QueryOptions& options) const {
  if (!detail::is_obviously_valid(cast)) validate(cast);
  detail::check_tile_line(options.lines);
  detail::HitBuffer buffer(hits);
  Work uncounted;
  try {
    state_->answer({cast, 0, options, buffer, options.work ? *options.work : uncounted});
  } catch (...) {
    hits.clear();
    throw;
  }
  hits.resize(buffer.size());
}

void AgentIndex::query(std::span<const Cast> casts, HitLists& hits, const QueryOptions& options,
                       Executor* executor) const {
  detail::check_tile_line(options.lines);
  if (!hits.state_) hits.state_ = std::make_unique<HitLists::State>();
  hits.state_->run(*state_, casts, options, executor);
}

Ruling AgentIndex::ruling(const Cast& cast, Slot slot, const QueryOptions& options) const {
  const std::optional<Agent> agent = find(slot);
  if (!agent) throw InputError("slot " + std::to_string(slot) + " is empty");
  std::vector<Slot> hits;
  if (cast.limit != 0) query(cast, hits, options);
  // A chain's later links reach past its first circle.
  if (cast.shape.kind == ShapeKind::chain && std::ranges::count(hits, slot) != 0) return {};
  const Ruling alone =
      hitgrid::ruling(cast, slot, *agent, {method().grid.cell, options.walls, options.lines});
  if (!alone.hit()) return alone;
  if (options.accept && !options.accept(0, slot)) return {Reason::not_accepted};
  return cast.limit != 0 && std::ranges::count(hits, slot) == 0 ? Ruling{Reason::limit} : alone;
}

void AgentIndex::near_line(Vec2 from, Vec2 to, double reach, std::vector<Slot>& found) const {
  detail::HitBuffer buffer(found);
  Work uncounted;
  state_->collect_near_line(from, to, reach, buffer, uncounted);
  found.resize(buffer.size());
}

std::vector<Box> AgentIndex::visited_cells(const Cast& cast) const {
  validate(cast);
  return state_->visited_cells(cast);
}

std::optional<Agent> AgentIndex::find(Slot slot) const {
  if (!state_->agents().has(slot)) return std::nullopt;
  return state_->agents().agent(slot);
}

std::size_t AgentIndex::size() const { return state_->agents().size(); }
const Method& AgentIndex::method() const { return state_->method(); }
std::size_t AgentIndex::memory_bytes() const { return sizeof(State) + state_->memory_bytes(); }

}  // namespace hitgrid
