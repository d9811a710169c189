#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

/// Names as people type them.
namespace hitgrid {

inline bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }

/// Without the spaces around it, no-break and zero-width ones included.
std::string_view trimmed(std::string_view text);

/// The trimmed parts between separators.
std::vector<std::string_view> split(std::string_view text, char separator);

/// With full-width letters and digits, odd spaces and minus signs in their ASCII forms.
std::string plain_ascii(std::string_view text);

/// What two spellings of one name share: "Aim X", "aimX" and "aim_x" all give "aimx".
std::string name_key(std::string_view name);

/// True when a slip or two of the keyboard would turn one name into the other.
bool looks_like(std::string_view typed, std::string_view known);

/// "a, b and c", cut short after a few dozen.
std::string listed(std::span<const std::string_view> names, std::string_view last_joint = "and");

/// The same with each in quotes.
std::string listed_in_quotes(std::span<const std::string> names, std::string_view last_joint = "and");

/// "1 cast" and "2 casts"
std::string counted(std::size_t count, std::string_view noun);

/// The position of `typed` among `choices`, by `name_key`. Otherwise throws an InputError that lists them.
std::size_t choice_among(std::string_view typed, std::span<const std::string_view> choices);
[[noreturn]] void refuse_choice(std::string_view typed, std::span<const std::string_view> choices);

/// Throws an InputError that says that the encoding is unknown, and names common ones.
[[noreturn]] void refuse_encoding(std::string_view name);

/// The user's text for a message: in quotes, on one line, and cut short if it is long.
std::string in_quotes(std::string_view text);

}  // namespace hitgrid
