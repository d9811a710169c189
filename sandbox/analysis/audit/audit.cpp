#include "analysis/audit/audit.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <hitgrid/geometry/checks.hpp>

#include "analysis/answers/answering.hpp"
#include "analysis/audit/diagnosis.hpp"
#include "analysis/audit/faults.hpp"
#include "analysis/audit/flight_guesses.hpp"
#include "analysis/audit/skill_fit.hpp"
#include "analysis/explain/border_words.hpp"
#include "base/words.hpp"

namespace hitgrid::sandbox {
namespace {

/// Skills whose unexplained faults other sizes would mend.
void add_other_sizes(const io::Encounter& encounter, const io::Answers& answers, CellSize cell,
                     Diagnosis& diagnosis) {
  constexpr int most_skills = 8;
  int tried = 0;
  const bool alone = diagnosis.causes.empty() && diagnosis.unexplained.size() > 3;
  for (const SkillCasts& skill : skills_in(encounter)) {
    const auto is_open = [&](std::uint32_t cast) { return diagnosis.unexplained.contains(cast); };
    // Among many casts that nothing explains, one may fit another size by chance.
    if (std::ranges::count_if(skill.casts, is_open) < (alone ? 2 : 1) || ++tried > most_skills) continue;
    const SkillFit fit = fit_skill(encounter, answers, skill, cell);
    if (fit.wrong_as_declared < 5 || 10 * fit.wrong_as_fitted > fit.wrong_as_declared) continue;
    const io::CastRecord& first = encounter.casts[skill.casts.front()];
    const std::string subject = !first.skill.empty()      ? skill.name
                                : skill.casts.size() == 1 ? "cast " + io::to_text(first.id)
                                                          : "the casts like " + io::to_text(first.id);
    diagnosis.causes.push_back({CauseKind::size, skill.name,
                                fmt::format("another size explains {} of {} faults of {}: {}",
                                            fit.wrong_as_declared - fit.wrong_as_fitted,
                                            fit.wrong_as_declared, subject, fit.changes())});
    for (const std::uint32_t cast : skill.casts) diagnosis.unexplained.erase(cast);
  }
}

Cause unexplained_rest(const io::Encounter& encounter, const std::map<std::size_t, std::size_t>& by_cast) {
  std::size_t count = 0;
  for (const auto& entry : by_cast) count += entry.second;
  const auto& [cast, own] =
      *std::ranges::max_element(by_cast, {}, [](const auto& entry) { return entry.second; });
  return {CauseKind::unexplained, "",
          fmt::format("that leaves {} unexplained, {}in cast {}", counted(count, "fault"),
                      own == count ? "" : fmt::format("{} of them ", own),
                      io::to_text(encounter.casts[cast].id))};
}

}  // namespace

Audit audit(const io::Encounter& encounter, const io::Answers& answers, const AuditOptions& options,
            Executor* executor) {
  check_size("tolerance", options.tolerance);
  const io::Answers truth = true_answers(encounter, {options.cell}, executor);
  Audit found = find_faults(encounter, truth, answers, options);
  if (found.faults.empty() || !options.diagnose) return found;

  Diagnosis diagnosis =
      diagnose(AuditSample(encounter, truth, answers, found.faults, options), encounter, options);
  const io::Encounter& served = diagnosis.as_served ? *diagnosis.as_served : encounter;
  if (diagnosis.as_served) {
    found.under_their_rule = std::make_shared<const Audit>(
        find_faults(served, true_answers(served, {options.cell}, executor), answers, options));
  }
  const Audit& rest = found.under_their_rule ? *found.under_their_rule : found;
  const std::vector<Cause> rounding = rest.causes;
  if (std::optional<Cause> cause = explain_flights(served, answers, rest.faults))
    diagnosis.causes.push_back(std::move(*cause));
  if (rounding.empty()) add_other_sizes(served, answers, options.cell, diagnosis);
  found.causes = std::move(diagnosis.causes);
  found.causes.insert(found.causes.end(), rounding.begin(), rounding.end());
  if (!rounding.empty() || found.causes.empty()) return found;
  if (diagnosis.borderline.count > 0 && found.causes.back().kind != CauseKind::size)
    found.causes.push_back(diagnosis.borderline.cause(std::nullopt));
  if (!diagnosis.unexplained.empty())
    found.causes.push_back(unexplained_rest(encounter, diagnosis.unexplained));
  return found;
}

std::string reason_of(const Fault& fault, const io::Encounter& encounter, CellSize cell) {
  const io::CastRecord& record = encounter.casts[fault.cast];
  const ReasonWords filter = broken_filter(encounter, record, fault.agent, cell);
  if (!filter.general.empty()) return filter.brief.empty() ? std::string(filter.general) : filter.brief;
  const std::optional<Agent> agent = encounter.agent_met(record, fault.agent);
  return fault.gap && has_one_border(encounter, record) ? standing(record.cast, *agent) : "";
}

}  // namespace hitgrid::sandbox
