#include "io/walls/wall_file.hpp"

#include <algorithm>
#include <filesystem>
#include <hitgrid/geometry/checks.hpp>

#include "io/tables/table_header.hpp"
#include "io/tiled/document.hpp"
#include "io/walls/formats.hpp"

namespace hitgrid::io {
namespace {

bool has_wall_column(const TextFile& file, const Conventions& conventions) {
  try {
    Notices ignored;
    find_header(file, {{"x1"}, {}}, conventions, ignored);
    return true;
  } catch (const InputError&) {
    return false;
  }
}

std::vector<WallRecord> read_any(const TextFile& file, const WallOptions& options,
                                 const Conventions& conventions, walls::LayerSearch& search,
                                 Notices& notices) {
  const WallFormat format = wall_format_of(file, conventions);
  std::vector<WallRecord> records =
      format == WallFormat::tiled ? walls::read_tiled(file, options, conventions.encoding, search, notices)
      : format == WallFormat::table
          ? walls::read_table(file, options, conventions, notices)
          : walls::read_text_grid(file, format == WallFormat::moving_ai, options, notices);
  if (records.empty()) notices.push_back(to_text(Place{file.path}) + ": the file yields no walls");
  return records;
}

}  // namespace

WallFormat wall_format_of(const TextFile& file, const Conventions& conventions) {
  if (tiled::syntax_of(file) != tiled::Syntax::neither) return WallFormat::tiled;
  const std::string_view head = trimmed(std::string_view(file.text).substr(0, 1 << 16));
  const std::string_view first_row = head.substr(0, head.find_first_of("\r\n"));
  const std::string word = name_key(first_row.substr(0, first_row.find_first_of(" \t")));
  if (has_json_rows(file) || has_wall_column(file, conventions)) return WallFormat::table;
  if (word == "type" || word == "height" || word == "width") return WallFormat::moving_ai;
  // A table with other names for its columns, or none, must not pass for a grid.
  const bool has_fields =
      first_row.find_first_of(",;\t|") != std::string_view::npos && walls::separator_of(first_row) == 0;
  const bool has_numbers = head.find_first_of("23456789") != std::string_view::npos;
  const bool named_as_table =
      name_key(std::filesystem::path(unpacked_name(file.path)).extension().string()).ends_with("sv");
  return head.empty() || (has_fields && (has_numbers || named_as_table)) ? WallFormat::table
                                                                         : WallFormat::text_rows;
}

std::vector<WallRecord> read_walls(const TextFile& file, const WallOptions& options,
                                   const Conventions& conventions, Notices& notices) {
  walls::LayerSearch search;
  std::vector<WallRecord> records = read_any(file, options, conventions, search, notices);
  search.require(options.layers, {file.path});
  return records;
}

std::pair<std::string, MapName> split_wall_argument(const std::string& argument) {
  // The first @ that ends the name of a file, since both the name and the map may hold one.
  std::error_code ignored;
  std::size_t at = std::filesystem::exists(argument, ignored) ? std::string::npos : argument.find('@');
  while (at < argument.rfind('@') && !std::filesystem::is_regular_file(argument.substr(0, at), ignored))
    at = argument.find('@', at + 1);
  const MapName map(at == std::string::npos ? "" : trimmed(std::string_view(argument).substr(at + 1)));
  return {argument.substr(0, at), map};
}

std::vector<WallRecord> read_wall_files(std::span<const std::string> arguments, const WallOptions& options,
                                        const Conventions& conventions, Notices& notices) {
  std::vector<WallRecord> all;
  walls::LayerSearch search;
  std::size_t segments = 0;
  for (const std::string& argument : arguments) {
    const auto [path, map] = split_wall_argument(argument);
    const TextFile file = read_text(path, conventions.encoding);
    for (WallRecord& record : read_any(file, options, conventions, search, notices)) {
      if (record.map.blank()) record.map = map;
      const std::size_t points = record.wall.points.size();
      segments += record.wall.kind == WallKind::segments ? points - 1 : points;
      all.push_back(std::move(record));
    }
    at_place({file.path}, [&] { check_count("the number of wall segments", segments); });
  }
  search.require(options.layers, {"--wall-layer"});
  return all;
}

}  // namespace hitgrid::io
