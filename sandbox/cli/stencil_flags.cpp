#include "cli/stencil_flags.hpp"

#include <fmt/format.h>

#include <algorithm>

#include <hitgrid/hits/placed_cast.hpp>
#include "analysis/stencils/fairness.hpp"
#include "analysis/stencils/text_drawing.hpp"
#include "io/encounter/casts.hpp"
#include "io/encounter/skills.hpp"
#include "io/stencils/stencil_export.hpp"

namespace hitgrid::cli {
namespace {

std::string flag_of(const ShapeSize& size) { return "--" + std::string(size.name); }

ShapeStencil baked(std::string name, const Shape& shape, const BakeOptions& options) {
  return {{std::move(name), std::make_shared<const Stencil>(bake(shape, options))}, shape};
}

std::vector<ShapeStencil> baked_skills(Call& call) {
  const BakeOptions options = call.bake_options();
  const io::SkillTable table = io::read_skills(call.file("--skills"), call.conventions(), call.notices);
  const io::StencilLibrary library = stencils_of(call, "--stencils");
  const io::StencilLibrary* const own = call.has("--stencils") ? &library : nullptr;
  std::span<const io::Skill> skills = table.skills;
  if (call.has("--skill")) skills = {&table.named(call.text("--skill")), 1};
  std::vector<ShapeStencil> stencils;
  for (const io::Skill& skill : skills) {
    stencils.push_back(io::at_place({table.path, skill.line}, [&] {
      io::SkillFields fields = skill.fields;
      fields.fill_from(call.conventions());
      const Shape shape = shape_in_force(fields.to_cast());
      if (fields.facing_offset.value_or(0) != 0 || fields.forward_offset.value_or(0) != 0)
        call.notices.push_back(
            fmt::format("{}: a stencil leaves out the skill's offsets; apply them to the cast",
                        io::to_text(io::Place{table.path, skill.line})));
      if (shape.kind != ShapeKind::stencil) return baked(skill.name, shape, options);
      return ShapeStencil{{skill.name, io::find_stencil(skill.fields.stencil, own)}};
    }));
  }
  return stencils;
}

std::span<const Drawing> shown_facings(const Stencil& stencil, std::optional<double> facing) {
  const std::span<const Drawing> all = stencil.facings();
  if (!facing) return all;
  const CellSet* const cells = &stencil.at(*facing);
  return {std::ranges::find(all, cells, [](const Drawing& drawing) { return &drawing.cells; }), 1};
}

std::string list_cells(const Call& call, std::span<const io::NamedStencil> entries,
                       std::optional<double> facing, const std::string& name_column) {
  const bool named = !name_column.empty();
  std::size_t count = 0;
  for (const io::NamedStencil& entry : entries) {
    for (const Drawing& drawing : shown_facings(*entry.stencil, facing)) count += drawing.cells.size();
  }
  io::check_cell_list_size(count);
  std::vector<std::string> columns{"dx", "dy"};
  if (named || !facing) columns.insert(columns.begin(), "facing");
  if (named) columns.insert(columns.begin(), name_column);
  io::TableWriter table = call.table(columns);
  for (const io::NamedStencil& entry : entries) {
    for (const Drawing& drawing : shown_facings(*entry.stencil, facing)) {
      std::vector<Cell> cells = drawing.cells.cells();
      std::ranges::sort(cells);
      for (const Cell cell : cells) {
        if (named) table.text(entry.name);
        if (named || !facing) table.number(call.conventions().facing_out(drawing.facing));
        table.integer(cell.x).integer(cell.y);
      }
    }
  }
  return table.finish();
}

// Two characters a cell, so the limit on rows of cells bounds a drawing too.
void check_drawing_size(std::span<const Drawing> drawings) {
  std::size_t cells = 0;
  for (const Drawing& drawing : drawings) {
    const Cell size = drawing.cells.max() - drawing.cells.min() + Cell{1, 1};
    cells += size.x * size.y;
  }
  io::check_cell_list_size(cells);
}

std::string draw(const Call& call, std::span<const io::NamedStencil> entries, std::optional<double> facing) {
  std::string text;
  for (const io::NamedStencil& entry : entries) {
    const std::span<const Drawing> drawings = shown_facings(*entry.stencil, facing);
    check_drawing_size(drawings);
    const sandbox::Fairness fairness = sandbox::measure_fairness(*entry.stencil, call.cell());
    text += fmt::format("{} is {}\n\n{}\n", entry.name, sandbox::verdict_of(fairness, call.conventions()),
                        sandbox::draw_as_text(drawings, call.conventions()));
  }
  return text.append(sandbox::text_drawing_legend(call.conventions()));
}

}  // namespace

std::vector<Flag> shape_flags() {
  return {{"--shape", "SHAPE", "circle, ring, fan, rect, cross or polygon"},
          {"--radius", "R", "Of a circle, ring or fan"},
          {"--inner", "R", "The hole of a ring or fan"},
          {"--angle", "A", "The full opening of a fan"},
          {"--length", "L", "How far a rect reaches ahead, or a cross each way"},
          {"--width", "W", "Of a rect, or of the bars of a cross"},
          {"--back", "L", "How far a rect reaches behind"},
          {"--points", "'X Y ...'", "A polygon's corners, as pairs of ahead and left"},
          {"--skills", "FILE", "Instead of one shape, every skill of this table"},
          {"--skill", "NAME", "Only this one of the skills"},
          {"--stencils", "FILE", "Authored stencils (default: the presets); repeat it, or give a folder",
           false, true}};
}

Shape shape_of(const Call& call) {
  io::SkillFields fields{
      .kind = io::at_place({"--shape"}, [&] { return io::parse_shape(call.text("--shape")); })};
  if (fields.kind == ShapeKind::stencil) {
    throw InputError("--shape: a stencil has no geometry; `hitgrid stencil` shows an authored one");
  }
  for (std::size_t at = 0; at < shape_sizes.size(); ++at) {
    const ShapeSize& size = shape_sizes[at];
    if (!call.has(flag_of(size))) continue;
    const double value = call.number(flag_of(size));
    fields.sizes[at] = size.is_angle() ? call.conventions().opening_in(value) : value;
  }
  fields.points = call.text("--points", "");
  return fields.to_cast().shape;
}

std::vector<ShapeStencil> baked_stencils(Call& call) {
  if (call.has("--shape") == call.has("--skills")) throw InputError("give either --shape or --skills");
  if (call.has("--skills")) return baked_skills(call);
  if (call.has("--skill")) throw InputError("--skill needs a table, given with --skills");
  const Shape shape = shape_of(call);
  return {baked(call.text("--name", info_of(shape.kind).name), shape, call.bake_options())};
}

io::StencilLibrary stencils_of(Call& call, std::string_view flag) {
  return call.has(flag) ? io::read_stencil_files(call.paths(flag), call.conventions(), call.notices)
                        : io::preset_stencils();
}

std::vector<Flag> stencil_output_flags(std::string_view usual_facing) {
  return {{"--facing", "D",
           fmt::format("Show the cells that a cast with this facing uses (default {})", usual_facing)},
          {"--all-facings", "", "Show every facing"},
          {"--cells", "", "List the cells instead of drawing them"},
          {"--export", "FORMAT", "Write the whole stencil as cells, lua, rows, json or cpp"}};
}

void write_stencils(Call& call, std::span<const io::NamedStencil> entries, std::optional<double> usual_facing,
                    const std::string& name_column) {
  if (call.has("--export")) {
    for (const char* flag : {"--facing", "--cells", "--json"}) {
      if (call.has(flag))
        throw InputError(fmt::format("--export writes every facing in its own format; leave out {}", flag));
    }
    std::vector<std::string_view> names;
    for (const io::StencilFormatInfo& format : io::stencil_formats()) names.push_back(format.name);
    const auto format = static_cast<io::StencilFormat>(call.choice("--export", names));
    call.output = io::export_stencils(entries, format, call.conventions(), call.notices);
    return;
  }
  if (call.has("--facing") && call.has("--all-facings"))
    throw InputError("give --facing or --all-facings, not both");
  std::optional<double> facing = call.has("--all-facings") ? std::nullopt : usual_facing;
  if (call.has("--facing")) facing = call.conventions().facing_in(call.number("--facing"));
  const bool listed = call.has("--cells") || call.has("--json");
  call.output = listed ? list_cells(call, entries, facing, name_column) : draw(call, entries, facing);
}

}  // namespace hitgrid::cli
