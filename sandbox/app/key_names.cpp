#include "app/key_names.hpp"

#include <GLFW/glfw3.h>

#include <cctype>
#include <map>
#include <string_view>

namespace hitgrid::sandbox {
namespace {

// The punctuation of shortcuts, and what stands for each with Shift.
constexpr std::u32string_view plain_marks = U",.[]=-";
constexpr std::u32string_view shifted_marks = U"<>{}+_";

// What the key types alone, in upper case; 0 unless that is ASCII.
char printed_on(int key) {
  const char* printed = glfwGetKeyName(key, 0);
  const auto code = static_cast<unsigned char>(printed != nullptr ? printed[0] : 0);
  return static_cast<char>(code < 0x80 ? std::toupper(code) : 0);
}

bool is_printable_key(int key) { return key > GLFW_KEY_SPACE && key <= GLFW_KEY_GRAVE_ACCENT; }

std::string key_name(int key) {
  static const std::map<int, const char*> names{{GLFW_KEY_SPACE, "Space"},
                                                {GLFW_KEY_TAB, "Tab"},
                                                {GLFW_KEY_ESCAPE, "Escape"},
                                                {GLFW_KEY_ENTER, "Enter"},
                                                {GLFW_KEY_KP_ENTER, "Enter"},
                                                {GLFW_KEY_DELETE, "Delete"},
                                                {GLFW_KEY_BACKSPACE, "Delete"},
                                                {GLFW_KEY_LEFT, "Left"},
                                                {GLFW_KEY_RIGHT, "Right"},
                                                {GLFW_KEY_UP, "Up"},
                                                {GLFW_KEY_DOWN, "Down"},
                                                {GLFW_KEY_HOME, "Home"},
                                                {GLFW_KEY_END, "End"},
                                                {GLFW_KEY_PAGE_UP, "PageUp"},
                                                {GLFW_KEY_PAGE_DOWN, "PageDown"},
                                                {GLFW_KEY_KP_ADD, "="},
                                                {GLFW_KEY_KP_SUBTRACT, "-"}};
  if (const auto found = names.find(key); found != names.end()) return found->second;
  if (key >= GLFW_KEY_F1 && key <= GLFW_KEY_F12) return "F" + std::to_string(key - GLFW_KEY_F1 + 1);
  if (!is_printable_key(key)) return {};
  // Some layouts type digits only with Shift, so those go by their place.
  if (key >= GLFW_KEY_0 && key <= GLFW_KEY_9) return {static_cast<char>(key)};
  if (const char printed = printed_on(key)) return {printed};
  // So do the letters of another alphabet.
  return printed_on(GLFW_KEY_A) == 0 ? std::string{static_cast<char>(key)} : "";
}

}  // namespace

std::string shortcut_name(int key, int modifiers, char32_t typed) {
  if (key < GLFW_KEY_KP_0) {
    if (plain_marks.find(typed) != std::u32string_view::npos) return {static_cast<char>(typed)};
    if (const std::size_t place = shifted_marks.find(typed); place != std::u32string_view::npos)
      return std::string("Shift+") + static_cast<char>(plain_marks[place]);
  }
  const std::string name = key_name(key);
  if (name.empty() || (modifiers & GLFW_MOD_ALT) != 0) return {};
  const bool command = (modifiers & (GLFW_MOD_CONTROL | GLFW_MOD_SUPER)) != 0;
  return std::string(command ? "Ctrl+" : "") + ((modifiers & GLFW_MOD_SHIFT) != 0 ? "Shift+" : "") + name;
}

int key_by_layout(int key) {
  if (!is_printable_key(key)) return key;
  const char printed = printed_on(key);
  return printed != 0 && is_printable_key(printed) ? printed : key;
}

}  // namespace hitgrid::sandbox
