#include "panels/stencils/heat_layer.hpp"

#include <hitgrid/geometry/angle.hpp>
#include <utility>

#include "panels/kit/fields.hpp"
#include "panels/kit/report.hpp"
#include "panels/stencils/stencil_view.hpp"

namespace hitgrid::sandbox {
namespace {

constexpr const char* layer_name = "Error heat map";

// Nothing unless the selected cast lands somewhere, and has a shape to be wrong about.
std::optional<StencilSubject> selected_subject(const Ui& ui) {
  const LiveCast* live = ui.selected_live_cast();
  if (live == nullptr || !pose_of(live->cast)) return std::nullopt;
  std::optional<StencilSubject> subject =
      subject_of(ui.scene(), shape_in_force(live->cast), ui.selected_cast()->stencil);
  return subject && subject->shape ? subject : std::nullopt;
}

std::shared_ptr<const Picture> picture_of(const ErrorMap& map) {
  Picture picture{map.side, map.side};
  for (std::size_t spot = 0; spot < map.missed.size(); ++spot)
    picture.pixels.push_back(heat_colour(map, spot));
  return std::make_shared<const Picture>(std::move(picture));
}

}  // namespace

void HeatLayer::draw_under(Ui& ui, Sketch& sketch) {
  const std::optional<StencilSubject> subject = selected_subject(ui);
  if (!ui.layer(layer_name, true) || !subject) return;
  const Pose pose = *pose_of(ui.selected_live_cast()->cast);
  if (!map_.ask({*subject, normal_facing(pose.facing), all_facings_, all_facings_ ? 96 : 160}))
    ui.stay_awake();
  // A cast that is turned or resized may be shown a moment late, but never with another cast's map.
  if (!map_.answer() || map_.answer()->side == 0) return;
  if (map_.question()->subject == *subject) cast_ = ui.cast;
  if (map_.question()->subject != *subject && cast_ != ui.cast) return;
  const ErrorMap& map = *map_.answer();
  if (std::exchange(pictured_, map_.question()) != map_.question()) picture_ = picture_of(map);
  sketch.picture(picture_, {pose.origin + map.bounds.min, pose.origin + map.bounds.max}, 0.62);
  sketch.legend({Mark::square, palette::missed.faded(0.6), "Often missed"});
  sketch.legend({Mark::square, palette::extra.faded(0.6), "Often wrongly hit"});
  report::fact("heat map", all_facings_ ? "all facings" : "one facing");
}

void HeatLayer::fields(Ui& ui, const StudioState& studio) {
  section(layer_name);
  if (const SceneCast* cast = ui.selected_cast(); cast != nullptr && !info_of(cast->cast.shape.kind).flat)
    return hint("No stencil is baked for this shape: the approximate algorithms answer it as exact does.");
  if (studio.subject() && !studio.subject()->shape) {
    hint("Give the stencil a true shape on the Studio page, to see where it goes wrong.");
    return;
  }
  if (bool shown = ui.layer(layer_name, true); check_field("Show it", shown))
    ui.settings.layers[layer_name] = shown;
  check_field("Mean over all facings", all_facings_);
  hint(
      "The brighter a spot, the likelier it is to be missed (amber) or wrongly hit (pink), wherever the "
      "caster "
      "stands in its cell.");
}

}  // namespace hitgrid::sandbox
