#include "io/text/json_file.hpp"

namespace hitgrid::io {

Json parse_json_file(const TextFile& file, std::size_t max_depth) {
  const std::string_view text = file.text;
  std::string open;
  std::size_t depth = 0;
  std::size_t line = 1;
  std::size_t positions = 0;
  const auto is_level = [&] { return !open.ends_with("{["); };
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char letter = text[at];
    if (letter == '\n') ++line;
    if (letter == '"') {
      if (text.substr(at).starts_with("\"x\"") && ++positions > max_count + max_count / 4) {
        fail({file.path, line}, "there are too many objects and area vertices: the limit is 16 million");
      }
      for (++at; at < text.size() && text[at] != '"'; ++at) at += text[at] == '\\' ? 1 : 0;
    } else if (letter == '{' || letter == '[') {
      open += letter;
      if (is_level() && ++depth > max_depth) refuse_nesting({file.path, line});
    } else if ((letter == '}' || letter == ']') && !open.empty()) {
      if (is_level()) --depth;
      open.pop_back();
    }
  }
  try {
    return Json::parse(text);
  } catch (const Json::exception& error) {
    const std::string_view cause = error.what();
    fail({file.path}, "the JSON is broken: " + std::string(cause.substr(cause.find("] ") + 2, 300)));
  }
}

}  // namespace hitgrid::io
