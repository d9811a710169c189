#include "document/saving/scene_file.hpp"
#include "scenes/scenes.hpp"

/// Saves each built-in scene into the folder that is named.
int main(int count, char** arguments) {
  using namespace hitgrid::sandbox;
  if (count != 2) return 2;
  for (const SceneEntry& entry : scenes()) {
    hitgrid::io::write_atomically(std::string(arguments[1]) + "/" + entry.name,
                                  write_scene({entry.make({})}));
  }
}
