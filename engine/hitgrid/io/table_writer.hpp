#pragma once

#include <cstdint>
#include <hitgrid/io/id.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace hitgrid::io {

enum class TableFormat { csv, json };

/// Builds a table in memory, so that a failure halfway prints nothing. A row ends with its last column.
class TableWriter {
 public:
  explicit TableWriter(std::vector<std::string> columns, TableFormat format = TableFormat::csv);

  /// Quoted where needed, and never something that a spreadsheet would run.
  TableWriter& text(std::string_view value);
  /// The shortest form that reads back the same.
  TableWriter& number(double value);
  TableWriter& rounded(double value, int decimals);
  TableWriter& integer(std::int64_t value);
  TableWriter& id(Id value);
  TableWriter& blank();

  std::string finish();

 private:
  std::vector<std::string> columns_;
  TableFormat format_;
  std::size_t fields_ = 0;
  std::string output_;
};

}  // namespace hitgrid::io
