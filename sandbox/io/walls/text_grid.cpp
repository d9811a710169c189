#include <fmt/format.h>
#include <utf8.h>

#include <algorithm>
#include <map>

#include "io/text/numbers.hpp"
#include "io/walls/formats.hpp"

namespace hitgrid::io::walls {
namespace {

struct TextRow {
  std::string_view text;
  std::size_t line = 0;
};

std::int64_t length_of(std::string_view row) { return utf8::unchecked::distance(row.begin(), row.end()); }

std::string_view without_end_spaces(std::string_view row) {
  return row.substr(0, row.find_last_not_of(" \t") + 1);
}

class TextGridReader {
 public:
  TextGridReader(const TextFile& file, bool has_header)
      : file_(file), rest_(file.text), has_header_(has_header) {}

  std::vector<WallRecord> read(const WallOptions& options, Notices& notices) {
    if (has_header_) read_header();
    gather_rows();
    check_shape();
    TileGrid solid = at_place({file_.path, rows_.empty() ? 0 : rows_[0].line}, [&] {
      return TileGrid(*width_, std::ssize(rows_), options.tile.value_or(options.cell), options.at);
    });
    std::optional<TileGrid> water;
    for (std::int64_t y = 0; y < std::ssize(rows_); ++y) {
      auto at = rows_[y].text.begin();
      for (std::int64_t x = 0; x < *width_ && at != rows_[y].text.end(); ++x) {
        const char32_t letter = utf8::unchecked::next(at);
        if (separator_ != 0 && at != rows_[y].text.end()) ++at;
        if (is_solid(letter)) {
          solid.set({x, y}, true);
        } else if (letter == 'W') {
          if (!water) water.emplace(solid.columns(), solid.rows(), solid.tile(), solid.origin());
          water->set({x, y}, true);
        } else if (letter != '.' && std::u32string_view(U"GS0 ").find(letter) == std::u32string_view::npos) {
          unknown_.try_emplace(letter, rows_[y].line);
        }
      }
    }
    note_guesses(notices);
    std::vector<WallRecord> records;
    records.push_back({Wall::grid(std::move(solid)), stem_of(file_.path), {}});
    if (water) {
      records.push_back({Wall::grid(std::move(*water)), stem_of(file_.path) + " water", {}});
      records.back().wall.blocks = Blocks::walking;
    }
    return records;
  }

 private:
  bool is_solid(char32_t letter) const {
    return letter == '@' || letter == 'O' || letter == 'T' ||
           (!has_header_ && (letter == '#' || letter == '1'));
  }

  /// "type octile", "height 81", "width 65" and "map", a line each.
  void read_header() {
    while (!rest_.empty()) {
      const std::string_view text = trimmed(take_line(rest_));
      const Place place{file_.path, ++line_};
      const std::size_t space = std::min(text.find_first_of(" \t"), text.size());
      const std::string word = name_key(text.substr(0, space));
      if (word == "map") {
        if (!width_ || !height_) fail(place, "the header needs a height and a width before this line");
        return;
      }
      if (text.empty() || word == "type") continue;
      if (word != "height" && word != "width")
        fail(place, "expected type, height, width or map, but found " + in_quotes(text));
      const std::int64_t size = at_place(place, [&] { return parse_integer(text.substr(space)); });
      if (size < 0 || size > max_tile_grid_side)
        fail(place, fmt::format("the {} is {}, but the limit is 0 to 16,384 tiles", word, size));
      (word == "width" ? width_ : height_) = size;
    }
    fail({file_.path, line_}, "the header does not end with the line \"map\"");
  }

