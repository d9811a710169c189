#include "io/encounter/polygon_points.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>
#include <hitgrid/geometry/shape.hpp>
#include <mutex>
#include <set>
#include <vector>

#include "base/words.hpp"
#include "io/tables/table_writer.hpp"
#include "io/text/numbers.hpp"

namespace hitgrid::io {
namespace {

// By bytes, which orders even NaN and keeps -0 apart from 0.
struct PointsOrder {
  using is_transparent = void;

  bool operator()(std::span<const Vec2> a, std::span<const Vec2> b) const {
    return a.size() != b.size() ? a.size() < b.size() : std::memcmp(a.data(), b.data(), a.size_bytes()) < 0;
  }
};

}  // namespace

std::span<const Vec2> intern_points(std::span<const Vec2> points) {
  static std::mutex mutex;
  // Never destroyed, because background work may still read it while the program ends.
  static auto& lists = *new std::set<std::vector<Vec2>, PointsOrder>;
  if (points.empty()) return {};
  const std::scoped_lock lock(mutex);
  const auto found = lists.find(points);
  return found != lists.end() ? *found : *lists.emplace(points.begin(), points.end()).first;
}

std::span<const Vec2> parse_points(std::string_view text) {
  constexpr std::string_view spaces = " \t\r\n";
  constexpr std::string_view form = "write pairs of ahead and left, parted by spaces, as in 0 0 10 5 10 -5";
  const std::string plain = plain_ascii(text);
  std::vector<double> numbers;
  for (std::size_t start = plain.find_first_not_of(spaces); start != std::string::npos;) {
    const std::size_t end = plain.find_first_of(spaces, start);
    const std::string_view word = std::string_view(plain).substr(start, end - start);
    const std::optional<double> number = clean_number(word.substr(word.starts_with('+') ? 1 : 0));
    if (!number)
      throw InputError(fmt::format("points has {}, which is not a number; {}", in_quotes(word), form));
    numbers.push_back(*number);
    start = plain.find_first_not_of(spaces, end);
  }
  if (numbers.size() % 2 != 0) {
    throw InputError(fmt::format("points has an odd count of numbers, {}; {}", numbers.size(), form));
  }
  std::vector<Vec2> points(numbers.size() / 2);
  for (std::size_t at = 0; at < points.size(); ++at) points[at] = {numbers[2 * at], numbers[2 * at + 1]};
  validate(Shape::polygon(points));
  return intern_points(points);
}

std::string points_text(std::span<const Vec2> points) {
  std::string text;
  for (const Vec2 point : points) {
    text += fmt::format("{}{} {}", text.empty() ? "" : " ", number_text(point.x), number_text(point.y));
  }
  return text;
}

}  // namespace hitgrid::io
