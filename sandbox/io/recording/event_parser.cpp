#include "io/recording/event_parser.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "io/encounter/answers.hpp"
#include "io/text/numbers.hpp"

namespace hitgrid::io {
namespace {

/// A stream forgets the fields of those that are gone once there are this many.
constexpr std::size_t most_gone_agents = 100'000;

std::string_view value_of(std::span<const JsonField> fields, std::string_view key) {
  const auto found = std::ranges::find(fields, key, &JsonField::key);
  return found != fields.end() ? found->value : std::string_view();
}

bool parse_switch(std::string_view text) {
  constexpr auto words = std::to_array<std::string_view>({"false", "true", "0", "1"});
  return choice_among(text, words) % 2 == 1;
}

/// Cut between two characters, if it is too long to show.
std::string note_start(std::string_view text) {
  if (text.size() <= max_id_size) return std::string(text);
  std::size_t size = max_id_size;
  while (size > 0 && (static_cast<unsigned char>(text[size]) & 0xC0) == 0x80) --size;
  return std::string(text.substr(0, size)) + "…";
}

TableLayout hit_layout() {
  TableLayout layout = answer_layout();
  layout.occasional.emplace_back("time");
  return layout;
}

}  // namespace

EventParser::EventParser(const RecordingOptions& options, Notices& notices)
    : options_(options),
      notices_(notices),
      context_(cast_context(options.files, skills_)),
      agents_(track_layout(Heights::read), options.path, conventions_, notices,
              [this](TableReader& table) { sample_columns_.emplace(table, conventions_); }),
      casts_(cast_layout(true), options.path, conventions_, notices,
             [this](TableReader& table) {
               read_cast_ = cast_row_reader(table, context_, conventions_, notices_);
             }),
      hits_(hit_layout(), options.path, conventions_, notices),
      walls_({{"id", "open"}, {"time", "map"}}, options.path, conventions_, notices),
      others_({{}, {"time", "text", "count"}}, options.path, conventions_, notices) {
  context_.timed = true;
  context_.has_agent = [this](Id id) { return known_.contains(id); };
  use_conventions(options.conventions);
}

void EventParser::use_conventions(const Conventions& conventions) {
  if (options_.files.skills != nullptr) skills_ = read_skills(*options_.files.skills, conventions, notices_);
  conventions_ = conventions;
  for (EventTable* table : {&agents_, &casts_, &hits_, &walls_, &others_}) table->forget_columns();
}

void EventParser::parse(Fields fields, std::size_t line, Events& events) {
  line_ = line;
  const std::string_view type = value_of(fields, "type");
  if (type == "agent") return agent(fields, events);
  if (options_.only_agents && (type == "cast" || type == "hit" || type == "wall")) return;
  if (type == "hit") return hit(fields, events);
  if (type == "cast") return cast(fields, events);
  if (type == "header") return header(fields, events);
  if (type == "wall" || type == "note" || type == "lost" || type == "synced")
    return other(type, fields, events);
  if (type.empty()) fail({options_.path, line}, R"(the event has no "type", such as agent, cast or hit)");
  unknown_.add(type);
}

void EventParser::header(Fields fields, Events& events) {
  Conventions stated = options_.conventions;
  for (const JsonField& field : fields) {
    const Place place{options_.path, line_, std::string(field.key)};
    if (field.key == "format" && clean_number(field.value) != 1)
      fail(place, fmt::format("this version reads format 1, not {}", in_quotes(field.value)));
    const auto flags = convention_flags();
    const auto flag = std::ranges::find(flags, name_key(field.key),
                                        [](const ConventionFlag& of) { return name_key(of.name); });
    if (flag == flags.end() || flag->name == "--encoding") {
      if (field.key != "type" && field.key != "format" && field.key != "continued") unknown_.add(field.key);
    } else if (std::ranges::count(options_.given_flags, flag->name) == 0) {
      at_place(place, [&] {
        if (!flag->value.empty() || parse_switch(field.value)) flag->set(stated, std::string(field.value));
      });
    }
  }
  if (stated != conventions_) {
    if (options_.files.stencils != nullptr &&
        (stated.y_down != options_.conventions.y_down ||
         stated.mirror_diagonals != options_.conventions.mirror_diagonals)) {
      notices_.push_back(to_text(Place{options_.path, line_}) +
                         ": the header does not apply to --stencils; give --y-down and --diagonals as flags");
    }
    use_conventions(stated);
  }
  const bool continued = value_of(fields, "continued") == "true";
  if (continued && !has_header_) {
    events.emplace_back(LostEvent{});
    sync_start_ = agent_lines_;
  }
  has_header_ = true;
  after_first_header_ = !continued;
}

bool EventParser::goes_back(double before, double time) const {
  return time < before - (after_first_header_ ? 1 : 60);
}

void EventParser::restart(Events& events) {
  events.emplace_back(RestartEvent{{options_.path, line_}});
  known_.clear();
  now_ = last_cast_ = -unbounded;
  gone_ = 0;
  has_synced_ = false;
}

void EventParser::agent(Fields fields, Events& events) {
  const TableReader& table = agents_.read(fields, line_, unknown_);
  SampleColumns& columns = *sample_columns_;
  if (table.blank(columns.agent.id)) table.fail({}, "the agent has no id");
  const Id id = table.id(columns.agent.id);
  if (options_.is_stream && gone_ > most_gone_agents) {
    std::erase_if(known_, [](const auto& entry) { return entry.second.last.gone || !entry.second.placed; });
    gone_ = 0;
  }
  const auto [entry, is_new] = known_.try_emplace(id);
  KnownAgent* agent = &entry->second;
  gone_ += is_new ? 1 : 0;
  if (known_.size() > max_count) table.fail({}, "there are more agents than the limit of 16 million");
  agents_.recall(agent->fields);
  if (const std::string_view missing = agents_.missing_column(); !missing.empty()) {
    agents_.remember(agent->fields, columns.mark);  // The stream began after its first line.
    missing_ = missing;
    ++unplaced_lines_;
    return;
  }
  AgentEvent event{id, columns.read(table, notices_), {}, !table.blank(columns.agent.elevation)};
  columns.agent.read_labels(table, event.labels);
  TrackSample& sample = event.sample;
  if (agent->placed ? goes_back(agent->last.time, sample.time)
                    : after_first_header_ && goes_back(now_, sample.time)) {
    restart(events);
    return this->agent(fields, events);
  }
  agents_.remember(agent->fields, columns.mark);
  if (agent->placed && sample.time < agent->last.time) {
    sample.time = agent->last.time;
    ++backward_lines_;
  }
  event.after_gap = agent->placed && is_gap(agent->last.time, sample.time, conventions_.max_gap);
  sample.order = agent_lines_++;
  agent->last = sample;
  agent->labels = event.labels;
  agent->placed = true;
  gone_ += sample.gone ? 1 : 0;
  now_ = std::max(now_, sample.time);
  after_first_header_ = false;
  events.emplace_back(event);
}

void EventParser::cast(Fields fields, Events& events) {
  if (!has_header_ && value_of(fields, "needs_header") == "true") {
    ++casts_before_header_;
    return;
  }
  const TableReader& table = casts_.read(fields, line_, unknown_);
  if (const std::string_view missing = casts_.missing_column(); !missing.empty())
    table.fail({}, fmt::format("the cast has no {}", missing));
  CastEvent event{read_cast_()};
  if (goes_back(last_cast_, event.record.time)) restart(events);
  event.record.timing.order = agent_lines_;
  last_cast_ = event.record.time;
  now_ = std::max(now_, last_cast_);
  after_first_header_ = false;
  events.emplace_back(std::move(event));
}

void EventParser::hit(Fields fields, Events& events) {
  const TableReader& table = hits_.read(fields, line_, unknown_);
  const Column cast_column = table.column("cast");
  const Column agent_column = table.column("agent");
  if (table.blank(cast_column)) table.fail({}, "the hit has no cast");
  if (table.blank(agent_column)) {
    // As in a table, a blank agent means no hit. But a line with a field that we do not know may misname it.
    if (!agent_column && fields.size() > 2) table.fail({}, "the hit has no agent");
    return;
  }
  const Id agent = table.id(agent_column);
  const auto found = known_.find(agent);
  const bool seen = found != known_.end() && found->second.placed;
  if (!seen && is_placeholder(agent)) return;
  events.emplace_back(
      HitEvent{table.id(cast_column), agent, !table.blank(table.column("spared")), !seen && !has_synced_});
}

void EventParser::other(std::string_view type, Fields fields, Events& events) {
  const TableReader& table = (type == "wall" ? walls_ : others_).read(fields, line_, unknown_);
  const Column time_column = table.column("time");
  const double time = table.blank(time_column) ? now_ : table.time(time_column);
  if (type == "wall") {
    if (const std::string_view missing = walls_.missing_column(); !missing.empty())
      table.fail({}, fmt::format("the wall has no {}", missing));
    const Column open = table.column("open");
    events.emplace_back(DoorEvent{time,
                                  {table.id(table.column("id")), table.map(table.column("map"))},
                                  table.at_column(open, [&] { return parse_switch(table.text(open)); })});
  } else if (type == "note") {
    const Column text = table.column("text");
    events.emplace_back(Note{time, table.blank(text) ? "" : note_start(table.text(text))});
  } else if (type == "lost") {
    const Column count = table.column("count");
    events.emplace_back(LostEvent{table.blank(count) ? 0 : table.integer(count)});
    sync_start_ = agent_lines_;
  } else {
    synced(time, events);
  }
}

void EventParser::synced(double time, Events& events) {
  for (auto& [id, agent] : known_) {
    if (!agent.placed || agent.last.gone || agent.last.order >= sync_start_) continue;
    agent.last.time = std::max(agent.last.time, time);
    agent.last.gone = true;
    agent.last.order = agent_lines_++;
    ++gone_;
    events.emplace_back(AgentEvent{id, agent.last, agent.labels});
  }
  sync_start_ = agent_lines_;
  has_synced_ = true;
  events.emplace_back(SyncedEvent{time});
}

void EventParser::note_counts(Notices& notices) const {
  const auto note = [&](std::size_t count, std::string_view what) {
    if (count > 0) notices.push_back(fmt::format("{}: {} ({})", to_text(Place{options_.path}), what, count));
  };
  std::vector<std::string> quoted(unknown_.names.size());
  std::ranges::transform(unknown_.names, quoted.begin(), in_quotes);
  note(unknown_.count, "unknown fields and types are passed over: " +
                           listed(std::vector<std::string_view>(quoted.begin(), quoted.end())));
  note(unplaced_lines_, fmt::format("lines of agents whose {} is not known yet are passed over", missing_));
  note(backward_lines_, "lines that are earlier than their agent's last count as being at its time");
  note(casts_before_header_, "casts before the first header are passed over");
}

}  // namespace hitgrid::io
