#pragma once

#include <windows.h>

#include <cstdio>
#include <memory>
#include <string>
#include <string_view>

/// For the code in folders called windows. Nothing else may include windows.h, whose macros take many names.
namespace hitgrid::platform {

std::wstring wide(std::string_view text);
std::string narrow(std::wstring_view text);

/// The system's words for one of its errors, without the full stop.
std::string error_text(DWORD error);

/// Closes with its last copy. Null if the handle is not valid.
using Handle = std::shared_ptr<void>;
Handle own(HANDLE handle);

HANDLE handle_of(std::FILE* stream);

/// A handle to a file or a folder that gives only facts about it, and is in nobody's way.
Handle look_at(const std::string& path);

/// What `fill(text, room)` writes and returns the length of. Empty if it fails.
template <class Fill>
std::string path_from(const Fill& fill) {
  constexpr DWORD longest = 32768;
  std::wstring text(longest, L'\0');
  const DWORD length = fill(text.data(), longest);
  return length < longest ? narrow({text.data(), length}) : "";
}

}  // namespace hitgrid::platform
