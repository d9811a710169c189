#include <fmt/format.h>

#include <algorithm>
#include <hitgrid/formation/assignment.hpp>
#include <hitgrid/formation/formation.hpp>
#include <hitgrid/geometry/checks.hpp>

#include "base/progress.hpp"
#include "cli/commands.hpp"
#include "io/encounter/agents.hpp"
#include "io/tables/table_reader.hpp"

namespace hitgrid::cli {
namespace {

std::vector<SlotOffset> read_offsets(Call& call) {
  const io::TextFile file = call.file("--offsets");
  io::TableReader table(file, {.required = {"left", "back"}}, call.conventions(), call.notices);
  const io::Column left = table.column("left");
  const io::Column back = table.column("back");
  std::vector<SlotOffset> offsets;
  while (table.next()) {
    const Vec2 offset = table.point(left, back);
    offsets.push_back({offset.x, offset.y});
  }
  if (offsets.empty())
    io::fail({file.path}, "there are no offsets, but a custom formation needs at least one");
  return offsets;
}

Formation chosen_formation(Call& call) {
  Formation formation{.spacing = call.number("--spacing")};
  check_positive("--spacing", formation.spacing);
  formation.pattern =
      static_cast<Pattern>(call.choice("--pattern", {pattern_names().begin(), pattern_names().end()}));
  if (!call.has("--offsets")) {
    if (formation.pattern == Pattern::custom) throw InputError("--pattern custom needs --offsets");
    return formation;
  }
  if (call.has("--pattern") && formation.pattern != Pattern::custom) {
    throw InputError(fmt::format("--offsets is for --pattern custom, not {}", name_of(formation.pattern)));
  }
  formation.pattern = Pattern::custom;
  formation.offsets = read_offsets(call);
  return formation;
}

void write_slots(Call& call, const Formation& formation, const Pose& pose) {
  if (!call.has("--count")) throw InputError("--count is required, unless --members gives the squad");
  const std::int64_t count = call.integer("--count");
  if (count < 0) throw InputError(fmt::format("--count is {}, but must not be negative", count));
  check_count("--count", count);

  call.more_output = [table = call.table({"slot", "x", "y"}),
                      slots = slot_positions(formation, pose, count)](const io::TextSink& sink) mutable {
    constexpr std::int64_t rows_a_piece = 4096;
    std::int64_t number = 0;
    for (const Vec2 slot : slots) {
      table.integer(++number).number(slot.x).number(slot.y);
      if (number % rows_a_piece == 0) sink(table.take());
    }
    sink(table.finish());
  };
}

std::string members_table(Call& call, const Formation& formation, const Pose& pose) {
  const io::AgentTable members = io::read_agents(call.file("--members"), call.conventions(), call.notices);
  std::vector<Vec2> positions(members.agents.size());
  std::ranges::transform(members.agents, positions.begin(), &Agent::position);
  if (call.has("--count") && call.integer("--count") != std::ssize(positions)) {
    throw InputError(
        fmt::format("--count is {}, but --members has {}", call.integer("--count"), positions.size()));
  }
  const std::vector<Vec2> slots = slot_positions(formation, pose, positions.size());
  io::TableWriter table = call.table({"slot", "x", "y", "member", "travel"});
  const Progress progress("assigning slots");
  std::int64_t number = 0;
  for (const std::uint32_t member : assign_slots(positions, slots)) {
    const Vec2 slot = slots[number++];
    table.integer(number).number(slot.x).number(slot.y);
    table.id(members.ids[member]).number(distance(positions[member], slot));
  }
  return table.finish();
}

Outcome run_formation(Call& call) {
  const Formation formation = chosen_formation(call);
  const Pose pose{call.point("--at"), call.conventions().facing_in(call.number("--facing"))};
  if (call.has("--members")) {
    call.output = members_table(call, formation, pose);
  } else {
    write_slots(call, formation, pose);
  }
  return Outcome::done;
}

}  // namespace

Command formation_command() {
  return {
      .name = "formation",
      .summary = "Place the slots of a squad, and say who takes which",
      .flags = {{"--count", "N", "The number of slots"},
                {"--at", "X,Y", "Where the leader stands (default 0,0)"},
                {"--spacing", "S", "The unit of the pattern's offsets", true},
                {"--facing", "D", "Where the squad looks (default 0)"},
                {"--pattern", "P", "staggered (default), line, column, wedge or custom"},
                {"--offsets", "FILE", "A custom pattern, in spacings: left,back"},
                {"--members", "FILE", "Agents (id,x,y) to assign to the slots so that they travel little"}},
      .run = run_formation};
}

}  // namespace hitgrid::cli
