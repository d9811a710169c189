#include <algorithm>
#include <hitgrid/stencil/checks.hpp>

#include "document/shape_fields.hpp"
#include "document/skill_sheet.hpp"
#include "document/stencil_design.hpp"
#include "io/toml/archive.hpp"

// The [stencils] table of a scene file.
namespace hitgrid::sandbox {
namespace {

struct SavedStencil {
  std::string name;
  std::string fault;
  StencilDesign design{.drawings = {}};
};

CellRun run_of(const Archive& archive, const std::vector<double>& row) {
  const auto is_whole = [](double value) { return value == std::floor(value); };
  if (row.size() != 3 || !std::ranges::all_of(row, is_whole) || row[1] > row[2]) {
    archive.fail("runs",
                 "must each be three whole numbers, [dy, first dx, last dx], with first at most last");
  }
  const double columns = std::max(row[2], 0.0) - std::min(row[1], 0.0) + 1;
  const double rows = std::abs(row[0]) + 1;
  if (std::max(columns, rows) > max_stencil_side) refuse_stencil_size(columns, rows);
  return {static_cast<std::int32_t>(row[0]), static_cast<std::int32_t>(row[1]),
          static_cast<std::int32_t>(row[2])};
}

void drawing_fields(Archive& archive, Drawing& drawing) {
  archive.field("facing", drawing.facing);
  Archive::Rows rows;
  for (const CellRun run : drawing.cells.runs())
    rows.push_back({1.0 * run.dy, 1.0 * run.first, 1.0 * run.last});
  archive.field("runs", rows);
  if (!archive.reading()) return;
  std::vector<CellRun> runs;
  runs.reserve(rows.size());
  for (const std::vector<double>& row : rows) runs.push_back(run_of(archive, row));
  drawing.cells = CellSet(std::move(runs));
}

void true_shape_fields(Archive& archive, std::optional<Shape>& shape) {
  if (archive.has("shape")) shape.emplace();
  if (!shape) return;
  describe(archive, *shape);
  if (shape->kind == ShapeKind::target || shape->kind == ShapeKind::stencil) {
    archive.fail("shape", "is not one that a stencil can stand for");
  }
}

void stencil_fields(Archive& archive, SavedStencil& saved, StencilSetup& setup) {
  archive.field("name", saved.name);
  archive.field_unless_default("fault", saved.fault);
  archive.field_unless_default("quarter_turns", saved.design.quarter_turns, true);
  true_shape_fields(archive, saved.design.true_shape);
  archive.list("drawing", saved.design.drawings, [&](Drawing& drawing) { drawing_fields(archive, drawing); });
  if (!archive.reading()) return;
  if (std::ranges::count(setup.library.entries, saved.name, &io::NamedStencil::name) > 0) {
    archive.fail("name", "is that of an earlier stencil");
  }
  if (!saved.fault.empty()) {
    setup.library.entries.push_back({.name = saved.name, .fault = saved.fault});
    return;
  }
  if (saved.design.drawings.empty()) archive.fail("drawing", "is missing");
  put_design(setup, saved.name, saved.design);
}

// Line by line, so that a scene file stays readable.
void text_lines(Archive& archive, std::string_view name, std::string& text) {
  std::vector<std::string> lines;
  for (std::size_t start = 0; !archive.reading() && start < text.size(); start += lines.back().size()) {
    const std::size_t end = text.find('\n', start);
    lines.push_back(text.substr(start, end == std::string::npos ? end : end + 1 - start));
  }
  archive.field(name, lines);
  if (!archive.reading()) return;
  text.clear();
  for (const std::string& line : lines) text += line;
}

void sheet_fields(Archive& archive, std::shared_ptr<const SkillSheet>& sheet) {
  if (!archive.reading() && !sheet) return;
  for (const io::Skill& skill : sheet ? std::span(sheet->skills()) : std::span<const io::Skill>()) {
    if (skill.fields.kind) require_format_of(archive, *skill.fields.kind);
  }
  io::TextFile file = sheet ? sheet->file() : io::TextFile{};
  io::Conventions conventions = sheet ? sheet->conventions() : io::Conventions{};
  std::string columns = column_names_text(conventions);
  archive.field_unless_default("file", file.path);
  archive.field_unless_default("encoding", file.encoding);
  archive.field_unless_default("byte_order_mark", file.byte_order_mark);
  archive.field_unless_default("radians", conventions.radians);
  if (!sheet || sheet->document().column("facing_offset"))
    archive.field_since(2, "clockwise", conventions.clockwise);
  archive.choice_since(2, "bodies", conventions.bodies, bodies_names());
  archive.field_since(2, "extra_reach", conventions.extra_reach.fixed);
  archive.field_since(2, "caster_reach", conventions.extra_reach.caster);
  archive.field_unless_default("columns", columns);
  text_lines(archive, "lines", file.text);
  std::string on_disk = sheet ? sheet->on_disk() : file.text;
  if (archive.has("saved_lines") || on_disk != file.text) text_lines(archive, "saved_lines", on_disk);
  if (!archive.reading()) return;
  if (!columns.empty()) conventions.columns = io::parse_column_names(columns);
  conventions.encoding = file.encoding;
  io::Notices notices;
  sheet = std::make_shared<const SkillSheet>(file, conventions, notices, on_disk);
}

}  // namespace

void describe(Archive& archive, StencilSetup& setup) {
  std::vector<SavedStencil> stencils;
  for (const io::NamedStencil& entry : setup.library.entries) {
    if (std::ranges::count(stencils, entry.name, &SavedStencil::name) > 0) continue;  // No cast can name it.
    SavedStencil& saved = stencils.emplace_back(SavedStencil{entry.name, entry.fault});
    if (entry.stencil) saved.design = *design_named(setup, entry.name);
  }
  archive.list("stencil", stencils, [&](SavedStencil& saved) { stencil_fields(archive, saved, setup); });
  archive.table("skills", [&] { sheet_fields(archive, setup.skills); });
}

}  // namespace hitgrid::sandbox
