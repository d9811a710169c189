#include <hitgrid/areas/area_map.hpp>

#include "io/areas/area_export.hpp"
#include "io/areas/area_file.hpp"
#include "support/paths.hpp"
#include "targets.hpp"

namespace hitgrid::fuzz {

void tiled(std::string_view bytes) {
  // The map stands among the examples, so that it finds their templates.
  const auto in = input_of(test::source_folder() + "/docs/examples/areas/fuzzed.tmx", bytes);
  if (!in) return;
  io::Notices notices;
  const auto read = accepted([&] { return io::read_areas(in->file, in->conventions, notices); });
  if (!read) return;
  const io::AreaFile again = io::read_areas({"again.csv", io::write_area_table(*read)}, {}, notices);
  require(again.areas.size() == read->areas.size(), "as many areas read back");

  // Odd outlines come from files, so they go on into the index.
  const AreaMap map(read->areas);
  for (AreaIndex index = 0; index < map.areas().size(); ++index) {
    require(map.parent(index) != index, "no area is its own parent");
    const Vec2 point = outline_points(map.areas()[index], 8).front();
    const AreaIndex found = map.innermost(point);
    require(found == no_area ? !holds(map.areas()[index], point) : holds(map.areas()[found], point),
            "the index follows the rule");
  }
  io::export_areas({&map, 1}, bytes.size() % 2 == 0 ? io::AreaExport::json : io::AreaExport::lua);
}

}  // namespace hitgrid::fuzz
