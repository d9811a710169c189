#pragma once

#include <set>

#include "analysis/cost/cost_meter.hpp"
#include "analysis/import/log_import.hpp"
#include "analysis/log/fault_log.hpp"
#include "document/document.hpp"
#include "document/saving/settings.hpp"
#include "document/wall_import.hpp"
#include "io/project/project_file.hpp"
#include "panels/kit/file_dialog.hpp"
#include "render/camera.hpp"
#include "render/team_colours.hpp"
#include "simulation/playback.hpp"

namespace hitgrid::sandbox {

/// Keys by name, as menus show them: "Ctrl+Shift+Z", "Space", "Left", "1".
struct Keys {
  std::string pressed;  ///< In this frame, with its modifiers.
  bool repeated = false;
  std::set<std::string, std::less<>> held;  ///< Without modifiers.
};

struct Message {
  std::string text;
  bool is_error = false;
  Stopwatch age;
};

struct Requests;

/// All that panels share. They read results from it and submit edits to it; they compute no answers.
class Ui {
 public:
  explicit Ui(Requests& requests) : requests_(requests) {}

  const Scene& scene() const { return world.scene(); }
  const Frame& frame() const { return world.frame(); }

  /// Queues an edit for the start of the next frame, so `change` must capture by value.
  void edit(std::string label, std::function<void(Scene&)> change);
  /// Runs at the start of the next frame, when no panel holds on to the scene. An exception becomes a
  /// message.
  void later(std::function<void()> action);
  /// Runs now; false if it threw, and the exception becomes a message.
  bool attempt(const std::function<void()>& action);

  void notify(std::string text);
  void notify(const std::vector<std::string>& notices);
  void complain(std::string text);
  /// The notice or complaint on screen.
  const std::optional<Message>& message() const;
  void dismiss_message();

  /// Replaces the scene and forgets its undo history. Call it from `later`, or through `replace_scene`. If it
  /// throws, the old scene stays.
  void open(Scene opened, std::string path = {});
  /// Counts those calls.
  std::uint64_t scenes_opened() const;
  /// Replaces the scene by a recording that is still being written. Call it as you would `open`.
  void follow(ImportRequest request);
  /// Builds the world again from the document, paused, after an exception left it half changed.
  void reload_world(std::int64_t step);
  /// Runs `action` later, after asking about unsaved work.
  void replace_scene(std::function<void()> action);
  void ask_file(FileRequest request);
  bool asking_for_file() const;

  /// Null when nothing is selected.
  const SceneCast* selected_cast() const;
  const LiveCast* selected_live_cast() const { return cast ? frame().live(*cast) : nullptr; }
  /// The same, or where a scheduled cast stands while it does not hit.
  const LiveCast* shown_cast() const { return cast ? frame().shown(*cast) : nullptr; }
  const Agent* selected_agent() const {
    return agent && frame().exists(*agent) ? &frame().agents[*agent] : nullptr;
  }
  /// Whether it exists, and is on the map that is shown.
  bool shows_agent(Slot slot) const { return frame().exists_on(camera.map, slot); }
  bool shows_cast(const LiveCast& live) const { return io::maps_match(camera.map, live.map); }
  /// Changes to that map, unless all are shown.
  void show_map_of(io::MapName map) {
    if (!camera.map.blank() && !map.blank()) camera.map = map;
  }
  /// Adds the cast to the scene and selects it.
  void add_cast(SceneCast added);

  /// The import that would be made now.
  ImportRequest whole_import_request() const;

  /// Whether an overlay is on. Asking lists it in this frame's Layers menu.
  bool layer(const char* name, bool on_at_first);
  /// Moves the view to show the box, with a margin, and stops following.
  void fly_to(const Box& box);
  /// Call in each frame while something changes without input; otherwise a paused sandbox sleeps.
  void stay_awake();

  Routines routines;
  Profiler profiler;
  Document document;
  World world{routines, profiler};
  Playback playback;
  CostMeter meter;
  Settings settings;
  io::Conventions conventions;                 ///< Of the files that are opened from now on.
  WallRequest wall_request;                    ///< The same for walls. Its files are those of the import.
  std::shared_ptr<const io::Project> project;  ///< May be null.
  ImportRequest import_request;  ///< What the import's dialog holds, but for the conventions and the walls.
  FaultLog faults;               ///< Of the scene's recorded answers.

  Camera camera;
  TeamColours teams;
  /// The agent that the camera stays on, and those with trails. They are ids, since a stream's slots shift.
  std::optional<io::Id> followed_agent;
  std::set<io::Id> trailed;
  std::string workspace;
  std::optional<std::size_t> cast;  ///< The selection: an index into the scene's casts, and a slot.
  std::optional<Slot> agent;
  Keys keys;  ///< Empty while the user types in a field or a dialog is open.
  LiveInput
      input;  ///< For the next step. The canvas sets the mouse, and clears `steer` for a workspace to set.

  bool hovering = false;  ///< The mouse is over the canvas, at `input.mouse`.

 private:
  Requests& requests_;
};

/// Makes the routine side A or side B.
void choose_routine(Ui& ui, std::string Scene::* side, const std::string& name);
void switch_b_off(Ui& ui, bool off);

}  // namespace hitgrid::sandbox
