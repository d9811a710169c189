#include <fmt/format.h>

#include <algorithm>
#include <hitgrid/stencil/checks.hpp>
#include <nlohmann/json.hpp>

#include "io/stencils/formats.hpp"

namespace hitgrid::io::stencils {
namespace {

using Json = nlohmann::json;

// Before parsing, so that the refusal is quick and has a line.
void check_nesting(const TextFile& file) {
  std::size_t depth = 0;
  std::size_t line = 1;
  bool quoted = false;
  for (std::size_t at = 0; at < file.text.size(); ++at) {
    const char letter = file.text[at];
    if (letter == '\n') ++line;
    if (letter == '"') quoted = !quoted;
    if (quoted) {
      if (letter == '\\') ++at;
    } else if (letter == '[' || letter == '{') {
      if (++depth > max_nesting) refuse_nesting({file.path, line});
    } else if ((letter == ']' || letter == '}') && depth > 0) {
      --depth;
    }
  }
}

Json parse(const TextFile& file) {
  check_nesting(file);
  try {
    return Json::parse(file.text);
  } catch (const Json::exception& error) {
    const std::string_view cause = error.what();
    fail({file.path}, cause.substr(cause.find("] ") + 2));
  }
}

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

void close_list(std::string& text, std::string_view closing) {
  if (text.ends_with(',')) text.pop_back();
  text += closing;
}

}  // namespace

StencilLibrary read_json_stencils(const TextFile& file) {
  const Json root = parse(file);
  return at_place({file.path}, [&] { return library_of(root, file.path); });
}

std::string write_json_stencils(std::span<const NamedStencil> entries) {
  std::string text =
      fmt::format(R"({{"format": "{}", "version": {}, "stencils": [)", json_format, format_version);
  for (const NamedStencil& entry : entries) {
    const std::string name = Json(entry.name).dump(-1, ' ', false, Json::error_handler_t::replace);
    text += fmt::format("\n  {{\"name\": {}, \"facings\": [", name);
    for (const Drawing& drawing : entry.stencil->facings()) {
      text += fmt::format("\n    {{\"facing\": {}, \"runs\": [", drawing.facing);
      for (const CellRun run : drawing.cells.runs())
        text += fmt::format("[{},{},{}],", run.dy, run.first, run.last);
      close_list(text, "]},");
    }
    close_list(text, "\n  ]},");
  }
  close_list(text, "\n]}\n");
  return text;
}

}  // namespace hitgrid::io::stencils
