#include "panels/stencils/assessment_panels.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "panels/kit/fields.hpp"
#include "panels/kit/report.hpp"
#include "panels/kit/words.hpp"
#include "panels/stencils/stencil_view.hpp"

namespace hitgrid::sandbox {
namespace {

std::string units_text(double value) { return value >= 100 ? grouped(value) : fmt::format("{:.3g}", value); }

void share_row(const char* label, std::optional<double> share, const WorstAnswer& worst, Colour colour) {
  std::string words = share ? percent_text(*share) : "no area";
  if (worst.distance > 0) words += fmt::format(", at worst by {}", units_text(worst.distance));
  value_row(label, words, worst.distance > 0 ? colour : palette::text);
  tooltip(
      "As a share of the true area, over every place of the caster in its cell and every facing. "
      "The distance is that of the worst wrong answer from the true edge.");
}

void spread_row(const char* label, double least, double most, double spread) {
  std::string words = units_text(least);
  if (units_text(most) != words) {
    words += " to " + units_text(most) +
             (std::isfinite(spread) ? fmt::format(" (+{})", percent_text(spread)) : "");
  } else {
    words += " in every facing";
  }
  value_row(label, words, spread > default_max_spread ? palette::error : palette::text);
}

void fairness_rows(const Fairness& fairness) {
  value_row("Fairness", fairness.fair ? "fair" : "unfair: some facings gain",
            fairness.fair ? palette::good : palette::error);
  tooltip(fmt::format("Unfair when one facing has over {} more cells or reach than another.",
                      percent_text(default_max_spread)));
  const auto [fewest, most] = std::ranges::minmax(fairness.facings, {}, &FacingStrength::cells);
  spread_row("Cells", static_cast<double>(fewest.cells), static_cast<double>(most.cells),
             fairness.cells_spread);
  const auto [nearest, farthest] = std::ranges::minmax(fairness.facings, {}, &FacingStrength::reach);
  spread_row("Reach", nearest.reach, farthest.reach, fairness.reach_spread);
}

// Name and cells on the first line, reach and error on the second.
void tile_words(const StencilAssessment& assessment, std::size_t number, const Box& tile) {
  const FacingStrength& strength = assessment.fairness.facings[number];
  const double line = ImGui::GetTextLineHeight();
  const auto put = [&](double level, const std::string& left, Colour left_colour, const std::string& right,
                       Colour colour) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const double left_end = tile.min.x + pt(6) + text_width(left);
    const double start = tile.max.x - pt(6) - text_width(right);
    draw_text(list, {tile.min.x + pt(6), level}, left, left_colour);
    if (start > left_end) draw_text(list, {start, level}, right, colour);
  };
  const Colour mark = strength.favoured ? palette::error : palette::dim;
  put(tile.max.y - 2 * line - pt(5), facing_text(strength.facing), palette::text,
      (strength.favoured ? "! " : "") + counted(strength.cells, "cell"), mark);
  const std::optional<double> error =
      assessment.fidelity ? assessment.fidelity->by_facing[number].error() : std::nullopt;
  put(tile.max.y - line - pt(4), "reach " + units_text(strength.reach), mark,
      error ? percent_text(*error) : "", palette::missed);
}

void tile_picture(const Drawing& drawing, const StencilSubject& subject, Camera camera, Vec2 largest) {
  const CellSize cell = subject.grid.cell;
  const Vec2 centre = extent_of(drawing, subject.shape, cell).centre();
  camera.fit({centre - largest * 0.54, centre + largest * 0.54});
  const StencilView view(camera, cell);
  view.cells(drawing.cells, palette::stencil.faded(0.62));
  view.grid();
  if (subject.shape) view.true_shape(*subject.shape, drawing.facing, 1);
  view.caster(drawing.facing, 7);
}

}  // namespace

void assessment_rows(const StudioState& studio) {
  const StencilAssessment* assessment = studio.assessment();
  if (assessment == nullptr) {
    if (studio.measuring()) hint("Measuring…");
    return;
  }
  if (!assessment->stencil) {
    paragraph(capitalised(assessment->fault), palette::error);
    return;
  }
  ImGui::PushStyleVar(ImGuiStyleVar_Alpha, studio.measuring() ? 0.6F : 1.0F);
  if (assessment->fidelity) {
    const Fidelity& overall = assessment->fidelity->overall;
    share_row("Missed", overall.missed(), overall.worst_missed, palette::missed);
    share_row("Added", overall.added(), overall.worst_added, palette::extra);
  } else {
    value_row("Fidelity", "needs a true shape", palette::dim);
  }
  fairness_rows(assessment->fairness);
  ImGui::PopStyleVar();
}

void facing_strip(const Ui& ui, StudioState& studio, bool choosing) {
  const StencilAssessment& assessment = *studio.assessment();
  const StencilSubject& subject = studio.assessed();
  const std::span<const Drawing> facings = assessment.stencil->facings();
  Vec2 largest;
  for (const Drawing& drawing : facings) {
    const Vec2 size = extent_of(drawing, subject.shape, subject.grid.cell).size();
    largest = {std::max(largest.x, size.x), std::max(largest.y, size.y)};
  }
  const WithFont font(Font::small);
  ImGui::BeginChild("facings", {}, {}, ImGuiWindowFlags_HorizontalScrollbar);
  const float width = std::clamp(shared_width(static_cast<int>(facings.size())), pt(96), pt(190));
  const float height = std::max(ImGui::GetContentRegionAvail().y, pt(60));
  for (std::size_t number = 0; number < facings.size(); ++number) {
    const Drawing& drawing = facings[number];
    if (number > 0) ImGui::SameLine();
    const Vec2 corner = from_im(ImGui::GetCursorScreenPos());
    ImGui::PushID(static_cast<int>(number));
    if (ImGui::InvisibleButton("facing", {width, height}) && choosing) studio.facing = drawing.facing;
    ImGui::PopID();
    if (!ImGui::IsItemVisible()) continue;
    report::item("facing " + exact_text(drawing.facing));
    const Box tile{corner, corner + Vec2{width, height}};
    const Box picture{corner, tile.max - Vec2{0, 2 * ImGui::GetTextLineHeight() + pt(8)}};
    ImDrawList& list = *ImGui::GetWindowDrawList();
    fill_box(list, tile, palette::canvas, pt(4));
    tile_picture(drawing, subject, {.viewport = picture, .y_down = ui.camera.y_down}, largest);
    tile_words(assessment, number, tile);
    const bool chosen = choosing && drawing.facing == studio.facing;
    if (chosen || (choosing && ImGui::IsItemHovered())) {
      stroke_box(list, tile, chosen ? palette::accent : palette::border, pt(4), pt(1.5));
    }
    tooltip(fmt::format("{}The share is the area missed and added in the facings that use this drawing.",
                        assessment.fairness.facings[number].favoured
                            ? "This facing has more cells or reach than is fair. "
                            : ""));
  }
  ImGui::EndChild();
}

}  // namespace hitgrid::sandbox
