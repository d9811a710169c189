#include <algorithm>

#include "base/words.hpp"
#include "io/tables/csv.hpp"

namespace hitgrid::io {
namespace {

constexpr std::size_t max_fields = 65536;

/// Apostrophes are skipped too, so that a name that begins with one survives the removal of the guard.
bool needs_guard(std::string_view name) {
  const std::size_t first = name.find_first_not_of("' ");
  return first != std::string_view::npos &&
         std::string_view("=+-@\t\r\n").find(name[first]) != std::string_view::npos;
}

}  // namespace

CsvRows::CsvRows(std::string_view text, char delimiter, std::size_t line)
    : at_(text.data()),
      end_(text.data() + text.size()),
      delimiter_(delimiter),
      line_(line),
      next_line_(line) {}

bool CsvRows::ends_field(const char* at) const {
  return at == end_ || *at == delimiter_ || *at == '\n' || *at == '\r';
}

void CsvRows::skip_spaces() {
  while (at_ != end_ && (*at_ == ' ' || (*at_ == '\t' && delimiter_ != '\t'))) ++at_;
}

std::string_view CsvRows::read_quoted() {
  const char* const first = ++at_;
  bool doubled_quotes = false;
  for (;; ++at_) {
    if (at_ == end_) {
      fault_ = "a quote opens here and is never closed";
      return {};
    }
    const char following = at_ + 1 != end_ ? at_[1] : '\0';
    if (*at_ == '\n' || (*at_ == '\r' && following != '\n')) ++next_line_;
    if (*at_ != '"') continue;
    if (following != '"') break;
    doubled_quotes = true;
    ++at_;
  }
  const std::string_view inside(first, at_++);
  if (delimiter_ != ' ') skip_spaces();
  if (!ends_field(at_)) fault_ = "text follows a closing quote; write a quote inside a quoted field as two";
  if (!doubled_quotes) return inside;
  std::string& text = unescaped_.emplace_back();
  for (std::size_t index = 0; index < inside.size(); index += inside[index] == '"' ? 2 : 1)
    text += inside[index];
  return text;
}

bool CsvRows::next() {
  if (at_ == end_ || !fault_.empty()) return false;
  fields_.clear();
  if (!unescaped_.empty()) unescaped_.clear();
  line_ = next_line_++;
  while (true) {
    const char* const first = at_;
    skip_spaces();
    CsvField& field = fields_.emplace_back();
    if (at_ != end_ && *at_ == '"') {
      field.text = read_quoted();
    } else {
      const char* last = at_;
      while (!ends_field(last)) ++last;
      field.text = trimmed({at_, last});
      at_ = last;
    }
    field.raw = {first, at_};
    if (fields_.size() > max_fields) fault_ = "the row is past the limit of 65,536 fields";
    if (!fault_.empty()) return false;
    if (at_ == end_) break;
    const char stop = *at_++;
    if (stop == delimiter_) continue;
    if (stop == '\r' && at_ != end_ && *at_ == '\n') ++at_;
    break;
  }
  if (delimiter_ == ' ' && fields_.size() > 1 && trimmed(fields_.back().raw).empty()) fields_.pop_back();
  return true;
}

bool CsvRows::empty_row() const {
  return std::ranges::all_of(fields_, [](const CsvField& field) { return trimmed(field.text).empty(); });
}

std::string csv_field(std::string_view value, char delimiter) {
  const bool plain = value.find_first_of("\"\r\n\t;") == std::string_view::npos &&
                     value.find(delimiter) == std::string_view::npos && trimmed(value) == value &&
                     !value.starts_with('#') && !(value.empty() && delimiter == ' ');
  if (plain) return std::string(value);
  std::string field = "\"";
  for (const char letter : value) field.append(letter == '"' ? 2 : 1, letter);
  return field + '"';
}

std::string formula_safe(std::string_view name) { return (needs_guard(name) ? "'" : "") + std::string(name); }

std::string_view without_formula_guard(std::string_view field) {
  return field.starts_with('\'') && needs_guard(field) ? field.substr(1) : field;
}

}  // namespace hitgrid::io
