#include "document/caption.hpp"

namespace hitgrid::sandbox {

std::string without_answers(std::string_view caption) {
  std::string kept;
  bool dropped_last = false;
  while (!caption.empty()) {
    const std::size_t end = caption.find('\n');
    const std::string_view line = caption.substr(0, end == std::string_view::npos ? end : end + 1);
    dropped_last = line.starts_with(answer_prefix) || line.starts_with(finding_prefix);
    if (!dropped_last) kept += line;
    caption.remove_prefix(line.size());
  }
  if (dropped_last && !kept.empty()) kept.pop_back();
  return kept;
}

}  // namespace hitgrid::sandbox
