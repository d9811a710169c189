#include <fmt/format.h>

#include <algorithm>

#include "base/words.hpp"
#include "io/stencils/formats.hpp"
#include "io/stencils/matrix.hpp"

namespace hitgrid::io::stencils {
namespace {

// Digits may stand packed, spaced, or one to a field as a spreadsheet saves them.
constexpr std::string_view padding = " \t,;|\"";

bool is_separator(char letter) { return letter == ',' || letter == ';' || letter == '\t'; }

// Such a line is a row, whatever else has strayed into it.
bool ends_with_a_cell(std::string_view line) {
  line = line.substr(0, line.find_last_not_of(padding) + 1);
  if (line.empty() || !is_digit(line.back())) return false;
  const std::size_t before = line.find_last_not_of(" \"", line.size() - 2);
  return line.size() == 1 || before == std::string_view::npos || is_separator(line[before]) ||
         (is_digit(line[before]) && before + 2 < line.size());
}

std::string_view without_comment(std::string_view line) {
  const std::size_t hash = line.find('#');
  // A spreadsheet's #N/A or #DIV/0! is a bad cell, and no comment.
  const bool error_cell = hash != std::string_view::npos && line.find_first_of("DNRV", hash) == hash + 1 &&
                          ends_with_a_cell(line);
  return line.substr(0, std::min({error_cell ? std::string_view::npos : hash, line.find("--"),
                                  line.find("//"), line.find("```")}));
}

bool is_title(std::string_view line) {
  const auto is_letter = [](char letter) {
    return static_cast<unsigned char>(letter) >= 'A' && letter != '|';
  };
  return std::ranges::count_if(line, is_letter) >= 3 && !is_digit(line[line.find_first_not_of(padding)]) &&
         !ends_with_a_cell(line);
}

std::ptrdiff_t blank_fields_in_front(std::string_view line) {
  return std::ranges::count_if(line.substr(0, line.find_first_not_of(padding)), is_separator);
}

// Between two digits, two separators mean a blank field. Skipping it would shift the rest of the row.
bool has_blank_field(std::string_view line) {
  const std::size_t first = line.find_first_not_of(padding);
  int separators = 0;
  for (const char letter : line.substr(first, line.find_last_not_of(padding) - first)) {
    if (is_digit(letter)) separators = 0;
    if (is_separator(letter) && ++separators > 1) return true;
  }
  return false;
}

void add_line(Matrix& matrix, std::string_view line, std::size_t number) {
  const bool decimal_comma = line.find(';') != std::string_view::npos;
  std::string digits;
  while (!line.empty() && digits.size() <= max_stencil_side) {
    const char letter = line.front();
    if ((letter < '0' || letter > '3') && padding.find(letter) == std::string_view::npos) {
      matrix.add_foreign_value(number, line.substr(0, line.find_first_of(padding)));
      return;
    }
    line.remove_prefix(1);
    if (!is_digit(letter)) continue;
    digits += letter;
    if (line.starts_with(".0") || (decimal_comma && line.starts_with(",0"))) {
      const std::size_t end = std::min(line.find_first_not_of('0', 1), line.size());
      if (end == line.size() || !is_digit(line[end])) line.remove_prefix(end);
    }
  }
  matrix.add_row(digits, number);
}

}  // namespace

StencilLibrary read_digit_rows(const TextFile& file, const Conventions& conventions, Notices& notices) {
  std::optional<Matrix> matrix;
  std::ptrdiff_t margin = 0;
  const std::string text = plain_ascii(file.text);
  std::string_view rest = text;
  for (std::size_t number = 1; !rest.empty(); ++number) {
    const std::string_view line = without_comment(take_line(rest));
    if (line.find_first_not_of(padding) == std::string_view::npos) continue;
    if (!matrix && is_title(line)) {
      notices.push_back(fmt::format("{}: skipped as a title", to_text({file.path, number})));
      continue;
    }
    if (!matrix) {
      matrix.emplace(number);
      margin = blank_fields_in_front(line);
    }
    add_line(*matrix, line, number);
    if (has_blank_field(line) || blank_fields_in_front(line) != margin) {
      matrix->add_fault(number, "has a blank cell: write 0 for a miss");
    }
  }
  if (!matrix) fail({file.path}, "found no rows of digits");
  const std::string name = stem_of(file.path);
  return {{entry_from(name, 0, [&] {
    return stencil_of_matrices({{straight_facing, matrix->cells(file.path, name)}}, conventions);
  })}};
}

}  // namespace hitgrid::io::stencils