  /// Empty lines before and after the rows do not count.
  void gather_rows() {
    rest_ = rest_.substr(0, rest_.find_last_not_of("\r\n") + 1);
    while (!rest_.empty()) {
      const TextRow row{take_line(rest_), ++line_};
      if (row.text.empty() && rows_.empty()) continue;
      if (std::ssize(rows_) == max_tile_grid_side)
        fail({file_.path, line_}, "the grid has more rows than the limit of 16,384");
      rows_.push_back(row);
    }
    while (!rows_.empty() && trimmed(rows_.back().text).empty()) rows_.pop_back();
    if (has_header_ || rows_.empty()) return;
    separator_ = separator_of(without_end_spaces(rows_[0].text));
    const auto differs = [&](const TextRow& row) {
      return separator_of(without_end_spaces(row.text)) != separator_;
    };
    const auto odd = std::ranges::find_if(rows_, differs);
    if (odd == rows_.end() || separator_ == 0) return;
    if (separator_ != ' ') fail({file_.path, odd->line}, "each field of a grid must be one character");
    separator_ = 0;
  }

  /// Spaces at the end of a row may be open tiles, or strays.
  void check_shape() {
    const auto tiles_in = [&](std::string_view row) {
      return separator_ != 0 ? (length_of(row) + 1) / 2 : length_of(row);
    };
    if (height_ && std::ssize(rows_) != *height_)
      fail({file_.path, line_},
           fmt::format("the grid has {} rows, but its header says {}", rows_.size(), *height_));
    if (!width_) {
      width_ = rows_.empty() ? 0 : tiles_in(without_end_spaces(rows_[0].text));
      const auto same_length = [&](const TextRow& row) {
        return length_of(row.text) == length_of(rows_[0].text);
      };
      if (!rows_.empty() && separator_ == 0 && std::ranges::all_of(rows_, same_length))
        width_ = length_of(rows_[0].text);
    }
    for (const TextRow& row : rows_) {
      const std::int64_t least = tiles_in(without_end_spaces(row.text));
      if (least <= *width_ && *width_ <= tiles_in(row.text)) continue;
      fail({file_.path, row.line}, fmt::format("the grid is ragged: this row has {} tiles, but {} {}", least,
                                               has_header_ ? "the header says" : "the first has", *width_));
    }
  }

  void note_guesses(Notices& notices) const {
    if (separator_ == ' ')
      notices.push_back(to_text(Place{file_.path}) +
                        ": the spaces between the digits are not counted as tiles");
    if (unknown_.empty()) return;
    std::vector<std::string> names;
    std::size_t first_line = SIZE_MAX;
    for (const auto& [letter, line] : unknown_) {
      utf8::unchecked::append(letter, std::back_inserter(names.emplace_back()));
      first_line = std::min(first_line, line);
    }
    notices.push_back(fmt::format("{}: tiles written as {} count as open; solid ones are {}",
                                  to_text(Place{file_.path, first_line}), listed_in_quotes(names, "or"),
                                  has_header_ ? "@, O and T" : "#, 1, @, O and T"));
  }

  const TextFile& file_;
  std::string_view rest_;
  bool has_header_;
  std::size_t line_ = 0;
  std::optional<std::int64_t> width_;
  std::optional<std::int64_t> height_;
  char separator_ = 0;
  std::vector<TextRow> rows_;
  std::map<char32_t, std::size_t> unknown_;  ///< With the line of the first.
};

}  // namespace

char separator_of(std::string_view row) {
  if (row.size() < 3 || std::string_view(",;\t ").find(row[1]) == std::string_view::npos) return 0;
  for (std::size_t at = 0; at < row.size(); ++at) {
    // Between other characters, a space is an open tile.
    const std::string_view tiles = row[1] == ' ' ? "01" : "01#.@OTWGS";
    if (at % 2 == 1 ? row[at] != row[1] : tiles.find(row[at]) == std::string_view::npos) return 0;
  }
  return row[1];
}

std::vector<WallRecord> read_text_grid(const TextFile& file, bool has_header, const WallOptions& options,
                                       Notices& notices) {
  return TextGridReader(file, has_header).read(options, notices);
}

}  // namespace hitgrid::io::walls
