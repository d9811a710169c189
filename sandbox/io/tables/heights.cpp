#include "io/tables/heights.hpp"

#include "io/text/numbers.hpp"

namespace hitgrid::io {
namespace {

/// Servers write a huge number for "no bound". It lies past every legal elevation, so that is what it means.
ZRange checked(ZRange range) {
  if (range.min_z < -max_coordinate) range.min_z = -unbounded;
  if (range.max_z > max_coordinate) range.max_z = unbounded;
  validate_z_range(range.min_z, range.max_z);
  return range;
}

}  // namespace

ZRange z_range_of(const TableReader& table, Column min_z, Column max_z, ZRange known) {
  if (!table.blank(min_z)) known.min_z = table.number(min_z);
  if (!table.blank(max_z)) known.max_z = table.number(max_z);
  return table.at_column({}, [&] { return checked(known); });
}

ZRange z_range_of(const std::map<std::string, std::string, std::less<>>& properties, ZRange known) {
  for (const auto& [name, end] : {std::pair{"min_z", &known.min_z}, std::pair{"max_z", &known.max_z}}) {
    const auto found = properties.find(name_key(name));
    if (found != properties.end() && !found->second.empty())
      *end = at_place({name}, [&] { return parse_number(found->second); });
  }
  return checked(known);
}

}  // namespace hitgrid::io
