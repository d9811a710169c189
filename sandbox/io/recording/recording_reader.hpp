#pragma once

#include "io/recording/events.hpp"
#include "io/text/byte_source.hpp"

namespace hitgrid::io {

struct RecordingOptions {
  std::string path;  ///< For messages.
  /// The header is applied on top of these, but for the flags that the user gave, such as "--angles".
  Conventions conventions{};
  std::vector<std::string> given_flags{};
  /// The skills, stencils, walls and defaults for casts. What it points to must outlive the reader.
  EncounterFiles files{};
  /// A broken line is counted and passed over. Otherwise it throws InputError with its place.
  bool is_stream = false;
  /// Casts, hits and doors are passed over unread, so that no skills or walls are needed.
  bool only_agents = false;
};

/// Turns the bytes of a recording, in pieces of any size, into events. Besides one line, it keeps only each
/// agent's latest fields.
class RecordingReader {
 public:
  using Take = std::function<void(RecordingEvent&&)>;

  RecordingReader(RecordingOptions options, Take take);
  ~RecordingReader();

  void feed(std::string_view bytes);
  /// Reads a last line that has no ending, or drops it if it is cut short. More may follow, as from a new
  /// file.
  void end_file();
  /// Feeds the source's next bytes, and ends the file when it does.
  ByteSource::Status read_from(ByteSource& source,
                               std::chrono::milliseconds wait = std::chrono::milliseconds(50));
  /// At the very end: throws InputError if nothing in it could be used.
  void check_not_all_passed_over() const;

  /// As the latest header left them.
  const Conventions& conventions() const;
  std::size_t broken_lines() const;
  /// All warnings so far, and the counts of what was passed over.
  Notices notices() const;

 private:
  class State;
  std::unique_ptr<State> state_;
};

/// Whether the file begins as a recording does. It reads only the start, and never a pipe.
bool is_recording(const std::string& path);

}  // namespace hitgrid::io
