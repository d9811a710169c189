#include "analysis/stencils/text_drawing.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "io/stencils/matrix.hpp"

namespace hitgrid::sandbox {
namespace {

using Lines = std::vector<std::string>;

Lines lines_of(const Drawing& drawing, const io::Conventions& conventions) {
  const std::size_t cells = drawing.cells.size();
  Lines lines{fmt::format("facing {:g}", conventions.facing_out(drawing.facing)),
              fmt::format("{} cell{}", cells, cells == 1 ? "" : "s")};
  for (const std::string& row :
       io::stencils::matrix_rows(io::stencils::on_screen(drawing.cells, conventions))) {
    std::string& line = lines.emplace_back();
    for (const char digit : row) line.append(line.empty() ? 0 : 1, ' ') += ".#o@"[digit - '0'];
  }
  return lines;
}

std::size_t width_of(const Lines& lines) {
  return lines.empty() ? 0 : std::ranges::max_element(lines, {}, &std::string::size)->size();
}

void flush(Lines& band, std::string& text) {
  if (!text.empty()) text += '\n';
  for (const std::string& line : band) text.append(line) += '\n';
  band.clear();
}

}  // namespace

std::string draw_as_text(std::span<const Drawing> drawings, const io::Conventions& conventions) {
  constexpr std::size_t page_width = 100;
  constexpr std::size_t gutter = 4;
  std::string text;
  Lines band;
  for (const Drawing& drawing : drawings) {
    const Lines lines = lines_of(drawing, conventions);
    if (!band.empty() && width_of(band) + gutter + width_of(lines) > page_width) flush(band, text);
    const std::size_t left = band.empty() ? 0 : width_of(band) + gutter;
    band.resize(std::max(band.size(), lines.size()));
    for (std::size_t row = 0; row < lines.size(); ++row)
      band[row].append(left - band[row].size(), ' ') += lines[row];
  }
  flush(band, text);
  return text;
}

}  // namespace hitgrid::sandbox
