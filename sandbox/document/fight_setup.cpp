#include "document/fight_setup.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <hitgrid/geometry/checks.hpp>
#include <set>

#include "io/toml/archive.hpp"

namespace hitgrid::sandbox {
namespace {

void check_fight_time(std::string_view what, double seconds) {
  if (!(seconds >= 0 && seconds <= max_fight_time))
    throw InputError(fmt::format("{} is {}, but must be 0 to {} seconds", what, seconds, max_fight_time));
}

void validate_group(const AgentGroup& group) {
  if (group.waypoints.empty()) throw InputError("a group needs a waypoint");
  check_positive("a group's speed", group.speed);
  Box offsets{{}, {}};
  for (const GroupMember& member : group.members) {
    check_point("a member's offset", member.offset);
    offsets.include(member.offset);
  }
  for (const Waypoint& waypoint : group.waypoints) {
    check_point("a waypoint", waypoint.at + offsets.min);
    check_point("a waypoint", waypoint.at + offsets.max);
    check_fight_time("the wait at a waypoint", waypoint.wait);
  }
}

}  // namespace

GroupPlace place_of(const AgentGroup& group, double seconds) {
  const std::vector<Waypoint>& points = group.waypoints;
  const std::size_t legs = group.loops ? points.size() : points.size() - 1;
  const auto way_of = [&](std::size_t leg) { return points[(leg + 1) % points.size()].at - points[leg].at; };
  double lap = 0;
  for (std::size_t leg = 0; leg < legs; ++leg) lap += points[leg].wait + length(way_of(leg)) / group.speed;
  if (group.loops && lap > 0) seconds = std::fmod(seconds, lap);

  Vec2 heading;
  for (std::size_t leg = 0; leg < legs; ++leg) {
    const Vec2 way = way_of(leg);
    const double run = length(way);
    seconds -= points[leg].wait;
    if (run > 0 && (seconds > 0 || heading == Vec2{})) heading = way * (1 / run);
    if (seconds * group.speed < run)
      return {points[leg].at + heading * (std::max(seconds, 0.0) * group.speed), heading};
    seconds -= run / group.speed;
  }
  return {points[legs % points.size()].at, heading};
}

std::optional<std::size_t> FightSetup::group_of(Slot slot) const {
  for (std::size_t place = 0; place < groups.size(); ++place) {
    if (std::ranges::count(groups[place].members, slot, &GroupMember::slot) > 0) return place;
  }
  return std::nullopt;
}

void validate(const Schedule& schedule, const Cast& cast) {
  check_fight_time("start", schedule.start);
  check_fight_time("wind_up", schedule.wind_up);
  check_fight_time("duration", schedule.duration);
  check_fight_time("repeat", schedule.repeat);
  if (has_flight(cast) && cast.shape.length > cast.speed * max_flight_time)
    throw InputError(
        fmt::format("at that speed the shot would fly for more than {} seconds", max_flight_time));
}

void validate(const FightSetup& setup, std::size_t agent_count) {
  check_size("safe_body", setup.safe_body);
  std::set<Slot> seen;
  for (const AgentGroup& group : setup.groups) {
    validate_group(group);
    for (const GroupMember& member : group.members) {
      if (member.slot >= agent_count) throw InputError("a group has an agent that the scene lacks");
      if (!seen.insert(member.slot).second) throw InputError("an agent is listed twice in the groups");
    }
  }
}

void describe(Archive& archive, std::optional<Schedule>& schedule) {
  constexpr std::array names{"start", "wind_up", "duration", "repeat", "follows"};
  if (std::ranges::any_of(names, [&](const char* name) { return archive.has(name); })) schedule.emplace();
  if (!schedule) return;
  archive.require_format(2);
  archive.field("start", schedule->start);
  archive.field_unless_default("wind_up", schedule->wind_up);
  archive.field_unless_default("duration", schedule->duration);
  archive.field_unless_default("repeat", schedule->repeat);
  archive.field_unless_default("follows", schedule->follows);
  validate(*schedule, Cast{});
}

void describe(Archive& archive, AgentGroup& group) {
  archive.require_format(2);
  std::vector<Vec2> offsets;
  offsets.reserve(group.members.size());
  for (const GroupMember& member : group.members) offsets.push_back(member.offset);
  archive.field("offsets", offsets);
  if (offsets.size() != group.members.size())
    archive.fail("offsets", "must have a pair for each of the agents");
  for (std::size_t place = 0; place < offsets.size(); ++place) group.members[place].offset = offsets[place];

  Archive::Rows rows;
  for (const Waypoint& waypoint : group.waypoints)
    rows.push_back({waypoint.at.x, waypoint.at.y, waypoint.wait});
  archive.field("waypoints", rows);
  group.waypoints.clear();
  for (const std::vector<double>& row : rows) {
    if (row.size() != 2 && row.size() != 3) archive.fail("waypoints", "must each be [x, y] or [x, y, wait]");
    group.waypoints.push_back({{row[0], row[1]}, row.size() > 2 ? row[2] : 0});
  }
  archive.field("speed", group.speed);
  archive.field_unless_default("loops", group.loops, true);
  validate_group(group);
}

}  // namespace hitgrid::sandbox
