#include "document/saving/scene_file.hpp"
#include "targets.hpp"

namespace hitgrid::fuzz {

void scene(std::string_view bytes) {
  const auto read =
      accepted([&] { return sandbox::read_scene(io::decode_text("scene", std::string(bytes))); });
  if (!read) return;
  const std::string written = sandbox::write_scene(*read);
  require(sandbox::write_scene(sandbox::read_scene({"again", written})) == written,
          "a scene reads back the same");
}

}  // namespace hitgrid::fuzz
