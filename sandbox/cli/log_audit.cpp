#include "cli/log_audit.hpp"

#include <algorithm>
#include <deque>
#include <hitgrid/geometry/checks.hpp>
#include <utility>

#include "analysis/audit/stream_audit.hpp"
#include "cli/encounter_input.hpp"

namespace hitgrid::cli {
namespace {

struct FaultRow {
  io::Id cast, agent;
  sandbox::FaultKind kind = sandbox::FaultKind::missed;
  std::optional<double> gap;
  std::optional<std::string> reason;

  void write(io::TableWriter& table) const {
    table.id(cast).id(agent).text(name_of(kind));
    gap ? table.number(*gap) : table.blank();
    if (reason) table.text(*reason);
  }
};

/// Keeps what `audit --log` prints and saves.
class LogAudit {
 public:
  LogAudit(Call& call, CellSize cell) : call_(call), cell_(cell) {
    if (call.has("--excerpt-of") && !call.has("--excerpt"))
      throw InputError("--excerpt-of needs --excerpt FILE");
    if (call.has("--excerpt-of")) wanted_ = io::typed_id(call.text("--excerpt-of"));
    if (call.has("--excerpt")) excerpt_path_ = call.paths("--excerpt").back();
  }

  void take(const io::Recording& batch, const sandbox::Audit& audit) {
    const io::Encounter& log = batch.encounter;
    for (const sandbox::Fault& fault : audit.faults) {
      rows_.push_back({log.casts[fault.cast].id, log.ids[fault.agent], fault.kind, fault.gap});
      if (call_.has("--details")) rows_.back().reason = reason_of(fault, log, cell_);
    }
    if (!excerpt_path_.empty()) save_excerpt(batch, audit);
  }

  void print_rows(const io::TextSink& print) {
    for (std::size_t count = 1; !rows_.empty(); rows_.pop_front(), ++count) {
      rows_.front().write(table_);
      if (count % 1024 == 0) print(table_.take());
    }
    print(table_.take());
  }

  void finish(const io::TextSink& print) {
    std::ranges::sort(rows_, {}, [](const FaultRow& row) { return std::pair(row.cast, row.agent); });
    print_rows(print);
    print(table_.finish());
  }

  void note_missing_excerpt() {
    if (excerpt_path_.empty()) return;
    call_.notices.push_back(
        excerpt_path_ + " is not written, because " +
        (wanted_ ? "no cast " + io::to_text(*wanted_) + " was judged" : "there is no fault"));
  }

 private:
  void save_excerpt(const io::Recording& batch, const sandbox::Audit& audit) {
    const std::vector<io::CastRecord>& casts = batch.encounter.casts;
    std::size_t cast = std::ranges::find(casts, wanted_, &io::CastRecord::id) - casts.begin();
    if (!wanted_ && !audit.faults.empty())
      cast = std::ranges::min(audit.faults, {}, [&](const sandbox::Fault& fault) {
               return casts[fault.cast].line;
             }).cast;
    if (cast == casts.size()) return;
    io::write_atomically(excerpt_path_,
                         sandbox::excerpt_of(batch.encounter, batch.answers, cast, batch.conventions, cell_));
    call_.notices.push_back(std::exchange(excerpt_path_, {}) + " has the seconds around cast " +
                            io::to_text(casts[cast].id));
  }

  Call& call_;
  CellSize cell_;
  std::optional<io::Id> wanted_;
  std::string excerpt_path_;  ///< Empty once it is written.
  std::deque<FaultRow> rows_;
  io::TableWriter table_ = fault_table(call_);
};

double seconds_flag(const Call& call, const char* flag, double otherwise) {
  const double seconds = call.number(flag, otherwise);
  check_size(flag, seconds);
  return seconds;
}

}  // namespace

io::TableWriter fault_table(const Call& call) {
  std::vector<std::string> columns{"cast", "agent", "fault", "gap"};
  if (call.has("--details")) columns.emplace_back("reason");
  return call.table(columns);
}

std::vector<Flag> log_audit_flags() {
  return {{"--follow", "", "With --log: follow a growing or rotated file, and print rows as they are found"},
          {"--settle", "S", "With --log: judge a cast this many seconds after it lands (default 1)"},
          {"--history", "S", "With --log: the longest rewind that is judged (default 5)"},
          {"--excerpt", "FILE", "With --log: save the seconds around the first fault as a small recording"},
          {"--excerpt-of", "CAST", "Save those around this cast instead"}};
}

void refuse_log_audit_flags(const Call& call) {
  for (const Flag& flag : log_audit_flags()) {
    if (call.has(flag.name)) throw InputError(flag.name + " needs a recording, given with --log");
  }
}

Outcome audit_log(Call& call, const sandbox::AuditOptions& options) {
  const bool follow = call.has("--follow");
  const auto output = std::make_shared<LogAudit>(call, options.cell);
  const EncounterInput input(call);
  io::RecordingOptions recording = recording_options(call, input.files());
  io::ByteSource source(recording.path, follow);
  recording.is_stream = source.is_stream();
  sandbox::StreamAudit audit(std::move(recording),
                             {.audit = options,
                              .settle = seconds_flag(call, "--settle", 1),
                              .history = seconds_flag(call, "--history", 5),
                              .on_judged = [&](const io::Recording& batch, const sandbox::Audit& found) {
                                output->take(batch, found);
                              }});
  if (follow) platform::catch_interrupt();
  std::size_t told = 0;
  auto status = io::ByteSource::Status::more;
  while (status != io::ByteSource::Status::ended && !platform::was_interrupted()) {
    status = audit.reader().read_from(source);
    if (!follow) continue;
    audit.judge();
    output->print_rows(call.print_now);
    // Otherwise a stream of which every line is broken would look clean until it ended.
    if (audit.reader().broken_lines() > 2 * told) {
      told = audit.reader().broken_lines();
      call.tell_now(audit.reader().notices().back());
    }
  }
  audit.finish(status == io::ByteSource::Status::ended);
  std::ranges::move(audit.notices(), std::back_inserter(call.notices));
  if (!follow) audit.reader().check_not_all_passed_over();
  output->note_missing_excerpt();
  std::ranges::move(audit.summary().lines(), std::back_inserter(call.notices));
  call.more_output = [output](const io::TextSink& print) { output->finish(print); };
  return audit.summary().faults == 0 ? Outcome::done : Outcome::faults_found;
}

}  // namespace hitgrid::cli
