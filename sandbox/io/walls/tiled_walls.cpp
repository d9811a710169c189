#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <hitgrid/areas/area.hpp>
#include <hitgrid/geometry/checks.hpp>
#include <numbers>
#include <unordered_map>

#include "io/tables/heights.hpp"
#include "io/tiled/tile_data.hpp"
#include "io/tiled/tile_map.hpp"
#include "io/walls/formats.hpp"

namespace hitgrid::io {
namespace {

using tiled::Layer;
using tiled::Object;
using tiled::Transform;

/// `wall` with what the custom properties `blocks`, `min_z` and `max_z` say.
Wall with_properties(Wall wall, const tiled::Properties& properties, const std::string& place) {
  return at_place({place}, [&] {
    const ZRange range = z_range_of(properties, {wall.min_z, wall.max_z});
    wall.min_z = range.min_z;
    wall.max_z = range.max_z;
    if (const auto blocks = properties.find("blocks"); blocks != properties.end() && !blocks->second.empty())
      wall.blocks = at_place({"blocks"}, [&] { return walls::parse_blocks(blocks->second); });
    return std::move(wall);
  });
}

std::vector<Vec2> corners_of(Vec2 size) { return {{}, {size.x, 0}, size, {0, size.y}}; }

/// A chord of 1/n of a circle lies r (1 - cos(pi / n)), about r (pi / n)^2 / 2, inside it.
std::vector<Vec2> curve_of(const Object& object) {
  constexpr double most_error = 0.01;
  const Vec2 half{std::abs(object.size.x) / 2, std::abs(object.size.y) / 2};
  const double needed = std::numbers::pi * std::sqrt(std::max(half.x, half.y) / (2 * most_error));
  const OutlineKind kind =
      object.shape() == tiled::Shape::ellipse ? OutlineKind::ellipse : OutlineKind::capsule;
  const Area area{.id = 1, .kind = kind, .frame = {object.size * 0.5, half, 0}};
  at_place({object.place}, [&] { validate(area); });
  return outline_points(area, 4 * static_cast<int>(std::clamp(std::ceil(needed / 4), 4.0, 256.0)));
}

Wall outlined(Wall wall, std::vector<Vec2> points, bool closed, const Transform& placed) {
  for (Vec2& point : points) point = placed(point);
  wall.kind = closed && points.size() > 2 ? WallKind::solid : WallKind::segments;
  wall.points = std::move(points);
  return wall;
}

/// Nothing for a point, a text or a shape without a size. `base` has no points.
std::optional<Wall> wall_of(const Object& object, const Wall& base, const Transform& placed) {
  const tiled::Shape shape = object.shape();
  const bool has_points = shape == tiled::Shape::polygon || shape == tiled::Shape::polyline;
  if (has_points ? object.points->size() < 2 : shape > tiled::Shape::polygon || object.size == Vec2{})
    return std::nullopt;
  std::vector<Vec2> points = has_points                                 ? *object.points
                             : object.size.x == 0 || object.size.y == 0 ? std::vector<Vec2>{{}, object.size}
                             : shape == tiled::Shape::rectangle         ? corners_of(object.size)
                                                                        : curve_of(object);
  return outlined(with_properties(base, object.properties, object.place), std::move(points),
                  shape != tiled::Shape::polyline, placed);
}

std::vector<Wall> collision_walls(const tiled::TileSource& source, const Wall& base,
                                  const Transform& placed) {
  std::vector<Wall> shapes;
  if (source.tile == nullptr) return shapes;
  for (const Object& object : source.tile->collision) {
    const Transform in_tile =
        Transform::shift(object.position) * Transform::turn(object.rotation.value_or(0));
    if (std::optional<Wall> wall = wall_of(object, base, placed * in_tile))
      shapes.push_back(std::move(*wall));
  }
  return shapes;
}

class TiledWallReader {
 public:
  TiledWallReader(const TextFile& file, const WallOptions& options, std::string_view encoding)
      : path_(file.path), options_(options), map_(file, {options.tile, options.at}, encoding) {}

  std::vector<WallRecord> read(walls::LayerSearch& search, Notices& notices) {
    const tiled::Document& document = map_.document();
    const std::vector<bool> chosen = choose_layers(search);
    for (std::size_t layer = 0; layer < chosen.size(); ++layer) {
      if (chosen[layer] && !document.layers[layer].chunks.empty()) add_tiles(layer);
    }
    std::size_t skipped = 0;
    for (const Object& object : document.objects) {
      if (chosen[object.layer] && !add_object(object)) ++skipped;
    }
    if (skipped > 0) {
      notices.push_back(fmt::format("{}: points, texts and objects without a size are not walls ({})",
                                    to_text(Place{path_}), skipped));
    }
    map_.note_missing_tilesets("so those tiles count as solid", notices);
    return std::move(records_);
  }

 private:
  /// A group stands for all its members.
  std::vector<bool> choose_layers(walls::LayerSearch& search) const {
    const std::vector<Layer>& layers = map_.document().layers;
    walls::LayerSearch own;
    for (const Layer& layer : layers) own.existing.insert(layer.name);
    std::vector<bool> chosen;
    for (const Layer& layer : layers) {
      bool named = options_.layers.empty() && is_usual_wall_layer(layer.name);
      for (const std::string& wanted : options_.layers) {
        if (own.existing.contains(wanted) ? layer.name != wanted : name_key(layer.name) != name_key(wanted))
          continue;
        named = true;
        search.found.insert(wanted);
      }
      chosen.push_back(named || (layer.group != tiled::no_layer && chosen[layer.group]));
    }
    if (std::ranges::count(chosen, true) == 0) {
      own.require(options_.layers.empty() ? std::vector<std::string>{"collision, collisions, wall or walls"}
                                          : options_.layers,
                  {path_});
    }
    search.existing.merge(own.existing);
    return chosen;
  }

