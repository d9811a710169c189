#include "analysis/probes/edges.hpp"

#include <fmt/format.h>

#include <set>
#include <tuple>
#include <utility>

#include "analysis/answers/hit_case.hpp"

namespace hitgrid::sandbox {
namespace {

/// What decides where a cast's probes stand.
auto probe_key(const io::CastRecord& record, bool has_walls) {
  const Cast& cast = record.cast;
  const Shape shape = shape_in_force(cast);
  const Pose pose = landing_of(record.cast);
  std::vector<double> numbers{pose.origin.x,   pose.origin.y,  pose.facing, cast.position.x,
                              cast.position.y, cast.elevation, cast.above,  cast.below};
  if (!has_walls) numbers[3] = numbers[4] = 0;
  for (const ShapeSize& size : info_of(shape.kind).sizes) numbers.push_back(shape.*size.value);
  for (const Vec2 point : shape.points) numbers.insert(numbers.end(), {point.x, point.y});
  return std::tuple(shape.kind, cast.bodies, record.stencil_name, record.map, std::move(numbers));
}

/// One notice for all the casts of which something is true.
void remark_on(const io::Encounter& encounter, bool (*applies)(const Cast&), std::string_view remark,
               io::Notices& notices) {
  const io::CastRecord* first = nullptr;
  std::size_t count = 0;
  for (const io::CastRecord& record : encounter.casts) {
    if (applies(record.cast) && count++ == 0) first = &record;
  }
  if (first == nullptr) return;
  notices.push_back(
      fmt::format("{}: cast {}{}: {}", io::to_text(io::Place{encounter.casts_file, first->line}),
                  io::to_text(first->id), count > 1 ? fmt::format(" and {} more", count - 1) : "", remark));
}

bool is_target(const Cast& cast) { return cast.shape.kind == ShapeKind::target; }
bool is_chain(const Cast& cast) { return cast.shape.kind == ShapeKind::chain; }
bool is_limited(const Cast& cast) { return cast.limit != 0 && !is_target(cast) && !is_chain(cast); }

}  // namespace

void probe_casts(const io::Encounter& encounter, const ProbeOptions& options, io::Notices& notices,
                 const std::function<void(const Agent&, io::MapName)>& take) {
  remark_on(encounter, is_target, "skipped, since a target cast can hit only one agent", notices);
  remark_on(encounter, is_limited, "a limit keeps only the nearest agents; leave it out to test the border",
            notices);

  const auto probe = [&](const io::CastRecord& record, std::vector<Agent>& agents) {
    agents.clear();
    return add_probes(record.cast, {options.cell, options.far_too, encounter.walls_met(record)}, agents);
  };
  bool all_walls = true;
  std::set<decltype(probe_key({}, false))> seen;
  std::vector<const io::CastRecord*> casts;
  std::vector<Agent> probes;
  std::size_t count = 0;
  for (const io::CastRecord& record : encounter.casts) {
    if (is_target(record.cast) || !seen.insert(probe_key(record, encounter.walls != nullptr)).second)
      continue;
    const io::Place place{encounter.casts_file, record.line};
    if (!io::at_place(place, [&] { return probe(record, probes); }) && std::exchange(all_walls, false)) {
      notices.push_back(fmt::format("{}: cast {} covers very many walls, so only the nearest are probed",
                                    io::to_text(place), io::to_text(record.id)));
    }
    count += probes.size();
    if (count > max_count) {
      io::fail(place,
               fmt::format("the first {} casts need more than the limit of 16 million agents; probe fewer at "
                           "a time",
                           &record - encounter.casts.data() + 1));
    }
    casts.push_back(&record);
  }
  for (const io::CastRecord* record : casts) {
    probe(*record, probes);
    for (const Agent& agent : probes) take(agent, record->map);
  }
}

}  // namespace hitgrid::sandbox
