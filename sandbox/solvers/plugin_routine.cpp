#include "solvers/plugin_routine.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <hitgrid/geometry/angle.hpp>
#include <hitgrid/hits/placed_cast.hpp>

#include "solvers/plugin_library.hpp"
#include "solvers/scanning_solver.hpp"

namespace hitgrid::sandbox {
namespace {

static_assert(static_cast<int>(ShapeKind::circle) == HITGRID_PLUGIN_CIRCLE &&
              static_cast<int>(ShapeKind::ring) == HITGRID_PLUGIN_RING &&
              static_cast<int>(ShapeKind::fan) == HITGRID_PLUGIN_FAN &&
              static_cast<int>(ShapeKind::rect) == HITGRID_PLUGIN_RECT &&
              static_cast<int>(ShapeKind::cross) == HITGRID_PLUGIN_CROSS);

hitgrid_plugin_cast as_plugin_cast(const Shape& given, const Pose& pose) {
  Shape shape = without_unused_sizes(given);
  if (shape.kind == ShapeKind::target) shape.kind = ShapeKind::circle;
  return {.size = sizeof(hitgrid_plugin_cast),
          .version = HITGRID_PLUGIN_VERSION,
          .shape = static_cast<std::uint32_t>(shape.kind),
          .x = pose.origin.x,
          .y = pose.origin.y,
          .facing = normal_facing(pose.facing),
          .radius = shape.radius,
          .inner = shape.inner,
          .angle = shape.angle,
          .length = shape.length,
          .width = shape.width,
          .back = shape.back};
}

/// What the solvers of one load share.
struct LoadedPlugin {
  explicit LoadedPlugin(const std::string& path) : library(path) {}

  PluginLibrary library;
  std::atomic<std::uint64_t> last_generation = 1;  ///< The first went to the check of the version.
};

class PluginSolver final : public ScanningSolver {
 public:
  PluginSolver(std::shared_ptr<LoadedPlugin> plugin, CellSize cell)
      : ScanningSolver(cell), plugin_(std::move(plugin)) {}

  void assign(const AgentArrays& arrays, Executor* executor) override {
    ScanningSolver::assign(arrays, executor);
    for (std::vector<double>* numbers : {&x_, &y_, &body_}) numbers->clear();
    for (const Agent& agent : agents()) {
      x_.push_back(agent.position.x);
      y_.push_back(agent.position.y);
      body_.push_back(agent.body);
    }
    answer_.resize(x_.size());
    generation_ = ++plugin_->last_generation;
  }

 private:
  void scan(const Cast& cast, const Pose& pose, std::vector<std::uint32_t>& found) override {
    if (x_.empty()) return;
    if (!plugins_know(cast.shape.kind)) {
      const PlacedCast placed(cast, pose);
      return collect(found, [&](const Agent& agent) { return placed.hits(agent); });
    }
    const auto count = static_cast<std::uint32_t>(x_.size());
    const std::size_t hit = plugin_->library.call(
        as_plugin_cast(cast.shape, pose),
        {sizeof(hitgrid_plugin_agents), count, generation_, x_.data(), y_.data(), body_.data()},
        answer_.data());
    found.assign(answer_.data(), answer_.data() + hit);
    std::ranges::sort(found);
    found.erase(std::unique(found.begin(), found.end()), found.end());
    if (!found.empty() && found.back() >= count) {
      plugin_->library.fail(fmt::format("the plugin hit agent index {} of {} agents", found.back(), count));
    }
  }

  std::shared_ptr<LoadedPlugin> plugin_;
  std::vector<double> x_;
  std::vector<double> y_;
  std::vector<double> body_;
  std::vector<std::uint32_t> answer_;
  std::uint64_t generation_ = 0;
};

}  // namespace

Routine plugin_routine(const std::string& path) {
  return {.name = "plugin",
          .summary = "Your own code, from " + path,
          .kind = RoutineKind::plugin,
          .start = [plugin = std::make_shared<LoadedPlugin>(path)](const BakeOptions& grid) {
            return std::make_unique<PluginSolver>(plugin, grid.cell);
          }};
}

}  // namespace hitgrid::sandbox
