#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <hitgrid/geometry/checks.hpp>
#include <utility>

#include "base/progress.hpp"
#include "base/words.hpp"
#include "io/tables/csv.hpp"
#include "io/tables/table_header.hpp"
#include "io/tables/table_reader.hpp"
#include "io/text/iso_time.hpp"
#include "io/text/numbers.hpp"

namespace hitgrid::io {
namespace {

bool holds_angles(std::string_view ours) {
  return ours == "facing" || ours == "angle" || ours == "facing_offset";
}

bool is_spreadsheet_error(std::string_view text) {
  constexpr auto errors =
      std::to_array<std::string_view>({"#N/A", "#REF!", "#VALUE!", "#NAME?", "#DIV/0!", "#NUM!", "#NULL!"});
  return std::ranges::count(errors, text) > 0;
}

bool names_totals(std::string_view text) {
  constexpr auto words = std::to_array<std::string_view>(
      {"total", "totals", "grandtotal", "subtotal", "sum",   "average", "mean",
       "summe", "gesamt", "ergebnis",   "Итого",    "Всего", "合计",    "总计",
       "汇总",  "合計",   "總計",       "集計",     "합계",  "총계",    "요약"});
  return std::ranges::count(words, name_key(text.substr(0, text.find(':')))) > 0;
}

}  // namespace

struct TableReader::State {
  State(std::string file, TableHeader found, const Conventions& conventions)
      : path(std::move(file)),
        header(std::move(found)),
        rows(header.body, header.delimiter, header.body_line),
        radians(conventions.radians),
        ticks_a_second(conventions.ticks_a_second),
        commas_in_fields(header.body.find(header.delimiter == ',' ? '"' : ',') != std::string_view::npos) {}

  std::string_view field(Column column) const {
    const auto index = static_cast<std::size_t>(column.index);
    if (given) return index < given->size() ? (*given)[index] : std::string_view();
    return index < rows.fields().size() ? rows.fields()[index].text : std::string_view();
  }

  /// A second pass over the file, which only one with commas in its fields pays for.
  const NumberStyle& style() {
    if (!known_style) known_style = commas_in_fields ? header.number_style() : NumberStyle(header.delimiter);
    return *known_style;
  }

  /// The slow way to read a field, with its place in any error.
  template <class Parse>
  auto parse(const TableReader& reader, Column column, std::string_view text, Parse parser) {
    if (reader.blank(column))
      reader.fail(column, column ? "it is blank, but needs a value" : "a column is missing");
    return reader.at_column(column, [&] { return parser(text, style()); });
  }

