#include "io/toml/archive.hpp"

#include <algorithm>

namespace hitgrid::sandbox {

void Archive::field(std::string_view name, Vec2& point) {
  std::vector<double> pair{point.x, point.y};
  field(name, pair);
  if (pair.size() != 2) fail(name, "must be [x, y]");
  point = {pair[0], pair[1]};
}

void Archive::field(std::string_view name, Box& box) {
  if (reading() && !has(name)) return;
  std::vector<double> sides{box.min.x, box.min.y, box.max.x, box.max.y};
  field(name, sides);
  if (sides.size() != 4) fail(name, "must be [min_x, min_y, max_x, max_y]");
  box = {{sides[0], sides[1]}, {sides[2], sides[3]}};
}

void Archive::field(std::string_view name, std::vector<Vec2>& points) {
  Rows rows;
  for (const Vec2 point : points) rows.push_back({point.x, point.y});
  field(name, rows);
  points.clear();
  for (const std::vector<double>& row : rows) {
    if (row.size() != 2) fail(name, "must be a list of [x, y]");
    points.push_back({row[0], row[1]});
  }
}

void Archive::field(std::string_view name, std::uint64_t& value) {
  io::Id id{value};
  field(name, id);
  if (!id.is_number()) fail(name, "must be an unsigned 64-bit number");
  value = id.value;
}

std::size_t Archive::choose(std::string_view name, std::size_t current,
                            const std::vector<std::string_view>& names) {
  std::string chosen(names.at(current));
  field(name, chosen);
  const auto found = std::find(names.begin(), names.end(), chosen);
  if (found == names.end()) {
    std::string known;
    for (const std::string_view option : names) known += (known.empty() ? "" : ", ") + std::string(option);
    fail(name, "is \"" + chosen + "\", but must be one of " + known);
  }
  return static_cast<std::size_t>(found - names.begin());
}

}  // namespace hitgrid::sandbox
