#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstring>

#include "base/platform.hpp"
#include "io/text/text_file.hpp"

namespace hitgrid::io {
namespace {

using namespace std::string_view_literals;

struct Signature {
  std::string_view bytes;
  std::string_view name;
};

constexpr std::array<Signature, 5> byte_order_marks{{{"\xEF\xBB\xBF", ""},
                                                     {"\xFF\xFE\0\0"sv, "UTF-32LE"},
                                                     {"\0\0\xFE\xFF"sv, "UTF-32BE"},
                                                     {"\xFF\xFE", "UTF-16LE"},
                                                     {"\xFE\xFF", "UTF-16BE"}}};

constexpr std::array<Signature, 3> containers{{{"PK\3\4", "a workbook or a zip archive; save it as CSV"},
                                               {"\xD0\xCF\x11\xE0", "an Excel workbook; save it as CSV"},
                                               {"\x1F\x8B", "compressed with gzip; unpack it first"}}};

/// The length of the character that starts `text`, or 0 if it is not well-formed UTF-8.
std::size_t character_size(std::string_view text) {
  const auto byte = [&](std::size_t index) { return static_cast<unsigned char>(text[index]); };
  const unsigned first = byte(0);
  if (first < 0x80) return 1;
  const std::size_t size = first < 0xE0 ? 2 : first < 0xF0 ? 3 : 4;
  if (first < 0xC2 || first > 0xF4 || text.size() < size) return 0;
  // These bounds keep out overlong forms, surrogates and what lies past U+10FFFF.
  const unsigned low = first == 0xE0 ? 0xA0 : first == 0xF0 ? 0x90 : 0x80;
  const unsigned high = first == 0xED ? 0x9F : first == 0xF4 ? 0x8F : 0xBF;
  if (byte(1) < low || byte(1) > high) return 0;
  for (std::size_t index = 2; index < size; ++index) {
    if ((byte(index) & 0xC0) != 0x80) return 0;
  }
  return size;
}

struct Utf8Survey {
  std::size_t valid_size = 0;
  std::size_t longest_character = 1;
};

Utf8Survey survey_utf8(std::string_view text) {
  std::size_t at = 0;
  std::size_t longest = 1;
  while (at < text.size()) {
    std::uint64_t eight = ~std::uint64_t{0};
    if (text.size() - at >= sizeof eight) std::memcpy(&eight, text.data() + at, sizeof eight);
    if ((eight & 0x8080'8080'8080'8080) == 0) {
      at += sizeof eight;
      continue;
    }
    const std::size_t size = character_size(text.substr(at));
    if (size == 0) break;
    longest = std::max(longest, size);
    at += size;
  }
  return {at, longest};
}

std::size_t line_after(std::string_view text) { return std::ranges::count(text, '\n') + 1; }

/// UTF-16 without a mark shows in the zero halves of its ASCII characters.
std::string_view unmarked_utf16(std::string_view bytes) {
  const std::string_view start = bytes.substr(0, 4096);
  std::array<std::size_t, 2> zeros{};
  for (std::size_t index = 0; index < start.size(); ++index) zeros[index % 2] += start[index] == 0 ? 1 : 0;
  if (std::max(zeros[0], zeros[1]) * 5 <= start.size()) return "";
  return zeros[1] > 8 * zeros[0] ? "UTF-16LE" : zeros[0] > 8 * zeros[1] ? "UTF-16BE" : "";
}

void recognise_encoding(TextFile& file, std::string_view named) {
  for (const Signature& mark : byte_order_marks) {
    if (!file.text.starts_with(mark.bytes)) continue;
    file.text.erase(0, mark.bytes.size());
    file.encoding = mark.name;
    file.byte_order_mark = true;
    return;
  }
  file.encoding = unmarked_utf16(file.text);
  if (!file.encoding.empty() || named.empty()) return;
  // One flag covers all files of a call, and some may be UTF-8 still. Legacy text can pass for UTF-8's
  // two-byte characters, but hardly for the longer ones.
  const Utf8Survey survey = survey_utf8(file.text);
  if (survey.valid_size < file.text.size() || survey.longest_character < 3) file.encoding = named;
}

}  // namespace

TextFile decode_text(std::string path, std::string bytes, std::string_view encoding) {
  TextFile file{std::move(path), std::move(bytes)};
  for (const Signature& container : containers) {
    if (file.text.starts_with(container.bytes)) fail({file.path}, fmt::format("it is {}", container.name));
  }
  recognise_encoding(file, encoding);
  if (!file.encoding.empty()) {
    platform::Converted converted = platform::convert_encoding(file.text, file.encoding, "UTF-8");
    if (!converted.complete) {
      fail(
          {file.path, line_after(converted.text)},
          fmt::format("the text is not valid {}; it is damaged, or needs another --encoding", file.encoding));
    }
    file.text = std::move(converted.text);
  }
  const std::string_view text = file.text;
  if (const std::size_t zero = text.find('\0'); zero != std::string_view::npos) {
    fail({file.path, line_after(text.substr(0, zero))}, "there is a zero byte, so this is not a text file");
  }
  if (const std::size_t valid = survey_utf8(text).valid_size; valid < text.size()) {
    fail({file.path, line_after(text.substr(0, valid))},
         "the text is not UTF-8; name its encoding, as in --encoding GBK or --encoding windows-1252");
  }
  if (text.ends_with('\x1A')) file.text.pop_back();  // DOS tools mark the end of a file with it.
  return file;
}

std::string encode_text(const TextFile& file) {
  std::string text = file.byte_order_mark ? "\uFEFF" + file.text : file.text;
  if (file.encoding.empty()) return text;
  platform::Converted converted = platform::convert_encoding(text, "UTF-8", file.encoding);
  if (!converted.complete) {
    fail({file.path}, fmt::format("its encoding, {}, lacks a character of the new text", file.encoding));
  }
  return std::move(converted.text);
}

}  // namespace hitgrid::io
