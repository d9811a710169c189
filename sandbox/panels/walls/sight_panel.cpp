#include "panels/walls/sight_panel.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "analysis/inspect/flight_inspection.hpp"
#include "panels/kit/report.hpp"
#include "panels/kit/tables.hpp"
#include "panels/kit/words.hpp"

namespace hitgrid::sandbox {
namespace {

constexpr Colour one_way_colour = palette::good;
constexpr std::size_t most_one_way_arrows = 40;

std::string_view name_of_line(TileLine rule) { return tile_line_names()[static_cast<std::size_t>(rule)]; }

void inspect_one(Ui& ui, Slot slot) {
  ui.agent = slot;
  ui.playback.playing = false;
}

void spared_row(Ui& ui, int id, std::string_view what, const std::vector<Slot>& slots) {
  swatch(Mark::disc, palette::agent);
  ImGui::SameLine();
  const std::string count = grouped(static_cast<double>(slots.size()));
  if (list_row(id, what, false, count) && !slots.empty()) inspect_one(ui, slots.front());
  if (!slots.empty()) tooltip("Click to pause and inspect one of them");
  report::fact(fmt::format("count {}", what), count);
}

// True if it was clicked.
bool count_cell(std::string_view name, std::size_t count, Colour colour) {
  ImGui::TableNextColumn();
  text(grouped(static_cast<double>(count)), count > 0 ? colour : palette::dim);
  report::fact(fmt::format("count {}", name), std::to_string(count));
  if (count == 0) return false;
  report::item(name);
  tooltip("Click to pause and inspect one of them");
  return ImGui::IsItemClicked();
}

void tile_line_table(Ui& ui, const SightStudy& study) {
  static constexpr std::array headings{
      Heading{"Tile line", 1.6F, "How a line is tested against tiles"},
      Heading{"Differ", 0.9F, "Agents within this cast for whom it differs from exact lines"},
      Heading{"One way", 1.15F, "Pairs of this cast and an agent in which only one sees the other"},
      Heading{"Tiles", 0.75F, "The mean number of tiles on a line"}};
  const WithFont font(Font::small);
  if (!begin_table("tile lines", headings)) return;
  const Scene& scene = ui.scene();
  for (std::size_t number = 0; number < study.by_line.size(); ++number) {
    const auto rule = static_cast<TileLine>(number);
    const TileLineResult& result = study.by_line[number];
    const bool of_a = rule == scene.walls.lines_a;
    const bool of_b = rule == scene.walls.lines_b && !scene.b_off;
    ImGui::TableNextColumn();
    text(fmt::format("{}{}", name_of_line(rule),
                     of_a && of_b ? " (A, B)"
                     : of_a       ? " (A)"
                     : of_b       ? " (B)"
                                  : ""),
         of_a || of_b ? palette::text : palette::dim);
    if (count_cell(fmt::format("{} differs", name_of_line(rule)), result.differing.size(), palette::missed))
      inspect_one(ui, result.differing.front());
    if (count_cell(fmt::format("{} one way", name_of_line(rule)), result.one_way.size(), one_way_colour))
      inspect_one(ui, result.one_way.front().first);
    ImGui::TableNextColumn();
    text(fmt::format("{:.1f}", result.tiles_per_line), palette::dim);
  }
  ImGui::EndTable();
}

void draw_tested_tiles(Sketch& sketch, const std::vector<SightLine>& lines, bool of_b,
                       const std::string& legend) {
  const Colour colour = of_b ? palette::extra : palette::accent;
  std::size_t count = 0;
  for (const SightLine& line : lines) {
    for (const auto& [box, solid] : line.tiles) {
      // B's are smaller, so that a tile that both test shows both.
      const Box shown = box.grown(-std::min(box.size().x, box.size().y) * (of_b ? 0.2 : 0.03));
      sketch.fill(shown, colour.faded(solid ? 0.6 : 0.13));
      sketch.outline(shown, colour.faded(0.8));
      ++count;
    }
  }
  report::fact(of_b ? "tiles of B" : "tiles of A", std::to_string(count));
  if (count > 0) sketch.legend({Mark::square, colour, legend});
}

void draw_sight_line(Sketch& sketch, const SightLine& line, const std::string& prefix, double nudge) {
  if (!line.blocker) return;
  const Vec2 point = line.blocker->point;
  sketch.line(line.from, point, palette::error, 2);
  sketch.dashes(point, line.to, palette::error.faded(0.8), 1.5);
  sketch.mark(point, Mark::disc, palette::canvas, 8);
  sketch.mark(point, Mark::cross, palette::error, 6);
  const std::optional<Cell>& tile = line.blocker->tile;
  const std::string words =
      prefix + (tile ? fmt::format("tile {}, {}", tile->x, tile->y) : "wall " + line.wall);
  sketch.label({.at = point,
                .text = words,
                .colour = palette::error,
                .nudge = {0, nudge},
                .small = true,
                .boxed = true,
                .rank = 55});
  report::fact("blocked at", fmt::format("{} {}", point.x, point.y));
}

void draw_lines_to_agent(Ui& ui, Sketch& sketch, const LiveCast& live, const Agent& agent) {
  const Scene& scene = ui.scene();
  const WallSetup& walls = scene.walls;
  const bool two = !scene.b_off && walls.lines_a != walls.lines_b;
  const std::vector<SightLine> of_a = sight_lines(scene, live, *ui.agent, agent, walls.lines_a);
  const std::vector<SightLine> of_b =
      two ? sight_lines(scene, live, *ui.agent, agent, walls.lines_b) : std::vector<SightLine>();
  if (walls.has_tiles() && ui.layer("Tiles that a line tested", two || walls.lines_a != TileLine::exact)) {
    draw_tested_tiles(sketch, of_a, false, two ? "Tested by A" : "Tested");
    if (two) draw_tested_tiles(sketch, of_b, true, "Tested by B");
  }
  for (const SightLine& line : of_a) draw_sight_line(sketch, line, two ? "A: " : "", -20);
  for (const SightLine& line : of_b) draw_sight_line(sketch, line, "B: ", 20);
}

}  // namespace

const SightStudy& SightPanel::study(const Ui& ui) {
  const decltype(asked_) question{ui.world.revision(), ui.cast};
  if (std::exchange(asked_, question) != question) {
    const LiveCast* live = ui.selected_live_cast();
    study_ = live != nullptr ? study_sight(ui.scene(), ui.frame(), *live) : SightStudy{};
  }
  return study_;
}

void SightPanel::summary(Ui& ui) {
  const LiveCast* live = ui.selected_live_cast();
  if (live == nullptr) return;
  const SightStudy& found = study(ui);
  if (ui.scene().walls_on(live->map) != nullptr) spared_row(ui, -1, "Behind a wall", found.hidden);
  if (live->cast.above != unbounded || live->cast.below != unbounded)
    spared_row(ui, -2, "Too high or too low", found.out_of_height);
  if (found.by_line.front().tiles_per_line > 0) tile_line_table(ui, found);
  if (found.cut_short)
    hint(fmt::format("Of the first {} within the shape.", counted(SightStudy::most_agents, "agent")));
}

void SightPanel::draw(Ui& ui, Sketch& sketch) {
  const LiveCast* live = ui.selected_live_cast();
  const Scene& scene = ui.scene();
  if (live == nullptr || scene.walls_on(live->map) == nullptr) return;
  // A shot in flight meets the agent somewhere else than where it stands now.
  if (const Agent* agent = ui.selected_agent(); agent != nullptr && !meets_in_flight(scene, *live, *ui.agent))
    draw_lines_to_agent(ui, sketch, *live, *agent);
  if (!scene.walls.has_tiles() || !ui.layer("Sight that is not mutual", true)) return;
  const SightStudy& found = study(ui);
  std::size_t drawn = 0;
  for (std::size_t number = 0; number < found.by_line.size(); ++number) {
    const auto rule = static_cast<TileLine>(number);
    if (rule != scene.walls.lines_a && (rule != scene.walls.lines_b || scene.b_off)) continue;
    for (const auto& [slot, seen] : found.by_line[number].one_way) {
      if (++drawn > most_one_way_arrows) break;
      const Vec2 agent = ui.frame().agents[slot].position;
      const Vec2 margin = (agent - found.eye) * std::min(0.25, sketch.span(8) / distance(agent, found.eye));
      // Beside the selected agent's own line, which would cover it.
      const Vec2 aside = slot == ui.agent ? left_of(margin) * -1 : Vec2{};
      const Vec2 at_eye = found.eye + margin + aside;
      const Vec2 at_agent = agent - margin + aside;
      sketch.arrow(seen ? at_eye : at_agent, seen ? at_agent : at_eye, one_way_colour.faded(0.9), 1.5);
    }
  }
  if (drawn > 0) sketch.legend({{}, one_way_colour, "Sees one way"});
}

}  // namespace hitgrid::sandbox
