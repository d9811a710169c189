#include <algorithm>

#include "analysis/audit/stream_audit.hpp"
#include "targets.hpp"

namespace hitgrid::fuzz {

void recording(std::string_view bytes) {
  const auto walls = std::make_shared<const io::MapWalls>(
      std::vector<io::WallRecord>{{Wall::segment({2, -9}, {2, 9}), "12"}});
  io::RecordingOptions options{.path = "log", .files = {.walls = walls}};
  io::Notices notices;
  const auto whole = accepted([&] { return io::read_recording(bytes, options, notices); });
  for (const io::Track& track : whole ? whole->encounter.tracks : std::vector<io::Track>()) {
    require(std::ranges::adjacent_find(track.samples, std::greater_equal(), &io::TrackSample::time) ==
                track.samples.end(),
            "a track's times rise");
  }

  // As a stream nothing is refused, and it does not matter where the bytes are cut.
  options.is_stream = true;
  const auto outcome = [&](std::size_t piece) {
    sandbox::StreamAudit stream(options, {.audit = {.diagnose = false}});
    for (std::size_t start = 0; start < bytes.size(); start += piece)
      stream.reader().feed(bytes.substr(start, piece));
    stream.reader().end_file();
    stream.finish();
    return std::tuple(stream.summary().faults, stream.summary().casts, stream.not_judged());
  };
  const bool may_be_utf16 = bytes.starts_with('\xFF') || bytes.starts_with('\xFE');
  require(outcome(bytes.size()) == outcome(7) || may_be_utf16, "pieces read as the whole does");
}

}  // namespace hitgrid::fuzz
