#pragma once

#include <string>

namespace hitgrid::sandbox {

/// A press as shortcuts spell it, such as "Ctrl+Z" or "Shift+,"; empty if none could. Letters and punctuation
/// follow the keyboard's layout. `typed` is the character that the press wrote, or 0.
std::string shortcut_name(int key, int modifiers, char32_t typed);

/// The key that has the same letter on a US keyboard; any other key as it is.
int key_by_layout(int key);

}  // namespace hitgrid::sandbox
