#include "analysis/answers/answering.hpp"

#include <algorithm>

#include <fmt/format.h>
#include "analysis/answers/batch_answers.hpp"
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

io::Answers answer_standing(const io::Encounter& encounter, BatchAnswers& batches) {
  std::vector<Cast> casts(encounter.casts.size());
  std::ranges::transform(encounter.casts, casts.begin(), &io::CastRecord::cast);
  io::Answers answers(casts.size());
  batches.answer(
      encounter.agents, casts, encounter.walls_on({}),
      [&](std::size_t cast, std::span<const Slot> hits) { answers.set(cast, hits); },
      [&](std::size_t hits) { answers.reserve(hits); });
  return answers;
}

io::Answers answer_moments(const io::Encounter& encounter, BatchAnswers& batches,
                           std::optional<CellSize> nearby_only) {
  io::Answers answers(encounter.casts.size());
  std::vector<Slot> hits;
  sweep_log(encounter, nearby_only, [&](const Moment& moment) {
    batches.answer(moment.agents, moment.casts, moment.walls,
                   [&](std::size_t cast, std::span<const Slot> places) {
                     if (encounter.in_flight(encounter.casts[moment.cast_numbers[cast]])) return;
                     hits.clear();
                     for (const Slot place : places) hits.push_back(moment.slots[place]);
                     answers.set(moment.cast_numbers[cast], hits);
                   });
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
  Progress progress("answering casts", encounter.casts.size());
  const bool standing = encounter.tracks.empty();
  // The moments of a log are too small to share among threads.
  BatchAnswers batches(routine, grid, lines, standing ? executor : nullptr, progress);
  try {
    if (standing && !encounter.has_maps()) return answer_standing(encounter, batches);
    return answer_moments(encounter, batches, stays_near(routine) ? std::optional(grid.cell) : std::nullopt);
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
