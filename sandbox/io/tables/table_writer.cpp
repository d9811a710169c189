#include <fmt/format.h>

#include <cmath>
#include <stdexcept>
#include <utility>

#include "io/tables/csv.hpp"
#include "io/tables/table_writer.hpp"

namespace hitgrid::io {

TableWriter::TableWriter(std::vector<std::string> columns, TableFormat format)
    : columns_(std::move(columns)), format_(format) {
  if (format_ == TableFormat::json) {
    output_.begin_list();
    return;
  }
  for (const std::string& name : columns_) text(name);
}

TreeWriter& TableWriter::begin_json_field() {
  if (fields_ == 0) output_.line(1).begin_record();
  has_rows_ = true;
  return output_.key(columns_[fields_]);
}

TableWriter& TableWriter::end_field() {
  fields_ = fields_ + 1 == columns_.size() ? 0 : fields_ + 1;
  if (format_ == TableFormat::csv) {
    output_.code(fields_ == 0 ? "\n" : ",");
  } else if (fields_ == 0) {
    output_.end_record();
  }
  return *this;
}

TableWriter& TableWriter::plain(std::string_view value) {
  format_ == TableFormat::csv ? output_.code(value) : begin_json_field().plain(value);
  return end_field();
}

TableWriter& TableWriter::their_field(std::string_view value) {
  const bool numeric = value.find_first_not_of("0123456789+-.,eE% ") == std::string_view::npos;
  return numeric && format_ == TableFormat::csv ? plain(csv_field(value)) : text(value);
}

TableWriter& TableWriter::text(std::string_view value) {
  if (format_ == TableFormat::csv) return plain(csv_field(formula_safe(value)));
  begin_json_field().text(value);
  return end_field();
}

TableWriter& TableWriter::number(double value) {
  return std::isfinite(value) ? plain(number_text(value)) : blank();
}

TableWriter& TableWriter::rounded(double value, int decimals) {
  if (!std::isfinite(value)) return blank();
  std::string digits = fmt::format("{:.{}f}", value, decimals);
  if (decimals > 0) digits.erase(digits.find_last_not_of('0') + 1);
  if (digits.ends_with('.')) digits.pop_back();
  return plain(digits == "-0" ? "0" : digits);
}

TableWriter& TableWriter::integer(std::int64_t value) { return plain(std::to_string(value)); }

TableWriter& TableWriter::id(Id value) {
  if (!value.is_number()) return their_field(value.text.text());
  return format_ == TableFormat::json ? text(to_text(value)) : plain(to_text(value));
}

TableWriter& TableWriter::blank() { return plain(format_ == TableFormat::csv ? "" : "null"); }

std::string TableWriter::take() { return output_.take(); }

std::string TableWriter::finish() {
  if (fields_ != 0) throw std::logic_error("a table ends in the middle of a row");
  if (format_ == TableFormat::json) output_.code(has_rows_ ? "\n]\n" : "]\n");
  return take();
}

}  // namespace hitgrid::io
