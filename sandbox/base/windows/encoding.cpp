#include <utf8.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <climits>
#include <hitgrid/geometry/limits.hpp>
#include <iterator>
#include <map>
#include <utility>

#include "base/platform.hpp"
#include "base/windows/win32.hpp"
#include "base/words.hpp"

namespace hitgrid::platform {
namespace {

// Windows numbers these, but converts only the other code pages.
constexpr UINT utf16_le = 1200, utf16_be = 1201, utf32_le = 12000, utf32_be = 12001;

/// By the names that iconv uses.
UINT code_page(const std::string& name) {
  static const std::map<std::string, UINT> unicode{
      {"utf8", CP_UTF8},   {"utf16", utf16_le},   {"utf16le", utf16_le}, {"utf16be", utf16_be},
      {"utf32", utf32_le}, {"utf32le", utf32_le}, {"utf32be", utf32_be}};
  static const std::map<std::string, UINT> legacy{
      {"gbk", 936},      {"gb2312", 936},      {"euccn", 936},      {"gb18030", 54936}, {"big5", 950},
      {"shiftjis", 932}, {"sjis", 932},        {"windows31j", 932}, {"eucjp", 20932},   {"euckr", 949},
      {"uhc", 949},      {"koi8r", 20866},     {"koi8u", 21866},    {"latin1", 28591},  {"latin2", 28592},
      {"latin9", 28605}, {"macintosh", 10000}, {"tis620", 874},     {"ascii", 20127},   {"usascii", 20127}};
  constexpr std::array<std::pair<std::string_view, UINT>, 5> numbered{
      {{"cp", 0}, {"windows", 0}, {"ibm", 0}, {"ms", 0}, {"iso8859", 28590}}};
  const std::string key = name_key(name);
  if (unicode.contains(key)) return unicode.at(key);
  UINT page = legacy.contains(key) ? legacy.at(key) : 0;
  for (const auto& [prefix, first] : numbered) {
    if (page != 0 || !key.starts_with(prefix)) continue;
    const char* const end = key.data() + key.size();
    UINT number = 0;
    if (std::from_chars(key.data() + prefix.size(), end, number).ptr == end) page = first + number;
  }
  if (!IsValidCodePage(page)) refuse_encoding(name);
  return page;
}

/// UTF-16 or UTF-32, by the size of `Unit`.
template <class Unit>
Converted decode_units(std::string_view bytes, bool big_endian) {
  std::basic_string<Unit> units(bytes.size() / sizeof(Unit), 0);
  char* const raw = reinterpret_cast<char*>(units.data());
  bytes.copy(raw, units.size() * sizeof(Unit));
  for (std::size_t unit = 0; big_endian && unit < units.size(); ++unit)
    std::reverse(raw + unit * sizeof(Unit), raw + (unit + 1) * sizeof(Unit));
  Converted result{"", bytes.size() % sizeof(Unit) == 0};
  try {
    if constexpr (sizeof(Unit) == 2) {
      utf8::utf16to8(units.begin(), units.end(), std::back_inserter(result.text));
    } else {
      utf8::utf32to8(units.begin(), units.end(), std::back_inserter(result.text));
    }
  } catch (const utf8::exception&) {
    result.complete = false;
  }
  return result;
}

template <class Units>
std::string bytes_of_units(const Units& units, bool big_endian) {
  constexpr std::size_t size = sizeof(units[0]);
  std::string bytes(reinterpret_cast<const char*>(units.data()), units.size() * size);
  for (auto unit = bytes.begin(); big_endian && unit != bytes.end(); unit += size)
    std::reverse(unit, unit + size);
  return bytes;
}

/// False, with nothing added, unless all of the bytes are valid.
bool append_decoded(std::string_view bytes, UINT page, std::string& text) {
  std::wstring units(bytes.size(), L'\0');
  units.resize(MultiByteToWideChar(page, MB_ERR_INVALID_CHARS, bytes.data(), static_cast<int>(bytes.size()),
                                   units.data(), static_cast<int>(units.size())));
  text += narrow(units);
  return !units.empty();
}

Converted decode(std::string_view bytes, UINT page) {
  if (page == utf16_le || page == utf16_be) return decode_units<char16_t>(bytes, page == utf16_be);
  if (page == utf32_le || page == utf32_be) return decode_units<char32_t>(bytes, page == utf32_be);
  Converted result;
  if (append_decoded(bytes, page, result.text)) return result;
  // Windows does not say where the fault is, so this goes on a character at a time.
  constexpr std::size_t longest = 4;
  for (std::size_t size = 1; size <= std::min(longest, bytes.size()); ++size) {
    if (append_decoded(bytes.substr(0, size), page, result.text)) bytes.remove_prefix(std::exchange(size, 0));
  }
  result.complete = bytes.empty();
  return result;
}

std::string encode(std::string text, UINT page) {
  if (page == CP_UTF8) return text;
  if (page == utf32_le || page == utf32_be) return bytes_of_units(utf8::utf8to32(text), page == utf32_be);
  const std::wstring units = wide(text);
  if (page == utf16_le || page == utf16_be) return bytes_of_units(units, page == utf16_be);
  const int size = static_cast<int>(units.size());
  text.resize(4 * units.size());
  text.resize(WideCharToMultiByte(page, 0, units.data(), size, text.data(), 4 * size, nullptr, nullptr));
  return text;
}

}  // namespace

Converted convert_encoding(std::string_view bytes, const std::string& from, const std::string& to) {
  const UINT target = code_page(to);
  if (bytes.size() > INT_MAX / 4) throw InputError("on Windows, text of over 500 MB must be UTF-8");
  Converted result = decode(bytes, code_page(from));
  result.text = encode(std::move(result.text), target);
  return result;
}

}  // namespace hitgrid::platform
