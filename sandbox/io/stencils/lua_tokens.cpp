#include <algorithm>
#include <array>

#include "io/stencils/lua_tokens.hpp"

#include "base/words.hpp"

namespace hitgrid::io::stencils {
namespace {

bool is_plain_letter(char letter) { return letter == '_' || ((letter | 32) >= 'a' && (letter | 32) <= 'z'); }
// LuaJIT allows names in any script.
bool is_word_letter(char letter) {
  return is_digit(letter) || is_plain_letter(letter) || (letter & 0x80) != 0;
}

}  // namespace

std::string_view LuaTokens::take(std::size_t count) {
  const std::string_view taken = rest_.substr(0, count);
  for (std::size_t at = 0; at < taken.size(); ++at) {
    if (rest_[at] == '\n' || (rest_[at] == '\r' && !rest_.substr(at).starts_with("\r\n"))) ++line_;
  }
  rest_.remove_prefix(taken.size());
  return taken;
}

// Of `[[...]]` or `[==[...]==]`; 0 if none starts here.
std::size_t LuaTokens::long_bracket_length() {
  if (!rest_.starts_with('[')) return 0;
  const std::size_t second = rest_.find_first_not_of('=', 1);
  if (second == std::string_view::npos || rest_[second] != '[') return 0;
  const std::string closing = "]" + std::string(second - 1, '=') + "]";
  const std::size_t end = rest_.find(closing, second + 1);
  if (end != std::string_view::npos) return end + closing.size();
  unclosed_line_ = line_;
  return rest_.size();
}

void LuaTokens::skip_blanks_and_comments() {
  while (true) {
    take(rest_.find_first_not_of(" \t\r\n\f\v"));
    if (rest_.starts_with("\xC2\xA0")) {  // A no-break space, from a web page.
      take(2);
    } else if (rest_.starts_with("--") || (line_ == 1 && rest_.starts_with("#!"))) {
      take(2);
      const std::size_t long_comment = long_bracket_length();
      take(long_comment > 0 ? long_comment : rest_.find_first_of("\r\n"));
    } else {
      return;
    }
  }
}

// A string without its closing quote ends with its line.
std::size_t LuaTokens::quoted_length() const {
  std::size_t at = 1;
  while (at < rest_.size() && rest_[at] != rest_.front() && rest_[at] != '\n' && rest_[at] != '\r') {
    if (rest_.substr(at).starts_with("\\z")) {
      at = std::min(rest_.find_first_not_of(" \t\r\n", at + 2), rest_.size());
    } else {
      at += rest_.substr(at).starts_with("\\\r\n") ? 3 : rest_[at] == '\\' ? 2 : 1;
    }
  }
  return at + 1;
}

std::size_t LuaTokens::word_length(bool number) const {
  std::size_t at = 1;
  while (at < rest_.size() && (is_word_letter(rest_[at]) || (number && rest_[at] == '.')) &&
         !rest_.substr(at).starts_with("\xC2\xA0")) {
    ++at;
  }
  return at;
}

LuaToken LuaTokens::next() {
  skip_blanks_and_comments();
  const std::size_t line = line_;
  if (rest_.empty()) return {LuaToken::Kind::end, {}, line};
  const char first = rest_.front();
  if (is_digit(first)) return {LuaToken::Kind::number, take(word_length(true)), line};
  if (is_word_letter(first)) return {LuaToken::Kind::name, take(word_length(false)), line};
  if (first == '"' || first == '\'') return {LuaToken::Kind::string, take(quoted_length()), line};
  if (const std::size_t length = long_bracket_length()) return {LuaToken::Kind::string, take(length), line};
  const bool pair = rest_.starts_with("==") || rest_.starts_with("~=") || rest_.starts_with("<=") ||
                    rest_.starts_with(">=") || rest_.starts_with("..");
  return {LuaToken::Kind::symbol, take(pair ? 2 : 1), line};
}

std::string lua_string_value(std::string_view quoted) {
  constexpr std::string_view escapes = "abfnrtv";
  constexpr std::string_view meanings = "\a\b\f\n\r\t\v";
  std::string value;
  for (std::size_t at = 1; at + 1 < quoted.size(); ++at) {
    if (quoted[at] != '\\') {
      value += quoted[at];
    } else if (is_digit(quoted[++at])) {
      int code = quoted[at] - '0';
      for (int more = 0; more < 2 && at + 1 < quoted.size() && is_digit(quoted[at + 1]); ++more) {
        code = code * 10 + (quoted[++at] - '0');
      }
      value += code < 0x80 ? static_cast<char>(code) : '?';  // A lone high byte would not be UTF-8.
    } else {
      const std::size_t known = escapes.find(quoted[at]);
      value += known == std::string_view::npos ? quoted[at] : meanings[known];
    }
  }
  return value;
}

bool is_lua_identifier(std::string_view text) {
  constexpr std::array<std::string_view, 22> keywords{
      "and", "break", "do",  "else", "elseif", "end",    "false",  "for",  "function", "goto",  "if",
      "in",  "local", "nil", "not",  "or",     "repeat", "return", "then", "true",     "until", "while"};
  return !text.empty() && !is_digit(text.front()) && std::ranges::find(keywords, text) == keywords.end() &&
         std::ranges::all_of(text, [](char letter) { return is_digit(letter) || is_plain_letter(letter); });
}

}  // namespace hitgrid::io::stencils
