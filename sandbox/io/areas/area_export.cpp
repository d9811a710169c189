#include <array>
#include <hitgrid/areas/scanline.hpp>

#include "io/areas/area_export.hpp"
#include "io/areas/area_table.hpp"
#include "io/text/tree_writer.hpp"

namespace hitgrid::io {
namespace {

/// LuaJIT allows a function 65,536 constants, and each table is one; Lua 5.1 allows 262,143, and each number
/// is one. Both take at least two bytes of text, so this much text in one function is safe.
constexpr std::size_t lua_part_bytes = 100'000;

/// It uses no globals, since servers often load data in an empty environment.
constexpr std::string_view lua_join =
    R"(-- Long lists come in parts, since Lua limits the constants of one function.
local function joined(parts)
  local list = {}
  for part = 1, #parts do
    local items = parts[part]()
    for item = 1, #items do list[#list + 1] = items[item] end
  end
  return list
end
)";

/// Writes `count` records as a list. `in_parts` makes it Lua code that gives the same list.
template <class WriteRecord>
void write_records(TreeWriter& out, bool in_parts, std::size_t count, const WriteRecord& write_record) {
  in_parts ? out.code("joined{function() return {") : out.begin_list();
  for (std::size_t index = 0, start = out.size(); index < count; ++index) {
    if (in_parts && out.size() - start > lua_part_bytes)
      start = out.code("} end, function() return {").size();
    write_record(index);
  }
  if (in_parts) out.code("} end");
  out.end_list();
}

/// By area: its number in the export, from 1.
using Numbering = std::vector<std::int64_t>;

std::int64_t number_of(AreaIndex area, const Numbering& numbers) {
  return area == no_area ? 0 : numbers[area];
}

TreeWriter& write_points(TreeWriter& out, std::span<const Vec2> points) {
  out.begin_list();
  for (const Vec2 point : points) out.number(point.x).number(point.y);
  return out.end_list();
}

void write_area(TreeWriter& out, const AreaMap& map, AreaIndex index, const Numbering& numbers, Id id) {
  const Area& area = map.areas()[index];
  out.line(3).begin_record().key("id").text(to_text(id)).key("name").text(area.name);
  out.key("class").text(area.category).key("priority").number(area.priority);
  out.key("parent").whole(number_of(map.parent(index), numbers)).key("surface").number(map.surface(index));
  write_points(out.key("bounds"), std::array{map.bounds(index).min, map.bounds(index).max});
  if (area.min_z != -unbounded) out.key("min_z").number(area.min_z);
  if (area.max_z != unbounded) out.key("max_z").number(area.max_z);
  out.line(4).key("outline").text(name_of(area.kind));
  if (area.kind == OutlineKind::polygon) {
    write_points(out.key("vertices"), area.vertices);
  } else {
    write_points(out.key("centre"), std::array{area.frame.centre});
    write_points(out.key("size"), std::array{area.frame.half_size * 2});
    out.key("rotation").number(area.frame.facing);
  }
  out.end_record();
}

void write_table(TreeWriter& out, bool in_parts, const ScanlineTable& table, const Numbering& numbers) {
  out.line(2).key("scanline").begin_record();
  out.key("cell").begin_list().number(table.cell().width).number(table.cell().height).end_list();
  const auto& bands = table.bands();
  write_records(out.key("bands"), in_parts, bands.size(), [&](std::size_t index) {
    const RowBand& band = bands[index];
    const std::vector<AreaRun> runs = table.runs(band.first_row);
    out.line(3).begin_record().key("first").whole(band.first_row).key("last").whole(band.last_row);
    out.key("columns").begin_list();
    for (const AreaRun& run : runs) out.whole(run.column);
    out.end_list().key("areas").begin_list();
    for (const AreaRun& run : runs) out.whole(number_of(run.area, numbers));
    out.end_list().end_record();
  });
  out.end_record();
}

}  // namespace

std::string export_areas(std::span<const AreaMap> maps, AreaExport format, std::optional<CellSize> cell,
                         const AreaFile& source) {
  std::vector<ScanlineTable> tables;
  std::size_t records = maps.size();
  std::size_t vertices = 0;
  for (const AreaMap& map : maps) {
    records += map.areas().size() + (cell ? tables.emplace_back(map, *cell).bands().size() : 0);
    for (const Area& area : map.areas()) vertices += area.vertices.size();
  }
  // A record has at most five tables and 15 numbers of its own.
  const bool in_parts = format == AreaExport::lua && (records > 5000 || vertices > 50'000);
  TreeWriter out(format);
  if (format == AreaExport::lua) out.code(in_parts ? lua_join : "").code("return ");
  out.begin_record().key("format").text("hitgrid-areas").key("version").whole(1);
  write_records(out.key("maps"), in_parts, maps.size(), [&](std::size_t number) {
    const AreaMap& map = maps[number];
    const auto& order = map.innermost_first();
    Numbering numbers(order.size());
    Numbering::value_type next = 1;
    for (const AreaIndex area : order) numbers[area] = next++;
    out.line(1).begin_record().key("name").text(map.name()).line(2);
    write_records(out.key("areas"), in_parts, order.size(), [&](std::size_t place) {
      write_area(out, map, order[place], numbers, source.id_of(map.areas()[order[place]]));
    });
    if (cell) write_table(out, in_parts, tables[number], numbers);
    out.end_record();
  });
  return out.end_record().finish();
}

}  // namespace hitgrid::io
