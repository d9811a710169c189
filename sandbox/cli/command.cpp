#include "cli/command.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <hitgrid/geometry/checks.hpp>

#include "base/words.hpp"
#include "io/text/numbers.hpp"
#include "io/text/pairs.hpp"

namespace hitgrid::cli {
namespace {

/// Runs `action`, and puts the flag in front of any InputError that it throws.
template <class Action>
auto for_flag(std::string_view flag, Action&& action) {
  return io::at_place({std::string(flag)}, std::forward<Action>(action));
}

}  // namespace

Call::Call(std::map<std::string, std::vector<std::string>, std::less<>> values) : values_(std::move(values)) {
  const auto names_input = [](const std::string& value) { return value == "-" || value.starts_with("-@"); };
  std::vector<std::string_view> readers;
  for (const auto& [flag, given] : values_)
    readers.insert(readers.end(), std::ranges::count_if(given, names_input), flag);
  reads_standard_input_ = !readers.empty();
  if (readers.size() > 1) {
    throw InputError(fmt::format("{} each name standard input, but only one file can", listed(readers)));
  }
  for (const io::ConventionFlag& flag : io::convention_flags()) {
    for (const std::string& value : texts(flag.name))
      for_flag(flag.name, [&] { flag.set(conventions_, value); });
  }
  io::note_narrow_encoding(conventions_.encoding, notices);
}

bool Call::has(std::string_view flag) const { return values_.contains(flag); }

std::string Call::text(std::string_view flag, std::string_view otherwise) const {
  const std::vector<std::string> given = texts(flag);
  return given.empty() ? std::string(otherwise) : given.back();
}

std::vector<std::string> Call::texts(std::string_view flag) const {
  const auto found = values_.find(flag);
  return found != values_.end() ? found->second : std::vector<std::string>();
}

double Call::number(std::string_view flag, double otherwise) const {
  return has(flag) ? for_flag(flag, [&] { return io::parse_number(text(flag)); }) : otherwise;
}

std::int64_t Call::integer(std::string_view flag, std::int64_t otherwise) const {
  return has(flag) ? for_flag(flag, [&] { return io::parse_integer(text(flag)); }) : otherwise;
}

Vec2 Call::point(std::string_view flag, Vec2 otherwise) const {
  if (!has(flag)) return otherwise;
  return for_flag(flag, [&] { return io::parse_point(text(flag)); });
}

std::size_t Call::choice(std::string_view flag, const std::vector<std::string_view>& choices) const {
  return has(flag) ? for_flag(flag, [&] { return choice_among(text(flag), choices); }) : 0;
}

CellSize Call::cell(std::string_view flag) const {
  if (!has(flag)) return {};
  return for_flag(flag, [&] { return io::parse_cell_size(text(flag)); });
}

BakeOptions Call::bake_options() const {
  BakeOptions options{.cell = cell()};
  const std::int64_t directions = integer("--directions", options.directions);
  if (directions < 1 || directions > max_facings) {
    io::fail({"--directions"},
             fmt::format("it is {}, but the limit is 1 to {} facings", directions, max_facings));
  }
  options.directions = static_cast<int>(directions);
  if (text("--rule") != "center")
    options.rule = static_cast<BakeRule>(choice("--rule", {"centre", "touch", "cover"}));
  return options;
}

std::vector<std::string> Call::paths(std::string_view flag) const {
  std::vector<std::string> given = texts(flag);
  if (given.empty() || std::ranges::count(given, "") > 0)
    throw InputError(fmt::format("{} needs the name of a file", flag));
  return given;
}

io::TextFile Call::file(std::string_view flag) const {
  return io::read_text(paths(flag).back(), conventions_.encoding);
}

io::TableWriter Call::table(std::vector<std::string> columns) const {
  return io::TableWriter(std::move(columns), has("--json") ? io::TableFormat::json : io::TableFormat::csv);
}

std::vector<Flag> bake_flags() {
  return {{"--cell", "W[xH]", "The size of a cell (default 20)"},
          {"--directions", "N", "How many facings a baked stencil has, 1 to 360 (default 8)"},
          {"--rule", "RULE", "Which cells a baked stencil takes: centre (default), touch or cover"}};
}

std::vector<Flag> convention_flags() {
  std::vector<Flag> flags;
  for (const io::ConventionFlag& flag : io::convention_flags())
    flags.push_back(
        {std::string(flag.name), std::string(flag.value), std::string(flag.help), false, flag.repeats});
  return flags;
}

}  // namespace hitgrid::cli
