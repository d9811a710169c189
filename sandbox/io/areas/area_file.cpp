#include "io/areas/area_file.hpp"

#include "io/areas/area_table.hpp"
#include "io/areas/tiled.hpp"

namespace hitgrid::io {

Id AreaFile::id_of(const Area& area) const {
  const auto found = hex_ids.empty() ? hex_ids.end() : hex_ids.find({area.map, area.id});
  return found != hex_ids.end() ? found->second : Id{area.id};
}

void AreaFile::read_heights(Area& area, Notices& notices, const std::function<ZRange()>& read) {
  try {
    const ZRange range = read();
    area.min_z = range.min_z;
    area.max_z = range.max_z;
  } catch (const InputError& error) {
    if (!height_fault.empty()) return;
    height_fault = error.what();
    notices.push_back(height_fault + "; such heights count as blank");
  }
}

AreaFile read_areas(const TextFile& file, const Conventions& conventions, Notices& notices,
                    bool keep_other_columns) {
  if (tiled::syntax_of(file) == tiled::Syntax::neither)
    return read_area_table(file, conventions, notices, keep_other_columns);
  return tiled::read_areas(file, conventions.encoding, notices);
}

}  // namespace hitgrid::io
