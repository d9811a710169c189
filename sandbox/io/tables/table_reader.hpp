#pragma once

#include <hitgrid/geometry/vec2.hpp>
#include <memory>
#include <optional>
#include <span>

#include "io/tables/conventions.hpp"
#include "io/text/id.hpp"
#include "io/text/map_name.hpp"
#include "io/text/text_file.hpp"

namespace hitgrid::io {

/// The columns that a kind of file has, under our names.
struct TableLayout {
  std::vector<std::string_view> required;
  std::vector<std::string_view> optional;
  /// Only some rows use these, so in other files the names may mean something else. Similar names get no
  /// notice, and a column that is there twice is left out.
  std::vector<std::string_view> occasional;
};

/// A column's position in the file. An absent one reads as blank in every row.
struct Column {
  int index = -1;

  explicit operator bool() const { return index >= 0; }
};

struct TableHeader;

/// The one reader behind every table, however a spreadsheet or a log saved it.
/// Each fault throws an InputError with the file, line and column.
class TableReader {
 public:
  /// Finds the header. `file` must outlive the reader.
  TableReader(const TextFile& file, const TableLayout& layout, const Conventions& conventions,
              Notices& notices);
  /// For rows that come from elsewhere, through `set_row`, as the events of a recording do.
  TableReader(const std::string& path, TableHeader header, const Conventions& conventions);
  ~TableReader();

  /// By our name, after `--columns` and `--plane`.
  Column column(std::string_view name) const;

  /// Moves to the next row that is not empty; false at the end.
  bool next();
  /// Takes the place of `next`. The fields are in the order of the header, and must outlive their reading.
  void set_row(std::span<const std::string_view> fields, std::size_t line);

  /// No fewer than the rows still to come.
  std::size_t rows_at_most() const;
  /// The same, for reserving memory. Refuses more than the limit of 16 million `things` before any is stored.
  std::size_t expect_rows(std::string_view things) const;

  bool blank(Column column) const;
  /// Valid until the next row.
  std::string_view text(Column column) const;
  /// Finite. This and the rest refuse a blank.
  double number(Column column) const;
  std::int64_t integer(Column column) const;
  /// In seconds, from a number in the log's unit, or from an ISO 8601 date and time.
  double time(Column column) const;
  /// In seconds, from a number of 0 or more in the log's unit.
  double duration(Column column) const;
  /// Any text, but for a spreadsheet's error or the label of its row of totals.
  Id id(Column column) const;
  /// A name to show. This one may be blank.
  InternedText label(Column column) const;
  /// Within the limit for coordinates.
  double coordinate(Column column) const;
  Vec2 point(Column x, Column y) const { return {coordinate(x), coordinate(y)}; }
  /// From 0 to the limit for sizes.
  double size(Column column) const;
  /// The text of numbers parted by spaces, with any decimal commas as points. It refuses nothing.
  std::string number_list(Column column) const;
  /// A set of 32 layers.
  std::uint32_t bits(Column column) const;
  /// This one may be blank.
  MapName map(Column column) const { return blank(column) ? MapName() : MapName(text(column)); }

  std::size_t line() const;
  Place place(Column column = {}) const;
  [[noreturn]] void fail(Column column, std::string_view cause) const;

  /// Runs `action`, and puts the place in front of any InputError that it throws. Unlike `at_place`, it costs
  /// nothing until then.
  template <class Action>
  decltype(auto) at_column(Column column, Action&& action) const {
    try {
      return action();
    } catch (const InputError& error) {
      fail(column, error.what());
    }
  }

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace hitgrid::io
