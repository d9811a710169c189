#include "io/areas/other_columns.hpp"

#include <algorithm>

namespace hitgrid::io {

void OtherColumns::follow_edit(const Area& before, const Area& after) {
  const auto found = rows.find({before.map, before.id});
  const std::vector<Vec2>& old = before.vertices;
  if (found == rows.end() || found->second.size() != old.size() || old.size() == after.vertices.size())
    return;
  std::vector<Row>& own = found->second;

  const Row first = own.front();
  Row shared = first;
  std::vector<bool> first_only(names.size(), true);
  for (std::size_t row = 1; row < own.size(); ++row) {
    for (std::size_t column = 0; column < names.size(); ++column) {
      if (own[row][column] != shared[column]) shared[column].clear();
      if (!own[row][column].empty()) first_only[column] = false;
    }
  }

  // The vertices that changed lie between those that match from the start and those that match from the end.
  const std::ptrdiff_t start = std::ranges::mismatch(old, after.vertices).in1 - old.begin();
  const auto [old_end, new_end] =
      std::mismatch(old.rbegin(), old.rend() - start, after.vertices.rbegin(), after.vertices.rend() - start);
  own.erase(own.begin() + start, own.begin() + (old.rend() - old_end));
  own.insert(own.begin() + start, after.vertices.rend() - new_end - start, shared);
  for (std::size_t column = 0; column < names.size(); ++column) {
    for (std::size_t row = 0; first_only[column] && row < own.size(); ++row)
      own[row][column] = row == 0 ? first[column] : "";
  }
}

void OtherColumns::merge(const OtherColumns& added) {
  std::vector<std::size_t> places;
  for (const std::string& name : added.names) {
    std::size_t place = 0;
    while (place < names.size() && (names[place] != name || std::ranges::count(places, place) > 0)) ++place;
    if (place == names.size()) names.push_back(name);
    places.push_back(place);
  }
  for (auto& [area, own] : rows) {
    for (Row& row : own) row.resize(names.size());
  }
  for (const auto& [area, theirs] : added.rows) {
    std::vector<Row>& own = rows[area];
    own.assign(theirs.size(), Row(names.size()));
    for (std::size_t row = 0; row < theirs.size(); ++row) {
      for (std::size_t column = 0; column < places.size(); ++column)
        own[row][places[column]] = theirs[row][column];
    }
  }
}

}  // namespace hitgrid::io
