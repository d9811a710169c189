#include "base/terminal.hpp"

#include "base/windows/win32.hpp"

namespace hitgrid::platform {

StreamKind kind_of(std::FILE* stream) {
  // isatty would count NUL too.
  if (DWORD mode = 0; GetConsoleMode(handle_of(stream), &mode)) return StreamKind::terminal;
  const DWORD type = GetFileType(handle_of(stream));
  return type == FILE_TYPE_DISK || type == FILE_TYPE_CHAR ? StreamKind::file : StreamKind::pipe;
}

std::size_t terminal_width(std::FILE* stream) {
  CONSOLE_SCREEN_BUFFER_INFO screen{};
  return GetConsoleScreenBufferInfo(handle_of(stream), &screen)
             ? screen.srWindow.Right - screen.srWindow.Left + 1
             : 80;
}

}  // namespace hitgrid::platform
