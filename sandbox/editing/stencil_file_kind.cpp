#include "editing/stencil_file_kind.hpp"

#include <algorithm>
#include <array>
#include <filesystem>
#include <fstream>

#include "base/words.hpp"
#include "editing/wall_files.hpp"
#include "io/stencils/formats.hpp"
#include "io/tables/table_header.hpp"

namespace hitgrid::sandbox {
namespace {

// Enough for any title and header, and little beside a log of gigabytes.
constexpr std::size_t head_bytes = 1 << 16;

io::TextFile head_of(const std::string& path, std::string_view encoding) {
  std::error_code ignored;
  if (!std::filesystem::is_regular_file(path, ignored)) return {path};
  std::string bytes(head_bytes, '\0');
  std::ifstream file(path, std::ios::binary);
  file.read(bytes.data(), head_bytes);
  bytes.resize(static_cast<std::size_t>(file.gcount()));
  try {
    return io::decode_text(path, bytes, encoding);
  } catch (const InputError&) {
    // Cut within a letter, or in an encoding that has yet to be named. Our column names are ASCII.
    std::erase_if(bytes, [](unsigned char byte) { return byte == 0 || byte > 127; });
    return {path, bytes};
  }
}

std::optional<io::TableHeader> header_with(const io::TextFile& head, std::vector<std::string_view> columns,
                                           const io::Conventions& conventions) {
  io::Notices ignored;
  try {
    return io::find_header(head, {std::move(columns), {}}, conventions, ignored);
  } catch (const InputError&) {
    return std::nullopt;
  }
}

bool has_position(const io::TableHeader& header, const io::Conventions& conventions) {
  return std::ranges::any_of(header.names, [&](const std::string& name) {
    const std::string key = name_key(name);
    return key == name_key(io::their_column("x", conventions)) || key == "posx" || key == "positionx";
  });
}

}  // namespace

StencilFileKind stencil_file_kind(const std::string& path, const io::Conventions& conventions) {
  if (is_wall_file(path, conventions)) return StencilFileKind::other;
  using enum StencilFileKind;
  const std::string extension = name_key(std::filesystem::path(path).extension().string());
  if (extension.ends_with("lua")) return stencils;
  const io::TextFile head = head_of(path, conventions.encoding);
  if (extension.ends_with("json")) {
    return head.text.find(io::stencils::json_format) != std::string::npos ? stencils : other;
  }
  if (const auto header = header_with(head, {"skill", "shape"}, conventions)) {
    return has_position(*header, conventions) ? other : skills;
  }
  if (const auto header = header_with(head, {"dx"}, conventions)) {
    return has_position(*header, conventions) ? other : stencils;
  }
  if (head.text.empty()) return other;
  if (head.text.find_first_not_of("0123 ,;\t\r\n") == std::string::npos) return stencils;
  const bool is_table = std::ranges::any_of(std::array{"x", "id", "cast"}, [&](std::string_view column) {
    return header_with(head, {column}, conventions).has_value();
  });
  return extension.ends_with("txt") && !is_table ? stencils : other;
}

}  // namespace hitgrid::sandbox
