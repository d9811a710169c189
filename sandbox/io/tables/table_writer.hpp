#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "io/text/id.hpp"
#include "io/text/tree_writer.hpp"

namespace hitgrid::io {

enum class TableFormat { csv, json };

/// Receives text piece by piece.
using TextSink = std::function<void(std::string_view)>;

/// Builds a table in memory, so that a failure halfway prints nothing. A row ends with its last column.
class TableWriter {
 public:
  explicit TableWriter(std::vector<std::string> columns, TableFormat format = TableFormat::csv);

  /// Quoted where needed, and never something that a spreadsheet would run.
  TableWriter& text(std::string_view value);
  /// A field of the user's own table. A signed number is left as it is, where `text` would guard it.
  TableWriter& their_field(std::string_view value);
  /// The shortest form that reads back the same.
  TableWriter& number(double value);
  TableWriter& rounded(double value, int decimals);
  TableWriter& integer(std::int64_t value);
  TableWriter& id(Id value);
  TableWriter& blank();

  /// Hands over what was written so far, for a table too long to hold. `finish` gives the rest.
  std::string take();

  std::string finish();

 private:
  TreeWriter& begin_json_field();
  TableWriter& end_field();
  TableWriter& plain(std::string_view value);

  std::vector<std::string> columns_;
  TableFormat format_;
  std::size_t fields_ = 0;  ///< Of the current row.
  bool has_rows_ = false;
  TreeWriter output_;
};

}  // namespace hitgrid::io
