#include "panels/ui.hpp"

#include <algorithm>

namespace hitgrid::sandbox {

void Ui::edit(std::string label, std::function<void(Scene&)> change) {
  document.edit(std::move(label), std::move(change));
  stay_awake();
}

void Ui::later(std::function<void()> action) {
  deferred.push_back(std::move(action));
  stay_awake();
}

bool Ui::attempt(const std::function<void()>& action) {
  try {
    action();
    return true;
  } catch (const InputError& error) {
    complain(error.what());
  } catch (const std::bad_alloc&) {
    complain("There is not enough memory for that.");
  }
  return false;
}

void Ui::notify(const std::vector<std::string>& notices) {
  constexpr std::size_t most_shown = 3;
  std::string lines;
  for (std::size_t index = 0; index < std::min(notices.size(), most_shown); ++index) {
    lines += (index > 0 ? "\n" : "") + notices[index];
  }
  if (notices.size() > most_shown) lines += "\nAnd " + std::to_string(notices.size() - most_shown) + " more.";
  if (!lines.empty()) notify(std::move(lines));
}

void Ui::open(Scene opened, std::string path) {
  document.open(std::move(opened), std::move(path));
  world.open(document.scene());
  const Opening& opening = scene().opening;
  playback = {};
  playback.playing = !opening.paused;
  workspace = opening.workspace;
  cast = opening.cast;
  agent = opening.agent;
  input = {.mouse = opening.mouse};
  camera.y_down = opening.y_down;
  destination.reset();
  message.reset();
  ++scenes_opened;
}

void Ui::replace_scene(std::function<void()> action) {
  if (document.unsaved()) {
    after_discarding = std::move(action);
    stay_awake();
  } else {
    later(std::move(action));
  }
}

const SceneCast* Ui::selected_cast() const {
  return cast && *cast < scene().casts.size() ? &scene().casts[*cast] : nullptr;
}

void Ui::add_cast(SceneCast added) {
  edit("Add cast", [this, added = std::move(added)](Scene& target) { cast = target.add_cast(added); });
}

bool Ui::layer(const char* name, bool on_at_first) {
  const auto switched = settings.layers.find(name);
  const bool on = switched != settings.layers.end() ? switched->second : on_at_first;
  if (std::none_of(layers.begin(), layers.end(), [&](const auto& listed) { return listed.first == name; })) {
    layers.emplace_back(name, on);
  }
  return on;
}

}  // namespace hitgrid::sandbox
