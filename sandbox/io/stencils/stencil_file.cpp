#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "base/words.hpp"
#include "io/stencils/formats.hpp"
#include "io/stencils/stencil_file.hpp"
#include "io/tables/json_table.hpp"

namespace hitgrid::io {
namespace {

using Entries = std::vector<const NamedStencil*>;

template <class Test>
Entries entries_where(const StencilLibrary& library, Test test) {
  Entries found;
  for (const NamedStencil& entry : library.entries) {
    if (test(entry)) found.push_back(&entry);
  }
  return found;
}

std::string known_names(const StencilLibrary& library) {
  std::vector<std::string_view> names;
  names.reserve(library.entries.size());
  for (const NamedStencil& entry : library.entries) names.emplace_back(entry.name);
  return names.empty() ? "there are no stencils" : "known: " + listed(names);
}

const NamedStencil& find_only(const StencilLibrary& library) {
  if (library.entries.size() == 1) return library.entries.front();
  const Entries main = entries_where(library, [](const NamedStencil& entry) { return !entry.secondary; });
  if (main.size() != 1) throw InputError("name the stencil that you mean; " + known_names(library));
  return *main.front();
}

const std::string& own_name_of(const NamedStencil& entry) {
  return entry.file.empty() ? entry.name : entry.own_name;
}

bool answers_to(const NamedStencil& entry, std::string_view name, bool as_field) {
  const auto fits = [&](std::string_view wanted) {
    return as_field ? own_name_of(entry).ends_with("." + std::string(wanted)) : own_name_of(entry) == wanted;
  };
  const auto fits_after = [&](const std::string& file) {
    return name.starts_with(file + ":") && fits(name.substr(file.size() + 1));
  };
  return fits(name) || (!entry.file.empty() && (fits_after(stem_of(entry.file)) || fits_after(entry.file)));
}

const NamedStencil& find_named(const StencilLibrary& library, std::string_view name) {
  const auto exact = std::ranges::find(library.entries, name, &NamedStencil::name);
  if (exact != library.entries.end()) return *exact;
  // `Spells.WAVE` also answers to `WAVE`, unless a whole name does.
  Entries found =
      entries_where(library, [&](const NamedStencil& entry) { return answers_to(entry, name, false); });
  if (found.empty())
    found = entries_where(library, [&](const NamedStencil& entry) { return answers_to(entry, name, true); });
  if (found.empty())
    throw InputError(fmt::format("unknown stencil {}; {}", in_quotes(name), known_names(library)));
  if (found.size() == 1) return *found.front();
  std::vector<std::string_view> names;
  for (const NamedStencil* entry : found) names.emplace_back(entry->name);
  throw InputError(
      fmt::format("several stencils are called {}; say {}", in_quotes(name), listed(names, "or")));
}

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  return lower;
}

// A cell list may hold braces in its notes, but only below its header. Lua may speak of `dx`, but in code.
bool has_cell_list_header(std::string_view text, const Conventions& conventions) {
  std::string wanted = "dx";
  for (const auto& [ours, theirs] : conventions.columns) {
    if (ours == "dx") wanted = lower_case(theirs);
  }
  text = text.substr(0, std::min<std::size_t>(text.find('{'), 1 << 16));
  while (!text.empty()) {
    const std::string line = lower_case(take_line(text));
    const bool code = line.find_first_of("(=") < line.find(wanted) || line.starts_with("--") ||
                      line.starts_with("local ") || line.starts_with('#');
    if (!code && line.find(wanted) != std::string::npos) return true;
  }
  return false;
}

bool has_row_of_digits(std::string_view text) {
  while (!text.empty()) {
    const std::string_view line = take_line(text);
    const std::size_t first = line.find_first_not_of(" \t,;|\"");
    if (first != std::string_view::npos && line[first] >= '0' && line[first] <= '9') return true;
  }
  return false;
}

}  // namespace

bool StencilLibrary::has(std::string_view name) const {
  return std::ranges::find(entries, name, own_name_of) != entries.end();
}

const std::shared_ptr<const Stencil>& StencilLibrary::named(std::string_view name) const {
  return entry(find_named(*this, name).name).stencil;
}

const NamedStencil& StencilLibrary::entry(std::string_view name) const {
  const NamedStencil& found = name.empty() ? find_only(*this) : find_named(*this, name);
  if (!found.stencil) throw InputError(found.fault);
  return found;
}

StencilLibrary read_stencils(const TextFile& file, const Conventions& conventions, Notices& notices) {
  const std::string path = lower_case(unpacked_name(file.path));
  if (is_surely_json_table(file)) return stencils::read_cell_list(file, conventions, notices);
  if (path.ends_with(".json") || starts_as_json(file.text)) return stencils::read_json_stencils(file);
  if (path.ends_with(".lua")) return stencils::read_lua_matrices(file, conventions, notices);
  if (has_cell_list_header(file.text, conventions))
    return stencils::read_cell_list(file, conventions, notices);
  if (file.text.find('{') != std::string::npos)
    return stencils::read_lua_matrices(file, conventions, notices);
  if (has_row_of_digits(file.text)) return stencils::read_digit_rows(file, conventions, notices);
  fail({file.path}, "found no stencil: expected a cell list (dx,dy), Lua matrices, rows of digits or JSON");
}

}  // namespace hitgrid::io
