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
  explicit TreeWriter(AreaExport format) : lua_(format == AreaExport::lua), output_(lua_ ? "return " : "") {}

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

void write_table(TreeWriter& out, const ScanlineTable& table, const Numbering& numbers) {
  out.line(2).key("scanline").begin_record();
  out.key("cell").begin_list().number(table.cell().width).number(table.cell().height).end_list();
  out.key("bands").begin_list();
  for (const RowBand& band : table.bands()) {
    const std::vector<AreaRun> runs = table.runs(band.first_row);
    out.line(3).begin_record().key("first").whole(band.first_row).key("last").whole(band.last_row);
    out.key("columns").begin_list();
    for (const AreaRun& run : runs) out.whole(run.column);
    out.end_list().key("areas").begin_list();
    for (const AreaRun& run : runs) out.whole(number_of(run.area, numbers));
    out.end_list().end_record();
  }
  out.end_list().end_record();
}

}  // namespace

std::string export_areas(std::span<const AreaMap> maps, AreaExport format, std::optional<CellSize> cell,
                         const AreaFile& source) {
  TreeWriter out(format);
  out.begin_record().key("format").text("hitgrid-areas").key("version").whole(1).key("maps").begin_list();
  for (const AreaMap& map : maps) {
    Numbering numbers(map.areas().size());
    Numbering::value_type next = 1;
    for (const AreaIndex area : map.innermost_first()) numbers[area] = next++;
    out.line(1).begin_record().key("name").text(map.name()).line(2).key("areas").begin_list();
    for (const AreaIndex area : map.innermost_first()) {
      write_area(out, map, area, numbers, source.id_of(map.areas()[area]));
    }
    out.end_list();
    if (cell) write_table(out, ScanlineTable(map, *cell), numbers);
    out.end_record();
  }
  return out.end_list().end_record().finish();
}

}  // namespace hitgrid::io
