#pragma once

#include <functional>
#include <hitgrid/geometry/vec2.hpp>
#include <map>

#include "support/command_line.hpp"

namespace hitgrid::test {

/// A virtual screen of 1280 by 720, and a folder that is both the working and the configuration folder.
/// Its settings open the drawer.
class Screen : public Folder {
 public:
  Screen();
  ~Screen();

  /// `shell`, on this screen.
  Ran here(const std::string& line) const;

 private:
  std::string display_;
};

/// The real sandbox, driven by real mouse and key events. Every call returns once the sandbox has handled it.
/// Widgets are found by the names under which panels/kit/report.hpp lists them; a missing one throws.
class SandboxWindow {
 public:
  /// `arguments` go through the shell. To save time, only one frame in `draw_every` is drawn.
  explicit SandboxWindow(const Screen& screen, const std::string& arguments = "", int draw_every = 64);
  SandboxWindow(const SandboxWindow&) = delete;
  SandboxWindow& operator=(const SandboxWindow&) = delete;
  /// Kills it, as a crash would.
  ~SandboxWindow();

  /// Empty if absent. `facts` gives all of one name, such as the canvas's "label".
  std::string fact(const std::string& name) const;
  std::vector<std::string> facts(const std::string& name) const;
  double number(const std::string& name) const { return std::stod(fact(name)); }
  bool shows(const std::string& widget) const { return !fact("@" + widget).empty(); }
  Vec2 spot(const std::string& widget) const;
  /// Where a point of the world is on screen.
  Vec2 on_screen(Vec2 world) const;

  /// In xdotool's words, with spaces between several: "ctrl+z", "space", "period period".
  void press(const std::string& keys);
  void type(const std::string& text);
  void hover(Vec2 at);
  void click(Vec2 at, int button = 1);
  void click(const std::string& widget) { click(spot(widget)); }
  void drag(Vec2 from, Vec2 to);
  /// Clicks a field, and types a new value and Enter.
  void fill(const std::string& field, const std::string& value);
  /// Runs the best match of the command search.
  void command(const std::string& words);
  /// Answers the file dialog that is open.
  void choose_file(const std::string& path);
  /// Closes it in good order, which saves its settings. Nothing may be unsaved.
  void quit();
  /// Any xdotool commands.
  void send(const std::string& commands);
  /// The same without waiting, for input that ends the program.
  void send_last(const std::string& commands);

  /// False if it does not come true within a generous time.
  bool eventually(const std::function<bool()>& condition);
  /// Nothing while it runs.
  std::optional<int> exit_status() const;

 private:
  void read_report();
  void require(const std::string& what, const std::function<bool()>& condition);

  const Screen& screen_;
  std::multimap<std::string, std::string> report_;
  std::string report_text_;
  int marks_ = 0;
};

}  // namespace hitgrid::test
