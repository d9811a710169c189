#include "panels/areas/area_layer.hpp"

#include <algorithm>
#include <numeric>

namespace hitgrid::sandbox {
namespace {

constexpr double speck_points = 3;
constexpr std::size_t most_names = 60;

double surface(const Box& box) { return box.empty() ? 0 : box.size().x * box.size().y; }

// Cutting such a scribble into triangles would stall the window, so it gets only its outline.
bool too_tangled(const Loop& loop, const Box& bounds) {
  double climb = 0;
  for (std::size_t end = 1; end < loop.size(); ++end) climb += std::abs(loop[end].y - loop[end - 1].y);
  const double edges_a_row = climb / bounds.size().y;
  return edges_a_row * std::max(static_cast<double>(loop.size()), edges_a_row * edges_a_row) > 2e6;
}

Colour colour_on_floor(const Sketch& sketch, const Area& area) {
  return dimmed_unless(sketch.camera().floor.shows_range(area.min_z, area.max_z), colour_of(area));
}

}  // namespace

Colour colour_of(const Area& area) { return palette::series[area.id % palette::series.size()]; }

Loop drawn_outline(const Area& area, const Sketch& sketch) {
  const double radius = length(area.frame.half_size) / sketch.span(1);
  return outline_points(area, static_cast<int>(std::clamp(6 * std::sqrt(radius), 16.0, 2048.0)));
}

void AreaLayer::take(const std::shared_ptr<const IndexedMap>& indexed) {
  indexed_ = indexed;
  drawings_.assign(map().areas().size(), {});
  smallest_first_.resize(drawings_.size());
  std::iota(smallest_first_.begin(), smallest_first_.end(), 0);
  std::sort(smallest_first_.begin(), smallest_first_.end(), [&](AreaIndex a, AreaIndex b) {
    return std::pair{map().surface(a), a} < std::pair{map().surface(b), b};
  });
}

void AreaLayer::fill(Sketch& sketch, AreaIndex area, double opacity) {
  const Area& shown = map().areas()[area];
  const Colour tint = colour_on_floor(sketch, shown).faded(opacity);
  if (shown.kind != OutlineKind::polygon) {
    sketch.fill(std::array{drawn_outline(shown, sketch)}, tint);
    return;
  }
  auto& triangles = drawings_[area].triangles;
  if (!triangles)
    triangles = too_tangled(shown.vertices, map().bounds(area)) ? Loop{} : triangulate({&shown.vertices, 1});
  sketch.triangles(*triangles, tint);
}

std::optional<Vec2> AreaLayer::visible_spot(const Sketch& sketch, AreaIndex area) {
  Drawing& drawing = drawings_[area];
  const Box bounds = map().bounds(area);
  if (!drawing.name_spot) drawing.name_spot = name_spot(map(), area, bounds).value_or(bounds.centre());
  const Box window = sketch.camera().visible().grown(-sketch.span(44));
  const auto usable = [&](Vec2 spot) { return window.contains(spot) && !any_contains(look_.taken, spot); };
  if (usable(*drawing.name_spot)) return drawing.name_spot;
  if (!drawing.spot_in_view || !usable(*drawing.spot_in_view))
    drawing.spot_in_view = name_spot(map(), area, window, look_.taken);
  return drawing.spot_in_view;
}

void AreaLayer::draw_names(Sketch& sketch) {
  const Box view = sketch.camera().visible();
  std::size_t named = 0;
  for (auto area = seen_.rbegin(); area != seen_.rend() && named < most_names; ++area) {
    if (*area == look_.hovered || *area == look_.selected) continue;
    const Area& shown = map().areas()[*area];
    // A name much wider than its area would seem to be a neighbour's.
    const Vec2 room = common_part(map().bounds(*area), view).size() * (1 / sketch.span(1));
    if (room.y < 12 || room.x < std::clamp(3.0 * static_cast<double>(shown.name.size()), 24.0, 90.0))
      continue;
    ++named;
    const std::optional<Vec2> spot = visible_spot(sketch, *area);
    if (!spot) continue;
    sketch.label({.at = *spot,
                  .text = title_of(shown),
                  .colour = blend(colour_of(shown), look_.quiet ? palette::dim : palette::text, 0.45),
                  .small = look_.quiet || room.x < 160,
                  .boxed = look_.over_picture || (!look_.quiet && seen_.size() > most_names),
                  .rank = look_.quiet ? -1 : 0});
  }
}

void AreaLayer::light_up(Sketch& sketch, AreaIndex area, Colour colour, std::optional<Vec2> mouse) {
  const Area& shown = map().areas()[area];
  sketch.outline(drawn_outline(shown, sketch), colour, look_.quiet ? 1.5 : 2);
  const std::optional<Vec2> spot = visible_spot(sketch, area);
  if (!spot && !mouse) return;
  // Clear of the mouse, of a small area, and of the handle in the middle of a selected one.
  const bool above = !spot || !mouse || length(map().bounds(area).size()) < sketch.span(90);
  sketch.label({.at = spot ? *spot : *mouse,
                .text = title_of(shown),
                .colour = blend(colour, palette::text, 0.4),
                .nudge = {0, above ? -22.0 : 0.0},
                .boxed = true,
                .rank = 5});
}

void AreaLayer::draw_tints(Sketch& sketch, const std::shared_ptr<const IndexedMap>& indexed, AreaLook look) {
  if (indexed != indexed_) take(indexed);
  look_ = std::move(look);
  const Box view = sketch.camera().visible();
  seen_.clear();
  for (const AreaIndex area : smallest_first_) {
    const Box bounds = map().bounds(area);
    if (!bounds.overlaps(view)) continue;
    if (length(bounds.size()) >= sketch.span(speck_points)) {
      seen_.push_back(area);
    } else {
      sketch.mark(bounds.centre(), Mark::square,
                  colour_of(map().areas()[area]).faded(look_.quiet ? 0.3 : 0.7), 1);
    }
  }
  // Software GL pays for each pixel filled, so once the view is covered this often the larger areas go
  // without.
  double ground_left = look_.tinted ? surface(view) * (look_.quiet ? 1 : 4) : -1;
  for (const AreaIndex area : seen_) {
    ground_left -= surface(common_part(map().bounds(area), view));
    if (ground_left < 0) break;
    fill(sketch, area, look_.quiet ? 0.04 : 0.1);
  }
  if (look_.hovered == look_.selected) look_.hovered = no_area;
  for (const AreaIndex lit : {look_.hovered, look_.selected}) {
    if (lit != no_area) fill(sketch, lit, look_.quiet ? 0.07 : 0.13);
  }
}

void AreaLayer::draw_lines(Sketch& sketch) {
  for (std::size_t place = seen_.size(); place-- > 0;) {
    const Area& shown = map().areas()[seen_[place]];
    const Colour line = colour_on_floor(sketch, shown).faded(look_.quiet ? 0.36 : 0.75);
    if (shown.kind == OutlineKind::polygon) {
      sketch.outline(shown.vertices, line);
    } else {
      sketch.outline(drawn_outline(shown, sketch), line);
    }
  }
  draw_names(sketch);
  if (look_.hovered != no_area)
    light_up(sketch, look_.hovered, colour_of(map().areas()[look_.hovered]), look_.mouse);
  if (look_.selected != no_area) light_up(sketch, look_.selected, palette::selected, std::nullopt);
  seen_.clear();
  look_ = {};
}

}  // namespace hitgrid::sandbox
