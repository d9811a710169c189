#include "io/tables/table_document.hpp"

#include <utility>

namespace hitgrid::io {
namespace {

/// A comment with exactly as many fields as the header reads as a row, so it gets one more.
void keep_as_filler(std::string& lines, const TableHeader& header) {
  std::string kept;
  const char* copied = lines.data();
  for (CsvRows rows(lines, header.delimiter, 1); rows.next();) {
    if (header.is_filler(rows)) continue;
    const std::string_view last = rows.fields().back().raw;
    const char* end = last.data() + last.size();
    kept.append(std::exchange(copied, end), end);
    kept += header.delimiter + csv_field("", header.delimiter);
  }
  lines = kept + lines.substr(copied - lines.data());
}

}  // namespace

TableDocument::TableDocument(const TextFile& file, const TableLayout& layout, const Conventions& conventions,
                             Notices& notices)
    : source_{file.path, "", file.encoding, file.byte_order_mark},
      header_(find_header(file, layout, conventions, notices)),
      conventions_(conventions),
      style_(header_.number_style()) {
  if (header_.json) fail({file.path}, "a table in JSON cannot be edited here; save it as CSV");
  if (file.compressed) fail({file.path}, "a compressed table cannot be edited here; unpack it first");
  const std::string_view whole = file.text;
  const auto offset_of = [&](std::string_view part) {
    return static_cast<std::size_t>(part.data() - whole.data());
  };
  std::size_t kept = 0;
  const auto keep_until = [&](std::size_t end) {
    const std::size_t start = std::exchange(kept, end);
    return std::string(whole.substr(start, end - start));
  };
  const auto take = [&](const CsvRows& parsed) {
    Row row{keep_until(offset_of(parsed.fields().front().raw))};
    for (const CsvField& field : parsed.fields()) row.fields.emplace_back(field.raw);
    kept = offset_of(parsed.fields().back().raw) + row.fields.back().size();
    row.ending = keep_until(offset_of(parsed.rest()));
    return row;
  };
  CsvRows parsed(whole.substr(offset_of(header_.text)), header_.delimiter, header_.line);
  parsed.next();
  header_row_ = take(parsed);
  while (parsed.next()) {
    if (!header_.is_filler(parsed)) rows_.push_back(take(parsed));
  }
  if (!parsed.fault().empty()) fail({file.path, parsed.line()}, parsed.fault());
  after_ = keep_until(whole.size());
  header_.text = header_.body = {};
}

void TableDocument::set_field(Row& row, std::size_t index, std::string_view value) const {
  if (index >= row.fields.size()) row.fields.resize(index + 1, csv_field("", header_.delimiter));
  row.fields[index] = csv_field(value, header_.delimiter);
}

Column TableDocument::ensure_column(std::string_view name) {
  if (const Column found = column(name)) return found;
  const std::size_t index = header_.names.size();
  header_.names.push_back(their_column(name, conventions_));
  header_.ours.emplace_back(name);
  set_field(header_row_, index, header_.names.back());
  for (Row& row : rows_) {
    set_field(row, index, "");
    keep_as_filler(row.before, header_);
  }
  keep_as_filler(after_, header_);
  return column(name);
}

std::string TableDocument::text(std::size_t row, Column column) const {
  const std::vector<std::string>& fields = rows_.at(row).fields;
  if (static_cast<std::size_t>(column.index) >= fields.size()) return "";
  CsvRows parsed(fields[column.index], header_.delimiter, 1);
  return parsed.next() ? std::string(without_formula_guard(parsed.fields()[0].text)) : "";
}

void TableDocument::set_text(std::size_t row, Column column, std::string_view value) {
  if (!column) throw InputError("the table has no such column");
  if (text(row, column) != value) set_field(rows_.at(row), column.index, formula_safe(value));
}

void TableDocument::set_number(std::size_t row, Column column, double value) {
  if (!column) throw InputError("the table has no such column");
  set_field(rows_.at(row), column.index, style_.written(value));
}

std::size_t TableDocument::add_row() {
  const auto ends_line = [](const Row& row) {
    return row.ending.ends_with('\n') || row.ending.ends_with('\r');
  };
  const std::string ending = ends_line(header_row_) ? header_row_.ending : "\n";
  Row& last = rows_.empty() ? header_row_ : rows_.back();
  if (!ends_line(last)) last.ending = ending;
  set_field(rows_.emplace_back(Row{.ending = ending}), header_.names.size() - 1, "");
  return rows_.size() - 1;
}

void TableDocument::remove_row(std::size_t row) {
  const std::string& above = rows_.at(row).before;
  (row + 1 < rows_.size() ? rows_[row + 1].before : after_).insert(0, above);
  rows_.erase(rows_.begin() + static_cast<std::ptrdiff_t>(row));
}

TextFile TableDocument::file() const {
  TextFile file = source_;
  const auto append = [&](const Row& row) {
    file.text += row.before;
    for (const std::string& field : row.fields) file.text += field + header_.delimiter;
    file.text.pop_back();
    file.text += row.ending;
  };
  append(header_row_);
  for (const Row& row : rows_) append(row);
  file.text += after_;
  return file;
}

}  // namespace hitgrid::io
