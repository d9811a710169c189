#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

#include "io/text/numbers.hpp"

namespace hitgrid::io {

enum class TreeSyntax { json, lua };

/// Streams records and lists as JSON, or as a Lua table. It is for output too large to build as a tree first.
class TreeWriter {
 public:
  explicit TreeWriter(TreeSyntax syntax = TreeSyntax::json) : lua_(syntax == TreeSyntax::lua) {}

  /// In Lua it must be an identifier.
  TreeWriter& key(std::string_view name);
  TreeWriter& begin_record() { return plain("{").code(""); }
  TreeWriter& end_record() { return end("}"); }
  TreeWriter& begin_list() { return plain(lua_ ? "{" : "[").code(""); }
  TreeWriter& end_list() { return end(lua_ ? "}" : "]"); }
  /// The next value starts a line.
  TreeWriter& line(std::size_t indent);

  TreeWriter& text(std::string_view value);
  TreeWriter& number(double value) { return plain(number_text(value)); }
  TreeWriter& whole(std::int64_t value) { return plain(std::to_string(value)); }
  /// A value that is already in the syntax.
  TreeWriter& plain(std::string_view value);
  /// Text that is no value, so that no comma goes before or after it.
  TreeWriter& code(std::string_view text);

  std::size_t size() const { return output_.size(); }
  /// Hands over what was written so far. `finish` gives the rest.
  std::string take() { return std::exchange(output_, {}); }
  std::string finish() { return take() + '\n'; }

 private:
  TreeWriter& end(std::string_view mark);

  bool lua_;
  bool needs_comma_ = false;
  std::string output_;
};

/// With its quotes.
std::string lua_string(std::string_view text);

}  // namespace hitgrid::io
