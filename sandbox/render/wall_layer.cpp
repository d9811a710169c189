#include "render/wall_layer.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

namespace hitgrid::sandbox {
namespace {

constexpr double least_outlined_tile_points = 5;
constexpr std::size_t most_filled_corners = 2000;
constexpr std::size_t most_drawn_sides = 200'000;

// In the order of `Blocks`, and then doors.
constexpr std::array wall_edge_colours{Colour::rgb(0xA9B6CC), Colour::rgb(0x3F8FB5), Colour::rgb(0x9D8FC0),
                                       Colour::rgb(0xE0A458)};
constexpr std::array wall_fill_colours{Colour::rgb(0x394357), Colour::rgb(0x143A52),
                                       Colour::rgb(0x6E6390).faded(0.45), Colour::rgb(0x6B4A26)};
constexpr std::array wall_legend_words{"Wall", "Blocks walking", "Blocks shots", "Door"};

std::size_t style_of(const io::WallRecord& record) {
  return record.door ? 3 : static_cast<std::size_t>(record.wall.blocks);
}

// The tiles in view, from the first up to the second.
std::pair<Cell, Cell> tiles_in_view(const Sketch& sketch, const TileGrid& grid) {
  const auto within = [&](Vec2 point, std::int64_t more) {
    const Box around = grid.bounds().grown(std::max(grid.tile().width, grid.tile().height));
    const Cell tile = grid.tile_at(
        {std::clamp(point.x, around.min.x, around.max.x), std::clamp(point.y, around.min.y, around.max.y)});
    return Cell{std::clamp<std::int64_t>(tile.x + more, 0, grid.columns()),
                std::clamp<std::int64_t>(tile.y + more, 0, grid.rows())};
  };
  return {within(sketch.camera().visible().min, 0), within(sketch.camera().visible().max, 1)};
}

double tile_points(const Sketch& sketch, const TileGrid& grid) {
  return std::min(grid.tile().width, grid.tile().height) / sketch.span(1);
}

// Calls `run(from, to)` for each stretch of set bits from `first` up to `end`. `bits` gives 64 at a time.
template <class Bits, class Run>
void for_each_bit_run(std::int64_t first, std::int64_t end, const Bits& bits, const Run& run) {
  for (std::int64_t start = first; start < end; start += 64) {
    std::uint64_t word = bits(start);
    for (std::int64_t at = start; word != 0;) {
      at += std::countr_zero(word);
      word >>= std::countr_zero(word);
      const int length = std::countr_one(word);
      if (at < end) run(at, std::min(at + length, end));
      at += length;
      word = length < 64 ? word >> length : 0;
    }
  }
}

void outline_tiles(Sketch& sketch, const TileGrid& grid, Colour colour, double width) {
  if (tile_points(sketch, grid) < least_outlined_tile_points) return;
  const auto [first, end] = tiles_in_view(sketch, grid);
  const auto face = [&](Cell from, Cell to) {
    sketch.line(grid.box_of(from).min, grid.box_of(to).min, colour, width);
  };
  for (std::int64_t y = first.y; y <= end.y; ++y) {
    for_each_bit_run(
        first.x, end.x, [&](std::int64_t x) { return grid.row_bits(y, x) ^ grid.row_bits(y - 1, x); },
        [&](std::int64_t from, std::int64_t to) { face({from, y}, {to, y}); });
  }
  for (std::int64_t x = first.x; x <= end.x; ++x) {
    for_each_bit_run(
        first.y, end.y, [&](std::int64_t y) { return grid.column_bits(x, y) ^ grid.column_bits(x - 1, y); },
        [&](std::int64_t from, std::int64_t to) { face({x, from}, {x, to}); });
  }
}

void draw_open_wall(Sketch& sketch, const Wall& wall, Colour colour) {
  const std::size_t count = wall.points.size();
  for (std::size_t corner = wall.kind == WallKind::solid ? 0 : 1; corner < count; ++corner)
    sketch.dashes(wall.points[(corner + count - 1) % count], wall.points[corner], colour.faded(0.8), 1.5);
}

}  // namespace

Colour colour_of(const io::WallRecord& record) { return wall_edge_colours[style_of(record)]; }

void outline_wall(Sketch& sketch, const Wall& wall, Colour colour, double width) {
  if (wall.kind == WallKind::tiles) outline_tiles(sketch, wall.tiles, colour, width);
  if (wall.kind == WallKind::solid) sketch.outline(wall.points, colour, width);
  for (std::size_t corner = 1; wall.kind == WallKind::segments && corner < wall.points.size(); ++corner)
    sketch.line(wall.points[corner - 1], wall.points[corner], colour, width);
}

void WallLayer::fill_tiles(Sketch& sketch, std::size_t place, const TileGrid& grid, Colour colour) {
  const auto [first, end] = tiles_in_view(sketch, grid);
  if (first.x >= end.x || first.y >= end.y) return;
  const double tiles_a_pixel = 1 / (sketch.camera().zoom * std::min(grid.tile().width, grid.tile().height));
  const auto stride = static_cast<std::int64_t>(
      std::bit_ceil(static_cast<unsigned>(std::clamp(tiles_a_pixel + 0.5, 1.0, 64.0))));
  // In whole blocks, so that panning seldom needs a new picture.
  const std::int64_t block = 256 * stride;
  const TileWindow window{{first.x / block * block, first.y / block * block},
                          {std::min((end.x + block - 1) / block * block, grid.columns()),
                           std::min((end.y + block - 1) / block * block, grid.rows())},
                          stride};
  const Cell size{(window.end.x - window.first.x + stride - 1) / stride,
                  (window.end.y - window.first.y + stride - 1) / stride};
  GridPicture& kept = grids_[place];
  const Colour opaque{colour.r, colour.g, colour.b, 255};
  if (std::exchange(kept.window, window) != window) {
    Picture picture{static_cast<int>(size.x), static_cast<int>(size.y), {}, false};
    picture.pixels.reserve(static_cast<std::size_t>(size.x * size.y));
    const std::uint64_t mask = ~std::uint64_t{0} >> (64 - stride);
    for (std::int64_t y = window.first.y; y < window.end.y; y += stride) {
      for (std::int64_t x = window.first.x; x < window.end.x; x += stride) {
        // A row and a column of the pixel's tiles, so that no long wall slips between pixels.
        const bool walled = ((grid.row_bits(y, x) | grid.column_bits(x, y)) & mask) != 0;
        picture.pixels.push_back(walled ? opaque : Colour{});
      }
    }
    kept.picture = std::make_shared<const Picture>(std::move(picture));
  }
  const Cell last = window.first + Cell{size.x * stride, size.y * stride};
  sketch.picture(kept.picture, {grid.box_of(window.first).min, grid.box_of(last).min}, colour.a / 255.0);
}

void WallLayer::draw(Sketch& sketch, const std::shared_ptr<const io::MapWalls>& walls, io::MapName map,
                     bool over_picture) {
  if (std::exchange(walls_, walls) != walls) grids_.clear();
  const Box view = sketch.camera().visible().grown(sketch.span(4));
  std::vector<std::size_t> seen;
  std::size_t sides = 0;
  for (std::size_t place = 0; place < walls->records().size() && sides < most_drawn_sides; ++place) {
    const io::WallRecord& record = walls->records()[place];
    if (!io::maps_match(record.map, map) || !bounds_of(record.wall).overlaps(view)) continue;
    seen.push_back(place);
    sides += record.wall.points.size();
  }
  const auto on_floor = [&](const Wall& wall, Colour colour) {
    return dimmed_unless(sketch.camera().floor.shows_range(wall.min_z, wall.max_z), colour);
  };
  // All insides first, so that none covers a neighbour's edge.
  for (const std::size_t place : seen) {
    const io::WallRecord& record = walls->records()[place];
    const Wall& wall = record.wall;
    const Colour fill = on_floor(wall, wall_fill_colours[style_of(record)])
                            .faded(wall.open      ? 0.2
                                   : over_picture ? 0.5
                                                  : 1);
    if (wall.kind == WallKind::tiles) fill_tiles(sketch, place, wall.tiles, fill);
    if (wall.kind == WallKind::solid && wall.points.size() <= most_filled_corners)
      sketch.fill({&wall.points, 1}, fill);
  }
  std::array<bool, wall_legend_words.size()> listed{};
  for (const std::size_t place : seen) {
    const io::WallRecord& record = walls->records()[place];
    const Colour edge = on_floor(record.wall, colour_of(record));
    const bool thin = record.wall.kind == WallKind::segments;
    if (record.wall.open) {
      draw_open_wall(sketch, record.wall, edge);
    } else {
      outline_wall(sketch, record.wall, thin ? edge : edge.faded(0.7),
                   !thin || seen.size() > 2000 ? 1.2
                   : record.door               ? 4
                                               : 2.5);
    }
    listed[style_of(record)] = true;
  }
  // Plain walls explain themselves, and the legend is short of room.
  for (std::size_t style = 1; style < listed.size(); ++style) {
    if (listed[style]) sketch.legend({{}, wall_edge_colours[style], wall_legend_words[style]});
  }
  if (sides >= most_drawn_sides) sketch.legend({{}, palette::error, "Zoom in to see all walls"});
}

}  // namespace hitgrid::sandbox
