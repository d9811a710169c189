#include <array>
#include <charconv>
#include <hitgrid/geometry/checks.hpp>

namespace hitgrid {
namespace {

[[noreturn]] void refuse(std::string_view what, const std::string& value, std::string_view rule) {
  throw InputError(std::string(what) + " is " + value + ", but " + std::string(rule));
}

}  // namespace

std::string to_text(double value) {
  std::array<char, 32> text{};
  return {text.data(), std::to_chars(text.data(), text.data() + text.size(), value).ptr};
}

void check_finite(std::string_view what, double value) {
  if (!std::isfinite(value)) refuse(what, to_text(value), "must be a finite number");
}

void refuse_coordinate(std::string_view what, double value) {
  check_finite(what, value);
  refuse(what, to_text(value), "the limit is 10,000,000 in magnitude");
}

void refuse_size(std::string_view what, double value) {
  if (value < 0) refuse(what, to_text(value), "must not be negative");
  refuse_coordinate(what, value);
}

void check_positive(std::string_view what, double value) {
  if (value <= 0) refuse(what, to_text(value), "must be above 0");
  check_size(what, value);
}

void check_count(std::string_view what, std::size_t count) {
  if (count > max_count) refuse(what, std::to_string(count), "the limit is 16 million");
}

void check_slot(Slot slot) {
  if (slot >= max_count) refuse("the slot", std::to_string(slot), "must be below the limit of 16 million");
}

}  // namespace hitgrid
