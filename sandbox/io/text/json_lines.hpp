#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>

namespace hitgrid::io {

inline constexpr std::size_t max_line_size = 1 << 20;

/// Cuts bytes that come in pieces into lines of UTF-8, without their endings or a byte-order mark.
class LineSplitter {
 public:
  /// A line past the limit is given as soon as it is one byte too long, and its rest is passed over.
  using Take = std::function<void(std::string_view line)>;

  void feed(std::string_view bytes, const Take& take);
  /// What came after the last line's ending.
  std::string_view rest() const { return partial_; }

 private:
  void split(std::string_view text, const Take& take);

  std::string partial_;
  std::string undecoded_;
  const char* encoding_ = nullptr;  ///< Empty for UTF-8; null until the first bytes have come.
  bool skipping_ = false;
};

/// A value as a table's field would hold it. A number keeps its digits, and a list has its items parted by
/// spaces.
struct JsonField {
  std::string_view key;
  std::string_view value;
};

/// Reads one JSON object at a time as a row.
class JsonRowParser {
 public:
  JsonRowParser();
  ~JsonRowParser();

  /// Leaves out those that are null. Valid until the next call. Throws InputError with the cause.
  std::span<const JsonField> parse(std::string_view object);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace hitgrid::io
