#include "render/map_painter.hpp"

#include <algorithm>
#include <filesystem>
#include <map>

namespace hitgrid::sandbox {
namespace {

constexpr double longest_map_side = 4096;

// Tiles that are neighbours in a tileset are mostly one kind of ground, so they get one hue in several
// shades.
Colour colour_of_tile(std::uint32_t gid) {
  const Colour hue = palette::series[(gid / 16 * 0x9E37'79B1U >> 16) % palette::series.size()];
  return blend(palette::panel, blend(hue, palette::agent, 0.45), 0.3 + 0.008 * (gid * 7 % 16));
}

void paint_over(Colour& under, Colour over) {
  if (over.a == 0) return;
  if (over.a == 255 || under.a == 0) {
    under = over;
    return;
  }
  const double alpha = over.a + under.a * (1 - over.a / 255.0);
  under = blend(under, over, over.a / alpha);
  under.a = static_cast<std::uint8_t>(alpha);
}

// `image` may be null. `anchor` and `scale` take the sprite's corners to pixels.
void paint_sprite(Picture& canvas, const io::tiled::Sprite& sprite, const Picture* image, Vec2 anchor,
                  Vec2 scale, double opacity) {
  const auto in_pixels = [&](Vec2 corner) {
    return Vec2{(anchor.x + corner.x) * scale.x, (anchor.y + corner.y) * scale.y};
  };
  const Vec2 origin = in_pixels(sprite.corners[0]);
  const Vec2 across = in_pixels(sprite.corners[1]) - origin;
  const Vec2 down = in_pixels(sprite.corners[3]) - origin;
  const double area = cross(across, down);
  if (area == 0) return;
  Box box;
  for (const Vec2 corner : sprite.corners) box.include(in_pixels(corner));
  const auto pixel = [](double at, int limit) {
    return static_cast<int>(std::clamp<double>(std::round(at), 0, limit));
  };
  const Vec2 size = sprite.source.size();
  const Colour plain = colour_of_tile(sprite.gid);
  const Colour unseen = sprite.transparent ? Colour::rgb(*sprite.transparent) : Colour{};
  const int left = pixel(box.min.x, canvas.width);
  const int right = pixel(box.max.x, canvas.width);
  for (int y = pixel(box.min.y, canvas.height), bottom = pixel(box.max.y, canvas.height); y < bottom; ++y) {
    Colour* row = canvas.pixels.data() + static_cast<std::ptrdiff_t>(y) * canvas.width;
    for (int x = left; x < right; ++x) {
      const Vec2 offset{x + 0.5 - origin.x, y + 0.5 - origin.y};
      const double u = cross(offset, down) / area;
      const double v = cross(across, offset) / area;
      if (u < 0 || u > 1 || v < 0 || v > 1) continue;
      Colour colour = plain;
      if (image != nullptr) {
        const double column = sprite.source.min.x + std::min(u * size.x, size.x - 0.5);
        const double line = sprite.source.min.y + std::min(v * size.y, size.y - 0.5);
        if (!(column >= 0 && line >= 0 && column < image->width && line < image->height)) continue;
        colour = image->pixels[static_cast<std::size_t>(line) * static_cast<std::size_t>(image->width) +
                               static_cast<std::size_t>(column)];
        if (colour == unseen) continue;
      }
      paint_over(row[x], opacity < 1 ? colour.faded(opacity) : colour);
    }
  }
}

std::optional<Picture> image_or_notice(const std::string& path, io::Notices& notices) {
  try {
    // A scene's file may name anything, and a pipe would never end.
    std::error_code ignored;
    if (!std::filesystem::is_regular_file(path, ignored)) io::fail({path}, "there is no such picture");
    return read_picture(path);
  } catch (const InputError& error) {
    notices.push_back(std::string(error.what()) + ", so its tiles are drawn in plain colours");
    return std::nullopt;
  }
}

Picture halved_picture(const Picture& whole) {
  Picture half{(whole.width + 1) / 2, (whole.height + 1) / 2, {}, true};
  const auto at = [&](int x, int y) {
    return whole.pixels[static_cast<std::size_t>(std::min(y, whole.height - 1)) * whole.width +
                        std::min(x, whole.width - 1)];
  };
  for (int y = 0; y < whole.height; y += 2) {
    for (int x = 0; x < whole.width; x += 2)
      half.pixels.push_back(
          blend(blend(at(x, y), at(x + 1, y), 0.5), blend(at(x, y + 1), at(x + 1, y + 1), 0.5), 0.5));
  }
  return half;
}

}  // namespace

Picture paint_map(const io::tiled::Picture& map, io::Notices& notices) {
  const Vec2 size = map.bounds.size();
  if (!(size.x > 0 && size.y > 0)) return {};
  std::map<std::string, std::optional<Picture>> images{{"", std::nullopt}};
  double density = 0;  // Pixels of the finest image to a unit.
  for (const io::tiled::Sprite& sprite : map.sprites) {
    if (!images.contains(sprite.image)) images[sprite.image] = image_or_notice(sprite.image, notices);
    const double width = distance(sprite.corners[0], sprite.corners[1]);
    if (width > 0) density = std::max(density, sprite.source.size().x / width);
  }
  const double finest = longest_map_side / std::max(size.x, size.y);
  density = density > 0 ? std::min(density, finest) : finest;
  const auto pixels = [&](double side) { return std::max(1, static_cast<int>(std::lround(side * density))); };
  Picture canvas{pixels(size.x), pixels(size.y), {}, false};
  canvas.pixels.resize(static_cast<std::size_t>(canvas.width) * static_cast<std::size_t>(canvas.height));
  const Vec2 scale{canvas.width / size.x, canvas.height / size.y};
  for (const io::tiled::PictureLayer& layer : map.layers) {
    for (const io::tiled::PlacedSprite& tile : layer.tiles) {
      const io::tiled::Sprite& sprite = map.sprites[tile.sprite];
      const std::optional<Picture>& image = images[sprite.image];
      paint_sprite(canvas, sprite, image ? &*image : nullptr, tile.anchor - map.bounds.min, scale,
                   std::max(0.0, layer.opacity));
    }
  }
  return canvas;
}

PaintedMap::PaintedMap(const io::tiled::Picture& map, io::Notices& notices)
    : bounds_(map.bounds), sharp_(std::make_shared<const Picture>(paint_map(map, notices))) {
  Picture smooth = *sharp_;
  smooth.smooth = true;
  halved_.push_back(std::make_shared<const Picture>(std::move(smooth)));
  while (halved_.back()->width > 128)
    halved_.push_back(std::make_shared<const Picture>(halved_picture(*halved_.back())));
}

void PaintedMap::draw(Sketch& sketch, double opacity) const {
  const double width = bounds_.size().x * sketch.camera().zoom;
  std::size_t level = 0;
  while (level + 1 < halved_.size() && halved_[level + 1]->width >= width) ++level;
  sketch.picture(width >= 2.0 * sharp_->width ? sharp_ : halved_[level], bounds_, opacity);
}

}  // namespace hitgrid::sandbox
