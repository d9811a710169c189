#pragma once

#include "io/tables/table_header.hpp"

namespace hitgrid::io {

/// A table for editing. All that is not edited is written back byte for byte: the title, other columns, the
/// order of rows, quotes, the delimiter, line endings and the encoding.
class TableDocument {
 public:
  TableDocument(const TextFile& file, const TableLayout& layout, const Conventions& conventions,
                Notices& notices);

  /// The names of all columns, as the file writes them.
  const std::vector<std::string>& header() const { return header_.names; }
  /// By our name. The second adds a last column if there is none.
  Column column(std::string_view name) const { return header_.column(name); }
  Column ensure_column(std::string_view name);
  const Conventions& conventions() const { return conventions_; }

  /// The same rows as a TableReader gives, so empty ones and comments do not count.
  std::size_t rows() const { return rows_.size(); }
  std::string text(std::size_t row, Column column) const;

  /// An empty text leaves the field blank.
  void set_text(std::size_t row, Column column, std::string_view value);
  /// With the file's own decimal mark.
  void set_number(std::size_t row, Column column, double value);
  /// Returns the new last row, which is blank.
  std::size_t add_row();
  void remove_row(std::size_t row);

  /// The text as edited. `encode_text` gives the bytes to save.
  TextFile file() const;

 private:
  struct Row {
    std::string before;               ///< The title, empty rows or comments above it.
    std::vector<std::string> fields;  ///< As written, quotes and all.
    std::string ending;
  };

  void set_field(Row& row, std::size_t index, std::string_view value) const;

  TextFile source_;     ///< Without its text.
  TableHeader header_;  ///< Likewise.
  Conventions conventions_;
  NumberStyle style_;
  Row header_row_;
  std::vector<Row> rows_;
  std::string after_;
};

}  // namespace hitgrid::io
