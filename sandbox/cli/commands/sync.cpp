#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <hitgrid/geometry/checks.hpp>

#include "analysis/sync/sync_replay.hpp"
#include "cli/commands.hpp"
#include "cli/encounter_input.hpp"

namespace hitgrid::cli {
namespace {

constexpr std::int64_t max_message_bytes = 65'535;
constexpr std::array<std::string_view, 3> parameter_flags{"--interval", "--cell", "--distance"};

/// Empty for a rule that has no parameter.
std::string_view parameter_flag(SyncRule rule) {
  switch (rule) {
    case SyncRule::every: return {};
    case SyncRule::time: return "--interval";
    case SyncRule::cell: return "--cell";
    case SyncRule::distance:
    case SyncRule::reckoning: return "--distance";
  }
  return {};
}

/// The rules that `--policy` asks for; `all` is each that has its parameter.
std::vector<SyncRule> chosen_rules(Call& call) {
  std::vector<std::string_view> names(sync_rule_names().begin(), sync_rule_names().end());
  const std::size_t all = names.size();
  names.emplace_back("all");
  const std::size_t chosen = call.choice("--policy", names);

  std::vector<SyncRule> rules;
  for (std::size_t index = 0; index < all; ++index) {
    if (chosen != all && chosen != index) continue;
    const auto rule = static_cast<SyncRule>(index);
    const std::string_view flag = parameter_flag(rule);
    if (flag.empty() || call.has(flag)) {
      rules.push_back(rule);
    } else if (chosen == all) {
      call.notices.push_back(
          fmt::format("The policy {} is left out, since it needs {}.", name_of(rule), flag));
    } else {
      throw InputError(fmt::format("--policy {} needs {}", name_of(rule), flag));
    }
  }
  for (const std::string_view flag : parameter_flags) {
    if (call.has(flag) && std::ranges::find(rules, flag, parameter_flag) == rules.end()) {
      call.notices.push_back(fmt::format("{} has no effect on --policy {}.", flag, names[chosen]));
    }
  }
  return rules;
}

double size_flag(const Call& call, std::string_view flag) {
  const double value = call.number(flag);
  check_size(flag, value);
  return value;
}

Outcome run_sync(Call& call) {
  const std::vector<SyncRule> rules = chosen_rules(call);
  SyncPolicy policy{.interval = size_flag(call, "--interval"),
                    .cell = call.cell(),
                    .distance = size_flag(call, "--distance"),
                    .final_update = call.has("--final-update")};
  const double view = size_flag(call, "--view");
  const std::int64_t message_bytes = call.integer("--message-bytes", sandbox::default_message_bytes);
  if (message_bytes < 0 || message_bytes > max_message_bytes) {
    throw InputError(fmt::format("--message-bytes is {}, but must be from 0 to 65,535", message_bytes));
  }
  const std::vector<io::Track> tracks =
      call.has("--log") ? read_recorded_tracks(call).encounter.tracks
                        : io::read_tracks(call.file("--tracks"), call.conventions(), call.notices);

  const bool named_rows = call.text("--policy") == "all";
  std::vector<std::string> columns{"updates", "messages", "bytes", "error_mean", "error_max"};
  if (named_rows) columns.insert(columns.begin(), "policy");
  io::TableWriter table = call.table(std::move(columns));
  for (const SyncRule rule : rules) {
    policy.rule = rule;
    const sandbox::SyncTotals totals = sandbox::replay_sync(tracks, policy, view);
    const auto messages = static_cast<std::int64_t>(totals.messages);
    if (named_rows) table.text(name_of(rule));
    table.integer(static_cast<std::int64_t>(totals.updates))
        .integer(messages)
        .integer(messages * message_bytes);
    table.number(totals.error_mean()).number(totals.error_max);
  }
  call.output = table.finish();
  return Outcome::done;
}

}  // namespace

Command sync_command() {
  return {
      .name = "sync",
      .summary = "Count the updates, messages and position error of a sync policy on recorded tracks",
      .flags = {{"--tracks", "FILE", "True positions: time,id,x,y[,map]", true},
                log_flag(),
                {"--view", "R", "An update goes to the agents within this distance", true},
                {"--policy", "P", "every, time, cell, distance or reckoning; all gives a row for each", true},
                {"--interval", "S", "For time: the seconds between two updates"},
                {"--cell", "W[xH]", "For cell: the size of a cell"},
                {"--distance", "D", "For distance and reckoning: the error at which an update is sent"},
                {"--final-update", "", "Also send when an agent stops between two updates"},
                {"--message-bytes", "N", "The size of one message (default 24)"}},
      .run = run_sync};
}

}  // namespace hitgrid::cli
