#include <fmt/core.h>

#include <algorithm>
#include <hitgrid/io/stencils/formats.hpp>
#include <hitgrid/io/stencils/matrix.hpp>

namespace hitgrid::io::stencils {
namespace {

// Digits may stand packed, spaced, or one to a field as a spreadsheet saves them.
constexpr std::string_view padding = " \t,;|\"";
constexpr std::string_view no_break_space = "\xC2\xA0";

bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }

std::string_view without_comment(std::string_view line) {
  return line.substr(0, std::min({line.find('#'), line.find("--"), line.find("//")}));
}

// Mostly words. A row with one mistyped digit is not a title.
bool is_title(std::string_view line) {
  const auto is_letter = [](char letter) { return static_cast<unsigned char>(letter) >= 'A'; };
  const auto letters = std::ranges::count_if(line, is_letter);
  return letters >= 3 && !is_digit(line[line.find_first_not_of(padding)]);
}

// Between two digits, two separators mean a blank field. Skipping it would shift the rest of the row.
bool has_blank_field(std::string_view line) {
  const std::size_t first = line.find_first_not_of(padding);
  int separators = 0;
  for (const char letter : line.substr(first, line.find_last_not_of(padding) - first)) {
    if (is_digit(letter)) separators = 0;
    if ((letter == ',' || letter == ';' || letter == '\t') && ++separators > 1) return true;
  }
  return false;
}

void add_line(Matrix& matrix, std::string_view line, std::size_t number) {
  if (has_blank_field(line)) matrix.add_fault(number, "has a blank cell: write 0 for a miss");
  std::string digits;
  while (!line.empty() && digits.size() <= max_stencil_side) {
    if (line.front() >= '0' && line.front() <= '3') {
      digits += line.front();
    } else if (line.starts_with(no_break_space)) {
      line.remove_prefix(1);
    } else if (padding.find(line.front()) == std::string_view::npos) {
      const auto continues = [](char byte) { return (byte & 0xC0) == 0x80; };
      matrix.add_foreign_value(number,
                               {line.begin(), std::find_if_not(line.begin() + 1, line.end(), continues)});
      return;
    }
    line.remove_prefix(1);
  }
  matrix.add_row(digits, number);
}

}  // namespace

StencilLibrary read_digit_rows(const TextFile& file, Notices& notices) {
  std::optional<Matrix> matrix;
  std::string_view rest = file.text;
  for (std::size_t number = 1; !rest.empty(); ++number) {
    const std::string_view line = without_comment(take_line(rest));
    if (line.find_first_not_of(padding) == std::string_view::npos || line == "\x1A") continue;
    if (!matrix && is_title(line)) {
      notices.push_back(fmt::format("{}: skipped as a title", to_text({file.path, number})));
      continue;
    }
    if (!matrix) matrix.emplace(number);
    add_line(*matrix, line, number);
  }
  if (!matrix) fail({file.path}, "found no rows of digits");
  const std::string name = stem_of(file.path);
  return {{entry_from(name, 0, [&] {
    const Drawing drawing{straight_facing, matrix->cells(file.path, name)};
    return Stencil::authored({&drawing, 1});
  })}};
}

}  // namespace hitgrid::io::stencils
