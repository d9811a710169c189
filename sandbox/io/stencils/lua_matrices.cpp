#include <fmt/format.h>

#include <map>

#include "io/stencils/formats.hpp"
#include "io/stencils/lua_tables.hpp"

namespace hitgrid::io::stencils {
namespace {

using ByName = std::map<std::string, const LuaMatrix*, std::less<>>;

// As in Lua, a variable that is assigned twice holds the later table. The earlier goes by its line.
ByName give_names(std::vector<LuaMatrix>& tables, const std::string& path, Notices& notices) {
  ByName by_name;
  for (const LuaMatrix& table : tables) by_name[table.variable] = &table;
  by_name.erase("");
  std::map<std::size_t, int> unnamed_on_line;
  for (LuaMatrix& table : tables) {
    const std::size_t line = table.matrix.line();
    const auto holder = by_name.find(table.variable);
    if (holder != by_name.end() && holder->second == &table) continue;
    const int count = ++unnamed_on_line[line];
    const std::string name =
        count == 1 ? fmt::format("line-{}", line) : fmt::format("line-{}-{}", line, count);
    if (holder != by_name.end() && !table.foreign) {
      notices.push_back(fmt::format("{}: {} is assigned again on line {}, so this table is named {}",
                                    to_text({path, line}), table.variable, holder->second->matrix.line(),
                                    name));
    }
    table.variable = name;
  }
  return by_name;
}

Stencil stencil_of(const LuaMatrix& table, const ByName& by_name, const std::string& path,
                   const Conventions& conventions) {
  const bool diagonal = !with_prefix_swapped(table.variable, diagonal_prefix, straight_prefix).empty();
  std::vector<Drawing> drawings{
      {diagonal ? diagonal_facing : straight_facing, table.matrix.cells(path, table.variable)}};
  const auto partner = by_name.find(with_prefix_swapped(table.variable, straight_prefix, diagonal_prefix));
  if (partner != by_name.end()) {
    const Matrix& matrix = partner->second->matrix;
    drawings.push_back({diagonal_facing, matrix.cells(path, partner->first)});
    if (drawings[0].cells.empty() != drawings[1].cells.empty()) {
      fail({path, (drawings[0].cells.empty() ? table.matrix : matrix).line()},
           fmt::format(
               "one of the partners {} and {} has no hits, so the stencil would be empty in four facings",
               table.variable, partner->first));
    }
  }
  return stencil_of_matrices(std::move(drawings), conventions);
}

}  // namespace

std::string with_prefix_swapped(std::string name, std::string_view prefix, std::string_view other) {
  const std::size_t start = name.starts_with(prefix) ? 0 : name.rfind('.') + 1;
  if (!std::string_view(name).substr(start).starts_with(prefix)) return {};
  return name.replace(start, prefix.size(), other);
}

StencilLibrary read_lua_matrices(const TextFile& file, const Conventions& conventions, Notices& notices) {
  std::vector<LuaMatrix> tables = find_lua_matrices(file, notices);
  if (tables.empty())
    fail({file.path}, "found no matrix: expected a Lua table of rows, such as {{0, 1}, {1, 3}}");
  const ByName by_name = give_names(tables, file.path, notices);
  StencilLibrary library;
  for (const LuaMatrix& table : tables) {
    library.entries.push_back(entry_from(table.variable, table.matrix.line(),
                                         [&] { return stencil_of(table, by_name, file.path, conventions); }));
    library.entries.back().secondary =
        table.foreign ||
        by_name.contains(with_prefix_swapped(table.variable, diagonal_prefix, straight_prefix));
  }
  return library;
}

}  // namespace hitgrid::io::stencils
