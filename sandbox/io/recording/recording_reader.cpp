#include "io/recording/recording_reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <utility>

#include "io/recording/event_parser.hpp"

namespace hitgrid::io {
namespace {

constexpr std::size_t most_notices = 50;

/// False if enough of the line is left to show another type.
bool may_be_a_hit(std::string_view torn) {
  const std::size_t key = torn.find("\"type\"");
  const std::size_t quote = key == std::string_view::npos ? key : torn.find('"', key + 6);
  return quote == std::string_view::npos || std::string_view("hit\"").starts_with(torn.substr(quote + 1, 4));
}

}  // namespace

class RecordingReader::State {
 public:
  State(RecordingOptions given, Take taker) : options(std::move(given)), take(std::move(taker)) {}

  /// `ended` is false for a last line that may be cut short.
  void read_line(std::string_view text, bool ended) {
    ++line;
    if (text.ends_with('\r')) text.remove_suffix(1);
    if (text.size() <= max_line_size && text.find_first_not_of(" \t\x1A") == std::string_view::npos) return;
    const bool is_first = !std::exchange(started, true);
    bool is_json = false;
    events.clear();
    try {
      if (text.size() > max_line_size) throw InputError("the line is longer than the limit of 1 MiB");
      const std::span<const JsonField> fields = json.parse(text);
      is_json = true;
      parser.parse(fields, line, events);
      ++good_lines;
    } catch (const InputError& error) {
      const std::string where = to_text(Place{options.path, line});
      const std::string fault = is_json ? error.what() : fmt::format("{}: {}", where, error.what());
      if (!is_json && !ended) {
        warnings.push_back(where + ": the last line is cut short, and is dropped");
        if (may_be_a_hit(text)) events.emplace_back(TornHitEvent{});
      } else if (!is_json && is_first && text.size() <= max_line_size && text.ends_with('}') &&
                 !text.starts_with('{')) {
        warnings.push_back(where + ": the first line has lost its start, and is dropped");
      } else if (!options.is_stream) {
        throw InputError(fault);
      } else if (broken++ == 0) {
        first_broken = fault;
      }
    }
    if (warnings.size() > most_notices) warnings.resize(most_notices);
    for (RecordingEvent& event : events) take(std::move(event));
  }

  RecordingOptions options;
  Take take;
  Notices warnings;
  EventParser parser{options, warnings};
  LineSplitter splitter;
  JsonRowParser json;
  std::vector<RecordingEvent> events;
  std::size_t line = 0, good_lines = 0, broken = 0;
  std::string first_broken;
  bool started = false;
};

RecordingReader::RecordingReader(RecordingOptions options, Take take)
    : state_(std::make_unique<State>(std::move(options), std::move(take))) {}

RecordingReader::~RecordingReader() = default;

void RecordingReader::feed(std::string_view bytes) {
  state_->splitter.feed(bytes, [this](std::string_view line) { state_->read_line(line, true); });
}

void RecordingReader::end_file() {
  std::string_view rest = state_->splitter.rest();
  if (rest.starts_with("\xEF\xBB\xBF")) rest.remove_prefix(3);
  state_->read_line(rest, false);
  state_->splitter = {};
  state_->line = 0;
  state_->started = false;
}

ByteSource::Status RecordingReader::read_from(ByteSource& source, std::chrono::milliseconds wait) {
  const ByteSource::Status status = source.read([this](std::string_view bytes) { feed(bytes); }, wait);
  if (status == ByteSource::Status::ended && source.cut_short()) {
    state_->warnings.push_back(to_text(Place{state_->options.path}) +
                               ": the compressed data is cut short; what came before is read");
    if (state_->splitter.rest().empty()) state_->take(TornHitEvent{});
  }
  if (status == ByteSource::Status::ended || status == ByteSource::Status::rotated) end_file();
  return status;
}

void RecordingReader::check_not_all_passed_over() const {
  const Place place{state_->options.path};
  if (state_->good_lines == 0 && state_->broken > 0) throw InputError(state_->first_broken);
  if (state_->good_lines == 0)
    fail(place, "there is no event in it; a recording has a JSON object on each line");
  if (const std::string_view missing = state_->parser.missing_from_all_agents(); !missing.empty())
    fail(place, fmt::format("no agent has the field {0}; name yours with --columns {0}=NAME", missing));
}

const Conventions& RecordingReader::conventions() const { return state_->parser.conventions(); }

std::size_t RecordingReader::broken_lines() const { return state_->broken; }

Notices RecordingReader::notices() const {
  Notices notices = state_->warnings;
  state_->parser.note_counts(notices);
  if (state_->broken > 0)
    notices.push_back(fmt::format("{} passed over; the first is {}", counted(state_->broken, "broken line"),
                                  state_->first_broken));
  return notices;
}

bool is_recording(const std::string& path) {
  constexpr std::size_t enough = 1 << 16;
  constexpr auto types = std::to_array<std::string_view>({"header", "agent", "cast", "hit", "synced"});
  std::error_code unknown;
  if (!std::filesystem::is_regular_file(path, unknown)) return false;
  std::string start;
  try {
    ByteSource source(path);
    const auto take = [&](std::string_view bytes) {
      if (start.append(bytes.substr(0, enough)).size() >= enough) throw InputError("that is enough");
    };
    while (source.read(take) != ByteSource::Status::ended) {
    }
  } catch (const InputError&) {
    if (start.empty()) return false;
  }
  bool found = false;
  JsonRowParser json;
  LineSplitter().feed(start + '\n', [&](std::string_view line) {
    if (found || !line.starts_with('{')) return;
    try {
      found = std::ranges::any_of(json.parse(line), [&](const JsonField& field) {
        return field.key == "type" && std::ranges::count(types, field.value) > 0;
      });
    } catch (const InputError&) {
      found = false;  // A line may be cut short.
    }
  });
  return found;
}

}  // namespace hitgrid::io
