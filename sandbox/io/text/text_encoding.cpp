#include <fmt/format.h>
#include <utf8.h>

#include <algorithm>
#include <array>
#include <pugixml.hpp>

#include "base/platform.hpp"
#include "io/text/packed_file.hpp"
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
                                               {"\x1F\x8B", "compressed twice; unpack it once"}}};

std::size_t valid_utf8_size(std::string_view text) {
  return utf8::find_invalid(text.begin(), text.end()) - text.begin();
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

std::string_view without_leading_space(std::string_view text) {
  return text.substr(std::min(text.find_first_not_of(" \t\r\n"), text.size()));
}

/// The encoding that XML declares, or that the format fixes. Empty for a format that has none, such as CSV.
std::string own_encoding(const TextFile& file) {
  const std::string_view text = without_leading_space(file.text);
  if (!text.starts_with("<?xml")) {
    return text.starts_with('<') || starts_as_json(text) || starts_as_json_list(text) ||
                   unpacked_name(file.path).ends_with(".toml")
               ? "UTF-8"
               : "";
  }
  const std::string declaration(text.substr(0, std::min<std::size_t>(text.find("?>"), 256)));
  pugi::xml_document xml;
  xml.load_string((declaration + "?>").c_str(), pugi::parse_declaration | pugi::parse_fragment);
  const std::string name = xml.first_child().attribute("encoding").as_string("UTF-8");
  // The declaration was read as bytes, so UTF-16 is untrue. .NET writes it for text that began as a string.
  return name_key(name).starts_with("utf") && name_key(name) != "utf7" ? "UTF-8" : name;
}

bool decodes_as(const TextFile& file, const std::string& encoding) {
  if (encoding == "UTF-8") return valid_utf8_size(file.text) == file.text.size();
  try {
    return platform::convert_encoding(file.text, encoding, "UTF-8").complete;
  } catch (const InputError&) {
    return false;
  }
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
  if (!file.encoding.empty()) return;
  if (const std::string own = own_encoding(file); !own.empty() && decodes_as(file, own)) {
    if (own != "UTF-8") file.encoding = own;
    return;
  }
  // One flag covers all files of a call, and some may be UTF-8 still. Legacy text can pass for UTF-8's
  // two-byte characters, but hardly for the longer ones.
  const auto starts_long_character = [](unsigned char byte) { return byte >= 0xE0; };
  if (named.empty() || (std::ranges::any_of(file.text, starts_long_character) && decodes_as(file, "UTF-8")))
    return;
  file.encoding = named;
}

}  // namespace

bool starts_as_json(std::string_view text) {
  text = without_leading_space(text);
  return text.starts_with('{') && without_leading_space(text.substr(1)).starts_with('"');
}

bool starts_as_json_list(std::string_view text) {
  text = without_leading_space(text);
  if (!text.starts_with('[')) return false;
  text = without_leading_space(text.substr(1));
  return text.starts_with('{') || (text.starts_with(']') && without_leading_space(text.substr(1)).empty());
}

void note_narrow_encoding(std::string_view encoding, Notices& notices) {
  const std::string key = name_key(encoding);
  const bool japanese = key == "shiftjis" || key == "sjis";
  if (!japanese && key != "euckr") return;
  notices.push_back(
      fmt::format("the encoding {} misreads some of what Windows writes; for such files, use {}", encoding,
                  japanese ? "CP932" : "CP949"));
}

TextFile decode_text(std::string path, std::string bytes, std::string_view encoding) {
  TextFile file{std::move(path), std::move(bytes)};
  file.compressed = at_place({file.path}, [&] { return unpack(file.text); });
  for (const Signature& container : containers) {
    if (file.text.starts_with(container.bytes)) fail({file.path}, fmt::format("it is {}", container.name));
  }
  // A torn last line may end inside a character.
  while (!file.text.empty() && static_cast<unsigned char>(file.text.back()) >= 0x80 &&
         starts_as_json(file.text))
    file.text.pop_back();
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
  if (const std::size_t valid = valid_utf8_size(text); valid < text.size()) {
    fail({file.path, line_after(text.substr(0, valid))},
         "the text is not UTF-8; name its encoding, as in --encoding GBK, CP932, CP949 or windows-1252");
  }
  if (text.ends_with('\x1A')) file.text.pop_back();  // DOS tools mark the end of a file with it.
  return file;
}

std::string encode_text(const TextFile& file) {
  std::string text = file.byte_order_mark ? "\uFEFF" + file.text : file.text;
  if (file.encoding.empty()) return text;
  platform::Converted converted = platform::convert_encoding(text, "UTF-8", file.encoding);
  // Some systems write a ? or a likeness for such a character, and report success.
  if (!converted.complete ||
      platform::convert_encoding(converted.text, file.encoding, "UTF-8").text != text) {
    fail({file.path}, fmt::format("its encoding, {}, lacks a character of the new text", file.encoding));
  }
  return std::move(converted.text);
}

}  // namespace hitgrid::io
