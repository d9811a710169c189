#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "base/words.hpp"
#include "io/areas/area_table.hpp"
#include "io/tables/table_header.hpp"
#include "io/tables/table_reader.hpp"
#include "io/tables/table_writer.hpp"

namespace hitgrid::io {
namespace {

constexpr std::array<std::string_view, 3> outline_names{"polygon", "ellipse", "capsule"};

TableLayout layout(Heights heights) {
  TableLayout columns{{"area", "name", "x", "y"},
                      {"map", "priority", "class", "outline", "width", "height", "rotation"}};
  if (heights == Heights::read) columns.optional.insert(columns.optional.end(), {"min_z", "max_z"});
  return columns;
}

/// Gathers rows into areas. After an area's first row, all but its id and the vertex may be left blank.
class AreaRows {
 public:
  AreaRows(const TableReader& table, Notices& notices) : table_(table), notices_(notices) {}

  void add_row() {
    const Id id = table_.id(area_);
    if (!id.is_number())
      table_.fail(area_, in_quotes(id.text.text()) +
                             " is not an id: an area's id is a whole number of up to 64 bits");
    if (id.value == 0) table_.fail(area_, "an area's id must be 1 or more");
    if (continues(id) || resume(id)) {
      extend(file_.areas[current_]);
    } else {
      start(id);
    }
    if (min_z_ || max_z_) read_heights(file_.areas[current_]);
    if (others_.empty()) return;
    OtherColumns::Row& row = file_.other_columns.rows[{file_.areas[current_].map, id.value}].emplace_back();
    for (const Column column : others_) row.emplace_back(table_.text(column));
  }

  /// From now on, also keeps the fields of the columns that are not read.
  void keep_other_columns(const TableHeader& header) {
    for (int index = 0; index < std::ssize(header.names); ++index) {
      // Without `outline` there are only polygons, which have no use for a size or a rotation.
      const bool unused =
          !outline_ && (index == width_.index || index == height_.index || index == rotation_.index);
      if (!header.ours[index].empty() && !unused) continue;
      others_.push_back({index});
      file_.other_columns.names.push_back(header.names[index]);
    }
  }

  AreaFile finish() {
    warn_of_split_area();
    // A delimiter at the end of each line is no column.
    OtherColumns& others = file_.other_columns;
    const auto is_blank = [](const OtherColumns::Row& row) {
      return std::ranges::all_of(row, &std::string::empty);
    };
    const auto all_blank = [&](const auto& area) { return std::ranges::all_of(area.second, is_blank); };
    if (is_blank(others.names) && std::ranges::all_of(others.rows, all_blank)) others = {};
    return std::move(file_);
  }

 private:
  /// A misspelt map in one row would otherwise quietly take a vertex from its area.
  void warn_of_split_area() {
    const auto too_few_vertices = [](const Area& area) {
      return area.vertices.size() == 1 || area.vertices.size() == 2;
    };
    const auto split = std::ranges::adjacent_find(file_.areas, [&](const Area& first, const Area& second) {
      return first.id == second.id && (too_few_vertices(first) || too_few_vertices(second));
    });
    if (split == file_.areas.end()) return;
    const Place place{table_.place().file, first_lines_[split - file_.areas.begin() + 1]};
    notices_.push_back(fmt::format("{}: area {} changes from the map {} to {}, which makes it two areas",
                                   to_text(place), to_text(file_.id_of(*split)), in_quotes(split[0].map),
                                   in_quotes(split[1].map)));
  }

  bool continues(Id id) const {
    if (file_.areas.empty() || file_.areas[current_].id != id.value) return false;
    if (table_.blank(map_) && table_.blank(name_)) return true;
    return table_.text(map_) == file_.areas[current_].map;
  }

  bool resume(Id id) {
    const auto found = known_.find({std::string(table_.text(map_)), id.value});
    if (found == known_.end()) return false;
    current_ = found->second;
    if (!std::exchange(warned_, true)) {
      notices_.push_back(fmt::format("{}: the rows of area {} are not together; they are joined in order",
                                     to_text(table_.place()), to_text(id)));
    }
    return true;
  }

  OutlineKind kind() const {
    if (table_.blank(outline_)) return OutlineKind::polygon;
    return static_cast<OutlineKind>(
        table_.at_column(outline_, [&] { return choice_among(table_.text(outline_), outline_names); }));
  }

  void start(Id id) {
    Area area{.id = id.value,
              .name = std::string(table_.text(name_)),
              .map = std::string(table_.text(map_)),
              .priority = table_.blank(priority_) ? 0 : table_.number(priority_),
              .kind = kind(),
              .category = std::string(table_.text(class_))};
    if (area.kind == OutlineKind::polygon) {
      area.vertices.push_back(table_.point(x_, y_));
    } else {
      if (!width_ || !height_)
        table_.fail(outline_, "an ellipse or a capsule needs width and height columns");
      area.frame = {table_.point(x_, y_), Vec2{table_.size(width_), table_.size(height_)} * 0.5,
                    table_.blank(rotation_) ? 0 : table_.number(rotation_)};
    }
    current_ = file_.areas.size();
    known_[{area.map, area.id}] = current_;
    if (id.hex_digits > 0) file_.hex_ids[{area.map, area.id}] = id;
    first_lines_.push_back(table_.line());
    file_.areas.push_back(std::move(area));
  }

  [[noreturn]] void refuse(Column column, std::string_view difference) const {
    table_.fail(column,
                fmt::format("area {} {} on line {}; each area of a map needs an id of its own",
                            to_text(file_.id_of(file_.areas[current_])), difference, first_lines_[current_]));
  }

