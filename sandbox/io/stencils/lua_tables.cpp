#include <fmt/format.h>

#include <algorithm>

#include "io/stencils/formats.hpp"
#include "io/stencils/lua_tables.hpp"
#include "io/stencils/lua_tokens.hpp"

namespace hitgrid::io::stencils {
namespace {

using Kind = LuaToken::Kind;

// Follows the variables left of an `=`: `a`, `local a <const>`, `M.a`, `M["a"]`, `M[2]` and `a, b`.
class Targets {
 public:
  void see(const LuaToken& token, bool in_table) {
    if (token.kind == Kind::name && previous_.is(".") && !names_.empty()) {
      names_.back().append(".").append(token.text);
    } else if (previous_.is("[") && token.kind != Kind::symbol) {
      add_key(token);
    } else if (token.kind == Kind::name &&
               !(previous_.is("<") && (token.text == "const" || token.text == "close"))) {
      if (in_table || !previous_.is(",") || names_.size() == most_targets) names_.clear();
      names_.emplace_back(token.text);
    } else if (token.is("=")) {
      waiting_.assign(names_.rbegin(), names_.rend());
      names_.clear();
    } else if (token.kind != Kind::name && !continues_a_target(token, in_table)) {
      names_.clear();
    }
    if (!token.is("=") && !token.is("{") && !token.is(",")) waiting_.clear();
    previous_ = token;
  }

  /// The variable of a table that opens here.
  std::string take() {
    if (waiting_.empty()) return {};
    std::string name = std::move(waiting_.back());
    waiting_.pop_back();
    return name;
  }

 private:
  static constexpr std::size_t most_targets = 255;  // Lua itself allows no more.

  static bool continues_a_target(const LuaToken& token, bool in_table) {
    return token.is(".") || token.is("[") || token.is("]") || token.is("<") || token.is(">") ||
           (token.is(",") && !in_table);
  }

  void add_key(const LuaToken& key) {
    if (key.kind != Kind::string) {
      if (!names_.empty()) names_.back().append("[").append(key.text).append("]");
    } else if (names_.empty() || names_.back() == "_G") {
      names_ = {lua_string_value(key.text)};
    } else {
      names_.back() += "." + lua_string_value(key.text);
    }
  }

  LuaToken previous_;
  std::vector<std::string> names_;
  std::vector<std::string> waiting_;  // The last is next.
};

// "1", "1.0" and "0x1" are all 1. Other values give 0.
char cell_digit(std::string_view number) {
  if (number.starts_with("0x") || number.starts_with("0X")) number.remove_prefix(2);
  if (number.find('.') != std::string_view::npos) {
    number = number.substr(0, number.find_last_not_of('0') + 1);
    if (number.ends_with('.')) number.remove_suffix(1);
  }
  while (number.size() > 1 && number.front() == '0') number.remove_prefix(1);
  return number.size() == 1 && number.front() >= '0' && number.front() <= '3' ? number.front() : '\0';
}

// A table that is still open. Until it closes it may turn out to be a row, a matrix or neither.
struct Table {
  LuaMatrix as_matrix;
  Targets targets;
  std::string digits;
  LuaToken stray;  // The first thing in it that is no cell, row or separator.
  bool has_number = false;
  bool has_table = false;
  bool has_row = false;
  bool has_key = false;
  bool separated = true;

  void add(const LuaToken& token) {
    const bool separator = token.is(",") || token.is(";");
    has_key |= token.is("=");
    has_number |= token.kind == Kind::number;
    const char digit = token.kind == Kind::number && separated ? cell_digit(token.text) : '\0';
    if (digit != '\0') {
      if (digits.size() <= max_stencil_side) digits += digit;
    } else if (!separator && stray.kind == Kind::end) {
      stray = token;
    }
    separated = separator;
  }

  void add_child(const Table& child) {
    has_table = true;
    const std::size_t line = child.as_matrix.matrix.line();
    if (child.has_table || child.has_key) {
      as_matrix.foreign = true;
      as_matrix.matrix.add_fault(line, "has a row that is not a plain list of numbers");
      return;
    }
    has_row |= child.has_number;
    report(child.stray);
    as_matrix.matrix.add_row(child.digits, line);
  }

  void report(const LuaToken& token) {
    if (token.kind == Kind::end) return;
    if (token.kind == Kind::number && cell_digit(token.text) != '\0') {
      as_matrix.matrix.add_fault(token.line, "lacks a comma between two cells");
      return;
    }
    as_matrix.foreign = true;
    as_matrix.matrix.add_foreign_value(token.line, token.text);
  }
};

class Finder {
 public:
  explicit Finder(const TextFile& file) : file_(file) {}

  std::vector<LuaMatrix> find(Notices& notices) {
    LuaTokens tokens(file_.text);
    for (LuaToken token = tokens.next(); token.kind != Kind::end; token = tokens.next()) see(token);
    while (in_table()) {
      Matrix& matrix = open_.back().as_matrix.matrix;
      matrix.add_fault(matrix.line(), "is never closed: a } is missing");
      close(false);
    }
    if (tokens.unclosed_line() > 0) {
      notices.push_back(
          fmt::format("{}: a long comment or string is never closed, and hides the rest of the file",
                      to_text({file_.path, tokens.unclosed_line()})));
    }
    std::ranges::sort(found_, {}, &LuaMatrix::number);
    return std::move(found_);
  }

 private:
  bool in_table() const { return open_.size() > 1; }

  void see(const LuaToken& token) {
    if (token.is("}") && in_table()) {
      close(true);
      return;
    }
    Table& table = open_.back();
    table.targets.see(token, in_table());
    if (!token.is("{")) {
      table.add(token);
      return;
    }
    if (open_.size() > max_nesting) refuse_nesting({file_.path, token.line});
    open_.push_back({.as_matrix = {table.targets.take(), Matrix(token.line), opened_++}});
  }

  void close(bool properly) {
    Table table = std::move(open_.back());
    open_.pop_back();
    if (in_table()) open_.back().add_child(table);
    // A table with named fields is a record, unless the names belong to the code after a missing brace.
    if (!table.has_row || (table.has_key && properly)) return;
    if (properly) {
      table.report(table.stray);
      if (!table.digits.empty()) {
        table.as_matrix.matrix.add_fault(table.as_matrix.matrix.line(), "has a number outside its rows");
      }
    }
    found_.push_back(std::move(table.as_matrix));
  }

  const TextFile& file_;
  std::vector<Table> open_ = std::vector<Table>(1);  // The first stands for the file itself.
  std::vector<LuaMatrix> found_;
  std::size_t opened_ = 0;
};

}  // namespace

std::vector<LuaMatrix> find_lua_matrices(const TextFile& file, Notices& notices) {
  return Finder(file).find(notices);
}

}  // namespace hitgrid::io::stencils
