#include "panels/kit/words.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <cmath>

namespace hitgrid::sandbox {
namespace {

std::string scaled(double value, std::initializer_list<const char*> units) {
  const auto* unit = units.begin();
  for (; std::abs(value) >= 999.5 && unit + 1 != units.end(); ++unit) value /= 1000;
  const double size = std::abs(value);
  return fmt::format("{:.{}f} {}", value,
                     size >= 99.95 || unit == units.begin() ? 0
                     : size >= 9.995                        ? 1
                                                            : 2,
                     *unit);
}

bool& all_digits() {
  static bool all = false;
  return all;
}

struct FlagWords {
  std::string_view flag;
  std::string_view words;
  bool is_convention = true;
};

// A longer phrase comes before any that it holds.
constexpr auto flag_words = std::to_array<FlagWords>({{"as in --encoding", "such as"},

                                                      {"--encoding", "encoding"},
                                                      {"--plane xy", "\"x and y\""},
                                                      {"--plane xz", "\"x and z\""},
                                                      {"--angles says", "the conventions say"},
                                                      {"--angles rad", "angles in radians"},
                                                      {"--angles deg", "angles in degrees"},
                                                      {"--zero=", "facing 0 along "},
                                                      {"--zero", "facing 0 along"},
                                                      {"--y-down", "y downwards"},
                                                      {"--diagonals", "diagonals set to"},
                                                      {"--clockwise", "clockwise turning"},
                                                      {"--columns", "the Columns field"},
                                                      {"--skills", "the import's Skills file", false},
                                                      {"--stencils", "the import's Stencils file", false},
                                                      {"--walls-at", "Walls at", false},
                                                      {"--wall-layer", "the Wall layers field", false},
                                                      {"--tile", "the Tile field", false},
                                                      {"--walls", "a file of walls", false},
                                                      {"--plugin", "Tools > Load a plugin", false},
                                                      {"--rewind", "a rewind of", false},
                                                      {"--tolerance", "a tolerance of", false}});

}  // namespace

std::string grouped(double count) {
  std::string digits = fmt::format("{:.0f}", std::abs(count));
  for (std::size_t end = digits.size(); end > 3; end -= 3) digits.insert(end - 3, ",");
  return count <= -0.5 ? "-" + digits : digits;
}

std::string counted(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", grouped(static_cast<double>(count)), noun, count == 1 ? "" : "s");
}

std::string duration_text(double ns) { return scaled(ns, {"ns", "µs", "ms", "s"}); }
std::string bytes_text(double bytes) { return scaled(bytes, {"B", "kB", "MB", "GB"}); }

std::string percent_text(double share) {
  if (share == 0) return "0%";
  if (share > 0 && share < 0.001) return "<0.1%";
  return fmt::format("{:.{}f}%", 100 * share, std::abs(share) < 0.0995 ? 1 : 0);
}

std::string exact_text(double value) { return fmt::format("{:.15g}", value + 0.0); }

std::string number_text(double value) {
  if (all_digits()) return fmt::format("{}", value + 0.0);
  const int whole_digits =
      std::abs(value) >= 1 && std::isfinite(value) ? static_cast<int>(std::log10(std::abs(value))) + 1 : 0;
  const std::string rounded = fmt::format("{:.{}g}", value + 0.0, std::clamp(whole_digits + 2, 6, 15));
  const std::string exact = exact_text(value);
  return exact.size() <= rounded.size() + 1 ? exact : "≈" + rounded;
}

void show_all_digits(bool all) { all_digits() = all; }

std::string without_flags(std::string message, bool directions) {
  bool names_a_convention = false;
  for (const auto& [flag, words, is_convention] : flag_words) {
    for (std::size_t at = message.find(flag); at != std::string::npos; at = message.find(flag, at + 1)) {
      if (at > 0 && message[at - 1] != ' ') continue;  // Part of a name.
      const bool follows_another =
          at > 0 && names_a_convention && (flag.starts_with("--zero") || flag == "--clockwise");
      message.replace(at - (follows_another ? 1 : 0), flag.size() + (follows_another ? 1 : 0),
                      fmt::format("{}{}", follows_another ? ", " : "", words));
      names_a_convention |= is_convention;
    }
  }
  if (!names_a_convention || !directions) return message;
  return message + (message.ends_with('.') ? "" : ".") + " Set that in Scene > Your engine's conventions.";
}

bool matches(std::string_view text, std::string_view query) {
  const auto same = [](unsigned char a, unsigned char b) { return std::tolower(a) == std::tolower(b); };
  while (!query.empty()) {
    const std::string_view word = query.substr(0, query.find(' '));
    if (!word.empty() && std::search(text.begin(), text.end(), word.begin(), word.end(), same) == text.end())
      return false;
    query.remove_prefix(std::min(query.size(), word.size() + 1));
  }
  return true;
}

std::string file_name(std::string_view path) {
  return std::string(path.substr(path.find_last_of("/\\") + 1));
}

std::string capitalised(std::string_view word) {
  std::string text(word);
  if (!text.empty()) text[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(text[0])));
  return text;
}

}  // namespace hitgrid::sandbox
