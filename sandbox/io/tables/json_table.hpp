#pragma once

#include <functional>

#include "io/text/text_file.hpp"

namespace hitgrid::io {

/// Whether a file that should be a table is JSON Lines, or a JSON array of objects.
bool has_json_rows(const TextFile& file);
/// The same for one that may also be a single JSON document, as a Tiled map is.
bool is_surely_json_table(const TextFile& file);

/// Refuses more than 16 million `things` before any memory is spent on them.
void check_json_row_count(const TextFile& file, std::string_view things);

/// The objects of such a file as rows of CSV, so that one reader serves both. Numbers keep their digits, null
/// is blank, and a list of numbers, or of lists of them, is those numbers parted by spaces.
class JsonTable {
 public:
  /// Of the keys that are not `wanted` it keeps a few hundred. It drops a last line that is cut short with a
  /// notice, and throws InputError for any other fault.
  JsonTable(const TextFile& file, const std::function<bool(const std::string&)>& wanted, Notices& notices);

  const std::vector<std::string>& keys() const { return keys_; }
  /// Without a header. A row leaves off the keys that first came after it.
  std::string_view rows() const { return rows_; }
  /// Where the object starts that is on that line of `rows`, from 1.
  std::size_t line_in_file(std::size_t row_line) const;

 private:
  /// From this line of `rows_` on, the file's lines advance by `step`.
  struct LineRun {
    std::size_t row_line;
    std::size_t file_line;
    std::size_t step;
  };

  void note_line(std::size_t row_line, std::size_t file_line);

  std::vector<std::string> keys_;
  std::string rows_;
  std::vector<LineRun> lines_;
};

}  // namespace hitgrid::io
