#include "io/tables/json_table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include <array>
#include "io/tables/csv.hpp"
#include "io/text/json_lines.hpp"

namespace hitgrid::io {
namespace {

constexpr std::size_t max_other_keys = 256;
constexpr std::string_view json_spaces = " \t\r\n";

std::string_view from_first_word(std::string_view text) {
  return text.substr(std::min(text.find_first_not_of(json_spaces), text.size()));
}

/// What follows the first line, which is empty if that is all.
std::string_view from_second_line(std::string_view text) {
  text = from_first_word(text);
  take_line(text);
  return from_first_word(text);
}

bool is_empty_json_lines(const TextFile& file) {
  const std::string_view name = unpacked_name(file.path);
  return (name.ends_with(".jsonl") || name.ends_with(".ndjson")) && from_first_word(file.text).empty();
}

/// Finds each object of the file, so that the parser never holds more than one, and each has its line.
class JsonObjects {
 public:
  JsonObjects(const TextFile& file, Notices& notices) : file_(file), notices_(notices), rest_(file.text) {
    in_list_ = take('[');
  }

  /// Empty at the end.
  std::string_view next() {
    const bool parted = take(',') || !in_list_ || first_;
    first_ = false;
    if (in_list_ && take(']')) {
      in_list_ = take('[');  // Two files were joined.
      first_ = true;
      return in_list_ || rest_.empty() ? next_after_list() : refuse("text follows the end of the list");
    }
    start_line_ = line_;
    if (rest_.empty()) return in_list_ ? refuse("the list is cut short") : rest_;
    if (!parted) return refuse("a comma is missing between two objects");
    if (rest_.front() != '{') return refuse("each row must be an object in braces");
    return take_object();
  }

  std::size_t line() const { return start_line_; }

 private:
  [[noreturn]] std::string_view refuse(std::string_view cause) const {
    fail({file_.path, start_line_}, fmt::format("the JSON is broken: {}", cause));
  }

  std::string_view next_after_list() {
    while (in_list_ && take(']')) in_list_ = take('[');
    return next();
  }

  /// Also passes the spaces on both sides.
  bool take(char wanted) {
    skip_spaces();
    if (!rest_.starts_with(wanted)) return false;
    rest_.remove_prefix(1);
    skip_spaces();
    return true;
  }

  void skip_spaces() {
    for (; !rest_.empty() && rest_.front() <= ' ' && rest_.front() > 0; rest_.remove_prefix(1))
      line_ += rest_.front() == '\n' ? 1 : 0;
  }

  std::string_view take_object() {
    const char* const start = rest_.data();
    const char* const end = start + std::min(rest_.size(), max_line_size);
    std::size_t depth = 0;
    bool quoted = false;
    for (const char* at = start; at < end; ++at) {
      if (*at == '\n') {
        ++line_;
        if (quoted) break;
      } else if (quoted) {
        if (*at == '\\' && at + 1 < end)
          ++at;
        else if (*at == '"')
          quoted = false;
      } else if (*at == '"') {
        quoted = true;
      } else if (*at == '{' || *at == '[') {
        if (++depth > max_nesting) refuse_nesting({file_.path, line_});
      } else if ((*at == '}' || *at == ']') && --depth == 0) {
        rest_.remove_prefix(at + 1 - start);
        return {start, at + 1};
      }
    }
    if (line_ == start_line_ && rest_.size() > max_line_size)
      fail({file_.path, start_line_}, "the object is longer than the limit of 1 MiB");
    if (in_list_ || !from_second_line(rest_).empty()) refuse("the object that starts here is not closed");
    notices_.push_back(to_text(Place{file_.path, start_line_}) +
                       ": the last line is cut short, and is left out");
    return rest_ = {};
  }

  const TextFile& file_;
  Notices& notices_;
  std::string_view rest_;
  bool in_list_ = false;
  bool first_ = true;
  std::size_t line_ = 1;
  std::size_t start_line_ = 1;
};

/// Turns one object at a time into a row.
class JsonRowWriter {
 public:
  JsonRowWriter(std::vector<std::string>& keys, const std::function<bool(const std::string&)>& wanted)
      : keys_(keys), wanted_(wanted) {}

