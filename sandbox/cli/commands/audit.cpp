#include "analysis/audit/audit.hpp"

#include <hitgrid/geometry/checks.hpp>

#include "base/progress.hpp"
#include "base/thread_pool.hpp"
#include "cli/commands.hpp"
#include "cli/encounter_input.hpp"
#include "cli/log_audit.hpp"

namespace hitgrid::cli {
namespace {

Outcome run_audit(Call& call) {
  require_agents(call);
  sandbox::AuditOptions options{
      .tolerance = call.number("--tolerance"), .cell = call.cell(), .conventions = call.conventions()};
  check_size("--tolerance", options.tolerance);
  if (call.has("--log")) return audit_log(call, options);
  refuse_log_audit_flags(call);
  const EncounterInput input(call);
  options.files = input.files();
  const io::Encounter encounter = io::read_encounter(input.files(), call.conventions(), call.notices);
  const io::Answers answers =
      io::read_answers(call.file("--answers"), encounter, call.conventions(), call.notices);
  const Progress progress("auditing");
  const sandbox::Audit audit = sandbox::audit(encounter, answers, options, &sandbox::thread_pool());

  const bool details = call.has("--details");
  io::TableWriter table = fault_table(call);
  for (const sandbox::Fault& fault : audit.faults) {
    table.id(encounter.casts[fault.cast].id).id(encounter.ids[fault.agent]).text(name_of(fault.kind));
    fault.gap ? table.number(*fault.gap) : table.blank();
    if (details) table.text(reason_of(fault, encounter, options.cell));
  }
  call.output = table.finish();
  for (std::string& line : summary_of(audit, encounter)) call.notices.push_back(std::move(line));
  return audit.faults.empty() ? Outcome::done : Outcome::faults_found;
}

}  // namespace

Command audit_command() {
  const std::vector<Flag> own{
      {"--answers", "FILE", "Your server's hits: cast,agent", true},
      {"--tolerance", "T", "Forgive wrong answers this near the border"},
      {"--details", "", "Also why each answer is wrong: through wall 12, 4.5 below the cast"},
      {"--cell", "W[xH]", "The cells of stencil casts (default 20)"}};
  return {.name = "audit",
          .summary = "List where your server's answers break the hit rule, and what would explain it",
          .flags = joined({encounter_flags(), own, log_audit_flags()}),
          .run = run_audit};
}

}  // namespace hitgrid::cli
