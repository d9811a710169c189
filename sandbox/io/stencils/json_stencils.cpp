#include <fmt/format.h>

#include <algorithm>
#include <hitgrid/stencil/checks.hpp>

#include "io/stencils/formats.hpp"
#include "io/text/json_file.hpp"
#include "io/text/tree_writer.hpp"

namespace hitgrid::io::stencils {
namespace {

const Json& member(const Json& object, const char* key, bool (Json::*is_right)() const noexcept,
                   std::string_view kind) {
  const auto found = object.find(key);
  if (found == object.end() || !((*found).*is_right)()) {
    throw InputError(fmt::format("expected \"{}\" with {}", key, kind));
  }
  return *found;
}

CellRun run_of(const Json& run) {
  const auto is_whole = [](const Json& value) {
    return value.is_number() && std::floor(value.get<double>()) == value.get<double>();
  };
  if (!run.is_array() || run.size() != 3 || !std::all_of(run.begin(), run.end(), is_whole) ||
      run[1] > run[2]) {
    throw InputError("a run is three whole numbers, [dy, first dx, last dx], with first at most last");
  }
  Box span{{}, {}};
  for (const int end : {1, 2}) span.include({run[end].get<double>(), run[0].get<double>()});
  const Vec2 size = span.size() + Vec2{1, 1};
  if (std::max(size.x, size.y) > max_stencil_side) refuse_stencil_size(size.x, size.y);
  return {run[0].get<std::int32_t>(), run[1].get<std::int32_t>(), run[2].get<std::int32_t>()};
}

Stencil stencil_of(const Json& stencil) {
  const Json& facings = member(stencil, "facings", &Json::is_array, "a list");
  check_facing_count(static_cast<std::int64_t>(facings.size()));
  std::vector<Drawing> drawings;
  for (const Json& drawing : facings) {
    std::vector<CellRun> runs;
    for (const Json& run : member(drawing, "runs", &Json::is_array, "a list")) runs.push_back(run_of(run));
    drawings.push_back(
        {member(drawing, "facing", &Json::is_number, "a number").get<double>(), CellSet(std::move(runs))});
  }
  return Stencil::of_facings(std::move(drawings));
}

StencilLibrary library_of(const Json& root, const std::string& path) {
  if (!root.contains("format") || root["format"] != std::string(json_format)) {
    throw InputError(fmt::format("this JSON holds no stencils: expected \"format\": \"{}\"", json_format));
  }
  const Json& version = member(root, "version", &Json::is_number, "a number");
  if (version != format_version) {
    throw InputError(
        fmt::format("the format's version is {}, but this hitgrid reads {}", version.dump(), format_version));
  }
  StencilLibrary library;
  for (const Json& stencil : member(root, "stencils", &Json::is_array, "a list")) {
    const auto name = member(stencil, "name", &Json::is_string, "text").get<std::string>();
    library.entries.push_back(entry_from(name, 0, [&] {
      return at_place({fmt::format("{}, stencil {}", path, name)}, [&] { return stencil_of(stencil); });
    }));
  }
  return library;
}

}  // namespace

StencilLibrary read_json_stencils(const TextFile& file) {
  const Json root = parse_json_file(file, max_nesting - 1);  // Its first list is no level there.
  return at_place({file.path}, [&] { return library_of(root, file.path); });
}

std::string write_json_stencils(std::span<const NamedStencil> entries) {
  TreeWriter out;
  out.begin_record()
      .key("format")
      .text(json_format)
      .key("version")
      .whole(format_version)
      .key("stencils")
      .begin_list();
  for (const NamedStencil& entry : entries) {
    out.line(1).begin_record().key("name").text(entry.name).key("facings").begin_list();
    for (const Drawing& drawing : entry.stencil->facings()) {
      out.line(2).begin_record().key("facing").number(drawing.facing).key("runs").begin_list();
      for (const CellRun run : drawing.cells.runs())
        out.begin_list().whole(run.dy).whole(run.first).whole(run.last).end_list();
      out.end_list().end_record();
    }
    out.end_list().end_record();
  }
  return out.end_list().end_record().finish();
}

}  // namespace hitgrid::io::stencils
