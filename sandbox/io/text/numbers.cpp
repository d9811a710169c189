#include <fast_float/fast_float.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <limits>

#include "base/words.hpp"
#include "io/text/numbers.hpp"
#include "io/text/text_file.hpp"

namespace hitgrid::io {
namespace {

constexpr std::size_t npos = std::string_view::npos;
constexpr std::string_view decimal_digits = "0123456789";

[[noreturn]] void refuse(std::string_view text, std::string_view why) {
  throw InputError(fmt::format("{} {}", in_quotes(text), why));
}

bool only_digits(std::string_view text) { return text.find_first_not_of(decimal_digits) == npos; }

/// Without what spreadsheets put around a number to keep it as text: '12 and ="12".
std::string bare(std::string_view field) {
  std::string text = plain_ascii(trimmed(field));
  if (text.size() > 3 && text.starts_with("=\"") && text.ends_with('"'))
    text = text.substr(2, text.size() - 3);
  if (text.starts_with('\'')) text.erase(0, 1);
  if (text.starts_with('+') && !text.starts_with("+-")) text.erase(0, 1);
  return text;
}

/// True for 1,234 and -12,345,678.
bool in_thousands(std::string_view whole, char mark) {
  if (whole.starts_with('-')) whole.remove_prefix(1);
  if (whole.size() < 5 || whole.size() % 4 == 0 || whole[0] == '0') return false;
  for (std::size_t index = 0; index < whole.size(); ++index) {
    const bool at_mark = (whole.size() - index) % 4 == 0;
    if (at_mark ? whole[index] != mark : !only_digits(whole.substr(index, 1))) return false;
  }
  return true;
}

/// The marks in one number; 0 for none. `either` could be decimal or part thousands, as in 1,234.
struct Marks {
  char decimal = 0;
  char thousands = 0;
  char either = 0;
};

std::optional<Marks> marks_of(std::string_view text) {
  if (text.find_first_not_of("0123456789.,' +-eE") != npos) return std::nullopt;
  const std::size_t last = text.find_last_of(".,' ");
  if (last == npos) return Marks{};
  const char mark = text[last];
  const bool can_be_decimal = mark == '.' || mark == ',';
  const std::size_t first = text.find_first_of(".,' ");
  if (in_thousands(text, mark)) {
    return first == last && can_be_decimal ? Marks{.either = mark} : Marks{.thousands = mark};
  }
  if (!can_be_decimal) return std::nullopt;
  if (first == last) return Marks{.decimal = mark};
  if (text[first] == mark || !in_thousands(text.substr(0, last), text[first])) return std::nullopt;
  return Marks{.decimal = mark, .thousands = text[first]};
}

template <class Whole>
std::optional<Whole> read_whole(std::string_view text, int base = 10) {
  Whole value = 0;
  const auto [end, fault] = std::from_chars(text.data(), text.data() + text.size(), value, base);
  if (fault != std::errc{} || end != text.data() + text.size()) return std::nullopt;
  return value;
}

constexpr std::string_view too_large = "is past the limit of 64 bits";

constexpr std::string_view lost_digits =
    "has lost digits, as long numbers do in a spreadsheet; format the column as text";

struct WholeNumber {
  std::optional<std::uint64_t> value;
  std::string_view fault = "is not a whole number";
};

/// Moves the decimal point among the digits, so that no double rounds them.
WholeNumber decimal_value(std::string_view plain, std::string_view field) {
  const std::size_t e = plain.find_first_of("eE");
  std::string_view power = e == npos ? "0" : plain.substr(e + 1);
  if (power.starts_with('+')) power.remove_prefix(1);
  const std::optional<std::int16_t> exponent = read_whole<std::int16_t>(power);
  std::string digits(plain.substr(0, e));
  std::int64_t zeros = exponent.value_or(0);
  if (const std::size_t point = digits.find('.'); point != npos) {
    digits.erase(point, 1);
    zeros -= static_cast<std::int64_t>(digits.size() - point);
  }
  if (!exponent || digits.empty() || !only_digits(digits)) return {};
  if (digits.find_first_not_of('0') == npos) return {0};
  for (; zeros < 0 && digits.back() == '0'; ++zeros) digits.pop_back();
  if (zeros < 0) return {};
  const auto value = read_whole<std::uint64_t>(digits.append(zeros, '0'));
  // Spreadsheets cut numbers of twelve digits or more down to this form.
  if (value && zeros > 0 && *value >= 100'000'000'000) refuse(field, lost_digits);
  return {value, too_large};
}

Id unsigned_value(std::string_view plain, std::string_view field) {
  if (const std::optional<Id> id = clean_id(plain)) return *id;
  if (!plain.starts_with("0x") && !plain.starts_with("0X")) {
    const WholeNumber whole = decimal_value(plain, field);
    if (!whole.value) refuse(field, whole.fault);
    return {*whole.value};
  }
  const bool hex = plain.size() > 2 && plain.find_first_not_of("0123456789abcdefABCDEF", 2) == npos;
  refuse(field, hex ? too_large : "is not a hex number");
}

}  // namespace

void NumberStyle::learn_from(std::string_view field) {
  if (field.find_first_of(".,") == npos) return;
  const std::optional<Marks> marks = marks_of(bare(field));
  if (!marks) return;
  for (const auto& [mark, uses] : {std::pair{'.', &point_}, std::pair{',', &comma_}}) {
    uses->decimal |= marks->decimal == mark;
    uses->thousands |= marks->thousands == mark;
    uses->either |= marks->either == mark;
  }
}

bool NumberStyle::decimal_comma() const {
  return !comma_.thousands && (comma_.decimal || (semicolons_ && comma_.either && !point_.decimal));
}

std::string NumberStyle::plain(std::string_view field) const {
  std::string text = bare(field);
  std::optional<Marks> marks = marks_of(text);
  if (!marks) return text;
  if (const char mark = marks->either) {
    const Uses& uses = mark == '.' ? point_ : comma_;
    if (uses.thousands && !uses.decimal) {
      marks->thousands = mark;
    } else if (mark == ',' ? !decimal_comma() : decimal_comma() || uses.thousands) {
      refuse(field, fmt::format("is ambiguous: in this file the {} could be decimal or part thousands; use "
                                "one decimal mark throughout, and no thousands separator",
                                mark == '.' ? "point" : "comma"));
    }
  }
  if (marks->thousands != 0) std::erase(text, marks->thousands);
  std::ranges::replace(text, ',', '.');
  return text;
}

std::string NumberStyle::written(double value) const {
  std::string text = number_text(value);
  const bool comma = decimal_comma() || (semicolons_ && !point_.decimal && !point_.either);
  if ((comma || !plain_points()) && marks_of(text).value_or(Marks{}).either != 0) text += '0';
  if (comma) std::ranges::replace(text, '.', ',');
  return text;
}

std::string number_text(double value) {
  const double size = std::abs(value);
  const auto form =
      size == 0 || (size >= 1e-7 && size < 1e15) ? std::chars_format::fixed : std::chars_format::scientific;
  std::array<char, 40> text{};
  return {text.data(), std::to_chars(text.data(), text.data() + text.size(), value + 0.0, form).ptr};
}

std::optional<double> clean_number(std::string_view text) {
  double value = 0;
  const auto [end, fault] = fast_float::from_chars(text.data(), text.data() + text.size(), value);
  if (fault != std::errc{} || end != text.data() + text.size() || !std::isfinite(value)) return std::nullopt;
  return value;
}

std::optional<Id> clean_id(std::string_view text) {
  const bool hex = text.starts_with("0x") || text.starts_with("0X");
  if (hex) text.remove_prefix(2);
  const auto value = hex ? read_whole<std::uint64_t>(text, 16) : read_whole<std::uint64_t>(text);
  if (!value) return std::nullopt;
  if (!hex) return Id{*value};
  return Id{*value, static_cast<std::uint8_t>(std::min<std::size_t>(text.size(), 255)),
            std::ranges::any_of(text, [](char digit) { return digit >= 'A' && digit <= 'F'; })};
}

std::string_view without_degree_sign(std::string_view text) {
  for (const std::string_view sign : {"\u00B0", "\u00BA", "degrees", "deg"}) {
    if (text.ends_with(sign)) return trimmed(text.substr(0, text.size() - sign.size()));
  }
  return text;
}

double parse_number(std::string_view text, const NumberStyle& style) {
  const std::string plain = style.plain(text);
  if (const std::optional<double> value = clean_number(plain)) return *value;
  double unfit = 0;
  const char* const end = plain.data() + plain.size();
  const bool numeric = !plain.empty() && fast_float::from_chars(plain.data(), end, unfit).ptr == end;
  refuse(text, numeric ? "is not a finite number" : "is not a number");
}

std::int64_t parse_integer(std::string_view text, const NumberStyle& style) {
  const std::string plain = style.plain(text);
  const bool negative = plain.starts_with('-');
  const std::uint64_t magnitude =
      unsigned_value(std::string_view(plain).substr(negative ? 1 : 0), text).value;
  if (magnitude > std::numeric_limits<std::int64_t>::max()) refuse(text, too_large);
  return static_cast<std::int64_t>(magnitude) * (negative ? -1 : 1);
}

std::optional<Id> numeric_id(std::string_view text, const NumberStyle& style) {
  const std::string written = bare(text);
  const std::size_t sign = written.starts_with('-') ? 1 : 0;
  if (written.size() == sign || !is_digit(written[sign])) return std::nullopt;
  // Digits with two kinds of marks, as in "1,234" and "1.234", may be ambiguous; then this throws.
  const std::string plain = style.plain(text);
  if (const std::optional<Id> id = clean_id(plain)) return id;
  const std::optional<double> value = clean_number(plain);
  if (!value) return std::nullopt;
  const std::size_t e = plain.find_first_of("eE");
  const bool is_long = sign == 1 || *value >= 0x1p64;
  if (is_long && e != npos && std::abs(*value) >= 1e11 && plain.find_first_of(".+") != npos)
    refuse(text, lost_digits);
  const std::optional<std::uint64_t> whole = sign == 1 ? std::nullopt : decimal_value(plain, text).value;
  return whole ? std::optional(Id{*whole}) : std::nullopt;
}

Id parse_id(std::string_view text, const NumberStyle& style) {
  if (const std::optional<Id> id = numeric_id(text, style)) return *id;
  // A spreadsheet keeps a long or negative number as text in this form.
  const bool wrapped = text.size() > 3 && text.starts_with("=\"") && text.ends_with('"');
  const std::string_view name = trimmed(wrapped ? text.substr(2, text.size() - 3) : text);
  if (name.empty()) throw InputError("an id must not be blank");
  return {.text = checked_name(name)};
}

}  // namespace hitgrid::io
