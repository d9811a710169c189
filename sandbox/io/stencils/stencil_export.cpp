#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <hitgrid/geometry/angle.hpp>
#include <hitgrid/stencil/checks.hpp>
#include <map>

#include "io/stencils/formats.hpp"
#include "io/stencils/lua_tokens.hpp"
#include "io/stencils/matrix.hpp"
#include "io/stencils/stencil_export.hpp"
#include "io/tables/table_header.hpp"
#include "io/tables/table_writer.hpp"

namespace hitgrid::io {
namespace {

using stencils::diagonal_facing;
using stencils::straight_facing;

constexpr std::array<StencilFormatInfo, 5> formats{{
    {StencilFormat::cells, "cells", ".csv", "a cell list"},
    {StencilFormat::lua, "lua", ".lua", "a Lua matrix"},
    {StencilFormat::rows, "rows", ".txt", "rows of digits"},
    {StencilFormat::json, "json", ".json", "JSON"},
    {StencilFormat::cpp, "cpp", ".hpp", "a C++ header"},
}};

[[noreturn]] void refuse(const NamedStencil& entry, StencilFormat format, std::string_view reason) {
  throw InputError(fmt::format("{} cannot hold the stencil {}: {}. The formats json and cpp hold any stencil",
                               formats.at(static_cast<std::size_t>(format)).title, in_quotes(entry.name),
                               reason));
}

// Compares at each of `a`'s facings, and to both sides of where it changes to the next.
bool agrees_with(const Stencil& a, const Stencil& b) {
  const std::span<const Drawing> facings = a.facings();
  for (std::size_t number = 0; number < facings.size(); ++number) {
    const double facing = facings[number].facing;
    const double next =
        number + 1 < facings.size() ? facings[number + 1].facing : facings.front().facing + 360;
    const double change = (facing + next) / 2;
    for (const double probe : {facing, change - same_facing, change + same_facing}) {
      if (a.at(probe) != b.at(probe)) return false;
    }
  }
  return true;
}

// Empty unless drawings for just these facings give the stencil's answers.
std::vector<Drawing> drawings_for(const Stencil& stencil, const std::vector<double>& facings) {
  std::vector<Drawing> drawings;
  drawings.reserve(facings.size());
  for (const double facing : facings) drawings.push_back({facing, stencil.at(facing)});
  try {
    const Stencil again = Stencil::authored(drawings);
    if (agrees_with(stencil, again) && agrees_with(again, stencil)) return drawings;
  } catch (const InputError&) {
    return {};  // Their quarter turns would pass the limit of facings.
  }
  return {};
}

// The same for matrices, as they would be typed.
std::vector<Drawing> matrices_for(const Stencil& stencil, const std::vector<double>& facings,
                                  const Conventions& conventions) {
  using stencils::on_screen;
  std::vector<Drawing> typed;
  typed.reserve(facings.size());
  for (const double facing : facings)
    typed.push_back({facing, on_screen(stencil.at(on_screen(facing, conventions)), conventions)});
  const Stencil again = stencils::stencil_of_matrices(typed, conventions);
  return agrees_with(stencil, again) && agrees_with(again, stencil) ? typed : std::vector<Drawing>();
}

void refuse_partly_empty(const NamedStencil& entry, StencilFormat format) {
  const auto is_empty = [](const Drawing& drawing) { return drawing.cells.empty(); };
  const std::span<const Drawing> facings = entry.stencil->facings();
  const auto empty = std::ranges::find_if(facings, is_empty);
  if (empty != facings.end() && !std::ranges::all_of(facings, is_empty)) {
    refuse(entry, format, fmt::format("it is empty at facing {} but not at all facings", empty->facing));
  }
}

std::string write_cell_list(std::span<const NamedStencil> entries, const Conventions& conventions) {
  const bool named = entries.size() > 1;
  bool faced = false;
  std::size_t cells = 0;
  std::vector<std::vector<Drawing>> drawings;
  for (const NamedStencil& entry : entries) {
    refuse_partly_empty(entry, StencilFormat::cells);
    drawings.push_back(fewest_drawings(*entry.stencil));
    if (drawings.back().empty()) {
      refuse(entry, StencilFormat::cells,
             fmt::format("a list gives each drawing's quarter turns too, and these {} facings lack them; "
                         "bake a multiple of 4",
                         entry.stencil->facings().size()));
    }
    if (named && drawings.back().front().cells.empty())
      refuse(entry, StencilFormat::cells, "it has no cells");
    for (const Drawing& drawing : drawings.back()) {
      faced |= drawing.facing != straight_facing;
      cells += drawing.cells.size();
    }
  }
  check_cell_list_size(cells);
  std::vector<std::string> columns{their_column("dx", conventions), their_column("dy", conventions)};
  if (faced) columns.insert(columns.begin(), their_column("facing", conventions));
  if (named) columns.insert(columns.begin(), their_column("stencil", conventions));
  TableWriter table(columns);
  for (std::size_t number = 0; number < entries.size(); ++number) {
    for (const Drawing& drawing : drawings[number]) {
      for (const Cell cell : drawing.cells.cells()) {
        if (named) table.text(entries[number].name);
        if (faced) table.number(conventions.facing_out(drawing.facing));
        table.integer(cell.x).integer(cell.y);
      }
    }
  }
  return table.finish();
}

std::string write_digit_rows(std::span<const NamedStencil> entries, const Conventions& conventions) {
  if (entries.size() != 1) throw InputError("rows of digits hold one stencil; choose one, or another format");
  const std::vector<Drawing> drawings =
      matrices_for(*entries.front().stencil, {straight_facing}, conventions);
  if (drawings.empty()) {
    refuse(entries.front(), StencilFormat::rows, "they give only facing 90 and its three quarter turns");
  }
  std::string text;
  for (const std::string& row : stencils::matrix_rows(drawings.front().cells)) text += row + '\n';
  return text;
}

std::string lua_variable(std::string_view name) {
  return stencils::is_lua_identifier(name) ? std::string(name) : "_G[" + lua_string(name) + "]";
}

std::string lua_table(std::string_view name, const CellSet& cells) {
  std::string text = fmt::format("\n{} = {{\n", lua_variable(name));
  for (const std::string& row : stencils::matrix_rows(cells)) {
    for (std::size_t column = 0; column < row.size(); ++column)
      text.append(column == 0 ? "\t{" : ", ") += row[column];
    text += "},\n";
  }
  return text + "}\n";
}

// In Lua only its name says that a table is drawn for 135, so a stencil with diagonals may need a new one.
std::string lua_name(std::string name, const Drawing& drawing, bool paired) {
  using stencils::diagonal_prefix, stencils::straight_prefix, stencils::with_prefix_swapped;
  const std::string as_straight = with_prefix_swapped(name, diagonal_prefix, straight_prefix);
  if (!as_straight.empty()) name = as_straight;
  if (!paired && drawing.facing == straight_facing) return name;
  if (with_prefix_swapped(name, straight_prefix, diagonal_prefix).empty()) name.insert(0, straight_prefix);
  return drawing.facing == straight_facing ? name
                                           : with_prefix_swapped(name, straight_prefix, diagonal_prefix);
}

std::string write_lua(std::span<const NamedStencil> entries, const Conventions& conventions,
                      Notices& notices) {
  std::string text = fmt::format(
      "-- Stencils from hitgrid, format version {}.\n"
      "-- 0 miss, 1 hit, 2 the caster, 3 the caster and a hit. The top row is forward.\n",
      stencils::format_version);
  std::map<std::string, const NamedStencil*> owners;
  for (const NamedStencil& entry : entries) {
    refuse_partly_empty(entry, StencilFormat::lua);
    std::vector<Drawing> drawings;
    for (const std::vector<double>& facings :
         {std::vector{straight_facing}, {diagonal_facing}, {straight_facing, diagonal_facing}}) {
      if (drawings.empty()) drawings = matrices_for(*entry.stencil, facings, conventions);
    }
    if (drawings.empty()) {
      refuse(entry, StencilFormat::lua,
             fmt::format("it gives only facings 90 and 135 and their {}, which differ from these {}",
                         conventions.mirror_diagonals ? "quarter turns and mirror images" : "quarter turns",
                         entry.stencil->facings().size()));
    }
    for (const Drawing& drawing : drawings) {
      const std::string name = lua_name(entry.name, drawing, drawings.size() > 1);
      // Under the straight name, so that two stencils cannot become each other's partners either.
      const NamedStencil* owner = owners.emplace(lua_name(name, {}, false), &entry).first->second;
      if (owner != &entry) {
        refuse(entry, StencilFormat::lua, "its name would clash with that of " + in_quotes(owner->name));
      }
      if (name != entry.name && &drawing == &drawings.front()) {
        notices.push_back(fmt::format("{} is written as {}, since in Lua the name says how a table is drawn",
                                      in_quotes(entry.name), in_quotes(name)));
      }
      text += lua_table(name, drawing.cells);
    }
  }
  return text;
}

}  // namespace

std::span<const StencilFormatInfo> stencil_formats() { return formats; }

std::vector<Drawing> fewest_drawings(const Stencil& stencil) {
  std::vector<double> first_quarter;
  std::vector<double> all;
  for (const Drawing& drawing : stencil.facings()) {
    if (drawing.facing > 0 && drawing.facing <= 90) first_quarter.push_back(drawing.facing);
    all.push_back(drawing.facing);
  }
  for (const std::vector<double>& facings : {std::vector{straight_facing}, first_quarter, all}) {
    std::vector<Drawing> drawings = drawings_for(stencil, facings);
    if (!drawings.empty()) return drawings;
  }
  return {};
}

void check_cell_list_size(std::size_t cells) {
  if (cells <= max_count) return;
  throw InputError(fmt::format(
      "the list would have {} cells, but the limit is 16 million rows; the formats json and cpp store runs",
      cells));
}

std::string export_stencils(std::span<const NamedStencil> entries, StencilFormat format,
                            const Conventions& conventions, Notices& notices) {
  if (entries.empty()) throw InputError("there is no stencil to export");
  for (const NamedStencil& entry : entries) {
    if (!entry.stencil) throw InputError(entry.fault);
  }
  switch (format) {
    case StencilFormat::cells: return write_cell_list(entries, conventions);
    case StencilFormat::lua: return write_lua(entries, conventions, notices);
    case StencilFormat::rows: return write_digit_rows(entries, conventions);
    case StencilFormat::json: return stencils::write_json_stencils(entries);
    case StencilFormat::cpp: break;
  }
  return stencils::write_cpp_header(entries);
}

}  // namespace hitgrid::io
