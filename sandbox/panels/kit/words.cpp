#include "panels/kit/words.hpp"

#include <fmt/format.h>

#include <algorithm>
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
