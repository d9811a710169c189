#include "panels/areas/backdrop_panel.hpp"

#include <algorithm>
#include <filesystem>

#include "base/platform.hpp"
#include "base/words.hpp"
#include "editing/area_edits.hpp"
#include "panels/kit/fields.hpp"
#include "panels/kit/words.hpp"

namespace hitgrid::sandbox {
namespace {

const std::vector<std::string>& extensions() {
  static const std::vector<std::string> all{".png", ".jpg", ".jpeg", ".bmp", ".gif"};
  return all;
}

void submit_backdrop(Ui& ui, const char* label, const std::optional<Backdrop>& backdrop) {
  ui.edit(label, [backdrop](Scene& scene) {
    std::erase_if(scene.areas.backdrops,
                  [&](const Backdrop& old) { return old.map == scene.areas.current_map(); });
    if (backdrop) scene.areas.backdrops.push_back(*backdrop);
  });
}

// A Tiled map is in the pixels of its own picture. Any other is only a guess, so the picture covers it.
Box first_place(const Ui& ui, const Picture& picture) {
  const Vec2 size{static_cast<double>(picture.width), static_cast<double>(picture.height)};
  const Box bounds = map_bounds(ui.scene().areas);
  if (bounds.empty() || bounds.size() == Vec2{} || ui.camera.y_down) return {{}, size};
  return {bounds.min, bounds.min + size * std::max(bounds.size().x / size.x, bounds.size().y / size.y)};
}

}  // namespace

void BackdropPanel::choose(Ui& ui, const std::string& path) {
  picture_ = std::make_shared<const Picture>(read_picture(path));
  path_ = platform::full_path(path);
  problem_.clear();
  const Box box = first_place(ui, *picture_);
  submit_backdrop(ui, "Add a picture", Backdrop{ui.scene().areas.current_map(), path_, box});
  ui.workspace = "Areas";
  ui.fly_to(box);
}

bool BackdropPanel::open_file(Ui& ui, const std::string& path) {
  const std::string extension = "." + name_key(std::filesystem::path(path).extension().string());
  if (std::ranges::find(extensions(), extension) == extensions().end()) return false;
  choose(ui, path);
  return true;
}

void BackdropPanel::ask(Ui& ui) {
  ui.ask_file({"Choose a picture to trace over", extensions(), {}, [this, &ui](const std::string& path) {
                 choose(ui, path);
               }});
}

void BackdropPanel::fields(Ui& ui) {
  const Backdrop* before = ui.scene().areas.backdrop();
  if (before == nullptr) {
    if (button("Add a picture to trace over…", true, -1)) ask(ui);
    return;
  }
  Backdrop backdrop = *before;
  value_row("Picture", problem_.empty() ? file_name(backdrop.path) : problem_,
            problem_.empty() ? palette::text : palette::error);
  Vec2 corner = backdrop.box.min;
  Vec2 size = backdrop.box.size();
  const bool moved = point_field("Its corner", corner);
  const double width = size.x;
  if (number_field("Its width", size.x, 1 / ui.camera.zoom, 1e-3) || moved)
    backdrop.box = {corner, corner + Vec2{size.x, size.y * (size.x / width)}};
  slider_field("Opacity", backdrop.opacity, 0, 1, percent_text(backdrop.opacity));
  if (backdrop != *before) submit_backdrop(ui, "Change the picture", backdrop);
  if (button("Remove the picture", true, -1)) submit_backdrop(ui, "Remove the picture", std::nullopt);
}

void BackdropPanel::draw(const Ui& ui, Sketch& sketch) {
  const Backdrop* backdrop = ui.scene().areas.backdrop();
  if (backdrop == nullptr) return;
  if (backdrop->path != path_) {
    path_ = backdrop->path;
    picture_.reset();
    problem_.clear();
    try {
      picture_ = std::make_shared<const Picture>(read_picture(path_));
    } catch (const InputError& error) {
      problem_ = error.what();
    }
  }
  sketch.picture(picture_, backdrop->box, backdrop->opacity, !sketch.camera().y_down);
}

}  // namespace hitgrid::sandbox