  void read_heights(Area& area) {
    file_.read_heights(area, notices_, [&] {
      const ZRange range = z_range_of(table_, min_z_, max_z_, {area.min_z, area.max_z});
      if (area.min_z != -unbounded && range.min_z != area.min_z)
        refuse(min_z_, "has the min_z " + number_text(area.min_z));
      if (area.max_z != unbounded && range.max_z != area.max_z)
        refuse(max_z_, "has the max_z " + number_text(area.max_z));
      return range;
    });
  }

  void agree(Column column, std::string& known, std::string_view what) const {
    if (table_.blank(column) || table_.text(column) == known) return;
    if (!known.empty()) refuse(column, fmt::format("has the {} {}", what, in_quotes(known)));
    known = table_.text(column);
  }

  void extend(Area& area) const {
    if (area.kind != OutlineKind::polygon || kind() != OutlineKind::polygon) {
      refuse(outline_, "cannot have a second row as an ellipse or a capsule, and has one");
    }
    agree(name_, area.name, "name");
    agree(class_, area.category, "class");
    if (!table_.blank(priority_) && table_.number(priority_) != area.priority) {
      refuse(priority_, "has the priority " + number_text(area.priority));
    }
    area.vertices.push_back(table_.point(x_, y_));
  }

  const TableReader& table_;
  Notices& notices_;
  Column area_ = table_.column("area");
  Column name_ = table_.column("name");
  Column x_ = table_.column("x");
  Column y_ = table_.column("y");
  Column map_ = table_.column("map");
  Column priority_ = table_.column("priority");
  Column class_ = table_.column("class");
  Column outline_ = table_.column("outline");
  Column width_ = table_.column("width");
  Column height_ = table_.column("height");
  Column rotation_ = table_.column("rotation");
  Column min_z_ = table_.column("min_z");
  Column max_z_ = table_.column("max_z");

  std::vector<Column> others_;
  AreaFile file_;
  std::map<std::pair<std::string, std::uint64_t>, std::size_t> known_;
  std::vector<std::size_t> first_lines_;
  std::size_t current_ = 0;
  bool warned_ = false;
};

/// A user's column that would be read as one of ours, such as the height `y` of a table on the plane xz, is
/// renamed.
void add_other_names(const OtherColumns& others, bool curves, bool heights,
                     std::vector<std::string>& columns) {
  std::vector<std::string_view> taken{"area", "name", "x", "y", "map", "priority", "class", "outline"};
  if (curves) taken.insert(taken.end(), {"width", "height", "rotation"});
  if (heights) taken.insert(taken.end(), {"minz", "maxz"});
  for (const std::string& name : others.names)
    columns.push_back(std::ranges::count(taken, name_key(name)) > 0 ? "original " + name : name);
}

AreaFile read_rows(const TextFile& file, const TableLayout& columns, const Conventions& conventions,
                   Notices& notices, bool keep_other_columns) {
  TableReader table(file, columns, conventions, notices);
  table.expect_rows("area vertices");
  AreaRows rows(table, notices);
  if (Notices repeated; keep_other_columns)
    rows.keep_other_columns(find_header(file, columns, conventions, repeated));
  while (table.next()) rows.add_row();
  return rows.finish();
}

}  // namespace

std::string_view name_of(OutlineKind kind) { return outline_names.at(static_cast<std::size_t>(kind)); }

AreaFile read_area_table(const TextFile& file, const Conventions& conventions, Notices& notices,
                         bool keep_other_columns) {
  AreaFile read = read_rows(file, layout(Heights::read), conventions, notices, keep_other_columns);
  if (!keep_other_columns || read.height_fault.empty()) return read;
  // Saving must not drop what could not be read, so those columns are kept as the user's own.
  notices.push_back(to_text(Place{file.path}) +
                    ": until that is mended, min_z and max_z are kept but not used");
  Notices repeated;
  return read_rows(file, layout(Heights::ignored), conventions, repeated, true);
}

std::string write_area_table(const AreaFile& file) {
  const bool classes =
      std::ranges::any_of(file.areas, [](const Area& area) { return !area.category.empty(); });
  const bool curves =
      std::ranges::any_of(file.areas, [](const Area& area) { return area.kind != OutlineKind::polygon; });
  std::vector<std::string> columns{"area", "name", "x", "y", "map", "priority"};
  if (classes) columns.emplace_back("class");
  const bool heights = std::ranges::any_of(file.areas, has_heights);
  if (heights) columns.insert(columns.end(), {"min_z", "max_z"});
  if (curves) columns.insert(columns.end(), {"outline", "width", "height", "rotation"});
  const OtherColumns& others = file.other_columns;
  add_other_names(others, curves, heights, columns);
  TableWriter table(std::move(columns));
  for (const Area& area : file.areas) {
    const Id id = file.id_of(area);
    const auto begin_row = [&](Vec2 point) {
      table.id(id).text(area.name).number(point.x).number(point.y).text(area.map).number(area.priority);
      if (classes) table.text(area.category);
      if (heights) table.number(area.min_z).number(area.max_z);
    };
    const auto theirs = others.rows.find({area.map, area.id});
    std::size_t row = 0;
    const auto end_row = [&] {
      const bool known = theirs != others.rows.end() && row < theirs->second.size();
      for (std::size_t column = 0; column < others.names.size(); ++column)
        known ? table.their_field(theirs->second[row][column]) : table.blank();
      ++row;
    };
    if (area.kind != OutlineKind::polygon) {
      begin_row(area.frame.centre);
      table.text(name_of(area.kind)).number(2 * area.frame.half_size.x).number(2 * area.frame.half_size.y);
      table.number(area.frame.facing);
      end_row();
      continue;
    }
    for (const Vec2 vertex : area.vertices) {
      begin_row(vertex);
      if (curves) table.blank().blank().blank().blank();
      end_row();
    }
  }
  return table.finish();
}

}  // namespace hitgrid::io
