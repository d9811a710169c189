#pragma once

#include <unordered_map>

#include "io/encounter/casts.hpp"
#include "io/encounter/sample_columns.hpp"
#include "io/encounter/skills.hpp"
#include "io/recording/event_table.hpp"
#include "io/recording/recording_reader.hpp"

namespace hitgrid::io {

/// Gives the fields of a recording's lines their meaning.
class EventParser {
 public:
  /// The arguments must outlive it.
  EventParser(const RecordingOptions& options, Notices& notices);

  /// Appends what the line says. A broken line throws InputError with its place, and changes no agent.
  void parse(std::span<const JsonField> fields, std::size_t line, std::vector<RecordingEvent>& events);

  const Conventions& conventions() const { return conventions_; }
  /// Sentences that count what was passed over or mended.
  void note_counts(Notices& notices) const;
  /// Why no agent could be placed, if there were lines of agents; else empty.
  std::string_view missing_from_all_agents() const { return agent_lines_ == 0 ? missing_ : ""; }

 private:
  struct KnownAgent {
    std::string fields;  ///< For `EventTable::recall`.
    TrackSample last;
    Labels labels;
    bool placed = false;
  };
  using Fields = std::span<const JsonField>;
  using Events = std::vector<RecordingEvent>;

  void header(Fields fields, Events& events);
  void agent(Fields fields, Events& events);
  void cast(Fields fields, Events& events);
  void hit(Fields fields, Events& events);
  void other(std::string_view type, Fields fields, Events& events);
  void synced(double time, Events& events);
  void use_conventions(const Conventions& conventions);
  /// Whether a clock that stood at `before` and now shows `time` has started again.
  bool goes_back(double before, double time) const;
  void restart(Events& events);

  const RecordingOptions& options_;
  Notices& notices_;
  Conventions conventions_;
  SkillTable skills_;
  CastContext context_;
  std::optional<SampleColumns> sample_columns_;
  std::function<CastRecord()> read_cast_;
  EventTable agents_, casts_, hits_, walls_, others_;
  std::unordered_map<Id, KnownAgent> known_;
  UnknownNames unknown_;
  std::size_t line_ = 0;
  std::size_t agent_lines_ = 0;
  std::size_t sync_start_ = 0;  ///< `agent_lines_` at the last `lost` or `synced`.
  std::size_t gone_ = 0;        ///< No fewer than those in `known_` that are gone or not placed.
  std::size_t unplaced_lines_ = 0, backward_lines_ = 0, casts_before_header_ = 0;
  std::string_view missing_;
  double now_ = -unbounded, last_cast_ = -unbounded;
  bool has_header_ = false, has_synced_ = false;
  bool after_first_header_ = false;  ///< No time has come since a header that does not say it is `continued`.
};

}  // namespace hitgrid::io
