#include "io/text/tree_writer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

namespace hitgrid::io {
namespace {

bool needs_no_escape(char letter) {
  return letter >= ' ' && letter <= '~' && letter != '"' && letter != '\\';
}

}  // namespace

std::string lua_string(std::string_view text) {
  std::string quoted = "\"";
  for (const char letter : text) {
    if (letter == '"' || letter == '\\') quoted += '\\';
    quoted += static_cast<unsigned char>(letter) < ' ' ? fmt::format("\\{:03}", int{letter})
                                                       : std::string(1, letter);
  }
  return quoted + '"';
}

TreeWriter& TreeWriter::text(std::string_view value) {
  if (std::ranges::all_of(value, needs_no_escape)) return plain("\"").end(value).end("\"");
  return plain(lua_ ? lua_string(value)
                    : nlohmann::json(value).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace));
}

TreeWriter& TreeWriter::key(std::string_view name) {
  return lua_ ? plain(name).code(" = ") : text(name).code(": ");
}

TreeWriter& TreeWriter::line(std::size_t indent) {
  code(needs_comma_ ? ",\n" : "\n").output_.append(2 * indent, ' ');
  return *this;
}

TreeWriter& TreeWriter::plain(std::string_view value) { return code(needs_comma_ ? ", " : "").end(value); }

TreeWriter& TreeWriter::code(std::string_view text) {
  output_ += text;
  needs_comma_ = false;
  return *this;
}

TreeWriter& TreeWriter::end(std::string_view mark) {
  output_ += mark;
  needs_comma_ = true;
  return *this;
}

}  // namespace hitgrid::io
