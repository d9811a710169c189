#pragma once

#include <cstddef>
#include <hitgrid/geometry/limits.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "base/words.hpp"

namespace hitgrid::io {

/// Warnings that do not stop a read. Each is a whole sentence with its place.
using Notices = std::vector<std::string>;

/// Where in the input something stands. Parts that are 0 or empty are left out of messages.
struct Place {
  std::string file;
  std::size_t line = 0;
  std::string column;
};

/// "casts.csv, line 3, column radius"
std::string to_text(const Place& place);

/// "reading casts.csv", for a `Progress`.
std::string reading(const std::string& path);

/// Throws an InputError that reads "PLACE: CAUSE".
[[noreturn]] void fail(const Place& place, std::string_view cause);

/// For every kind of file that nests.
inline constexpr std::size_t max_nesting = 200;
[[noreturn]] void refuse_nesting(const Place& place);

/// Runs `action`, and puts the place in front of any InputError that it throws.
template <class Action>
decltype(auto) at_place(const Place& place, Action&& action) {
  try {
    return action();
  } catch (const InputError& error) {
    fail(place, error.what());
  }
}

/// A whole file as valid UTF-8, without a byte-order mark.
struct TextFile {
  std::string path;  ///< As the user gave it; messages quote it.
  std::string text;
  std::string encoding;  ///< How it was saved; empty for UTF-8.
  bool byte_order_mark = false;
  bool compressed = false;
};

/// `-` is standard input. It may be compressed with gzip or zstd. UTF-8 and UTF-16 are recognised; a legacy
/// encoding must be named. XML, JSON and TOML are read in their own encoding, whatever is named, unless they
/// are not valid in it.
TextFile read_text(const std::string& path, std::string_view encoding = {});
std::string read_bytes(const std::string& path);
TextFile decode_text(std::string path, std::string bytes, std::string_view encoding = {});
/// The bytes of the text, saved as the file was. Throws if its encoding lacks one of the characters.
std::string encode_text(const TextFile& file);

/// "casts.csv.gz" gives "casts.csv".
std::string_view unpacked_name(std::string_view path);
/// The name of something that fills a file: "spells/wave.csv" gives "wave".
std::string stem_of(std::string_view path);

/// Removes the first line from `text` and returns it without its ending, which is LF, CR LF or CR.
std::string_view take_line(std::string_view& text);

/// Warns of Shift_JIS and EUC-KR, which people choose for files in Windows' larger code pages.
void note_narrow_encoding(std::string_view encoding, Notices& notices);
/// Whether the text opens an object with a quoted key, as Lua never does.
bool starts_as_json(std::string_view text);
/// Whether it opens a list of objects, or is an empty list.
bool starts_as_json_list(std::string_view text);

/// Replaces the file whole, or throws an InputError and leaves it as it was. It also removes the drafts that
/// killed saves left in that folder.
void write_atomically(const std::string& path, std::string_view bytes);

}  // namespace hitgrid::io
