#include <fmt/format.h>

#include <array>
#include <charconv>
#include <cmath>
#include <stdexcept>
#include <utility>

#include "io/tables/csv.hpp"
#include "io/tables/table_writer.hpp"

namespace hitgrid::io {
namespace {

std::string json_string(std::string_view text) {
  std::string quoted = "\"";
  for (const char letter : text) {
    if (static_cast<unsigned char>(letter) < 0x20) {
      quoted += fmt::format("\\u{:04x}", static_cast<int>(letter));
      continue;
    }
    if (letter == '"' || letter == '\\') quoted += '\\';
    quoted += letter;
  }
  return quoted + '"';
}

}  // namespace

std::string number_text(double value) {
  const double size = std::abs(value);
  const auto form =
      size == 0 || (size >= 1e-7 && size < 1e15) ? std::chars_format::fixed : std::chars_format::scientific;
  std::array<char, 40> text{};
  return {text.data(), std::to_chars(text.data(), text.data() + text.size(), value + 0.0, form).ptr};
}

TableWriter::TableWriter(std::vector<std::string> columns, TableFormat format)
    : columns_(std::move(columns)), format_(format) {
  if (format_ == TableFormat::csv) {
    for (const std::string& name : columns_) text(name);
    return;
  }
  output_ = "[";
  for (std::string& name : columns_) name = json_string(name) + ": ";
}

void TableWriter::begin_field() {
  if (format_ == TableFormat::csv) return;
  output_ += fields_ > 0 ? ", " : has_rows_ ? ",\n  {" : "\n  {";
  output_ += columns_[fields_];
}

TableWriter& TableWriter::end_field() {
  const bool last = ++fields_ == columns_.size();
  if (format_ == TableFormat::csv) {
    output_ += last ? '\n' : ',';
  } else if (last) {
    output_ += '}';
    has_rows_ = true;
  }
  if (last) fields_ = 0;
  return *this;
}

TableWriter& TableWriter::plain(std::string_view value) {
  begin_field();
  output_ += value;
  return end_field();
}

TableWriter& TableWriter::their_field(std::string_view value) {
  const bool numeric = value.find_first_not_of("0123456789+-.,eE% ") == std::string_view::npos;
  return numeric && format_ == TableFormat::csv ? plain(csv_field(value)) : text(value);
}

TableWriter& TableWriter::text(std::string_view value) {
  return plain(format_ == TableFormat::csv ? csv_field(formula_safe(value)) : json_string(value));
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
  return format_ == TableFormat::json ? text(to_text(value)) : plain(to_text(value));
}

TableWriter& TableWriter::blank() { return plain(format_ == TableFormat::csv ? "" : "null"); }

std::string TableWriter::take() { return std::exchange(output_, {}); }

std::string TableWriter::finish() {
  if (fields_ != 0) throw std::logic_error("a table ends in the middle of a row");
  if (format_ == TableFormat::json) output_ += has_rows_ ? "\n]\n" : "]\n";
  return std::move(output_);
}

}  // namespace hitgrid::io
