#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "base/words.hpp"
#include "io/tables/csv.hpp"
#include "io/tables/table_header.hpp"

namespace hitgrid::io {
namespace {

constexpr std::size_t max_title_lines = 100;
constexpr std::size_t max_header_bytes = 1 << 18;

using NamePair = std::pair<std::string_view, std::string_view>;

/// The second axis of the ground, and its name under `--plane xz`.
constexpr std::array<NamePair, 4> axes{{{"y", "z"}, {"aim_y", "aim_z"}, {"y1", "z1"}, {"y2", "z2"}}};

/// What other engines call our columns. These are only ever suggested.
constexpr auto other_names = std::to_array<NamePair>({{"facing", "yaw"},       {"facing", "heading"},
                                                      {"facing", "direction"}, {"facing", "dir"},
                                                      {"facing", "rotation"},  {"facing", "orientation"},
                                                      {"body", "radius"},      {"id", "guid"},
                                                      {"id", "uid"},           {"id", "entity"},
                                                      {"x", "posx"},           {"y", "posy"},
                                                      {"y", "posz"},           {"elevation", "altitude"},
                                                      {"elevation", "posz"},   {"min_z", "zmin"},
                                                      {"max_z", "zmax"},       {"map", "mapid"},
                                                      {"map", "mapname"},      {"map", "instance"},
                                                      {"map", "instanceid"},   {"time", "t"},
                                                      {"time", "timestamp"}});

std::string_view z_name(std::string_view name) {
  const auto axis = std::ranges::find(axes, name, &NamePair::first);
  return axis != axes.end() ? axis->second : std::string_view();
}

/// A layout's columns, with the z form of each that has one.
std::vector<std::string_view> known_columns(const TableLayout& layout) {
  std::vector<std::string_view> known = layout.required;
  known.insert(known.end(), layout.optional.begin(), layout.optional.end());
  known.insert(known.end(), layout.occasional.begin(), layout.occasional.end());
  for (const auto& [y, z] : axes) {
    if (std::ranges::count(known, y) > 0) known.push_back(z);
  }
  return known;
}

std::vector<std::string> match_columns(const std::vector<std::string>& names,
                                       const std::vector<std::string_view>& known,
                                       const Conventions& conventions) {
  std::vector<std::string> keys(names.size());
  std::ranges::transform(names, keys.begin(), name_key);
  if (keys[0].starts_with('#')) keys[0].erase(0, 1);  // As NumPy and many loggers write a header.
  std::vector<std::string> ours(names.size());
  const auto claim = [&](std::string_view our_name, std::string_view their_name) {
    if (std::ranges::count(ours, our_name) > 0) return;
    const std::string key = name_key(their_name);
    for (std::size_t index = 0; index < keys.size(); ++index) {
      if (keys[index] == key && ours[index].empty()) ours[index] = our_name;
    }
  };
  for (const auto& [our_name, their_name] : conventions.columns) {
    if (std::ranges::count(known, our_name) > 0) claim(our_name, their_name);
  }
  for (const std::string_view name : known) claim(name, name);
  return ours;
}

std::vector<std::string_view> missing_columns(const TableHeader& header, const TableLayout& layout) {
  std::vector<std::string_view> missing = layout.required;
  std::erase_if(missing,
                [&](std::string_view name) { return header.column(name) || header.column(z_name(name)); });
  return missing;
}

std::size_t matches(const TableHeader& header) {
  return header.ours.size() - std::ranges::count(header.ours, std::string());
}

/// The first row with all required columns; failing that, the row with the most of ours.
TableHeader likeliest_header(const TextFile& file, const TableLayout& layout,
                             const Conventions& conventions) {
  const std::vector<std::string_view> known = known_columns(layout);
  TableHeader best;
  for (const std::string_view delimiters : {",;\t|", " "}) {
    std::string_view rest = file.text;
    for (std::size_t line = 1, titles = 0; !rest.empty() && titles < max_title_lines; ++line) {
      const std::size_t end = std::min(rest.find_first_of("\r\n"), rest.size());
      const bool empty = rest.substr(0, end).find_first_not_of(",;\t| \"") == std::string_view::npos;
      titles += empty ? 0 : 1;
      for (const char delimiter : empty ? "" : delimiters) {
        CsvRows rows(rest.substr(0, max_header_bytes), delimiter, line);
        if (!rows.next()) continue;
        const std::size_t size = rows.rest().data() - rest.data();
        if (size == max_header_bytes) continue;
        TableHeader header{delimiter,       line, {}, {}, rest.substr(0, size), rest.substr(size),
                           rows.next_line()};
        for (const CsvField& field : rows.fields()) header.names.emplace_back(trimmed(field.text));
        header.ours = match_columns(header.names, known, conventions);
        if (matches(header) > 0 && missing_columns(header, layout).empty()) return header;
        const bool wider =
            matches(header) == matches(best) && line == best.line && header.names.size() > best.names.size();
        if (best.names.empty() || (delimiter != ' ' && (matches(header) > matches(best) || wider)))
          best = std::move(header);
      }
      rest.remove_prefix(std::min(end + (rest.substr(end).starts_with("\r\n") ? 2 : 1), rest.size()));
    }
  }
  return best;
}

/// Its columns are the keys of all its objects. A table of none has whichever are needed.
TableHeader json_header(const TextFile& file, const TableLayout& layout, const Conventions& conventions,
                        Notices& notices) {
  const auto json = std::make_shared<const JsonTable>(
      file, [&](const std::string& key) { return is_column_of(key, layout, conventions); }, notices);
  TableHeader header{.line = json->line_in_file(1),
                     .names = json->keys(),
                     .body = json->rows(),
                     .body_line = 1,
                     .json = json};
  if (header.names.empty()) {
    header.names.assign(layout.required.begin(), layout.required.end());
    if (header.body.empty())
      header.names.insert(header.names.end(), layout.optional.begin(), layout.optional.end());
    std::erase(header.names, "dz");
  }
  header.ours = match_columns(header.names, known_columns(layout), conventions);
  return header;
}

/// With `third_axis`, the column of y and z that is off the plane gets that name.
void choose_plane(TableHeader& header, Plane plane, std::string_view third_axis, const Place& place) {
  bool has_height = false;  // Then a lone aim_y or aim_z off the plane is a height too.
  for (const auto& [y_name, z_name] : axes) {
    const Column y = header.column(y_name);
    const Column z = header.column(z_name);
    if (y && z && plane == Plane::unstated) {
      fail(place, fmt::format("there is both a column {} and a column {}; say which is on the ground with "
                              "--plane xy or --plane xz",
                              y_name, z_name));
    }
    has_height = has_height || (y && z);
    const std::string_view off_plane = y_name == "y" ? third_axis : "";
    if (y && has_height && plane == Plane::xz) header.ours[y.index] = off_plane;
    if (z) header.ours[z.index] = has_height && plane == Plane::xy ? off_plane : y_name;
  }
}

/// The name of an unread column that may be meant as `ours`, or nothing.
std::string_view lookalike(const TableHeader& header, std::string_view ours, const Conventions& conventions) {
  for (std::size_t index = 0; index < header.names.size(); ++index) {
    if (!header.ours[index].empty()) continue;
    const std::string_view name = header.names[index];
    const std::string key =
        name_key(name.substr(0, name.find_first_of("([")));  // Less a unit, as in "x (m)".
    if (key == "aimy" || key == "aimz") continue;            // A height.
    if (ours.ends_with("_z") && (key.ends_with('x') || key.ends_with('y')) && key != "zmax")
      continue;  // min_x
    if (looks_like(key, ours) || looks_like(key, their_column(ours, conventions)) ||
        std::ranges::count(other_names, NamePair(ours, key)) > 0) {
      return name;
    }
  }
  return {};
}

[[noreturn]] void refuse_missing(const TableHeader& header, const TableLayout& layout,
                                 const Conventions& conventions, const Place& place) {
  if (header.names.empty()) {
    fail({place.file}, fmt::format("it has no header; the columns {} are needed", listed(layout.required)));
  }
  const std::vector<std::string_view> missing = missing_columns(header, layout);
  const std::string_view first = missing.empty() ? "OURS" : missing[0];
  const std::string_view theirs = lookalike(header, first, conventions);
  fail(place,
       fmt::format("the header has no column {}, only {}; {} --columns {}={}", listed(missing, "or"),
                   listed_in_quotes(header.names), theirs.empty() ? "name yours with" : "perhaps you need",
                   first, theirs.empty() ? "NAME" : theirs));
}

/// Refuses a column that is there twice or is ambiguous, and warns of one that looks misspelt.
void settle_columns(TableHeader& header, const TableLayout& layout, const Conventions& conventions,
                    const Place& place, Notices& notices) {
  for (const std::string_view name : known_columns(layout)) {
    if (std::ranges::count(header.ours, name) < 2) continue;
    const std::string twice = fmt::format("the column {} is there twice; rename or remove one", name);
    if (std::ranges::count(layout.occasional, name) == 0) fail(place, twice);
    notices.push_back(fmt::format("{}: {}, or both are ignored", to_text(place), twice));
    std::ranges::replace(header.ours, std::string(name), std::string());
  }
  const bool lacks_elevation =
      std::ranges::count(known_columns(layout), "elevation") > 0 && !header.column("elevation");
  choose_plane(header, conventions.plane, lacks_elevation ? "elevation" : "", place);
  for (const std::string_view name : layout.optional) {
    const std::string_view theirs = header.column(name) ? "" : lookalike(header, name, conventions);
    if (theirs.empty()) continue;
    notices.push_back(fmt::format("{}: the column {} is ignored; if it means {}, rename it or use --columns",
                                  to_text(place), in_quotes(theirs), name));
  }
}

}  // namespace

Column TableHeader::column(std::string_view name) const {
  const auto found = name.empty() ? ours.end() : std::ranges::find(ours, name);
  return {found != ours.end() ? static_cast<int>(found - ours.begin()) : -1};
}

bool TableHeader::is_filler(const CsvRows& row) const {
  const std::vector<CsvField>& fields = row.fields();
  if (fields[0].text.empty() && row.empty_row()) return true;
  if (fields[0].raw.starts_with('#') && fields.size() != names.size()) return true;
  if (fields.size() == 1 && fields[0].text == "```") return true;  // Pasted from Markdown.
  return fields.size() > 1 && fields.size() <= names.size() &&
         std::ranges::equal(fields, std::span(names).first(fields.size()), {}, &CsvField::text);
}

NumberStyle TableHeader::number_style() const {
  constexpr auto not_numbers =
      std::to_array<std::string_view>({"", "name", "team", "spared", "mark", "map", "skill", "shape",
                                       "stencil", "points", "sight", "blocks", "bodies", "speed"});
  NumberStyle style(delimiter);
  for (CsvRows rows(body, delimiter, body_line); rows.next();) {
    if (is_filler(rows)) continue;
    for (std::size_t index = 0; index < std::min(rows.fields().size(), ours.size()); ++index) {
      const std::string_view field = rows.fields()[index].text;
      if (std::ranges::count(not_numbers, ours[index]) == 0) style.learn_from(without_degree_sign(field));
    }
  }
  return style;
}

TableHeader find_header(const TextFile& file, const TableLayout& layout, const Conventions& conventions,
                        Notices& notices) {
  TableHeader header = has_json_rows(file) ? json_header(file, layout, conventions, notices)
                                           : likeliest_header(file, layout, conventions);
  const Place place{file.path, header.line};
  if (matches(header) == 0 || !missing_columns(header, layout).empty()) {
    refuse_missing(header, layout, conventions, place);
  }
  settle_columns(header, layout, conventions, place, notices);
  return header;
}

TableHeader header_of(std::vector<std::string> names, const TableLayout& layout,
                      const Conventions& conventions, const Place& place, Notices& notices) {
  TableHeader header{.line = place.line, .names = std::move(names)};
  header.ours = match_columns(header.names, known_columns(layout), conventions);
  settle_columns(header, layout, conventions, place, notices);
  return header;
}

bool is_column_of(const std::string& name, const TableLayout& layout, const Conventions& conventions) {
  return !match_columns({name}, known_columns(layout), conventions).front().empty();
}

std::string their_column(std::string_view ours, const Conventions& conventions) {
  if (conventions.plane == Plane::xz && !z_name(ours).empty()) ours = z_name(ours);
  for (const auto& [our_name, their_name] : conventions.columns) {
    if (our_name == ours) return their_name;
  }
  return std::string(ours);
}

}  // namespace hitgrid::io
