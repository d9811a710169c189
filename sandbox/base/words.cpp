#include <fmt/format.h>
#include <utf8.h>

#include <algorithm>
#include <array>
#include <hitgrid/geometry/limits.hpp>

#include "base/words.hpp"

namespace hitgrid {
namespace {

// No-break, thin, narrow no-break, ideographic and zero-width spaces, and a stray byte-order mark.
constexpr std::array<std::string_view, 10> spaces{" ",      "\t",     "\r",     "\n",     "\u00A0",
                                                  "\u2009", "\u202F", "\u3000", "\u200B", "\uFEFF"};

std::size_t leading_space(std::string_view text) {
  const auto found = std::ranges::find_if(spaces, [&](auto space) { return text.starts_with(space); });
  return found != spaces.end() ? found->size() : 0;
}

std::size_t trailing_space(std::string_view text) {
  const auto found = std::ranges::find_if(spaces, [&](auto space) { return text.ends_with(space); });
  return found != spaces.end() ? found->size() : 0;
}

/// Insertions, deletions, replacements and swaps of neighbours.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector table(a.size() + 1, std::vector<std::size_t>(b.size() + 1));
  for (std::size_t i = 0; i <= a.size(); ++i) {
    for (std::size_t j = 0; j <= b.size(); ++j) {
      std::size_t& best = table[i][j] = i + j;
      if (i == 0 || j == 0) continue;
      best = std::min(
          {table[i - 1][j] + 1, table[i][j - 1] + 1, table[i - 1][j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        best = std::min(best, table[i - 2][j - 2] + 1);
      }
    }
  }
  return table[a.size()][b.size()];
}

}  // namespace

std::string_view trimmed(std::string_view text) {
  const auto visible = [](char letter) { return letter > ' ' && letter < '\x7F'; };
  if (text.empty() || (visible(text.front()) && visible(text.back()))) return text;
  while (const std::size_t size = leading_space(text)) text.remove_prefix(size);
  while (const std::size_t size = trailing_space(text)) text.remove_suffix(size);
  return text;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  while (true) {
    const std::size_t end = text.find(separator);
    parts.push_back(trimmed(text.substr(0, end)));
    if (end == std::string_view::npos) return parts;
    text.remove_prefix(end + 1);
  }
}

std::string plain_ascii(std::string_view text) {
  std::string plain;
  while (!text.empty()) {
    const std::string_view three = text.substr(0, 3);
    std::size_t used = 3;
    if (static_cast<unsigned char>(text[0]) < 0x80) {
      plain += text[0];
      used = 1;
    } else if (three.size() == 3 && three >= "\uFF01" && three <= "\uFF5E") {
      plain += static_cast<char>(utf8::unchecked::peek_next(three.begin()) - U'\uFF01' + '!');
    } else if (three == "\u2212" || three == "\u2013") {
      plain += '-';
    } else if (three == "\u2019") {
      plain += '\'';
    } else {
      used = leading_space(text);
      plain += used > 0 ? ' ' : text[0];
    }
    text.remove_prefix(std::max<std::size_t>(used, 1));
  }
  return plain;
}

std::string name_key(std::string_view name) {
  std::string key = plain_ascii(name);
  std::erase_if(key,
                [](char letter) { return std::string_view(" \t\r\n_-.").find(letter) != std::string::npos; });
  for (char& letter : key) {
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
  }
  return key;
}

bool looks_like(std::string_view typed, std::string_view known) {
  if (typed.size() > 200 || known.size() > 200) return false;
  const std::string a = name_key(typed);
  const std::string b = name_key(known);
  const std::size_t slips = b.size() >= 6 && !a.empty() && a[0] == b[0] ? 2 : b.size() >= 4 ? 1 : 0;
  return a.size() <= b.size() + slips && b.size() <= a.size() + slips && edit_distance(a, b) <= slips;
}

std::string listed(std::span<const std::string_view> names, std::string_view last_joint) {
  const std::size_t shown = std::min<std::size_t>(names.size(), 40);
  std::string list;
  for (std::size_t index = 0; index < shown; ++index) {
    if (index > 0) list += index + 1 == names.size() ? fmt::format(" {} ", last_joint) : ", ";
    for (const char letter : names[index]) list += static_cast<unsigned char>(letter) < ' ' ? ' ' : letter;
  }
  if (shown < names.size()) list += " and " + std::to_string(names.size() - shown) + " more";
  return list;
}

std::string listed_in_quotes(std::span<const std::string> names, std::string_view last_joint) {
  std::vector<std::string> quoted(names.size());
  std::ranges::transform(names, quoted.begin(), in_quotes);
  return listed(std::vector<std::string_view>(quoted.begin(), quoted.end()), last_joint);
}

std::string counted(std::size_t count, std::string_view noun) {
  return std::to_string(count) + " " + std::string(noun) + (count == 1 ? "" : "s");
}

std::size_t choice_among(std::string_view typed, std::span<const std::string_view> choices) {
  const auto found = std::ranges::find(choices, name_key(typed), name_key);
  if (found == choices.end()) refuse_choice(typed, choices);
  return found - choices.begin();
}

void refuse_choice(std::string_view typed, std::span<const std::string_view> choices) {
  throw InputError(fmt::format("{} is unknown; choose {}", in_quotes(typed), listed(choices, "or")));
}

void refuse_encoding(std::string_view name) {
  throw InputError(
      fmt::format("the encoding {} is unknown; common ones are GBK, Big5, CP932 (Japanese), CP949 (Korean), "
                  "windows-1251 and windows-1252",
                  in_quotes(name)));
}

std::string in_quotes(std::string_view text) {
  std::string shown = "\"";
  for (const char letter : text) {
    const auto code = static_cast<unsigned char>(letter);
    const bool inside_character = (code & 0xC0) == 0x80;
    if (shown.size() > (inside_character ? 64 : 60)) return shown + "...\"";
    shown += code < 0x20 || code == 0x7F ? fmt::format("\\x{:02x}", code) : std::string(1, letter);
  }
  return shown + '"';
}

}  // namespace hitgrid
