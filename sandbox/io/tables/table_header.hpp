#pragma once

#include "io/tables/csv.hpp"
#include "io/tables/json_table.hpp"
#include "io/tables/table_reader.hpp"
#include "io/text/numbers.hpp"

namespace hitgrid::io {

/// Where a table starts, and which of its columns are ours.
struct TableHeader {
  char delimiter = ',';
  std::size_t line = 1;
  std::vector<std::string> names;  ///< As the file writes them.
  std::vector<std::string> ours;   ///< By position; empty for a column that we do not read.
  std::string_view text;           ///< The header's own row, with its line ending.
  std::string_view body;           ///< All that follows.
  std::size_t body_line = 2;
  std::shared_ptr<const JsonTable> json{};  ///< For a file of JSON. It owns `body`.

  Column column(std::string_view name) const;
  /// Of the row that starts on that line of `body`.
  std::size_t line_in_file(std::size_t row_line) const {
    return json ? json->line_in_file(row_line) : row_line;
  }
  /// True for an empty row, a comment, or the header again where two files were joined.
  bool is_filler(const CsvRows& row) const;
  /// Reads the whole body.
  NumberStyle number_style() const;
};

/// Looks past any title, and tries each delimiter. Refuses a missing, repeated or ambiguous column, and warns
/// of one that looks misspelt.
TableHeader find_header(const TextFile& file, const TableLayout& layout, const Conventions& conventions,
                        Notices& notices);

/// The same for names that are already known, as the keys of JSON are. Any column may be missing.
TableHeader header_of(std::vector<std::string> names, const TableLayout& layout,
                      const Conventions& conventions, const Place& place, Notices& notices);
/// Whether a column of that name would be read.
bool is_column_of(const std::string& name, const TableLayout& layout, const Conventions& conventions);

/// What to call one of our columns in a file that is read under these conventions.
std::string their_column(std::string_view ours, const Conventions& conventions);

}  // namespace hitgrid::io
