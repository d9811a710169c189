#include "app/input_queue.hpp"

#include <GLFW/glfw3.h>
#include <imgui_impl_glfw.h>

#include <utility>

#include "app/key_names.hpp"
#include "panels/kit/imgui_compat.hpp"

namespace hitgrid::sandbox {
namespace {

int modifier_of(int key) {
  switch (key) {
    case GLFW_KEY_LEFT_SHIFT:
    case GLFW_KEY_RIGHT_SHIFT: return GLFW_MOD_SHIFT;
    case GLFW_KEY_LEFT_CONTROL:
    case GLFW_KEY_RIGHT_CONTROL: return GLFW_MOD_CONTROL;
    case GLFW_KEY_LEFT_SUPER:
    case GLFW_KEY_RIGHT_SUPER: return GLFW_MOD_SUPER;
    default: return 0;
  }
}

}  // namespace

InputQueue& InputQueue::of(GLFWwindow* window) {
  return *static_cast<InputQueue*>(glfwGetWindowUserPointer(window));
}

InputQueue::InputQueue(GLFWwindow* window) : window_(window) {
  using Kind = Event::Kind;
  glfwSetWindowUserPointer(window, this);
  glfwSetCursorPosCallback(
      window, [](GLFWwindow* from, double x, double y) { of(from).events_.push_back({Kind::move, {x, y}}); });
  glfwSetScrollCallback(window, [](GLFWwindow* from, double x, double y) {
    of(from).events_.push_back({Kind::scroll, {x, y}});
  });
  glfwSetCharCallback(window, [](GLFWwindow* from, unsigned code) {
    std::deque<Event>& events = of(from).events_;
    if (!events.empty() && events.back().kind == Kind::key) events.back().typed = code;
    events.push_back({Kind::letter, {}, static_cast<int>(code)});
  });
  glfwSetMouseButtonCallback(window, [](GLFWwindow* from, int button, int action, int modifiers) {
    of(from).events_.push_back({Kind::button, {}, button, 0, action, modifiers});
  });
  glfwSetKeyCallback(window, [](GLFWwindow* from, int key, int scancode, int action, int modifiers) {
    std::deque<Event>& events = of(from).events_;
    // Repeats that came faster than frames would play on after the key is up.
    if (action == GLFW_REPEAT && events.size() > 2) return;
    events.push_back({Kind::key, {}, key, scancode, action, modifiers});
  });
  glfwSetCursorEnterCallback(window, [](GLFWwindow* from, int entered) {
    InputQueue& queue = of(from);
    Vec2 place{-1e6, -1e6};
    if (entered == GLFW_TRUE) glfwGetCursorPos(from, &place.x, &place.y);
    if (entered == GLFW_TRUE || queue.buttons_ == std::array<bool, 3>{})
      queue.events_.push_back({Kind::move, place});
  });
  glfwSetWindowFocusCallback(
      window, [](GLFWwindow* from, int focused) { of(from).events_.push_back({Kind::focus, {}, focused}); });
  glfwSetWindowRefreshCallback(window, [](GLFWwindow* from) { of(from).events_.push_back({Kind::redraw}); });
  glfwSetDropCallback(window, [](GLFWwindow* from, int count, const char** paths) {
    of(from).dropped_.insert(of(from).dropped_.end(), paths, paths + count);
  });
}

std::vector<std::string> InputQueue::take_dropped() { return std::exchange(dropped_, {}); }

void InputQueue::hand_over_key(const Event& event, Keys& keys) {
  if (event.code == GLFW_KEY_UNKNOWN) return;
  ImGui_ImplGlfw_KeyCallback(window_, imgui_follows_layout ? event.code : key_by_layout(event.code),
                             event.scancode, event.action, event.modifiers);
  const int own = modifier_of(event.code);
  modifiers_ = event.action == GLFW_RELEASE ? event.modifiers & ~own : event.modifiers | own;
  if (event.action == GLFW_RELEASE) {
    keys_down_.erase(event.code);
    marks_ += event.code == GLFW_KEY_F12 ? 1 : 0;
    return;
  }
  if ((modifiers_ & GLFW_MOD_ALT) == 0) keys_down_.insert(event.code);
  keys.pressed = shortcut_name(event.code, modifiers_, event.typed);
  keys.repeated = event.action == GLFW_REPEAT;
}

void InputQueue::hand_over(const Event& event, Keys& keys) {
  switch (event.kind) {
    case Event::Kind::move: mouse_ = event.amount; break;
    case Event::Kind::scroll: ImGui_ImplGlfw_ScrollCallback(window_, event.amount.x, event.amount.y); break;
    case Event::Kind::letter: ImGui_ImplGlfw_CharCallback(window_, event.code); break;
    case Event::Kind::button:
      if (event.code >= std::ssize(buttons_)) break;
      ImGui_ImplGlfw_MouseButtonCallback(window_, event.code, event.action, event.modifiers);
      buttons_[event.code] = event.action == GLFW_PRESS;
      modifiers_ = event.modifiers;
      break;
    case Event::Kind::key: hand_over_key(event, keys); break;
    case Event::Kind::focus: ImGui_ImplGlfw_WindowFocusCallback(window_, event.code); break;
    case Event::Kind::redraw: break;
  }
}

void InputQueue::feed(Keys& keys) {
  keys = {};
  const bool typing = ImGui::GetIO().WantTextInput;
  // A button or a key has a frame to itself: widgets must see the mouse arrive before they see it press.
  // Keys that only type a letter into a field need none, or typing would lag behind slow frames.
  const auto needs_own_frame = [&](const Event& event) {
    if (event.kind == Event::Kind::key && event.code == GLFW_KEY_F12) return false;
    const bool plain = (event.modifiers & ~GLFW_MOD_SHIFT) == 0 && event.code <= GLFW_KEY_GRAVE_ACCENT;
    return event.kind == Event::Kind::button || (event.kind == Event::Kind::key && !(typing && plain));
  };
  for (bool first = true; !events_.empty(); first = false) {
    const Event event = events_.front();
    if (needs_own_frame(event) && !first) break;
    events_.pop_front();
    hand_over(event, keys);
    if (needs_own_frame(event)) break;
  }
  const bool command = (modifiers_ & (GLFW_MOD_CONTROL | GLFW_MOD_SUPER)) != 0;
  for (const int key : keys_down_) {
    if (!command) keys.held.insert(shortcut_name(key, 0, 0));
  }
  ImGui_ImplGlfw_NewFrame();
  override_input(mouse_, buttons_, (modifiers_ & GLFW_MOD_CONTROL) != 0, (modifiers_ & GLFW_MOD_SHIFT) != 0);
}

}  // namespace hitgrid::sandbox
