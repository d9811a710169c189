#include <fmt/format.h>

#include <hitgrid/areas/scanline.hpp>

#include "io/areas/area_export.hpp"
#include "io/areas/area_table.hpp"
#include "io/tables/table_writer.hpp"

namespace hitgrid::io {
namespace {

/// Writes one tree of values in either syntax. Lists of numbers stay on one line.
class TreeWriter {
 public:
  explicit TreeWriter(AreaExport format) : lua_(format == AreaExport::lua) {}

  /// Text that is no value, as it stands.
  TreeWriter& code(std::string_view text) {
    output_ += text;
    follows_ = false;
    return *this;
  }
  std::size_t size() const { return output_.size(); }

  TreeWriter& key(std::string_view name) {
    separate();
    output_ += lua_ ? fmt::format("{} = ", name) : fmt::format("\"{}\": ", name);
    follows_ = false;
    return *this;
  }

  TreeWriter& begin_record() { return begin("{"); }
  TreeWriter& end_record() { return end("}"); }
  TreeWriter& begin_list() { return begin(lua_ ? "{" : "["); }
  TreeWriter& end_list() { return end(lua_ ? "}" : "]"); }

  /// The next value starts a line.
  TreeWriter& line(std::size_t indent) {
    if (std::exchange(follows_, false)) output_ += ',';
    output_.append("\n").append(2 * indent, ' ');
    return *this;
  }

  TreeWriter& number(double value) { return plain(number_text(value)); }
  TreeWriter& whole(std::int64_t value) { return plain(std::to_string(value)); }
  TreeWriter& point(Vec2 value) { return number(value.x).number(value.y); }

  TreeWriter& text(std::string_view value) {
    plain("\"");
    for (const char letter : value) {
      if (const int code = static_cast<unsigned char>(letter); code < ' ') {
        output_ += lua_ ? fmt::format("\\{:03}", code) : fmt::format("\\u{:04x}", code);
      } else {
        output_.append(letter == '"' || letter == '\\' ? "\\" : "").push_back(letter);
      }
    }
    output_ += '"';
    return *this;
  }

  std::string finish() { return std::move(output_ += '\n'); }

 private:
  void separate() { output_ += follows_ ? ", " : ""; }

  TreeWriter& plain(std::string_view value) {
    separate();
    return end(value);
  }
  TreeWriter& begin(std::string_view mark) {
    plain(mark);
    follows_ = false;
    return *this;
  }
  TreeWriter& end(std::string_view mark) {
    output_ += mark;
    follows_ = true;
    return *this;
  }

  bool lua_;
  bool follows_ = false;
  std::string output_;
};

/// LuaJIT allows a function 65,536 constants, and each table is one; Lua 5.1 allows 262,143, and each number is
/// one. Both take at least two bytes of text, so this much text in one function is safe.
constexpr std::size_t lua_part_bytes = 100'000;

constexpr std::string_view lua_join = R"(-- Long lists come in parts, since Lua limits the constants of one function.
local function joined(parts)
  local list = {}
  for _, part in ipairs(parts) do
    for _, item in ipairs(part()) do list[#list + 1] = item end
  end
  return list
end
)";

/// Writes `count` records as a list. `in_parts` makes it Lua code that gives the same list.
template <class WriteRecord>
void write_records(TreeWriter& out, bool in_parts, std::size_t count, const WriteRecord& write_record) {
  in_parts ? out.code("joined{function() return {") : out.begin_list();
  for (std::size_t index = 0, start = out.size(); index < count; ++index) {
    if (in_parts && out.size() - start > lua_part_bytes) start = out.code("} end, function() return {").size();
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

void write_area(TreeWriter& out, const AreaMap& map, AreaIndex index, const Numbering& numbers, Id id) {
  const Area& area = map.areas()[index];
  out.line(3).begin_record().key("id").text(to_text(id)).key("name").text(area.name);
  out.key("class").text(area.category).key("priority").number(area.priority);
  out.key("parent").whole(number_of(map.parent(index), numbers)).key("surface").number(map.surface(index));
  out.key("bounds").begin_list().point(map.bounds(index).min).point(map.bounds(index).max).end_list();
  out.line(4).key("outline").text(name_of(area.kind));
  if (area.kind == OutlineKind::polygon) {
    out.key("vertices").begin_list();
    for (const Vec2 vertex : area.vertices) out.point(vertex);
    out.end_list();
  } else {
    out.key("centre").begin_list().point(area.frame.centre).end_list();
    out.key("size").begin_list().point(area.frame.half_size * 2).end_list();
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
  // A record has at most five tables and 11 numbers of its own.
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
