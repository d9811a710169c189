#include "base/terminal.hpp"

#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

namespace hitgrid::platform {

StreamKind kind_of(std::FILE* stream) {
  if (isatty(fileno(stream)) != 0) return StreamKind::terminal;
  struct stat about{};
  const bool stored =
      fstat(fileno(stream), &about) == 0 && (S_ISREG(about.st_mode) || S_ISCHR(about.st_mode));
  return stored ? StreamKind::file : StreamKind::pipe;
}

std::size_t terminal_width(std::FILE* stream) {
  const pid_t foreground = tcgetpgrp(fileno(stream));
  if (foreground > 0 && foreground != getpgrp()) return 0;
  winsize size{};
  return ioctl(fileno(stream), TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

}  // namespace hitgrid::platform
