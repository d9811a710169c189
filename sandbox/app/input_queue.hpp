#pragma once

#include <array>
#include <deque>

#include "panels/ui.hpp"

struct GLFWwindow;

namespace hitgrid::sandbox {

/// Keeps every key and button event and hands over one change a frame, so that none is lost when frames are
/// slow.
class InputQueue {
 public:
  explicit InputQueue(GLFWwindow* window);

  /// Starts the back end's frame with the next events, and reports the keys among them.
  void feed(Keys& keys);
  bool empty() const { return events_.empty() && dropped_.empty(); }
  /// Files dropped on the window since the last call.
  std::vector<std::string> take_dropped();
  /// How often F12 has been let go. It has no action: a test ends its input with it, to learn when all is
  /// handled.
  int marks() const { return marks_; }

 private:
  struct Event {
    enum class Kind { move, scroll, letter, button, key, focus, redraw } kind;
    Vec2 amount;
    int code = 0;
    int scancode = 0;
    int action = 0;
    int modifiers = 0;
    char32_t typed = 0;  ///< What a key wrote.
  };

  static InputQueue& of(GLFWwindow* window);
  void hand_over(const Event& event, Keys& keys);
  void hand_over_key(const Event& event, Keys& keys);

  GLFWwindow* window_;
  std::deque<Event> events_;
  std::vector<std::string> dropped_;
  Vec2 mouse_{-1e6, -1e6};
  std::array<bool, 3> buttons_{};
  std::set<int> keys_down_;
  int modifiers_ = 0;
  int marks_ = 0;
};

}  // namespace hitgrid::sandbox
