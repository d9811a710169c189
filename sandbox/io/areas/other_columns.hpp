#pragma once

#include <hitgrid/areas/area.hpp>
#include <map>
#include <string>
#include <vector>

namespace hitgrid::io {

/// The columns of an area table that we do not read, kept so that saving it loses nothing.
struct OtherColumns {
  using Row = std::vector<std::string>;  ///< A value for each of the names.

  std::vector<std::string> names;
  /// By map and id: a row for each vertex, or one for an ellipse or a capsule. A new area has none.
  std::map<std::pair<std::string, std::uint64_t>, std::vector<Row>> rows;

  /// Keeps each row with its vertex when the outline gains or loses some. A new vertex takes the values that
  /// all the others share, and a value that only the first row has stays in the first.
  void follow_edit(const Area& before, const Area& after);
  /// Takes in another table's areas. Columns of one name become one.
  void merge(const OtherColumns& added);

  friend bool operator==(const OtherColumns&, const OtherColumns&) = default;
};

}  // namespace hitgrid::io
