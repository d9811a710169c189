#include <algorithm>
#include <hitgrid/areas/tracker.hpp>
#include <hitgrid/geometry/checks.hpp>

#include "base/progress.hpp"
#include "cli/area_input.hpp"
#include "cli/commands.hpp"
#include "cli/encounter_input.hpp"
#include "io/encounter/tracks.hpp"
#include "io/tables/table_header.hpp"

namespace hitgrid::cli {
namespace {

struct Visit {
  double time;
  std::size_t number;  ///< Keeps the order within one time.
  io::Id agent;
  std::size_t map;
  AreaEvent event;
};

struct VisitRule {
  bool bodies = false;
  bool leave_at_end = false;
};

/// What a sample says about areas, beyond its position.
struct MapAndElevation {
  std::size_t map = 0;
  std::optional<double> elevation;
};

/// By track and sample. This reads the file a second time, since a track cannot tell a blank elevation from
/// 0, or give the line of an unknown map. Without those columns, there is one element for all.
std::vector<std::vector<MapAndElevation>> read_places(const io::TextFile& file,
                                                      const std::vector<io::Track>& tracks, Call& call,
                                                      AreaInput& input) {
  io::TableLayout layout{{"time", "id", "x", "y"}, input.point_columns()};
  layout.optional.insert(layout.optional.end(), {"body", "layers"});
  io::TableReader table(file, layout, call.conventions(), call.notices);
  const io::Column map = table.column("map");
  const io::Column elevation = table.column("elevation");
  const io::Column time = table.column("time");
  const io::Column id = table.column("id");
  std::vector<std::vector<MapAndElevation>> places(tracks.size());
  if (!map && !elevation) {
    if (!tracks.empty()) places.assign(tracks.size(), {MapAndElevation{input.map_of(table, map), {}}});
    return places;
  }
  for (std::size_t track = 0; track < tracks.size(); ++track)
    places[track].resize(tracks[track].samples.size());
  while (table.next()) {
    const auto track = std::ranges::lower_bound(tracks, table.id(id), {}, &io::Track::id);
    const auto sample =
        std::ranges::lower_bound(track->samples, table.time(time), {}, &io::TrackSample::time);
    places.at(track - tracks.begin()).at(sample - track->samples.begin()) = {
        input.map_of(table, map), input.elevation_of(table, elevation)};
  }
  return places;
}

std::vector<std::vector<MapAndElevation>> places_in(const io::Recording& recording, AreaInput& input) {
  // Each sample is put as a row, so that it gets the checks and notices of a table.
  io::TableReader table(recording.encounter.casts_file,
                        {.names = {"map", "elevation"}, .ours = {"map", "elevation"}}, {});
  std::vector<std::vector<MapAndElevation>> places;
  for (const io::Track& track : recording.encounter.tracks) {
    std::vector<MapAndElevation>& own = places.emplace_back();
    for (const io::TrackSample& sample : track.samples) {
      const std::string elevation =
          recording.has_elevation && input.has_heights() ? io::number_text(sample.agent.elevation) : "";
      const std::array<std::string_view, 2> row{sample.map.text(), elevation};
      table.set_row(row, 0);
      own.push_back({input.map_of(table, sample.map.blank() ? io::Column() : io::Column{0}),
                     input.elevation_of(table, {1})});
    }
  }
  return places;
}

/// Follows one agent at a time, in slot 0 of each map's tracker.
void follow(const io::Track& track, const std::vector<MapAndElevation>& places, const VisitRule& rule,
            std::vector<AreaTracker>& trackers, std::vector<Visit>& visits) {
  std::vector<AreaEvent> events;
  std::size_t map = places.front().map;
  const auto record = [&](double time) {
    for (const AreaEvent& event : events) visits.push_back({time, visits.size(), track.id, map, event});
    events.clear();
  };
  for (std::size_t index = 0; index < track.samples.size(); ++index) {
    const io::TrackSample& sample = track.samples[index];
    const MapAndElevation& place = places[std::min(index, places.size() - 1)];
    if (place.map != map) {
      trackers[map].remove(0, events);
      record(sample.time);
      map = place.map;
    }
    if (rule.bodies) trackers[map].set_body(0, sample.agent.body, sample.agent.height);
    trackers[map].move(0, sample.agent.position, place.elevation, events);
    record(sample.time);
    if (!sample.gone && index + 1 < track.samples.size()) continue;
    trackers[map].remove(0, events);
    if (rule.leave_at_end) record(sample.time);
    events.clear();
  }
}

bool has_a_body(const io::Track& track) {
  return std::ranges::any_of(track.samples, [](const io::TrackSample& sample) {
    return sample.agent.body > 0 || sample.agent.height > 0;
  });
}

Outcome run_visits(Call& call) {
  const double margin = call.number("--margin");
  check_size("--margin", margin);
  const VisitRule rule{call.has("--bodies") && call.conventions().bodies != Bodies::none,
                       call.has("--leave-at-end")};
  AreaInput input(call);
  std::vector<io::Track> tracks;
  std::vector<std::vector<MapAndElevation>> places;
  if (call.has("--log")) {
    io::Recording recording = read_recorded_tracks(call);
    places = places_in(recording, input);
    tracks = std::move(recording.encounter.tracks);
  } else {
    const io::TextFile file = call.file("--tracks");
    const bool heights = rule.bodies && input.has_heights();
    tracks = io::read_tracks(file, call.conventions(), call.notices,
                             heights ? io::Heights::read : io::Heights::ignored);
    places = read_places(file, tracks, call, input);
  }
  if (rule.bodies && !tracks.empty() && std::ranges::none_of(tracks, has_a_body))
    call.notices.emplace_back("--bodies changes nothing, since no sample has a body");

  std::vector<AreaTracker> trackers;
  trackers.reserve(input.maps().size());
  for (const AreaMap& map : input.maps()) trackers.emplace_back(map, margin);
  std::vector<Visit> visits;
  Progress progress("following agents", tracks.size());
  for (std::size_t track = 0; track < tracks.size(); ++track) {
    progress.set(track);
    follow(tracks[track], places[track], rule, trackers, visits);
  }
  std::ranges::sort(visits, {}, [](const Visit& visit) { return std::pair(visit.time, visit.number); });

  io::TableWriter table = call.table({"time", "agent", "event", "area", "name", "map"});
  for (const Visit& visit : visits) {
    table.number(visit.time)
        .id(visit.agent)
        .text(visit.event.kind == AreaEvent::Kind::enter ? "enter" : "leave");
    input.write_area(table, visit.map, visit.event.area);
  }
  call.output = table.finish();
  return Outcome::done;
}

}  // namespace

Command visits_command() {
  return {"visits", "List when tracked agents enter and leave areas",
          AreaInput::flags({
              {"--tracks", "FILE", "A table of time,id,x,y[,map][,elevation][,body][,height]", true},
              log_flag(),
              {"--margin", "D", "Leave an area only when more than this far outside it (default 0)"},
              {.name = "--bodies",
               .value = "[full|none]",
               .help = "An agent is in an area when its body touches it, and not only its position",
               .alone = "full"},
              {"--leave-at-end", "", "An agent leaves its areas at its last sample"},
          }),
          run_visits};
}

}  // namespace hitgrid::cli
