#pragma once

#include "panels/ui.hpp"
#include "render/sketch.hpp"

namespace hitgrid::sandbox {

/// One command. Menus, shortcuts, the search and the help all come from the list of these.
struct Action {
  std::string menu;  ///< "Scene", "Edit", "View" or "Tools", then any submenus: "Scene/Export".
  std::string label;
  std::string shortcut;
  std::function<void()> run;  ///< Called through `Ui::later`.
  bool enabled = true;
  bool checked = false;
  bool repeats = false;       ///< While its key is held.
  bool starts_group = false;  ///< A line above it in its menu.
  /// For what is too slow to check each frame: throws an InputError if the command cannot work. A menu calls
  /// it once, on showing the command.
  std::function<void()> check;
};

/// The left button over the canvas.
struct Pointer {
  Vec2 at;            ///< In the world.
  Vec2 pressed_at;    ///< Where the button went down.
  double reach = 0;   ///< How near is near enough to grab, in the world's units.
  bool over = false;  ///< The mouse is over the canvas, or dragging from it.
  bool pressed = false;
  bool dragging = false;  ///< Down, and has moved since.
  bool released = false;
  bool clicked = false;  ///< Released without having moved.
  bool double_clicked = false;
  bool right_clicked = false;
};

/// A tab of the sandbox. All of them draw on the canvas and offer actions; only the active one has panels.
class Workspace {
 public:
  virtual ~Workspace() = default;

  virtual const char* name() const = 0;

  /// The left panel.
  virtual void list(Ui& ui) = 0;
  /// The right panel: the selection's verdict, then its properties.
  virtual void inspector(Ui& ui) = 0;
  /// The charts and tables under the canvas.
  virtual void drawer(Ui& ui) = 0;
  /// True to have `centre` drawn, as a panel, in place of the canvas.
  virtual bool replaces_canvas(const Ui& /*ui*/) const { return false; }
  virtual void centre(Ui& /*ui*/) {}

  /// What "Fit everything" shows.
  virtual Box extent(const Ui& ui) const { return ui.world.bounds(); }
  /// What "Frame the selection" shows, where this tab has a selection of its own.
  virtual std::optional<Box> selection(const Ui& /*ui*/) const { return std::nullopt; }
  /// Whether the scene's casts are drawn and can be dragged while this is active.
  virtual bool shows_casts(const Ui& /*ui*/) const { return true; }
  /// Under the crowd, and over the crowd and the casts.
  virtual void draw_under(Ui& /*ui*/, Sketch& /*sketch*/, bool /*active*/) {}
  virtual void draw_over(Ui& /*ui*/, Sketch& /*sketch*/, bool /*active*/) {}
  /// Each frame while active. Return true from the press to the release to keep the casts and panning from
  /// acting on that gesture too.
  virtual bool pointer(Ui& /*ui*/, const Pointer& /*pointer*/) { return false; }

  /// Each frame, before the panels: for dialogs and for work in progress.
  virtual void update(Ui& /*ui*/, bool /*active*/) {}
  /// Where several enabled actions share a shortcut, the active workspace's wins.
  virtual void add_actions(Ui& /*ui*/, std::vector<Action>& /*actions*/, bool /*active*/) {}
  /// Another scene has replaced the last: forget selections.
  virtual void scene_opened(Ui& /*ui*/) {}
  /// A file from the command line, the Open dialog or a drop. False if it is not of a kind that this opens.
  /// If it is, throw an InputError or else open it, through `Ui::edit` or `Ui::replace_scene`.
  virtual bool open_file(Ui& /*ui*/, const std::string& /*path*/) { return false; }
};

using Workspaces = std::vector<std::unique_ptr<Workspace>>;

}  // namespace hitgrid::sandbox