  /// Throws InputError, without a place.
  void write(std::string_view object, std::string& rows) {
    ++row_;
    std::size_t width = 0;
    std::size_t next = 0;  // Most objects have the keys in one order.
    for (const auto& [key, value] : parser_.parse(object)) {
      const std::size_t column = next < keys_.size() && keys_[next] == key ? next : column_of(key);
      if (column == no_column) continue;
      Field& field = fields_[column];
      if (field.row == row_) throw InputError(fmt::format("the key {} is there twice", in_quotes(key)));
      field = {row_, csv_field(value.starts_with('\'') ? formula_safe(value) : value)};
      next = column + 1;
      width = std::max(width, next);
    }
    for (std::size_t column = 0; column < width; ++column) {
      if (column > 0) rows += ',';
      if (fields_[column].row == row_) rows += fields_[column].text;
    }
    rows += '\n';
  }

 private:
  static constexpr std::size_t no_column = std::string::npos;

  struct Field {
    std::size_t row = 0;  ///< The last that had it.
    std::string text;
  };

  std::size_t column_of(std::string_view key) {
    if (const auto found = columns_.find(key); found != columns_.end()) return found->second;
    std::string name(key);
    // A key that we read can be spelt in many ways, so those are bounded too.
    const bool kept = keys_.size() < max_other_keys || (keys_.size() < 2 * max_other_keys && wanted_(name));
    if (!kept && wanted_(name)) throw InputError("there are more keys than the limit of 512");
    if (kept) {
      keys_.push_back(name);
      fields_.emplace_back();
    }
    return columns_[std::move(name)] = kept ? keys_.size() - 1 : no_column;
  }

  std::vector<std::string>& keys_;
  const std::function<bool(const std::string&)>& wanted_;
  std::map<std::string, std::size_t, std::less<>> columns_;
  std::vector<Field> fields_;
  std::size_t row_ = 0;
  JsonRowParser parser_;
};

}  // namespace

bool has_json_rows(const TextFile& file) {
  if (!starts_as_json(file.text)) return starts_as_json_list(file.text) || is_empty_json_lines(file);
  // One object and then something else is CSV under a title.
  std::string_view text = from_first_word(file.text);
  const std::string_view second = from_second_line(text);
  return second.empty() || second.starts_with('{') || !trimmed(take_line(text)).ends_with('}');
}

bool is_surely_json_table(const TextFile& file) {
  if (!starts_as_json(file.text)) return has_json_rows(file);
  std::string_view text = from_first_word(file.text);
  const std::string_view first = trimmed(take_line(text));
  if (!first.ends_with('}')) return false;
  if (!from_first_word(text).empty()) return from_first_word(text).starts_with('{');
  // A lone object is a row if it is flat, and has a place.
  return first.find_first_of("{[", 1) == std::string_view::npos &&
         std::ranges::any_of(std::array{"\"x1\"", "\"x\"", "\"dx\""},
                             [&](const char* key) { return first.find(key) != std::string_view::npos; });
}

void check_json_row_count(const TextFile& file, std::string_view things) {
  if (!has_json_rows(file) || static_cast<std::size_t>(std::ranges::count(file.text, '{')) <= max_count)
    return;
  Notices repeated;
  JsonObjects objects(file, repeated);
  for (std::size_t count = 1; !objects.next().empty(); ++count) {
    if (count > max_count)
      fail({file.path, objects.line()},
           fmt::format("there are more {} than the limit of 16 million", things));
  }
}

JsonTable::JsonTable(const TextFile& file, const std::function<bool(const std::string&)>& wanted,
                     Notices& notices) {
  if (is_empty_json_lines(file)) notices.push_back(to_text(Place{file.path}) + ": the file is empty");
  JsonObjects objects(file, notices);
  JsonRowWriter writer(keys_, wanted);
  rows_.reserve(file.text.size() / 3);
  std::size_t row_line = 1;
  for (std::string_view object = objects.next(); !object.empty(); object = objects.next()) {
    const std::size_t start = rows_.size();
    try {
      writer.write(object, rows_);
    } catch (const InputError& error) {
      fail({file.path, objects.line()}, error.what());
    }
    note_line(row_line, objects.line());
    for (std::string_view row = std::string_view(rows_).substr(start); !row.empty(); take_line(row))
      ++row_line;
  }
}

void JsonTable::note_line(std::size_t row_line, std::size_t file_line) {
  if (!lines_.empty() && row_line == lines_.back().row_line + 1)
    lines_.back().step = file_line - lines_.back().file_line;
  if (lines_.empty() || line_in_file(row_line) != file_line) lines_.push_back({row_line, file_line, 0});
}

std::size_t JsonTable::line_in_file(std::size_t row_line) const {
  const auto after = std::ranges::upper_bound(lines_, row_line, {}, &LineRun::row_line);
  return after == lines_.begin() ? 1 : after[-1].file_line + (row_line - after[-1].row_line) * after[-1].step;
}

}  // namespace hitgrid::io
