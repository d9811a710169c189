#pragma once

#include <set>

#include "io/tables/table_reader.hpp"
#include "io/text/json_lines.hpp"

namespace hitgrid::io {

/// Counts the fields and types that a recording has and we do not, and keeps a few of their names.
struct UnknownNames {
  std::size_t count = 0;
  std::set<std::string, std::less<>> names;

  void add(std::string_view name);
};

/// The events of one type as the rows of a table, so that they are read by the tables' own code. Its header
/// is the keys that have come so far.
class EventTable {
 public:
  /// The arguments must outlive it. `on_columns` runs whenever there is a new header, before its first row.
  EventTable(TableLayout layout, const std::string& path, const Conventions& conventions, Notices& notices,
             std::function<void(TableReader&)> on_columns = {});

  /// Makes the fields the current row. Throws InputError with the place if the columns are ambiguous.
  TableReader& read(std::span<const JsonField> fields, std::size_t line, UnknownNames& unknown);
  /// Call it when the conventions have changed.
  void forget_columns();

  /// The first of the layout's required columns that is blank in this row, or empty.
  std::string_view missing_column() const;

  /// Gives each field that the row left out the value that it had when `remember` last wrote `memory`.
  void recall(std::string_view memory);
  /// Leaves out the column `except`. The row may then no longer be read.
  void remember(std::string& memory, Column except);

 private:
  void find_columns(std::size_t line);

  TableLayout layout_;
  const std::string& path_;
  const Conventions& conventions_;
  Notices& notices_;
  std::function<void(TableReader&)> on_columns_;
  std::vector<std::string> keys_;
  std::set<std::string, std::less<>> other_keys_;
  std::vector<std::string_view> row_;  ///< By key. A field that was left out has no data.
  std::vector<Column> required_;
  std::unique_ptr<TableReader> table_;
  std::string scratch_;
};

}  // namespace hitgrid::io
