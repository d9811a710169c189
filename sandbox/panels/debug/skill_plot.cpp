#include "panels/debug/skill_plot.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "analysis/cases/scene_conversion.hpp"
#include "analysis/explain/border_words.hpp"
#include "panels/kit/charts.hpp"
#include "panels/kit/fields.hpp"
#include "panels/kit/report.hpp"
#include "panels/kit/words.hpp"
#include "panels/shared/cast_list.hpp"
#include "render/outlines.hpp"

namespace hitgrid::sandbox {
namespace {

constexpr double side_column_points = 230;

struct PointLook {
  Mark mark;
  Colour colour;
  const char* words;
};

/// The right answers come first, so that they are drawn under the wrong ones.
constexpr std::array<PointLook, 4> point_looks{{{Mark::disc, palette::agent, "missed"},
                                                {Mark::disc, palette::both, "hit"},
                                                {Mark::ring, palette::missed, "missed, though inside"},
                                                {Mark::cross, palette::extra, "hit, though outside"}}};

std::size_t look_of(const SkillPoint& point) {
  return (point.answered ? 1U : 0U) + (point.answered != point.declared_hit ? 2U : 0U);
}

void draw_point(ImDrawList& list, Vec2 at, const PointLook& look) {
  const double size = pt(look.mark == Mark::disc ? 1.5 : 3);
  if (look.mark == Mark::disc) return fill_box(list, Box{at, at}.grown(size), look.colour);
  if (look.mark == Mark::ring)
    return list.AddCircle(to_im(at), static_cast<float>(size), look.colour.packed(), 8, pt(1.2));
  for (const Vec2 arm : {Vec2{size, size}, Vec2{size, -size}})
    list.AddLine(to_im(at - arm), to_im(at + arm), look.colour.packed(), pt(1.2));
}

void draw_border(ImDrawList& list, const Camera& camera, const Cast& cast, Colour colour) {
  for (const Loop& loop : loops_of(PlacedShape(shape_in_force(cast), {}), camera)) {
    std::vector<ImVec2> points;
    for (const Vec2 point : loop) {
      // A repeated point, as on an apex, would thicken the lines that meet there.
      const Vec2 at = camera.to_screen(point);
      if (points.empty() || distance(at, from_im(points.back())) > 0.5) points.push_back(to_im(at));
    }
    if (points.size() > 1 && distance(from_im(points.front()), from_im(points.back())) > 0.5)
      points.push_back(points.front());
    stroke_path(list, points, colour, pt(1.5));
  }
}

double rule_spacing(const Camera& camera) { return round_up(pt(48) / camera.zoom); }

void draw_rules(ImDrawList& list, const Camera& camera) {
  const Box& box = camera.viewport;
  const Box ground = camera.visible();
  const double spacing = rule_spacing(camera);
  const auto colour = [](std::int64_t rule) { return palette::border.faded(rule == 0 ? 1 : 0.45); };
  const Cell first = cell_of(ground.min, {spacing, spacing});
  const Cell last = cell_of(ground.max, {spacing, spacing});
  for (std::int64_t rule = first.x; rule <= last.x; ++rule) {
    const double x = std::round(camera.to_screen({static_cast<double>(rule) * spacing, 0}).x);
    fill_box(list, {{x, box.min.y}, {x + 1, box.max.y}}, colour(rule));
  }
  for (std::int64_t rule = first.y; rule <= last.y; ++rule) {
    const double y = std::round(camera.to_screen({0, static_cast<double>(rule) * spacing}).y);
    fill_box(list, {{box.min.x, y}, {box.max.x, y + 1}}, colour(rule));
  }
}

void draw_plot_caption(ImDrawList& list, const Camera& camera) {
  const WithFont font(Font::small);
  const std::string words =
      fmt::format("Ahead is to the right. Squares of {}.", readable(rule_spacing(camera)));
  const Vec2 size{text_width(words), ImGui::GetTextLineHeight()};
  const Vec2 at{camera.viewport.min.x + pt(4), camera.viewport.max.y - size.y - pt(4)};
  fill_box(list, Box{at, at + size}.grown(pt(4)), palette::canvas);
  draw_text(list, at, words, palette::dim);
}

std::string range_words(const SizeFit& size) {
  if (size.least && size.most) {
    const std::string least = readable(*size.least);
    const std::string most = readable(*size.most);
    return least == most ? "The answers allow no other."
                         : fmt::format("The answers allow {} to {}.", least, most);
  }
  if (size.least) return fmt::format("The answers allow {} or more.", readable(*size.least));
  return size.most ? fmt::format("The answers allow up to {}.", readable(*size.most))
                   : "No answer depends on it.";
}

void show_sizes(const SkillFit& fit) {
  section("Best fit");
  for (const SizeFit& size : fit.sizes) {
    const bool changed = size.fitted != size.declared;
    const std::string value =
        changed ? fmt::format("{}, not {}", size.fitted, size.declared) : exact_text(size.fitted);
    value_row(capitalised(size.size.name).c_str(), value, changed ? palette::good : palette::text);
    report::fact(fmt::format("fitted {}", size.size.name), exact_text(size.fitted));
    hint(range_words(size));
  }
  if (fit.sizes.empty()) hint("A polygon has no sizes to fit.");
  section(fmt::format("In {}", counted(fit.casts, "cast")));
  const auto entry = [](std::optional<Mark> mark, Colour colour, const std::string& words) {
    swatch(mark, colour);
    ImGui::SameLine();
    text(words);
  };
  for (const std::size_t look : {1U, 0U, 3U, 2U}) {
    const auto count = static_cast<double>(std::ranges::count(fit.points, look, look_of));
    entry(point_looks[look].mark, point_looks[look].colour,
          fmt::format("{} {}", grouped(count), point_looks[look].words));
  }
  entry(std::nullopt, palette::outline, "declared shape");
  if (fit.fitted != fit.declared) entry(std::nullopt, palette::good, "best fit");
  hint("Marks are the agents' positions, without their bodies. Click one to go to it.");
}

}  // namespace

void SkillPlot::open(const Ui& ui) {
  open_ = true;
  scene_ = ui.world.shared_scene();
  fitted_.reset();
  start(std::nullopt,
        ui.selected_live_cast() != nullptr ? std::optional(ui.selected_live_cast()->index) : std::nullopt);
}

void SkillPlot::start(std::optional<std::size_t> skill, std::optional<std::size_t> cast) {
  job_.start([scene = scene_, skill, cast] {
    const io::Encounter encounter = encounter_of(*scene);
    const std::vector<SkillCasts> skills = skills_in(encounter);
    Fitted fitted{.chosen = skill.value_or(0)};
    for (const SkillCasts& one : skills) {
      if (cast && std::ranges::binary_search(one.casts, *cast)) fitted.chosen = fitted.names.size();
      fitted.names.push_back(one.name);
    }
    if (!skills.empty())
      fitted.fit = fit_skill(encounter, answers_of(*scene), skills[fitted.chosen], scene->grid.cell);
    return fitted;
  });
}

const SkillPoint* SkillPlot::plot(const Ui& ui, const SkillFit& fit) const {
  const double height = std::clamp<double>(ImGui::GetIO().DisplaySize.y - pt(230), pt(120), pt(470));
  Camera camera{.viewport = chart_area("skill plot",
                                       {ImGui::GetContentRegionAvail().x - pt(side_column_points), height}),
                .y_down = ui.camera.y_down};
  const bool hovered = ImGui::IsItemHovered();
  const bool clicked = ImGui::IsItemClicked();
  camera.fit(fit.bounds());
  ImDrawList& list = *ImGui::GetWindowDrawList();
  fill_box(list, camera.viewport, palette::canvas, pt(2));
  list.PushClipRect(to_im(camera.viewport.min), to_im(camera.viewport.max), true);
  draw_rules(list, camera);
  const SkillPoint* nearest = nullptr;
  double least = pt(7);
  for (std::size_t look = 0; look < point_looks.size(); ++look) {
    for (const SkillPoint& point : fit.points) {
      const Vec2 at = camera.to_screen(point.agent.position);
      if (look_of(point) != look || !camera.viewport.contains(at)) continue;
      draw_point(list, at, point_looks[look]);
      if (const double away = distance(at, from_im(ImGui::GetIO().MousePos)); hovered && away <= least) {
        least = away;
        nearest = &point;
      }
    }
  }
  draw_border(list, camera, fit.declared, palette::outline);
  if (fit.fitted != fit.declared) draw_border(list, camera, fit.fitted, palette::good);
  draw_plot_caption(list, camera);
  if (nearest != nullptr) {
    const Agent& agent = nearest->agent;
    list.AddCircle(to_im(camera.to_screen(agent.position)),
                   std::max(pt(5), static_cast<float>(agent.body * camera.zoom)), palette::selected.packed(),
                   0, pt(1.5));
    tooltip(fmt::format("Cast {}, agent {}: {}\n{} ahead, {} left, body {}",
                        io::to_text(scene_->casts[nearest->cast].id),
                        io::to_text(scene_->id_of(nearest->slot)), point_looks[look_of(*nearest)].words,
                        readable(agent.position.x), readable(agent.position.y), readable(agent.body)));
  }
  list.PopClipRect();
  return clicked ? nearest : nullptr;
}

void SkillPlot::show(Ui& ui) {
  if (auto outcome = job_.take()) {
    if (!outcome->value) ui.complain(outcome->error);
    open_ = open_ && outcome->value;
    fitted_ = std::move(outcome->value);
  }
  if (job_.running()) ui.stay_awake();
  if (scene_ != ui.world.shared_scene()) open_ = false;
  if (!begin_dialog("A skill's hits and misses", open_, 860)) return;
  if (!fitted_ || !fitted_->fit) {
    hint(fitted_ ? "These casts have no one border to plot: they are stencils, chains or shots in flight."
                 : "Fitting…");
  } else {
    const SkillFit& fit = *fitted_->fit;
    if (choice_field("Skill", fitted_->chosen, fitted_->names)) start(fitted_->chosen, std::nullopt);
    const std::string verdict = job_.running() ? "Fitting…" : capitalised(fit.verdict()) + ".";
    paragraph(verdict, job_.running()              ? palette::dim
                       : fit.wrong_as_declared > 0 ? palette::missed
                                                   : palette::good);
    report::fact("skill fit", verdict);
    if (const SkillPoint* point = plot(ui, fit)) {
      ui.agent = point->slot;
      go_to_cast(ui, point->cast);
      open_ = false;
    }
    ImGui::SameLine(0, pt(14));
    begin_child("sizes", {0, ImGui::GetItemRectSize().y});
    show_sizes(fit);
    ImGui::EndChild();
  }
  if (button("Close", true, pt(90))) open_ = false;
  if (!open_) ImGui::CloseCurrentPopup();
  end_dialog();
}

}  // namespace hitgrid::sandbox
