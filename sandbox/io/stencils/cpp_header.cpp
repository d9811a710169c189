#include <fmt/format.h>

#include <set>

#include "io/stencils/formats.hpp"

namespace hitgrid::io::stencils {
namespace {

// Guarded, so that a program can include several exports.
constexpr std::string_view shared_part = R"(#pragma once

#include <cmath>

#ifndef HITGRID_STENCILS_VERSION
#define HITGRID_STENCILS_VERSION 1
namespace hitgrid_stencils {

// The offsets first to last, both included, of the row dy.
struct Run { int dy, first, last; };
// Degrees: 0 is +x and 90 is +y.
struct Facing { double degrees; const Run* runs; int run_count; };
struct Stencil { const char* name; const Facing* facings; int facing_count; };

// The nearest facing. A tie goes to the greater angle.
inline const Facing& facing_at(const Stencil& stencil, double degrees) {
  double wanted = std::fmod(degrees, 360.0);
  if (wanted < 0) wanted += 360;
  const int count = stencil.facing_count;
  int next = 0;
  while (next < count && stencil.facings[next].degrees < wanted) ++next;
  const Facing& above = stencil.facings[next % count];
  const Facing& below = stencil.facings[(next + count - 1) % count];
  const double up = above.degrees + (next == count ? 360 : 0) - wanted;
  const double down = wanted - below.degrees + (next == 0 ? 360 : 0);
  return up <= down ? above : below;
}

// (dx, dy) is the agent's cell less the cast's cell.
inline bool hits(const Facing& facing, long long dx, long long dy) {
  int low = 0;
  int high = facing.run_count;
  while (low < high) {
    const int middle = (low + high) / 2;
    const Run& run = facing.runs[middle];
    if (run.dy < dy || (run.dy == dy && run.last < dx)) low = middle + 1; else high = middle;
  }
  return low < facing.run_count && facing.runs[low].dy == dy && facing.runs[low].first <= dx;
}

}  // namespace hitgrid_stencils
#endif

namespace hitgrid_stencils {
)";

bool is_plain(char letter) {
  return (letter >= '0' && letter <= '9') || ((letter | 32) >= 'a' && (letter | 32) <= 'z');
}

// What follows `stencil_`. The prefix keeps any name clear of keywords.
std::string unique_suffix(std::string_view name, std::set<std::string>& taken) {
  std::string plain;
  for (const char letter : name) {
    if (is_plain(letter)) {
      plain += letter;
    } else if (!plain.empty() && !plain.ends_with('_')) {
      plain += '_';
    }
  }
  if (plain.ends_with('_')) plain.pop_back();
  if (plain.empty()) plain = "unnamed";
  std::string suffix = plain;
  for (std::size_t number = taken.size() + 1; !taken.insert(suffix).second; ++number) {
    suffix = fmt::format("{}_{}", plain, number);
  }
  return suffix;
}

std::string cpp_string(std::string_view text) {
  std::string quoted = "\"";
  for (const char letter : text) {
    const bool plain = letter >= ' ' && letter <= '~' && letter != '"' && letter != '\\' && letter != '?';
    quoted += plain ? std::string(1, letter) : fmt::format("\\{:03o}", static_cast<unsigned char>(letter));
  }
  return quoted + '"';
}

std::string definitions(const NamedStencil& entry, const std::string& suffix) {
  std::string runs;
  std::string facings;
  std::size_t count = 0;
  for (const Drawing& drawing : entry.stencil->facings()) {
    facings += fmt::format("    {{{}, runs_{} + {}, {}}},\n", drawing.facing, suffix, count,
                           drawing.cells.runs().size());
    for (const CellRun run : drawing.cells.runs()) {
      runs +=
          fmt::format("{}{{{}, {}, {}}},", count++ % 6 == 0 ? "\n    " : " ", run.dy, run.first, run.last);
    }
  }
  if (count == 0) runs = "{0, 0, -1}";  // An array cannot be empty.
  return fmt::format(
      "\nconstexpr Run runs_{0}[] = {{{1}\n}};\n"
      "constexpr Facing facings_{0}[] = {{\n{2}}};\n"
      "constexpr Stencil stencil_{0} = {{{3}, facings_{0}, {4}}};\n",
      suffix, runs, facings, cpp_string(entry.name), entry.stencil->facings().size());
}

}  // namespace

std::string write_cpp_header(std::span<const NamedStencil> entries) {
  std::string text =
      fmt::format("// Stencils from hitgrid, format version {}. Needs C++11 and nothing else.\n{}",
                  format_version, shared_part);
  std::set<std::string> taken;
  for (const NamedStencil& entry : entries) text += definitions(entry, unique_suffix(entry.name, taken));
  return text + "\n}  // namespace hitgrid_stencils\n";
}

}  // namespace hitgrid::io::stencils
