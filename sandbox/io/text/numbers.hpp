#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "io/text/id.hpp"

/// Numbers as people and spreadsheets write them. A bad one throws an InputError that quotes it.
namespace hitgrid::io {

/// How the numbers of one file use points and commas, which settles what 1,234 and 1.234 mean there.
class NumberStyle {
 public:
  /// Between semicolons, a comma is decimal unless the file shows otherwise.
  explicit NumberStyle(char delimiter = ',') : semicolons_(delimiter == ';') {}

  void learn_from(std::string_view field);
  bool decimal_comma() const;
  /// True if nothing suggests that a point parts thousands.
  bool plain_points() const { return !point_.thousands && !decimal_comma(); }

  /// The field with a decimal point and no other marks: "1 234,5" gives "1234.5".
  std::string plain(std::string_view field) const;
  /// A number as this file would write it, in a form that cannot be taken for thousands.
  std::string written(double value) const;

 private:
  struct Uses {
    bool decimal = false;
    bool thousands = false;
    bool either = false;
  };
  bool semicolons_;
  Uses point_;
  Uses comma_;
};

/// The shortest form that reads back the same, without an exponent unless the number is tiny or huge.
std::string number_text(double value);

/// The quick way, for a finite number as a program writes it; otherwise nothing.
std::optional<double> clean_number(std::string_view text);
std::optional<Id> clean_id(std::string_view text);

/// "90" for "90°" and "90 deg".
std::string_view without_degree_sign(std::string_view text);

/// Finite.
double parse_number(std::string_view text, const NumberStyle& style = NumberStyle());
/// These three also take hex, `12.0` and `1e3`, and never pass through a double.
std::int64_t parse_integer(std::string_view text, const NumberStyle& style = NumberStyle());
/// Nothing unless the text is a whole number of 0 to 64 bits. One that has lost digits is refused.
std::optional<Id> numeric_id(std::string_view text, const NumberStyle& style = NumberStyle());
/// That number, or else the text.
Id parse_id(std::string_view text, const NumberStyle& style = NumberStyle());

}  // namespace hitgrid::io
