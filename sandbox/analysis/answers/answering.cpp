#include "analysis/answers/answering.hpp"

#include <algorithm>

#include <fmt/format.h>
#include "analysis/answers/log_sweep.hpp"
#include "solvers/log_shots.hpp"
#include "solvers/plugin_routine.hpp"

namespace hitgrid::sandbox {
namespace {

/// A batch does not say which of its casts it refused, so this tries them one by one, among few agents.
void find_refused_cast(const io::Encounter& encounter, const Routine& routine, const BakeOptions& grid) {
  const std::unique_ptr<Solver> solver = routine.start(grid);
  const Agent lone;
  solver->assign(arrays_from({&lone, 1}), nullptr);
  for (const io::CastRecord& record : encounter.casts) {
    io::at_place({encounter.casts_file, record.line}, [&] { solver->query({&record.cast, 1}, {}, nullptr); });
  }
}

io::Answers answer_standing(const io::Encounter& encounter, Solver& solver, TileLine lines,
                            Executor* executor) {
  std::vector<Cast> casts(encounter.casts.size());
  std::ranges::transform(encounter.casts, casts.begin(), &io::CastRecord::cast);
  solver.assign(arrays_from(encounter.agents), executor);
  solver.query(casts, {.sorted = true, .walls = encounter.walls_on({}), .lines = lines}, executor);
  std::size_t total = 0;
  for (std::size_t cast = 0; cast < casts.size(); ++cast) total += solver.hits(cast).size();
  io::Answers answers(casts.size());
  answers.reserve(total);
  for (std::size_t cast = 0; cast < casts.size(); ++cast) answers.set(cast, solver.hits(cast));
  return answers;
}

io::Answers answer_moments(const io::Encounter& encounter, Solver& solver, TileLine lines,
                           std::optional<CellSize> nearby_only, Executor* executor) {
  io::Answers answers(encounter.casts.size());
  std::vector<Slot> hits;
  sweep_log(encounter, nearby_only, [&](const Moment& moment) {
    solver.assign(arrays_from(moment.agents), executor);
    solver.query(moment.casts, {.sorted = true, .walls = moment.walls, .lines = lines}, executor);
    for (std::size_t cast = 0; cast < moment.casts.size(); ++cast) {
      if (encounter.in_flight(encounter.casts[moment.cast_numbers[cast]])) continue;
      hits.clear();
      for (const Slot place : solver.hits(cast)) hits.push_back(moment.slots[place]);
      answers.set(moment.cast_numbers[cast], hits);
    }
  });
  sweep_flights(encounter, [&](std::size_t number, std::span<const Slot> candidates) {
    hits.clear();
    for (const Touch& touch : LogShot(encounter, encounter.casts[number]).hits(encounter.tracks, candidates))
      hits.push_back(touch.slot);
    std::ranges::sort(hits);
    answers.set(number, hits);
  });
  return answers;
}

io::Answers answer_under(TileLine lines, const io::Encounter& encounter, const Routine& routine,
                         const BakeOptions& grid, Executor* executor) {
  const std::unique_ptr<Solver> solver = routine.start(grid);
  // A faulty routine may hit anyone anywhere, and must be given the chance.
  const bool stays_near = routine.kind == RoutineKind::exact || routine.kind == RoutineKind::approximate;
  try {
    const bool standing = encounter.tracks.empty();
    if (standing && !encounter.has_maps()) return answer_standing(encounter, *solver, lines, executor);
    // The moments of a log are too small to share among threads.
    return answer_moments(encounter, *solver, lines, stays_near ? std::optional(grid.cell) : std::nullopt,
                          standing ? executor : nullptr);
  } catch (const InputError&) {
    find_refused_cast(encounter, routine, grid);
    throw;
  }
}

}  // namespace

io::Answers answer_casts(const io::Encounter& encounter, const Routine& routine, const BakeOptions& grid,
                         Executor* executor) {
  return answer_under(encounter.lines, encounter, routine, grid, executor);
}

void note_exact_answers(const io::Encounter& encounter, const Routine& routine, io::Notices& notices) {
  if (routine.kind == RoutineKind::exact) return;
  std::vector<std::string_view> names;
  for (const ShapeInfo& info : shapes()) {
    const bool own = routine.kind == RoutineKind::plugin
                         ? plugins_know(info.kind) || info.kind == ShapeKind::stencil
                         : info.flat;
    const auto is_of_kind = [&](const io::CastRecord& record) { return record.cast.shape.kind == info.kind; };
    if (!own && std::ranges::any_of(encounter.casts, is_of_kind)) names.push_back(info.name);
  }
  if (!names.empty())
    notices.push_back(fmt::format("{} answers each {} as exact does", routine.name, listed(names)));
}

io::Answers answers_with_exact_lines(const io::Encounter& encounter, const BakeOptions& grid,
                                     Executor* executor) {
  return answer_under(TileLine::exact, encounter, routine_of(Algorithm::exact), grid, executor);
}

io::Answers true_answers(const io::Encounter& encounter, const BakeOptions& grid, Executor* executor) {
  return answer_casts(encounter, routine_of(Algorithm::exact), grid, executor);
}

}  // namespace hitgrid::sandbox
