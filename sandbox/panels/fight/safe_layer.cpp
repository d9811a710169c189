#include "panels/fight/safe_layer.hpp"

#include <fmt/format.h>

#include "panels/kit/fields.hpp"
#include "panels/kit/report.hpp"
#include "panels/kit/words.hpp"
#include "simulation/step/schedule.hpp"

namespace hitgrid::sandbox {
namespace {

constexpr double safe_sample_points = 2.2;
constexpr std::size_t most_danger_rings = 2000;

std::shared_ptr<const Picture> safe_picture(const GroundSamples& samples,
                                            const std::vector<std::uint8_t>& safe) {
  Picture picture{samples.columns, samples.rows, {}, true};
  picture.pixels.reserve(safe.size());
  const std::array shades{palette::good.faded(0), palette::good.faded(0.16)};
  for (const std::uint8_t is_safe : safe) picture.pixels.push_back(shades[is_safe]);
  return std::make_shared<const Picture>(std::move(picture));
}

}  // namespace

void SafeLayer::draw(Ui& ui, Sketch& sketch) {
  shown_ = ui.layer("Safe ground", !ui.world.timeline().untimed_casts().empty() && is_fight(ui.scene()));
  if (!shown_) return;
  const Profiler::Zone zone(ui.profiler, "safe ground");
  const double body = ui.scene().fight.safe_body;
  const GroundSamples samples =
      GroundSamples::over(sketch.camera().visible(), sketch.span(safe_sample_points), body,
                          ui.camera.floor.elevation.value_or(0));
  if (ground_.update(ui.world, samples)) picture_ = safe_picture(samples, ground_.safe());
  sketch.legend({Mark::square, palette::good.faded(0.5), "Safe for a body of " + number_text(body)});
  sketch.legend({Mark::ring, palette::error, "In danger"});
  if (picture_->pixels.empty()) return;
  sketch.picture(picture_, samples.bounds());
  for (const Slot slot :
       std::span(ground_.in_danger()).first(std::min(ground_.in_danger().size(), most_danger_rings))) {
    const Agent& agent = ui.frame().agents[slot];
    sketch.mark(agent.position, Mark::ring, palette::error,
                std::min(24.0, std::max(agent.body / sketch.span(1), 3.0) + 4));
  }
}

void SafeLayer::fields(Ui& ui) const {
  if (!shown_) return;
  double body = ui.scene().fight.safe_body;
  if (number_field("Safe for body", body, ui.camera.fine_step(), 0))
    ui.edit("Change the safe ground", [body](Scene& scene) { scene.fight.safe_body = body; });
  const std::size_t count = ground_.in_danger().size();
  text(ground_.has_threats() ? counted(count, "agent") + " in danger" : "Nothing is about to land",
       count > 0 ? palette::error : palette::dim);
  report::fact("in danger", std::to_string(count));
}

}  // namespace hitgrid::sandbox
