#include "simulation/fight.hpp"

#include <fmt/format.h>

#include <algorithm>

#include <utility>
#include "simulation/step/casting.hpp"

namespace hitgrid::sandbox {
namespace {

// A cast may hit for one step, which is too short to see.
constexpr std::int64_t fading_steps = 40;
constexpr std::int64_t most_uses_at_once = 256;

double share_of_steps(std::int64_t part, std::int64_t whole) {
  return static_cast<double>(part) / static_cast<double>(whole);
}

QueryOptions options_on_map(const Scene& scene, const Frame& frame, io::MapName map) {
  QueryOptions options{.walls = scene.walls_on(map), .lines = scene.walls.lines_a};
  if (!frame.maps.empty())
    options.accept = [&frame, map](std::size_t /*cast*/, Slot slot) { return frame.exists_on(map, slot); };
  return options;
}

}  // namespace

const Frame& Fight::frame_at(std::int64_t step) {
  past_.input = history_.input_at(step);
  if (past_is_placed_ && past_.step == step) return past_;
  past_.step = step;
  past_.time = timeline_.time_of(step);
  placer_.place(*scene_, past_);
  if (!scene_->movement.squads.empty()) squads_.update(*scene_, past_, false, unread_profiler_);
  past_is_placed_ = true;
  return past_;
}

void Fight::place(std::size_t index, std::int64_t step, Record& record) {
  const SceneCast& entry = scene_->casts[index];
  const UseSteps steps = record.steps;
  const std::int64_t last_moved = has_flight(entry.cast) ? steps.lands : steps.last;
  const std::int64_t wanted = entry.schedule->follows ? std::min(step, last_moved) : steps.begins;
  if (record.placed_in == wanted) return;
  record = {
      .steps = steps, .placed_in = wanted, .live = place_cast(*scene_, index, placer_, frame_at(wanted))};
  if (!record.live || !has_flight(entry.cast)) return;
  record.shot.emplace(record.live->cast, scene_->walls_on(record.live->map));
  record.judged_to = steps.lands;
}

void Fight::fly_shots_to(std::int64_t step) {
  for (;;) {
    std::optional<std::int64_t> from;
    for (const auto& [key, record] : records_) {
      if (record.shot && !record.shot->done() && record.judged_to < from.value_or(step))
        from = record.judged_to;
    }
    if (!from) return;
    const Frame before = frame_at(*from);
    const Frame& now = frame_at(*from + 1);
    index_.assign(now.arrays(now.agents));
    const AgentMoves moves(before.arrays(before.agents), index_, 1.0 / steps_per_second);
    for (auto& [key, record] : records_) {
      if (!record.shot || record.shot->done() || record.judged_to != from) continue;
      std::vector<Touch> touches;
      record.shot->advance(moves, touches, options_on_map(*scene_, now, record.live->map));
      for (const Touch& touch : touches) record.hits.push_back({touch.slot, now.step});
      record.judged_to = now.step;
    }
  }
}

// Whom a cast that is over hit in its last step.
void Fight::judge(Record& record) {
  if (record.judged_to) return;
  const SceneCast& entry = scene_->casts[record.live->index];
  const Frame& then = frame_at(record.steps.last);
  index_.assign(then.arrays(then.agents));
  std::vector<Slot> slots;
  index_.query(spun(record.live->cast, entry.spin, then.step - record.placed_in), slots,
               options_on_map(*scene_, then, record.live->map));
  for (const Slot slot : slots) record.hits.push_back({slot, then.step});
  record.judged_to = then.step;
}

void Fight::add_to_frame(Record& record, Frame& frame) {
  const UseSteps steps = record.steps;
  const std::int64_t step = frame.step;
  CastUse use{.live = *record.live};
  // A telegraph shows the facing with which it will land.
  const std::int64_t spun_to = record.shot ? record.placed_in : std::clamp(step, steps.lands, steps.last);
  use.live.cast = spun(use.live.cast, scene_->casts[use.live.index].spin, spun_to - record.placed_in);
  const bool stopped = record.shot && record.shot->done() && record.judged_to <= step;
  const std::int64_t last = stopped ? *record.judged_to : steps.last;
  if (step < steps.lands) {
    use.phase = Phase::winding_up;
    use.progress = share_of_steps(step - steps.begins, steps.lands - steps.begins);
    use.lands_in = share_of_steps(steps.lands - step, steps_per_second);
  } else if (record.shot && !stopped) {
    use.phase = Phase::flying;
    use.flown = std::min(share_of_steps(step - steps.lands, steps_per_second) * use.live.cast.speed,
                         record.shot->flight().length());
  } else if (!record.shot && step <= last) {
    frame.casts.push_back(use.live);
    return;
  } else {
    if (step - last >= fading_steps) return;
    judge(record);
    use.phase = Phase::fading;
    use.progress = share_of_steps(step - last, fading_steps);
    if (record.shot) use.flown = distance(record.shot->flight().centre_at(0), record.shot->centre());
  }
  std::ranges::copy_if(record.hits, std::back_inserter(use.hits),
                       [&](const TimedHit& hit) { return hit.step <= step; });
  frame.uses.push_back(std::move(use));
}

void Fight::update(const std::shared_ptr<const Scene>& scene, std::optional<std::size_t> selected,
                   Frame& frame) {
  frame.uses.clear();
  if (scene != scene_) {
    records_.clear();
    scene_ = scene;
    past_is_placed_ = false;
    if (index_.method().grid != scene->grid) index_ = AgentIndex({.grid = scene->grid});
  }
  Records old = std::exchange(records_, {});
  for (const std::size_t index : timeline_.untimed_casts()) {
    const SceneCast& entry = scene->casts[index];
    if (!entry.schedule || (scene->solo && index != selected)) continue;
    const std::vector<UseSteps> uses =
        uses_between(entry, frame.step - fading_steps, frame.step, most_uses_at_once);
    if (std::ssize(uses) == most_uses_at_once) {
      frame.problem = fmt::format("Cast {} repeats so fast that only its latest {} uses count.",
                                  io::to_text(entry.id), most_uses_at_once);
    }
    for (const UseSteps& steps : uses) {
      records_.insert(old.extract({index, steps.begins}));
      Record& record = records_[{index, steps.begins}];
      record.steps = steps;
      place(index, frame.step, record);
    }
  }
  fly_shots_to(frame.step);
  for (auto& [key, record] : records_) {
    if (record.live) add_to_frame(record, frame);
  }
  std::ranges::sort(frame.casts, {}, &LiveCast::index);
  // The selected cast can be edited at any time.
  if (!selected || !scene->casts[*selected].schedule || frame.shown(*selected) != nullptr) return;
  if (const std::optional<LiveCast> live = place_cast(*scene, *selected, placer_, frame_at(frame.step)))
    frame.uses.push_back({.live = *live});
}

}  // namespace hitgrid::sandbox
