#include <algorithm>
#include <hitgrid/geometry/checks.hpp>
#include <hitgrid/hits/effects.hpp>
#include <hitgrid/stencil/stencil.hpp>
#include <optional>

namespace hitgrid {
namespace {

// Adds an event for each of `slots` that `others` lacks, or that `counts_anyway`. Both are sorted.
template <class Test>
void add_differences(std::span<const Slot> slots, std::span<const Slot> others, const Test& counts_anyway,
                     EffectEvent event, std::vector<EffectEvent>& events) {
  auto other = others.begin();
  for (const Slot slot : slots) {
    while (other != others.end() && *other < slot) ++other;
    event.slot = slot;
    if (other == others.end() || *other != slot || counts_anyway(slot)) events.push_back(event);
  }
}

}  // namespace

struct EffectTracker::State {
  struct Effect {
    std::optional<Cast> cast;  // It borrows the next two, whose contents stay in place when this is moved.
    std::vector<Vec2> points;
    std::unique_ptr<Stencil> stencil;
    std::vector<Slot> inside;
    bool was_removed = false;
  };

  std::vector<Effect> effects;
  std::vector<Slot> removed_agents;
  // The batch of an update.
  std::vector<Cast> casts;
  std::vector<std::uint32_t> numbers;
  std::vector<double> rewinds;
  HitLists hits;

  void query(const AgentIndex& agents, const QueryOptions& options, Executor* executor) {
    casts.clear();
    numbers.clear();
    rewinds.clear();
    for (std::uint32_t number = 0; number < effects.size(); ++number) {
      const std::optional<Cast>& cast = effects[number].cast;
      if (!cast) continue;
      casts.push_back(*cast);
      numbers.push_back(number);
      if (options.rewinds) rewinds.push_back(options.rewinds[number]);
    }
    QueryOptions ours = options;
    ours.sorted = true;
    ours.nearest_first = false;
    if (options.rewinds) ours.rewinds = rewinds.data();
    if (options.accept)
      ours.accept = [&](std::size_t cast, Slot slot) { return options.accept(numbers[cast], slot); };
    agents.query(casts, hits, ours, executor);
  }
};

EffectTracker::EffectTracker() : state_(std::make_unique<State>()) {}
EffectTracker::EffectTracker(EffectTracker&&) noexcept = default;
EffectTracker& EffectTracker::operator=(EffectTracker&&) noexcept = default;
EffectTracker::~EffectTracker() = default;

void EffectTracker::set(std::uint32_t effect, const Cast& cast) {
  check_count("the number of effects", std::size_t{effect} + 1);
  validate(cast);
  if (effect >= state_->effects.size()) state_->effects.resize(std::size_t{effect} + 1);
  State::Effect& standing = state_->effects[effect];
  Cast copy = cast;
  copy.shape.points = {};
  copy.stencil = nullptr;
  if (info_of(cast.shape.kind).has_points) {
    standing.points.assign(cast.shape.points.begin(), cast.shape.points.end());
    copy.shape.points = standing.points;
  } else if (cast.shape.kind == ShapeKind::stencil) {
    if (!standing.stencil || *standing.stencil != *cast.stencil)
      standing.stencil = std::make_unique<Stencil>(*cast.stencil);
    copy.stencil = standing.stencil.get();
  }
  standing.cast = copy;
}

void EffectTracker::remove(std::uint32_t effect) {
  if (effect >= state_->effects.size()) return;
  state_->effects[effect].cast.reset();
  state_->effects[effect].was_removed = true;
}

void EffectTracker::remove_agent(Slot slot) { state_->removed_agents.push_back(slot); }

void EffectTracker::update(const AgentIndex& agents, std::vector<EffectEvent>& events,
                           const QueryOptions& options, Executor* executor) {
  State& state = *state_;
  state.query(agents, options, executor);
  std::ranges::sort(state.removed_agents);
  std::size_t answered = 0;
  for (std::uint32_t number = 0; number < state.effects.size(); ++number) {
    State::Effect& effect = state.effects[number];
    const std::span<const Slot> now = effect.cast ? state.hits[answered++] : std::span<const Slot>();
    const auto starts_anew = [&](Slot slot) {
      return effect.was_removed || std::ranges::binary_search(state.removed_agents, slot);
    };
    add_differences(effect.inside, now, starts_anew, {number, 0, EffectEvent::Kind::leave}, events);
    add_differences(now, effect.inside, starts_anew, {number, 0, EffectEvent::Kind::enter}, events);
    effect.inside.assign(now.begin(), now.end());
    if (effect.was_removed && !effect.cast) effect = {};
    effect.was_removed = false;
  }
  state.removed_agents.clear();
  while (!state.effects.empty() && !state.effects.back().cast) state.effects.pop_back();
}

std::span<const Slot> EffectTracker::inside(std::uint32_t effect) const {
  return effect < state_->effects.size() ? std::span<const Slot>(state_->effects[effect].inside)
                                         : std::span<const Slot>();
}

}  // namespace hitgrid
