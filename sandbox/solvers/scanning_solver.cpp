#include "solvers/scanning_solver.hpp"

#include <algorithm>
#include <hitgrid/geometry/checks.hpp>
#include <hitgrid/hits/reason.hpp>
#include <tuple>

namespace hitgrid::sandbox {

ScanningSolver::ScanningSolver(CellSize cell, CellFinder find_cell) : cell_(cell), find_cell_(find_cell) {
  validate(cell);
}

void ScanningSolver::assign(const AgentArrays& agents, Executor* /*executor*/) {
  check_count("agents", agents.count);
  std::vector<Agent> present;
  std::vector<Slot> slots;
  present.reserve(agents.count);
  slots.reserve(agents.count);
  for (Slot slot = 0; slot < agents.count; ++slot) {
    if (agents.present && agents.present[slot] == 0) continue;
    present.push_back({{agents.x[slot], agents.y[slot]},
                       agents.body ? agents.body[slot] : 0,
                       agents.layers ? agents.layers[slot] : 1,
                       agents.elevation ? agents.elevation[slot] : 0,
                       agents.height ? agents.height[slot] : 0});
    validate(present.back());
    slots.push_back(slot);
  }
  agents_ = std::move(present);
  slots_ = std::move(slots);
  exact_.reset();
}

void ScanningSolver::query(std::span<const Cast> casts, const QueryOptions& options, Executor* /*executor*/) {
  for (const Cast& cast : casts) validate(cast);
  const RuleOptions rules{.cell = cell_, .walls = options.walls, .lines = options.lines};
  hits_.clear();
  starts_.assign(casts.size() + 1, 0);
  for (std::size_t number = 0; number < casts.size(); ++number) {
    const Cast& cast = casts[number];
    if (!info_of(cast.shape.kind).flat) {
      answer_exactly(cast, number, options);
    } else if (const std::optional<Pose> pose = pose_of(cast)) {
      found_.clear();
      if (cast.shape.kind == ShapeKind::stencil) {
        scan_stencil(cast.stencil->at(pose->facing), pose->origin);
      } else {
        scan(cast, *pose, found_);
      }
      std::erase_if(found_, [&](std::uint32_t place) {
        return !filter_ruling(cast, slots_[place], agents_[place], rules).hit() ||
               (options.accept && !options.accept(number, slots_[place]));
      });
      keep_nearest(cast, pose->origin, options);
      for (const std::uint32_t place : found_) hits_.push_back(slots_[place]);
      if (options.work != nullptr) options.work->agents_tested += agents_.size();
    }
    starts_[number + 1] = hits_.size();
  }
  if (options.work != nullptr) options.work->hits += hits_.size();
}

std::span<const Slot> ScanningSolver::hits(std::size_t cast) const {
  return std::span(hits_).subspan(starts_[cast], starts_[cast + 1] - starts_[cast]);
}

void ScanningSolver::answer_exactly(const Cast& cast, std::size_t number, QueryOptions options) {
  if (!exact_) {
    exact_.emplace();
    for (std::size_t place = 0; place < agents_.size(); ++place) exact_->set(slots_[place], agents_[place]);
  }
  if (options.accept)
    options.accept = [number, accept = options.accept](std::size_t /*cast*/, Slot slot) {
      return accept(number, slot);
    };
  options.work = nullptr;
  found_.clear();
  exact_->query(cast, found_, options);
  hits_.insert(hits_.end(), found_.begin(), found_.end());
}

void ScanningSolver::scan_stencil(const CellSet& cells, Vec2 origin) {
  const Cell home = find_cell_(origin, cell_);
  collect(found_,
          [&](const Agent& agent) { return cells.contains(find_cell_(agent.position, cell_) - home); });
}

void ScanningSolver::keep_nearest(const Cast& cast, Vec2 origin, const QueryOptions& options) {
  if (cast.limit == 0 || found_.size() <= cast.limit) return;
  const auto rank = [&](std::uint32_t place) {
    const Vec2 offset = agents_[place].position - origin;
    return std::tuple(dot(offset, offset), options.tie_keys ? options.tie_keys[slots_[place]] : 0, place);
  };
  std::ranges::nth_element(found_, found_.begin() + cast.limit, {}, rank);
  found_.resize(cast.limit);
  std::ranges::sort(found_);
}

}  // namespace hitgrid::sandbox
