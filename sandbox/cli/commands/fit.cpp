#include <fmt/format.h>

#include "analysis/audit/skill_fit.hpp"
#include "base/progress.hpp"
#include "cli/commands.hpp"
#include "cli/encounter_input.hpp"

namespace hitgrid::cli {
namespace {

void write_sizes(const sandbox::SkillFit& fit, const io::Conventions& conventions, io::TableWriter& table) {
  for (const sandbox::SizeFit& one : fit.sizes) {
    table.text(fit.name).text(one.size.name);
    // The ends are where an agent's answer would turn, which is known no better than the tolerance.
    for (const std::optional<double> value : {{one.declared}, {one.fitted}, one.least, one.most}) {
      const double shown =
          one.size.is_angle() ? conventions.opening_out(value.value_or(0)) : value.value_or(0);
      value ? table.number(std::round(shown * 1e5) / 1e5) : table.blank();
    }
    for (const std::size_t count :
         {fit.casts, fit.hits, fit.points.size() - fit.hits, fit.wrong_as_declared, fit.wrong_as_fitted}) {
      table.integer(static_cast<std::int64_t>(count));
    }
  }
}

void write_points(const sandbox::SkillFit& fit, const io::Encounter& encounter, io::TableWriter& table) {
  for (const sandbox::SkillPoint& point : fit.points) {
    table.text(fit.name).id(encounter.casts[point.cast].id).id(encounter.ids[point.slot]);
    table.number(point.agent.position.x).number(point.agent.position.y).number(point.agent.body);
    table.text(point.answered ? "hit" : "missed").text(point.declared_hit ? "hit" : "missed");
  }
}

io::Recording read_with_answers(Call& call) {
  if (call.has("--log")) {
    const EncounterInput input(call);
    return io::read_recording(recording_options(call, input.files()), call.notices);
  }
  io::Encounter encounter = read_encounter(call);
  io::Answers answers = io::read_answers(call.file("--answers"), encounter, call.conventions(), call.notices);
  return {std::move(encounter), std::move(answers)};
}

Outcome run_fit(Call& call) {
  const io::Recording served = read_with_answers(call);
  const io::Encounter& encounter = served.encounter;
  const std::vector<sandbox::SkillCasts> skills = sandbox::skills_in(encounter);
  const bool points = call.has("--points");
  io::TableWriter table =
      points ? call.table({"skill", "cast", "agent", "ahead", "left", "body", "answer", "declared"})
             : call.table({"skill", "size", "declared", "fitted", "least", "most", "casts", "hits", "misses",
                           "wrong_as_declared", "wrong_as_fitted"});
  std::size_t fitted_casts = 0;
  Progress progress("fitting skills", skills.size());
  for (const sandbox::SkillCasts& skill : skills) {
    const sandbox::SkillFit fit = fit_skill(encounter, served.answers, skill, call.cell());
    points ? write_points(fit, encounter, table) : write_sizes(fit, call.conventions(), table);
    const std::string sampled = fit.casts < skill.casts.size() ? fmt::format(" (its first {} of {} casts)",
                                                                             fit.casts, skill.casts.size())
                                                               : "";
    call.notices.push_back(fmt::format("{}{}: {}", fit.name, sampled, fit.verdict()));
    fitted_casts += skill.casts.size();
    progress.advance();
  }
  if (fitted_casts < encounter.casts.size()) {
    call.notices.push_back(
        fmt::format("{} of the casts are left out: a stencil, a chain or a shot in flight has no one border",
                    encounter.casts.size() - fitted_casts));
  }
  call.output = table.finish();
  return Outcome::done;
}

}  // namespace

Command fit_command() {
  const std::vector<Flag> own{
      {"--answers", "FILE", "Your server's hits: cast,agent", true},
      {"--points", "", "Write each hit and miss in its cast's own frame instead"},
      {"--cell", "W[xH]", "The tiles of a grid of walls without --tile (default 20)"}};
  return {.name = "fit",
          .summary = "Find the sizes that fit your server's hits and misses best, skill by skill",
          .flags = joined({encounter_flags(), own}),
          .run = run_fit};
}

}  // namespace hitgrid::cli
