#include "panels/debug/import_preview.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "panels/kit/charts.hpp"
#include "panels/kit/report.hpp"
#include "panels/kit/words.hpp"
#include "panels/shared/cast_handles.hpp"
#include "panels/shared/cast_layer.hpp"
#include "render/outlines.hpp"
#include "render/polygons.hpp"

namespace hitgrid::sandbox {
namespace {

constexpr int most_dots = 1500;

void draw_agents(ImDrawList& list, const Camera& camera, const Frame& frame, const LiveCast& live) {
  int drawn = 0;
  for (Slot slot = 0; slot < frame.agents.size() && drawn < most_dots; ++slot) {
    const Vec2 at = camera.to_screen(frame.agents[slot].position);
    if (!frame.exists(slot) || !camera.viewport.contains(at)) continue;
    ++drawn;
    const bool by_rule = live.hit_by_a(slot);
    const bool by_them = live.hit_by_b(slot);
    if (by_rule == by_them) {
      list.AddCircleFilled(to_im(at), pt(by_rule ? 3 : 2),
                           (by_rule ? palette::both : palette::agent).packed(), 8);
    } else if (by_rule) {
      list.AddCircle(to_im(at), pt(4), palette::missed.packed(), 10, pt(1.5));
    } else {
      for (const double way : {pt(3), -pt(3)}) {
        list.AddLine(to_im(at + Vec2{pt(3), way}), to_im(at - Vec2{pt(3), way}), palette::extra.packed(),
                     pt(1.5));
      }
    }
  }
}

void draw_wall_edges(ImDrawList& list, const Camera& camera, const Walls& walls, double elevation) {
  std::vector<WallEdge> edges = walls.edges_in(camera.visible(), {elevation});
  edges.resize(std::min<std::size_t>(edges.size(), most_dots));
  for (WallEdge& edge : edges) {
    if (clip_segment(edge.from, edge.to, camera.visible()))
      list.AddLine(to_im(camera.to_screen(edge.from)), to_im(camera.to_screen(edge.to)),
                   palette::dim.packed(), pt(2));
  }
}

}  // namespace

void ImportPreview::take(const Scene& scene) {
  auto alone = std::make_shared<Scene>(scene);
  alone->solo = true;
  if (!scene.has_answers) alone->b = scene.a;
  world_.open(std::move(alone));
  choose(cast_ < scene.casts.size() ? cast_ : 0);
}

void ImportPreview::choose(std::size_t cast) {
  const Scene& scene = world_.scene();
  cast_ = cast;
  if (cast >= scene.casts.size()) return;
  world_.change(world_.shared_scene(), cast);
  if (scene.casts[cast].time) world_.seek(world_.timeline().step_of(*scene.moment_of(scene.casts[cast])));
}

void ImportPreview::show(Vec2 size) {
  const std::size_t count = world_.scene().casts.size();
  if (icon_button(Icon::step_back, "Preview the previous cast", count > 1))
    choose((cast_ + count - 1) % count);
  ImGui::SameLine();
  if (icon_button(Icon::step_on, "Preview the next cast", count > 1)) choose((cast_ + 1) % count);
  const LiveCast* live = world_.frame().live(cast_);
  if (live == nullptr) return;
  ImGui::SameLine();
  const std::string hits = counted(live->both.size() + live->missed.size(), "hit");
  text(elided(fmt::format("{}: {}", title_of(world_.scene().casts[cast_]), hits),
              ImGui::GetContentRegionAvail().x));
  report::fact("preview", hits);

  Camera camera{.viewport = chart_area("preview", size)};
  const PlacedShape placed(shape_in_force(live->cast), landing_of(live->cast));
  // Centred on the cast and the same size in every facing, so that a change of convention is seen to turn it.
  const Box box = PlacedShape(shape_in_force(live->cast), {}).bounds();
  const double reach = std::max({box.max.x, box.max.y, -box.min.x,
                                 live->cast.stencil != nullptr ? 5 * world_.scene().grid.cell.width : 0});
  camera.fit(Box{placed.pose().origin, placed.pose().origin}.grown(1.3 * reach));
  ImDrawList& list = *ImGui::GetWindowDrawList();
  fill_box(list, camera.viewport, palette::canvas, pt(4));
  list.PushClipRect(to_im(camera.viewport.min), to_im(camera.viewport.max), true);
  if (const Walls* walls = world_.scene().walls_met(live->index, live->map))
    draw_wall_edges(list, camera, *walls, live->cast.elevation);
  draw_agents(list, camera, world_.frame(), *live);
  for (const Loop& loop : loops_of(placed, camera)) {
    std::vector<ImVec2> points;
    for (const Vec2 point : loop) points.push_back(to_im(camera.to_screen(point)));
    points.push_back(points.front());
    stroke_path(list, points, palette::outline, pt(1.5));
  }
  list.PopClipRect();
}

}  // namespace hitgrid::sandbox
