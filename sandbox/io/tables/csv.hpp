#pragma once

#include <deque>
#include <string>
#include <string_view>
#include <vector>

/// The syntax of delimited text: rows, fields and quotes.
namespace hitgrid::io {

struct CsvField {
  std::string_view text;  ///< Without its quotes, or the spaces around it.
  std::string_view raw;   ///< All that lies between its delimiters.
};

/// Splits text into rows. Lines end in LF, CRLF or CR. A space as the delimiter means any run of spaces.
class CsvRows {
 public:
  /// `line` is the number of the first line of `text`.
  CsvRows(std::string_view text, char delimiter, std::size_t line);

  /// False at the end, or at a fault.
  bool next();

  /// Valid until the next row.
  const std::vector<CsvField>& fields() const { return fields_; }
  /// True if the row holds only delimiters and spaces.
  bool empty_row() const;
  /// The line on which the row starts, and the one after its last.
  std::size_t line() const { return line_; }
  std::size_t next_line() const { return next_line_; }
  /// The text after the row and its line ending.
  std::string_view rest() const { return {at_, end_}; }
  /// Why `next` stopped before the end; otherwise empty.
  std::string_view fault() const { return fault_; }

 private:
  bool ends_field(const char* at) const;
  void skip_spaces();
  std::string_view read_quoted();

  const char* at_;
  const char* end_;
  char delimiter_;
  std::size_t line_;
  std::size_t next_line_;
  std::vector<CsvField> fields_;
  std::deque<std::string> unescaped_;
  std::string_view fault_;
};

/// A field that holds exactly `value`.
std::string csv_field(std::string_view value, char delimiter = ',');

/// A name with an apostrophe in front if a spreadsheet would otherwise run it as a formula, and the reverse.
std::string formula_safe(std::string_view name);
std::string_view without_formula_guard(std::string_view field);

}  // namespace hitgrid::io
