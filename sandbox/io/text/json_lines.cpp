#include "io/text/json_lines.hpp"

#include <simdjson.h>

#include <algorithm>
#include <deque>
#include <hitgrid/geometry/limits.hpp>
#include <utility>
#include <vector>

#include "base/platform.hpp"
#include "base/words.hpp"

namespace hitgrid::io {
namespace {

void check_json(simdjson::error_code error) {
  if (error == simdjson::SUCCESS) return;
  throw InputError(error == simdjson::UTF8_ERROR
                       ? "it is not UTF-8, as JSON must be"
                       : "it is not a whole JSON object; look for a missing quote, comma or bracket");
}

}  // namespace

void LineSplitter::feed(std::string_view bytes, const Take& take) {
  if (encoding_ != nullptr && *encoding_ == 0) return split(bytes, take);
  undecoded_ += bytes;
  if (encoding_ == nullptr) {
    if (undecoded_.size() < 3 && !undecoded_.starts_with('{')) return;
    // Windows PowerShell's > writes UTF-16.
    encoding_ = undecoded_.starts_with("\xFF\xFE")   ? "UTF-16LE"
                : undecoded_.starts_with("\xFE\xFF") ? "UTF-16BE"
                                                     : "";
    if (*encoding_ == 0) return split(std::exchange(undecoded_, {}), take);
  }
  std::size_t whole = undecoded_.size() / 2 * 2;
  const std::size_t high_byte = std::string_view(encoding_).ends_with("LE") ? 1 : 2;
  if (whole > 0 && (undecoded_[whole - high_byte] & 0xFC) == 0xD8) whole -= 2;  // Half of a pair.
  const platform::Converted converted =
      platform::convert_encoding({undecoded_.data(), whole}, encoding_, "UTF-8");
  undecoded_.erase(0, whole);
  split(converted.complete ? converted.text : converted.text + "\xFF", take);
}

void LineSplitter::split(std::string_view text, const Take& take) {
  const auto give = [&](std::string_view line) {
    if (line.starts_with("\xEF\xBB\xBF")) line.remove_prefix(3);
    take(line);
  };
  while (!text.empty()) {
    // A file that was cut short under its writer starts with zeros.
    if (partial_.empty()) text.remove_prefix(std::min(text.find_first_not_of('\0'), text.size()));
    const std::size_t end = text.find('\n');
    const bool ends = end != std::string_view::npos;
    const std::string_view piece = text.substr(0, end);
    text.remove_prefix(piece.size() + (ends ? 1 : 0));
    if (skipping_) {
      skipping_ = !ends;
    } else if (ends && partial_.empty()) {
      give(piece);
    } else {
      partial_ += piece.substr(0, max_line_size + 5 - partial_.size());
      skipping_ = !ends && partial_.size() > max_line_size + 4;
      if (ends || skipping_) give(std::exchange(partial_, {}));
    }
  }
}

struct JsonRowParser::State {
  simdjson::ondemand::parser parser;
  std::string padded;
  std::vector<JsonField> fields;
  std::deque<std::string> lists;

  /// No data for null.
  std::string_view text_of(simdjson::ondemand::value value) {
    std::string_view token = value.raw_json_token();
    if (token.starts_with('"')) {
      check_json(value.get_string().get(token));
    } else if (token.starts_with('{')) {
      token = "{...}";
    } else if (token.starts_with('[')) {
      simdjson::ondemand::array items;
      check_json(value.get_array().get(items));
      check_json(items.raw_json().get(token));
      std::string& list = lists.emplace_back(token);
      std::ranges::replace_if(
          list, [](char letter) { return letter == '[' || letter == ']' || letter == ','; }, ' ');
      token = list;
    } else {
      while (!token.empty() && token.back() <= ' ') token.remove_suffix(1);
      if (token == "null") return {};
      // Python writes NaN and Infinity. They are refused only in a field that is read.
      const bool number = !token.empty() && (is_digit(token[0]) || token[0] == '-');
      if (!number && token != "true" && token != "false" && token != "NaN" && token != "Infinity")
        check_json(simdjson::TAPE_ERROR);
    }
    return token;
  }
};

JsonRowParser::JsonRowParser() : state_(std::make_unique<State>()) {}
JsonRowParser::~JsonRowParser() = default;

std::span<const JsonField> JsonRowParser::parse(std::string_view object) {
  State& state = *state_;
  state.fields.clear();
  state.lists.clear();
  state.padded.assign(object).append(simdjson::SIMDJSON_PADDING, ' ');
  simdjson::ondemand::document document;
  simdjson::ondemand::object record;
  check_json(state.parser.iterate(state.padded.data(), object.size(), state.padded.size()).get(document));
  const simdjson::error_code error = document.get_object().get(record);
  if (error == simdjson::INCORRECT_TYPE)
    throw InputError(
        "it does not start with {; each row is one JSON object, with no list or comment around it");
  check_json(error);
  for (auto member : record) {
    std::string_view key;
    simdjson::ondemand::value value;
    check_json(member.unescaped_key().get(key));
    check_json(member.value().get(value));
    const std::string_view text = state.text_of(value);
    // Any other value of `spared` is a reason.
    if (text.data() != nullptr && !(key == "spared" && text == "false")) state.fields.push_back({key, text});
  }
  if (document.current_location().error() != simdjson::OUT_OF_BOUNDS)
    throw InputError("there is more after its JSON object; each event needs a line of its own");
  return state.fields;
}

}  // namespace hitgrid::io
