#include "io/areas/area_file.hpp"

#include "io/areas/area_table.hpp"
#include "io/areas/tiled.hpp"

namespace hitgrid::io {

Id AreaFile::id_of(const Area& area) const {
  const auto found = hex_ids.empty() ? hex_ids.end() : hex_ids.find({area.map, area.id});
  return found != hex_ids.end() ? found->second : Id{area.id};
}

AreaFile read_areas(const TextFile& file, const Conventions& conventions, Notices& notices,
                    bool keep_other_columns) {
  if (tiled::syntax_of(file) == tiled::Syntax::neither)
    return read_area_table(file, conventions, notices, keep_other_columns);
  return {.areas = tiled::read_map(file, conventions.encoding, notices), .from_tiled = true};
}

}  // namespace hitgrid::io