  /// A wall without points, with the properties of the layer and its groups.
  Wall base_of(std::size_t number) const {
    if (number == tiled::no_layer) return {};
    const Layer& layer = map_.document().layers[number];
    return with_properties(base_of(layer.group), layer.properties, layer.place);
  }

  void count(const std::vector<Wall>& shapes) {
    for (const Wall& shape : shapes)
      segments_ += shape.points.size() - (shape.kind == WallKind::segments ? 1 : 0);
    check_count("the number of wall segments", segments_);
  }

  /// As seen from the cell's anchor. None for a tile that is a solid cell of the grid.
  std::vector<Wall> shapes_of(std::uint32_t gid, const Wall& base) {
    const tiled::TileSource source = map_.source_of(gid);
    std::vector<Wall> shapes = collision_walls(source, base, map_.of_tile(source, gid));
    Wall cell = outlined(base, map_.projection().cell_outline(), true, map_.screen_to_world());
    if (!map_.projection().has_grid()) return shapes.empty() ? std::vector{cell} : shapes;
    // A shape around the whole cell may start at any of its corners, and run either way.
    for (int start = 0; start < 8 && shapes.size() == 1; ++start) {
      if (start == 4) std::ranges::reverse(cell.points);
      std::ranges::rotate(cell.points, cell.points.begin() + 1);
      if (shapes[0] == cell) return {};
    }
    return shapes;
  }

  void add_tiles(std::size_t number) {
    const Layer& layer = map_.document().layers[number];
    const tiled::TileRange range = tiled::range_of(layer);
    const Wall base = base_of(number);
    Wall grid = base;
    grid.kind = WallKind::tiles;
    if (map_.projection().has_grid())
      grid.tiles = at_place({layer.place}, [&] { return empty_grid(layer, range); });
    // Walls are made only once all are counted, since a small compressed file can hold far too many.
    std::unordered_map<std::uint32_t, std::vector<Wall>> shapes;
    bool any_solid = false;
    const std::size_t segments_before = segments_;
    for_each_tile(layer, [&](Cell cell, std::uint32_t gid) {
      auto found = shapes.find(gid);
      if (found == shapes.end()) found = shapes.emplace(gid, shapes_of(gid, base)).first;
      if (!found->second.empty()) return count(found->second);
      grid.tiles.set(cell - range.origin, true);
      any_solid = true;
    });
    if (any_solid) records_.push_back({std::move(grid), layer.name, {}});
    if (segments_ == segments_before) return;
    for_each_tile(layer, [&](Cell cell, std::uint32_t gid) {
      for (Wall wall : shapes.at(gid)) {
        for (Vec2& point : wall.points) point = point + map_.anchor_of(layer, cell);
        validate(wall);
        records_.push_back({std::move(wall), fmt::format("{} ({}, {})", layer.name, cell.x, cell.y), {}});
      }
    });
  }

  TileGrid empty_grid(const Layer& layer, const tiled::TileRange& range) const {
    const Vec2 pixels = map_.projection().cell_size();
    const CellSize tile = options_.tile.value_or(CellSize{pixels.x, pixels.y});
    const Vec2 corner = map_.to_world()(map_.projection().from_screen()(layer.offset));
    return {range.size.x, range.size.y, tile, corner + box_of(range.origin, tile).min};
  }

  /// False if it makes no wall.
  bool add_object(const Object& object) {
    std::vector<Wall> shapes;
    if (object.gid != 0) {
      const tiled::TileSource source = map_.source_of(object.gid, object.tileset_path);
      const Wall base = with_properties(base_of(object.layer), object.properties, object.place);
      const Transform placed = map_.of_tile(source, object);
      shapes = collision_walls(source, base, placed);
      if (shapes.empty()) shapes.push_back(outlined(base, corners_of(source.size), true, placed));
    } else if (std::optional<Wall> wall =
                   wall_of(object, base_of(object.layer), map_.to_world() * map_.projection().of(object))) {
      shapes.push_back(std::move(*wall));
    }
    at_place({object.place}, [&] {
      count(shapes);
      for (const Wall& shape : shapes) validate(shape);
    });
    for (Wall& shape : shapes) records_.push_back({std::move(shape), std::to_string(object.id), {}});
    return !shapes.empty();
  }

  std::string path_;
  const WallOptions& options_;
  tiled::TileMap map_;
  std::vector<WallRecord> records_;
  std::size_t segments_ = 0;
};

}  // namespace

bool is_usual_wall_layer(std::string_view name) {
  const std::string key = name_key(name);
  return key == "collision" || key == "collisions" || key == "wall" || key == "walls";
}

void walls::LayerSearch::require(const std::vector<std::string>& wanted, const Place& place) const {
  const auto missing =
      std::ranges::find_if(wanted, [&](const std::string& name) { return !found.contains(name); });
  if (missing == wanted.end()) return;
  const std::vector<std::string> names(existing.begin(), existing.end());
  fail(place, fmt::format("no layer is called {}; {}", *missing,
                          names.empty() ? "only a Tiled map with layers has any"
                                        : "with --wall-layer, choose among " + listed_in_quotes(names)));
}

std::vector<WallRecord> walls::read_tiled(const TextFile& file, const WallOptions& options,
                                          std::string_view encoding, LayerSearch& search, Notices& notices) {
  return TiledWallReader(file, options, encoding).read(search, notices);
}

}  // namespace hitgrid::io
