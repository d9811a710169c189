#include <fmt/format.h>

#include <algorithm>
#include <hitgrid/areas/check.hpp>
#include <hitgrid/areas/scanline.hpp>
#include <tuple>

#include "base/progress.hpp"
#include "cli/area_input.hpp"
#include "cli/commands.hpp"
#include "io/areas/area_export.hpp"

namespace hitgrid::cli {
namespace {

std::optional<CellSize> chosen_cell(const Call& call) {
  return call.has("--cell") ? std::optional(call.cell()) : std::nullopt;
}

void list(Call& call, const AreaInput& input) {
  std::vector<std::tuple<std::uint64_t, std::size_t, AreaIndex>> rows;
  for (std::size_t map = 0; map < input.maps().size(); ++map) {
    const auto areas = input.maps()[map].areas();
    for (AreaIndex area = 0; area < areas.size(); ++area) rows.emplace_back(areas[area].id, map, area);
  }
  std::ranges::sort(rows);

  const bool details = call.has("--details");
  std::vector<std::string> columns{"area", "name", "map", "parent", "min_x", "min_y", "max_x", "max_y"};
  if (details) columns.insert(columns.end(), {"priority", "surface", "class"});
  const bool heights = details && input.has_heights();
  if (heights) columns.insert(columns.end(), {"min_z", "max_z"});
  io::TableWriter table = call.table(std::move(columns));
  Progress progress("listing areas", rows.size());
  for (const auto& [id, number, area] : rows) {
    progress.advance();
    const AreaMap& map = input.maps()[number];
    input.write_area(table, number, area);
    input.write_id(table, number, map.parent(area));
    const Box box = map.bounds(area);
    table.number(box.min.x).number(box.min.y).number(box.max.x).number(box.max.y);
    if (details)
      table.number(map.areas()[area].priority).number(map.surface(area)).text(map.areas()[area].category);
    if (heights) table.number(map.areas()[area].min_z).number(map.areas()[area].max_z);
  }
  call.output = table.finish();
}

Outcome check(Call& call, const AreaInput& input) {
  std::vector<std::pair<std::size_t, AreaFinding>> rows;
  for (std::size_t map = 0; map < input.maps().size(); ++map) {
    const Progress progress(fmt::format("checking map {} of {}", map + 1, input.maps().size()));
    const std::vector<AreaFinding> findings = check_areas(input.maps()[map], chosen_cell(call));
    for (const AreaFinding& finding : findings) rows.emplace_back(map, finding);
    if (findings.size() < max_findings) continue;
    call.notices.push_back("the search for duplicates and overlaps on the map " +
                           in_quotes(input.name_of(map)) + " ended at " + std::to_string(max_findings) +
                           " findings; mend these and check again");
  }
  std::ranges::sort(rows, {}, [&](const auto& row) {
    const auto& [map, finding] = row;
    const auto areas = input.maps()[map].areas();
    return std::tuple(areas[finding.area].id, map, finding.problem,
                      finding.other == no_area ? 0 : areas[finding.other].id);
  });
  io::TableWriter table = call.table({"area", "map", "problem", "other", "x", "y"});
  for (const auto& [map, finding] : rows) {
    input.write_id(table, map, finding.area);
    table.text(input.name_of(map)).text(name_of(finding.problem));
    input.write_id(table, map, finding.other);
    table.number(finding.spot.x).number(finding.spot.y);
  }
  call.output = table.finish();
  return rows.empty() ? Outcome::done : Outcome::faults_found;
}

void report_memory(Call& call, const AreaInput& input) {
  io::TableWriter table = call.table({"map", "areas", "exact_bytes", "scanline_bytes", "rows", "runs"});
  for (const AreaMap& map : input.maps()) {
    const ScanlineTable scanline(map, call.cell());
    table.text(map.name());
    for (const std::size_t count : {map.areas().size(), map.memory_bytes(), scanline.memory_bytes(),
                                    scanline.row_count(), scanline.run_count()}) {
      table.integer(static_cast<std::int64_t>(count));
    }
  }
  call.output = table.finish();
}

void export_maps(Call& call, const AreaInput& input) {
  const std::size_t format = call.choice("--export", {"json", "lua", "csv"});
  if (format < 2) {
    const io::AreaExport syntax = format == 0 ? io::AreaExport::json : io::AreaExport::lua;
    if (call.has("--cell") && input.has_heights())
      call.notices.emplace_back(
          "a scanline table knows no heights; it answers for a point without an elevation");
    call.output = io::export_areas(input.maps(), syntax, chosen_cell(call), input.source());
    return;
  }
  if (call.has("--cell"))
    throw InputError("--export csv holds no scanline table; use json or lua with --cell");
  io::AreaFile file = input.source();
  for (const AreaMap& map : input.maps()) {
    file.areas.insert(file.areas.end(), map.areas().begin(), map.areas().end());
  }
  call.output = io::write_area_table(file);
}

Outcome run_areas(Call& call) {
  const auto given = [&](const char* flag) { return call.has(flag); };
  if (std::ranges::count_if(std::vector{"--check", "--export", "--memory", "--details"}, given) > 1) {
    throw InputError("choose one of --check, --export, --memory and --details");
  }
  call.cell();  // A bad one is refused even where nothing uses it.
  const AreaInput input(call);
  if (call.has("--check")) return check(call, input);
  if (call.has("--export")) {
    export_maps(call, input);
  } else if (call.has("--memory")) {
    report_memory(call, input);
  } else {
    list(call, input);
  }
  return Outcome::done;
}

}  // namespace

Command areas_command() {
  return {"areas", "List, check or export the areas of maps",
          AreaInput::flags({
              {"--details", "", "Also list each area's priority, surface, class and any heights"},
              {"--check", "", "List self-crossings, empty and duplicate areas, and partial overlaps"},
              {"--export", "json|lua|csv", "Write the areas for a server in another language"},
              {"--memory", "", "Report the size of each map's exact index and scanline table"},
              {"--cell", "W[xH]", "The cells of the scanline table to check, export or measure"},
          }),
          run_areas};
}

}  // namespace hitgrid::cli
