#include "panels/debug/disagreement_layer.hpp"

#include <fmt/format.h>

#include "panels/kit/report.hpp"
#include "panels/shared/cast_layer.hpp"

namespace hitgrid::sandbox {
namespace {

/// With more casts than this, only the selected one is shaded.
constexpr std::size_t most_shaded_casts = 6;
constexpr double detail_points = 1.5;

/// That of the selected agent. Otherwise points are shown, unless a small scene's A and B differ only on
/// bodies.
double shaded_body(const Ui& ui) {
  if (const Agent* agent = ui.selected_agent()) return agent->body;
  const Frame& frame = ui.frame();
  if (frame.agents.size() > most_named_agents) return 0;
  std::optional<double> least;
  for (const LiveCast& live : frame.casts) {
    for (const std::vector<Slot>* slots : {&live.missed, &live.extra}) {
      for (const Slot slot : *slots)
        least = std::min(least.value_or(max_coordinate), frame.agents[slot].body);
    }
  }
  return least.value_or(0);
}

}  // namespace

void DisagreementLayer::draw(Ui& ui, Sketch& sketch) {
  const Scene& scene = ui.scene();
  const Routine* a = ui.routines.find(scene.a);
  const Routine* b = ui.routines.find(scene.running_b());
  if (!ui.layer("Where A and B differ", true) || a == nullptr || b == nullptr || a == b) return;
  if (scene_ != ui.world.shared_scene() || plugin_loads_ != ui.routines.plugin_loads()) {
    // The solvers outlast other edits, and with them the stencils that they have baked.
    if (!scene_ || scene_->a != scene.a || scene_->b != scene.b || scene_->grid != scene.grid ||
        plugin_loads_ != ui.routines.plugin_loads()) {
      comparer_.emplace(*a, *b, scene.grid);
    }
    scene_ = ui.world.shared_scene();
    plugin_loads_ = ui.routines.plugin_loads();
    shadings_.clear();
  }

  const Profiler::Zone zone(ui.profiler, "difference");
  const double body = shaded_body(ui);
  std::size_t count = 0;
  std::array<double, 2> areas{};
  for (const LiveCast& live : ui.frame().casts) {
    if (!ui.shows_cast(live)) continue;
    if (ui.frame().casts.size() > most_shaded_casts && live.index != ui.cast) continue;
    if (shadings_.size() == count) shadings_.emplace_back();
    Shading& shading = shadings_[count++];
    const GroundComparer::Question question{live.cast, ui.camera.visible(), sketch.span(detail_points), body};
    if (shading.question != question) {
      try {
        shading = {question, comparer_->compare(question)};
      } catch (const InputError&) {
        shading = {question, {}};  // The frame already says why a routine gives no answer.
      }
    }
    for (const bool of_b : {false, true}) {
      for (const Box& box : of_b ? shading.ground.only_b : shading.ground.only_a) {
        sketch.fill(box, (of_b ? palette::extra : palette::missed).faded(0.24));
        areas[of_b ? 1 : 0] += box.size().x * box.size().y;
      }
    }
  }
  const std::string whom = body > 0 ? fmt::format(" (body {:.3g})", body) : "";
  if (areas[0] > 0) sketch.legend({Mark::square, palette::missed.faded(0.5), "A only" + whom});
  if (areas[1] > 0) sketch.legend({Mark::square, palette::extra.faded(0.5), "B only" + whom});
  report::fact("ground of A only", fmt::format("{}", areas[0]));
  report::fact("ground of B only", fmt::format("{}", areas[1]));
}

}  // namespace hitgrid::sandbox
