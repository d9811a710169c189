#include "io/text/iso_time.hpp"

#include <chrono>
#include <hitgrid/geometry/limits.hpp>
#include <optional>

#include "base/words.hpp"

namespace hitgrid::io {
namespace {

/// Takes the parts of a date and time from the front of the text. GCC 12 has no `std::chrono::parse`.
class DateScanner {
 public:
  explicit DateScanner(std::string_view text) : rest_(text) {}

  std::optional<double> scan() {
    const int year = digits(4, 9999);
    skip("-");
    const int month = digits(2, 12);
    skip("-");
    const auto date = std::chrono::year(year) / month / digits(2, 31);
    if (!skip("Tt ") || !date.ok()) return std::nullopt;
    int seconds = 3600 * digits(2, 24);
    skip(":");
    seconds += 60 * digits(2, 59);
    double part = 0;
    if (skip(":") || at_digit()) {
      seconds += digits(2, 60);  // A leap second is the first of the next minute.
      if (skip(".,")) part = fraction();
    }
    if (seconds > 24 * 3600) return std::nullopt;
    seconds -= zone_offset();
    if (!valid_ || !rest_.empty()) return std::nullopt;
    return static_cast<double>(std::chrono::sys_days(date).time_since_epoch().count()) * 24 * 3600 + seconds +
           part;
  }

 private:
  bool at_digit() const { return !rest_.empty() && is_digit(rest_.front()); }

  bool skip(std::string_view any_of) {
    const bool found = !rest_.empty() && any_of.find(rest_.front()) != std::string_view::npos;
    if (found) rest_.remove_prefix(1);
    return found;
  }

  int digits(int count, int most) {
    int value = 0;
    for (; count > 0 && at_digit(); --count, rest_.remove_prefix(1))
      value = value * 10 + (rest_.front() - '0');
    valid_ = valid_ && count == 0 && value <= most;
    return value;
  }

  double fraction() {
    double value = digits(1, 9);
    double scale = 10;
    for (; at_digit(); rest_.remove_prefix(1)) {
      if (scale > 1e12) continue;
      value = value * 10 + (rest_.front() - '0');
      scale *= 10;
    }
    return value / scale;
  }

  int zone_offset() {
    skip(" ");
    if (rest_.starts_with("UTC") || rest_.starts_with("GMT")) rest_.remove_prefix(3);
    const int sign = skip("+") ? 1 : skip("-") ? -1 : 0;
    if (sign == 0) {
      skip("Zz");
      return 0;
    }
    const int hours = digits(2, 23);
    return sign * (3600 * hours + (skip(":") || at_digit() ? 60 * digits(2, 59) : 0));
  }

  std::string_view rest_;
  bool valid_ = true;
};

}  // namespace

bool looks_like_date(std::string_view text) {
  if (text.size() < 8) return false;
  return (text[4] == '-' && text[7] == '-') || (text.size() > 8 && text[8] == 'T') ||
         text.find(':') != std::string_view::npos;
}

double parse_iso_time(std::string_view text) {
  if (const std::optional<double> seconds = DateScanner(trimmed(text)).scan()) return *seconds;
  throw InputError(in_quotes(text) +
                   " is not a number, or a real date and time such as 2026-12-31T23:59:59.5Z");
}

}  // namespace hitgrid::io
