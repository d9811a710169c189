#include "panels/ui.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "panels/requests.hpp"

namespace hitgrid::sandbox {

void Ui::edit(std::string label, std::function<void(Scene&)> change) {
  document.edit(std::move(label), std::move(change));
  stay_awake();
}

void Ui::later(std::function<void()> action) {
  requests_.deferred.push_back(std::move(action));
  stay_awake();
}

bool Ui::attempt(const std::function<void()>& action) {
  try {
    action();
    return true;
  } catch (const std::bad_alloc&) {
    complain("There is not enough memory for that.");
  } catch (const std::exception& error) {
    complain(error.what());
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

void Ui::notify(std::string text) { requests_.message = {std::move(text)}; }
void Ui::complain(std::string text) { requests_.message = {std::move(text), true}; }
const std::optional<Message>& Ui::message() const { return requests_.message; }
void Ui::dismiss_message() { requests_.message.reset(); }

void Ui::ask_file(FileRequest request) { requests_.files.ask(std::move(request), settings.folder); }
bool Ui::asking_for_file() const { return requests_.files.open(); }

void Ui::fly_to(const Box& box) {
  requests_.destination = box;
  followed_agent.reset();
}

void Ui::stay_awake() { requests_.awake = true; }

void Ui::open(Scene opened, std::string path) {
  Document next;
  next.open(std::move(opened), std::move(path));
  const std::int64_t step = frame().step;
  try {
    world.open(next.scene());
  } catch (...) {
    reload_world(step);
    throw;
  }
  document = std::move(next);
  const Opening& opening = scene().opening;
  playback = {};
  playback.playing = !opening.paused;
  workspace = opening.workspace;
  cast = opening.cast;
  agent = opening.agent;
  input = {.mouse = opening.mouse};
  camera.y_down = opening.y_down;
  camera.map = selected_cast() != nullptr && scene().is_log() ? selected_cast()->map : io::MapName();
  faults = {};
  teams = {};
  followed_agent.reset();
  trailed.clear();
  requests_.destination.reset();
  requests_.message.reset();
  ++requests_.scenes_opened;
}

std::uint64_t Ui::scenes_opened() const { return requests_.scenes_opened; }

void Ui::follow(ImportRequest request) { requests_.stream = std::move(request); }

void Ui::reload_world(std::int64_t step) {
  playback.playing = false;
  auto here = std::make_shared<Scene>(*document.scene());
  here->opening.step = step;
  world.open(here);
  world.change(document.scene(), cast);
}

void Ui::replace_scene(std::function<void()> action) {
  if (document.unsaved()) {
    requests_.after_discarding = std::move(action);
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

ImportRequest Ui::whole_import_request() const {
  ImportRequest request = import_request;
  request.conventions = conventions;
  request.walls = wall_request;
  // The cell of a log that is open may have been chosen for that log.
  if (!request.cell_given && !scene().is_log()) request.cell = scene().grid.cell;
  return request;
}

bool Ui::layer(const char* name, bool on_at_first) {
  const auto switched = settings.layers.find(name);
  const bool on = switched != settings.layers.end() ? switched->second : on_at_first;
  if (std::none_of(requests_.layers.begin(), requests_.layers.end(),
                   [&](const auto& listed) { return listed.first == name; })) {
    requests_.layers.emplace_back(name, on);
  }
  return on;
}

void choose_routine(Ui& ui, std::string Scene::* side, const std::string& name) {
  const bool wakes_b = side == &Scene::b && ui.scene().b_off;
  if (ui.scene().*side == name && !wakes_b) return;
  ui.document.choose_algorithms(fmt::format("{} as {}", name, side == &Scene::a ? "A" : "B"),
                                [side, name](Scene& scene) {
                                  scene.*side = name;
                                  if (side == &Scene::b) scene.b_off = false;
                                });
  ui.stay_awake();
}

void switch_b_off(Ui& ui, bool off) {
  if (ui.scene().b_off == off) return;
  ui.document.choose_algorithms(off ? "Switch B off" : "Switch B on",
                                [off](Scene& scene) { scene.b_off = off; });
  ui.stay_awake();
}

}  // namespace hitgrid::sandbox
