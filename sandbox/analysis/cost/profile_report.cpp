#include "analysis/cost/profile_report.hpp"

#include <cmath>

#include "io/tables/table_writer.hpp"

namespace hitgrid::sandbox {
namespace {

ProfileRow row_of(std::string_view name, const std::vector<double>& ms) {
  if (ms.empty()) return {name, {}};
  return {name, Spread{percentile(ms, 0.5), percentile(ms, 0.95), percentile(ms, 0.99), percentile(ms, 1)}};
}

}  // namespace

std::vector<ProfileRow> summarise(const Capture& frames, std::int64_t first_frame) {
  std::vector<ProfileRow> rows;
  const auto add = [&](std::string_view name,
                       const std::function<std::optional<double>(const FrameTimes&)>& value) {
    std::vector<double> values;
    for (const FrameTimes& frame : frames) {
      if (frame.number < first_frame || frame.steps == 0) continue;
      if (const std::optional<double> ms = value(frame)) values.push_back(*ms);
    }
    rows.push_back(row_of(name, values));
  };
  add("frame", [](const FrameTimes& frame) { return frame.total_ms; });
  add("GPU", [](const FrameTimes& frame) { return frame.gpu_ms; });
  for (const std::string_view stage : frame_stages)
    add(stage, [&](const FrameTimes& frame) { return frame.ms_of(stage); });
  return rows;
}

ProfileRow summarise(std::string_view name, std::span<const TickSample> samples) {
  std::vector<double> ms;
  ms.reserve(samples.size());
  for (const TickSample& sample : samples) ms.push_back(sample.tick_ns() / 1e6);
  return row_of(name, ms);
}

std::string profile_as_csv(const Capture& frames) {
  io::TableWriter table({"frame", "zone", "depth", "start_ms", "ms"});
  for (const FrameTimes& frame : frames) {
    table.integer(frame.number)
        .text("frame")
        .integer(0)
        .rounded(frame.start_ms, 4)
        .rounded(frame.total_ms, 4);
    for (const ZoneTime& zone : frame.zones) {
      table.integer(frame.number).text(zone.name).integer(zone.depth + 1);
      table.rounded(frame.start_ms + zone.start_ms, 4).rounded(zone.ms, 4);
    }
    if (frame.gpu_ms) table.integer(frame.number).text("GPU").integer(0).blank().rounded(*frame.gpu_ms, 4);
  }
  return table.finish();
}

std::string profile_as_trace(const Capture& frames) {
  io::TreeWriter out;
  const auto begin_event = [&](std::string_view phase, std::string_view name) -> io::TreeWriter& {
    return out.line(1)
        .begin_record()
        .key("ph")
        .text(phase)
        .key("pid")
        .whole(1)
        .key("tid")
        .whole(1)
        .key("name")
        .text(name);
  };
  const auto args = [&]() -> io::TreeWriter& { return out.key("args").begin_record(); };
  // Both ends are rounded alike, so that a zone never sticks out of the one that holds it.
  const auto slice = [&](std::string_view name, double start_ms, double ms, std::int64_t frame) {
    const double start_ns = std::round(start_ms * 1e6);
    begin_event("X", name)
        .key("ts")
        .number(start_ns / 1e3)
        .key("dur")
        .number((std::round((start_ms + ms) * 1e6) - start_ns) / 1e3);
    args().key("frame").whole(frame).end_record().end_record();
  };
  out.begin_record().key("displayTimeUnit").text("ms").key("traceEvents").begin_list();
  begin_event("M", "process_name");
  args().key("name").text("hitgrid-sandbox").end_record().end_record();
  for (const FrameTimes& frame : frames) {
    slice("frame", frame.start_ms, frame.total_ms, frame.number);
    for (const ZoneTime& zone : frame.zones)
      slice(zone.name, frame.start_ms + zone.start_ms, zone.ms, frame.number);
    if (!frame.gpu_ms) continue;
    begin_event("C", "GPU").key("ts").number(std::round(frame.start_ms * 1e6) / 1e3);
    args().key("ms").number(*frame.gpu_ms).end_record().end_record();
  }
  return out.end_list().end_record().finish();
}

}  // namespace hitgrid::sandbox
