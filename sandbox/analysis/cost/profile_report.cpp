#include "analysis/cost/profile_report.hpp"

#include <fmt/format.h>

#include <cmath>

#include "io/tables/table_writer.hpp"

namespace hitgrid::sandbox {

std::vector<ProfileRow> summarise(const Capture& frames, std::int64_t first_frame) {
  std::vector<ProfileRow> rows;
  const auto add = [&](std::string_view name,
                       const std::function<std::optional<double>(const FrameTimes&)>& value) {
    std::vector<double> values;
    for (const FrameTimes& frame : frames) {
      if (frame.number < first_frame || frame.steps == 0) continue;
      if (const std::optional<double> ms = value(frame)) values.push_back(*ms);
    }
    rows.push_back({name, {}});
    if (values.empty()) return;
    rows.back().ms = {percentile(values, 0.5), percentile(values, 0.95), percentile(values, 0.99),
                      percentile(values, 1)};
  };
  add("frame", [](const FrameTimes& frame) { return frame.total_ms; });
  add("GPU", [](const FrameTimes& frame) { return frame.gpu_ms; });
  for (const std::string_view stage : frame_stages)
    add(stage, [&](const FrameTimes& frame) { return frame.ms_of(stage); });
  add("tick A", [](const FrameTimes& frame) {
    return (frame.ms_of("index of A") + frame.ms_of("casts of A")) / frame.steps;
  });
  add("tick B", [](const FrameTimes& frame) {
    return (frame.ms_of("index of B") + frame.ms_of("casts of B")) / frame.steps;
  });
  return rows;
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
  std::string trace = R"({"displayTimeUnit":"ms","traceEvents":[)"
                      "\n"
                      R"({"ph":"M","pid":1,"tid":1,"name":"process_name","args":{"name":"hitgrid-sandbox"}})";
  // Both ends are rounded alike, so that a zone never sticks out of the one that holds it.
  const auto slice = [&](std::string_view name, double start_ms, double ms, std::int64_t frame) {
    const double start = std::round(start_ms * 1e6) / 1e3;
    const double end = std::round((start_ms + ms) * 1e6) / 1e3;
    trace += fmt::format(
        ",\n"
        R"({{"ph":"X","pid":1,"tid":1,"name":"{}","ts":{:.3f},"dur":{:.3f},"args":{{"frame":{}}}}})",
        name, start, end - start, frame);
  };
  for (const FrameTimes& frame : frames) {
    slice("frame", frame.start_ms, frame.total_ms, frame.number);
    for (const ZoneTime& zone : frame.zones)
      slice(zone.name, frame.start_ms + zone.start_ms, zone.ms, frame.number);
    if (!frame.gpu_ms) continue;
    trace += fmt::format(
        ",\n"
        R"({{"ph":"C","pid":1,"name":"GPU","ts":{:.3f},"args":{{"ms":{:.4f}}}}})",
        frame.start_ms * 1e3, *frame.gpu_ms);
  }
  return trace + "\n]}\n";
}

}  // namespace hitgrid::sandbox
