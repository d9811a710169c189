#include <algorithm>
#include <hitgrid/geometry/checks.hpp>
#include <hitgrid/hits/agent_index.hpp>
#include <hitgrid/hits/detail/batch.hpp>
#include <hitgrid/hits/detail/nearest_search.hpp>
#include <hitgrid/hits/detail/quick_check.hpp>
#include <hitgrid/hits/detail/rewound_batch.hpp>
#include <hitgrid/hits/detail/rewound_world.hpp>
#include <hitgrid/walls/detail/tile_lines.hpp>

namespace hitgrid {
namespace {

void check_options(const QueryOptions& options) {
  detail::check_tile_line(options.lines);
  if (options.sorted && options.nearest_first)
    throw InputError("hits can be sorted by slot or come nearest first, but not both");
}

// Leaves `slots` empty if `answer` throws.
template <class Answer>
void answer_into(std::vector<Slot>& slots, const QueryOptions& options, const Answer& answer) {
  detail::HitBuffer buffer(slots);
  Work uncounted;
  try {
    answer(buffer, options.work ? *options.work : uncounted);
  } catch (...) {
    slots.clear();
    throw;
  }
  slots.resize(buffer.size());
}

}  // namespace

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

struct HitLists::State {
  detail::Batch batch;
  detail::RewoundBatch rewound;
  bool is_rewound = false;  // Which of the two holds the answers.
};

HitLists::HitLists() = default;
HitLists::HitLists(HitLists&&) noexcept = default;
HitLists& HitLists::operator=(HitLists&&) noexcept = default;
HitLists::~HitLists() = default;

std::size_t HitLists::size() const {
  if (!state_) return 0;
  return state_->is_rewound ? state_->rewound.size() : state_->batch.size();
}

std::span<const Slot> HitLists::operator[](std::size_t cast) const {
  return state_->is_rewound ? state_->rewound.hits_of(cast) : state_->batch.hits_of(cast);
}

std::size_t HitLists::total_hits() const {
  if (!state_) return 0;
  return state_->is_rewound ? state_->rewound.total_hits() : state_->batch.total_hits();
}

struct AgentIndex::State : detail::Resolver {
  using Resolver::Resolver;

  detail::History history;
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

void AgentIndex::remove(Slot slot) {
  if (state_->agents().has(slot)) state_->history.mark(slot, detail::Arrival::anew);
  state_->edit(slot, std::nullopt);
}

void AgentIndex::assign(const AgentArrays& agents, Executor* executor) { state_->assign(agents, executor); }

void AgentIndex::assign(std::span<const Agent> agents, Executor* executor) {
  assign(arrays_from(agents), executor);
}

void AgentIndex::keep_history(const HistoryOptions& options) { state_->history = detail::History(options); }

void AgentIndex::record(double time, Executor* executor) {
  state_->history.record(time, state_->agents(), executor);
}

void AgentIndex::mark_teleport(Slot slot) {
  if (!find(slot)) throw InputError("slot " + std::to_string(slot) + " is empty, so nobody there teleported");
  state_->history.mark(slot, detail::Arrival::teleported);
}

void AgentIndex::query(const Cast& cast, std::vector<Slot>& hits, const QueryOptions& options) const {
  if (!detail::is_obviously_valid(cast)) validate(cast);
  check_options(options);
  const std::optional<detail::Moment> past = state_->history.moment(detail::rewind_of(options, 0));
  answer_into(hits, options, [&](detail::HitBuffer& buffer, Work& work) {
    const detail::CastQuery query{cast, 0, options, buffer, work};
    past ? detail::RewoundWorld(*state_, *past).answer(query) : state_->answer(query);
  });
}

void AgentIndex::query(std::span<const Cast> casts, HitLists& hits, const QueryOptions& options,
                       Executor* executor) const {
  check_options(options);
  if (!hits.state_) hits.state_ = std::make_unique<HitLists::State>();
  HitLists::State& lists = *hits.state_;
  if (detail::any_rewind(options, casts.size())) {
    detail::RewoundBatch::check(state_->history, casts, options);
    lists.is_rewound = true;
    lists.rewound.run(*state_, state_->history, casts, options, executor);
  } else {
    lists.batch.run(*state_, casts, options, executor);
    lists.is_rewound = false;
  }
}

void AgentIndex::nearest(const Nearest& search, std::vector<Slot>& found, const QueryOptions& options) const {
  const Cast cast = detail::cast_for(search);
  check_options(options);
  const std::optional<detail::Moment> past = state_->history.moment(detail::rewind_of(options, 0));
  answer_into(found, options, [&](detail::HitBuffer& buffer, Work& work) {
    detail::find_nearest(*state_, past, {cast, 0, options, buffer, work});
  });
}

Ruling AgentIndex::ruling(const Cast& cast, Slot slot, const QueryOptions& options) const {
  std::vector<Ruling> found;
  rulings(cast, {&slot, 1}, found, options);
  return found.front();
}

void AgentIndex::rulings(const Cast& cast, std::span<const Slot> slots, std::vector<Ruling>& found,
                         const QueryOptions& options) const {
  validate(cast);
  const std::optional<detail::Moment> past = state_->history.moment(detail::rewind_of(options, 0));
  for (const Slot slot : slots) {
    if (!past && !find(slot)) throw InputError("slot " + std::to_string(slot) + " is empty");
  }
  std::vector<Slot> hits;
  if (cast.limit != 0) query(cast, hits, options);
  std::ranges::sort(hits);
  const auto ruling_of = [&](Slot slot) -> Ruling {
    const std::optional<Agent> agent = past ? past->find(slot) : find(slot);
    if (!agent) return {Reason::absent};
    const bool kept = std::ranges::binary_search(hits, slot);
    // A chain's later links reach past its first circle.
    if (cast.shape.kind == ShapeKind::chain && kept) return {};
    const Ruling alone =
        hitgrid::ruling(cast, slot, *agent, {method().grid.cell, options.walls, options.lines});
    if (!alone.hit()) return alone;
    if (options.accept && !options.accept(0, slot)) return {Reason::not_accepted};
    return cast.limit != 0 && !kept ? Ruling{Reason::limit} : alone;
  };
  found.clear();
  for (const Slot slot : slots) found.push_back(ruling_of(slot));
}

std::optional<double> AgentIndex::gap(const Cast& cast, Slot slot, double rewind) const {
  validate(cast);
  const std::optional<Agent> agent = find(slot, rewind);
  return agent ? hit_gap(cast, *agent) : std::nullopt;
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

std::optional<Agent> AgentIndex::find(Slot slot, double rewind) const {
  const std::optional<detail::Moment> past = state_->history.moment(rewind);
  return past ? past->find(slot) : find(slot);
}

std::size_t AgentIndex::size() const { return state_->agents().size(); }
const Method& AgentIndex::method() const { return state_->method(); }
std::size_t AgentIndex::memory_bytes() const {
  return sizeof(State) + state_->memory_bytes() + state_->history.memory_bytes();
}

}  // namespace hitgrid