  std::string path;
  TableHeader header;
  CsvRows rows;
  bool radians;
  double ticks_a_second;
  bool commas_in_fields;
  bool started = false;
  bool has_text_ids = false;
  std::optional<NumberStyle> known_style;
  std::optional<std::span<const std::string_view>> given;  ///< The row, if it is not one of `rows`.
  std::size_t given_line = 0;
  std::optional<Progress> progress;  ///< From the first of `rows` to the last.
};

TableReader::TableReader(const TextFile& file, const TableLayout& layout, const Conventions& conventions,
                         Notices& notices)
    : state_(
          std::make_unique<State>(file.path, find_header(file, layout, conventions, notices), conventions)) {}

TableReader::TableReader(const std::string& path, TableHeader header, const Conventions& conventions)
    : state_(std::make_unique<State>(path, std::move(header), conventions)) {}

TableReader::~TableReader() = default;

void TableReader::set_row(std::span<const std::string_view> fields, std::size_t line) {
  state_->given = fields;
  state_->given_line = line;
}

Column TableReader::column(std::string_view name) const { return state_->header.column(name); }

bool TableReader::next() {
  CsvRows& rows = state_->rows;
  const TableHeader& header = state_->header;
  std::optional<Progress>& progress = state_->progress;
  if (!std::exchange(state_->started, true)) progress.emplace(reading(state_->path), header.body.size());
  if (progress) progress->set(header.body.size() - rows.rest().size());
  while (rows.next()) {
    if (header.is_filler(rows)) continue;
    const std::size_t width = header.names.size();
    std::size_t used = rows.fields().size();
    while (used > width && rows.fields()[used - 1].text.empty()) --used;
    if (used == width || (used < width && header.delimiter != ' ')) return true;
    fail({}, fmt::format("the row has {} fields, but the header has {}{}", used, width,
                         header.delimiter == ',' ? "; a field that holds a comma needs quotes" : ""));
  }
  if (!rows.fault().empty()) fail({}, rows.fault());
  progress.reset();
  return false;
}

std::size_t TableReader::rows_at_most() const {
  const std::string_view rest = state_->rows.rest();
  // Counts the ends of lines that are not empty, without a branch.
  std::size_t lines = 1;
  for (std::size_t index = 1; index < rest.size(); ++index) {
    const auto ends_line = [](char letter) { return unsigned{letter == '\n'} | unsigned{letter == '\r'}; };
    lines += ends_line(rest[index]) & ~ends_line(rest[index - 1]);
  }
  return lines;
}

std::size_t TableReader::expect_rows(std::string_view things) const {
  if (const std::size_t lines = rows_at_most(); lines <= max_count) return lines;
  const std::string_view rest = state_->rows.rest();
  std::size_t count = 0;
  for (CsvRows rows(rest, state_->header.delimiter, state_->rows.next_line()); rows.next();) {
    if (state_->header.is_filler(rows) || ++count <= max_count) continue;
    io::fail({state_->path, state_->header.line_in_file(rows.line())},
             fmt::format("there are more {} than the limit of 16 million", things));
  }
  return count;
}

bool TableReader::blank(Column column) const { return trimmed(state_->field(column)).empty(); }

std::string_view TableReader::text(Column column) const {
  return state_->given ? state_->field(column) : without_formula_guard(state_->field(column));
}

double TableReader::number(Column column) const {
  const std::string_view field = state_->field(column);
  if (!state_->commas_in_fields || state_->style().plain_points()) {
    if (const std::optional<double> value = clean_number(field)) return *value;
  }
  std::string_view digits = trimmed(field);
  if (column && holds_angles(state_->header.ours[column.index])) {
    digits = without_degree_sign(digits);
    if (state_->radians && digits != trimmed(field)) {
      fail(column, fmt::format("{} is in degrees, but --angles says radians", in_quotes(field)));
    }
  }
  return state_->parse(*this, column, digits, parse_number);
}

std::int64_t TableReader::integer(Column column) const {
  const std::string_view field = state_->field(column);
  const std::optional<Id> whole = field.size() < 16 ? clean_id(field) : std::nullopt;
  return whole ? static_cast<std::int64_t>(whole->value) : state_->parse(*this, column, field, parse_integer);
}

double TableReader::time(Column column) const {
  const std::string_view field = state_->field(column);
  if (looks_like_date(field)) return at_column(column, [&] { return parse_iso_time(field); });
  const double seconds = number(column) / state_->ticks_a_second;
  if (!std::isfinite(seconds)) fail(column, in_quotes(field) + " is too large a time");
  return seconds;
}

double TableReader::duration(Column column) const {
  const double seconds = number(column) / state_->ticks_a_second;
  at_column(column, [&] { check_size(state_->header.ours[column.index], seconds); });
  return seconds;
}

Id TableReader::id(Column column) const {
  const std::string_view field = state_->field(column);
  if (const std::optional<Id> number = clean_id(field)) return *number;
  const Id id = state_->parse(*this, column, text(column), parse_id);
  if (id.is_number() || state_->given) return id;
  if (is_spreadsheet_error(field)) fail(column, in_quotes(field) + " is a spreadsheet's error, not an id");
  // Among names, an agent may well be called Sum, unless it comes last.
  const auto is_last = [&] {
    return state_->rows.rest().find_first_not_of(",;|\t\r\n \"") == std::string_view::npos;
  };
  if (column.index == this->column("id").index && (!state_->has_text_ids || is_last()) && names_totals(field))
    fail(column, in_quotes(field) + " is not an id: remove the row of totals");
  state_->has_text_ids = true;
  return id;
}

InternedText TableReader::label(Column column) const {
  return at_column(column, [&] { return checked_name(trimmed(text(column))); });
}

double TableReader::coordinate(Column column) const {
  const double value = number(column);
  if (std::abs(value) > max_coordinate)
    at_column(column, [&] { refuse_coordinate("the coordinate", value); });
  return value;
}

double TableReader::size(Column column) const {
  const double value = number(column);
  if (value < 0 || value > max_coordinate) {
    at_column(column, [&] { refuse_size(state_->header.ours[column.index], value); });
  }
  return value;
}

std::string TableReader::number_list(Column column) const {
  std::string list(trimmed(text(column)));
  if (list.find(',') == std::string::npos) return list;
  // Between semicolons a comma is likely decimal too, unless every word has one, as in "0,0 10,5 10,9".
  const bool may_be_pairs = std::ranges::count(list, ',') > std::ranges::count(list, ' ');
  if (state_->style().decimal_comma() || (state_->header.delimiter == ';' && !may_be_pairs)) {
    std::ranges::replace(list, ',', '.');
  }
  return list;
}

std::uint32_t TableReader::bits(Column column) const {
  const std::int64_t value = integer(column);
  if (value < 0 || value > 0xFFFF'FFFF) {
    fail(column, fmt::format("{} is past the limit of 32 bits: 0 to 4294967295, or 0xFFFFFFFF",
                             in_quotes(text(column))));
  }
  return static_cast<std::uint32_t>(value);
}

std::size_t TableReader::line() const {
  if (state_->given) return state_->given_line;
  return state_->started ? state_->header.line_in_file(state_->rows.line()) : state_->header.line;
}

Place TableReader::place(Column column) const {
  return {state_->path, line(), column ? state_->header.names[column.index] : ""};
}

void TableReader::fail(Column column, std::string_view cause) const { io::fail(place(column), cause); }

}  // namespace hitgrid::io
