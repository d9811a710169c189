#pragma once

#include <string>
#include <string_view>

namespace hitgrid::io::stencils {

struct LuaToken {
  enum class Kind { end, name, number, string, symbol };

  Kind kind = Kind::end;
  std::string_view text;  ///< As written; a string has its quotes.
  std::size_t line = 0;

  bool is(std::string_view symbol) const { return kind == Kind::symbol && text == symbol; }
};

/// Splits Lua source into tokens, and skips its comments. It runs nothing and refuses nothing.
class LuaTokens {
 public:
  explicit LuaTokens(std::string_view source) : rest_(source) {}

  LuaToken next();
  /// The line of a long comment or string that swallowed the rest of the file, or 0.
  std::size_t unclosed_line() const { return unclosed_line_; }

 private:
  std::string_view take(std::size_t count);
  void skip_blanks_and_comments();
  std::size_t long_bracket_length();
  std::size_t quoted_length() const;
  std::size_t word_length(bool number) const;

  std::string_view rest_;
  std::size_t line_ = 1;
  std::size_t unclosed_line_ = 0;
};

/// The value of a quoted string token.
std::string lua_string_value(std::string_view quoted);

bool is_lua_identifier(std::string_view text);

}  // namespace hitgrid::io::stencils
