#include "render/picture.hpp"

#include <fmt/format.h>
#include <stb_image.h>
#include <stb_image_write.h>

#include <climits>
#include <cstring>
#include <memory>

#include "io/text/text_file.hpp"

namespace hitgrid::sandbox {

Picture read_picture(const std::string& path) {
  constexpr int longest_side = 8192;
  const std::string bytes = io::read_bytes(path);
  const auto* data = reinterpret_cast<const stbi_uc*>(bytes.data());
  const int size = static_cast<int>(std::min<std::size_t>(bytes.size(), INT_MAX));
  Picture picture;
  int channels = 0;
  if (stbi_info_from_memory(data, size, &picture.width, &picture.height, &channels) == 0) {
    io::fail({path}, "this is not a PNG, JPEG, BMP or GIF picture");
  }
  if (picture.width > longest_side || picture.height > longest_side) {
    io::fail({path}, fmt::format("the picture is {} by {}, but the limit is {} a side", picture.width,
                                 picture.height, longest_side));
  }
  const std::unique_ptr<stbi_uc, void (*)(void*)> pixels(
      stbi_load_from_memory(data, size, &picture.width, &picture.height, &channels, 4), stbi_image_free);
  if (!pixels) io::fail({path}, "the picture is damaged");
  picture.pixels.resize(static_cast<std::size_t>(picture.width) * picture.height);
  std::memcpy(static_cast<void*>(picture.pixels.data()), pixels.get(),
              picture.pixels.size() * sizeof(Colour));
  return picture;
}

void write_png(const std::string& path, const Picture& picture) {
  std::string bytes;
  const auto append = [](void* target, void* data, int size) {
    static_cast<std::string*>(target)->append(static_cast<const char*>(data), size);
  };
  if (stbi_write_png_to_func(append, &bytes, picture.width, picture.height, 4, picture.pixels.data(), 0) ==
      0) {
    io::fail({path}, "the picture could not be encoded");
  }
  io::write_atomically(path, bytes);
}

}  // namespace hitgrid::sandbox
