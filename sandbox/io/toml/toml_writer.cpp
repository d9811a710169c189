#include <fmt/format.h>
#include <utf8.h>

#include <algorithm>
#include <cmath>

#include "io/toml/archive.hpp"

// toml++ would sort the keys and print 0.1 with seventeen digits, and these files are for people to read.
namespace hitgrid::sandbox {
namespace {

constexpr std::size_t line_width = 100;

std::string toml_of(double value) {
  // TOML reads "-0" as an integer, which has no sign.
  return value == 0 && std::signbit(value) ? "-0.0" : fmt::format("{}", value);
}

std::string toml_of(const std::string& value) {
  std::string quoted = "\"";
  auto invalid = utf8::find_invalid(value.begin(), value.end());
  for (auto at = value.begin(); at != value.end(); ++at) {
    const char letter = *at;
    if (at == invalid) {
      quoted += fmt::format("\\U{:08X}", raw_byte_base + static_cast<unsigned char>(letter));
      invalid = utf8::find_invalid(at + 1, value.end());
    } else if (letter == '"' || letter == '\\') {
      quoted += {'\\', letter};
    } else if (letter == '\n') {
      quoted += "\\n";
    } else if (static_cast<unsigned char>(letter) < 0x20 || letter == 0x7F) {
      quoted += fmt::format("\\u{:04X}", static_cast<int>(letter));
    } else {
      quoted += letter;
    }
  }
  return quoted + '"';
}

// TOML's integers are signed and forget their base.
std::string toml_of(io::Id id) {
  const bool plain = id.is_number() && id.hex_digits == 0 && std::in_range<std::int64_t>(id.value);
  return plain ? io::to_text(id) : toml_of(io::to_text(id));
}

template <class Item>
std::string toml_of(const std::vector<Item>& items) {
  // Long rows and lines of text read best one under another.
  bool one_a_line = std::is_same_v<Item, std::string> && items.size() > 2;
  if constexpr (std::is_same_v<Item, std::vector<double>>)
    one_a_line = items.size() > 1 && items[0].size() > 2;
  const bool wraps = !std::is_same_v<Item, double> || items.size() > 8;
  std::vector<std::string> lines(1);
  for (const Item& item : items) {
    const std::string text = toml_of(item);
    const bool full = one_a_line || (wraps && lines.back().size() + text.size() > line_width);
    if (full && !lines.back().empty()) lines.emplace_back();
    lines.back() += (lines.back().empty() ? "" : ", ") + text;
  }
  if (lines.size() == 1) return "[" + lines[0] + "]";
  std::string block = "[\n";
  for (const std::string& line : lines) block += "  " + line + ",\n";
  return block + "]";
}

class Writer final : public Archive {
 public:
  explicit Writer(int format) : format_(format) {}

  std::string finish() const {
    return fmt::format("format = {}\n{}{}", format_, current_.fields, current_.tables);
  }

  void require_format(int format) override { format_ = std::max(format_, format); }

  bool reading() const override { return false; }
  bool has(std::string_view /*name*/) const override { return false; }
  [[noreturn]] void fail(std::string_view name, std::string_view cause) const override {
    throw InputError(fmt::format("{} {}", name, cause));
  }

  void field(std::string_view name, bool& value) override { put(name, value ? "true" : "false"); }
  void field(std::string_view name, double& value) override { put(name, toml_of(value)); }
  void field(std::string_view name, std::string& value) override { put(name, toml_of(value)); }
  void field(std::string_view name, std::int64_t& value) override { put(name, std::to_string(value)); }
  void field(std::string_view name, std::vector<double>& values) override { put(name, toml_of(values)); }
  void field(std::string_view name, Rows& rows) override { put(name, toml_of(rows)); }
  void field(std::string_view name, std::vector<std::string>& values) override { put(name, toml_of(values)); }
  void field(std::string_view name, io::Id& value) override {
    if (!value.is_number()) require_format(2);
    put(name, toml_of(value));
  }
  void field(std::string_view name, std::vector<io::Id>& values) override {
    if (!std::ranges::all_of(values, &io::Id::is_number)) require_format(2);
    put(name, toml_of(values));
  }

  void table(std::string_view name, const std::function<void()>& fields) override {
    nest(name, false, fields);
  }

 private:
  // A table's own fields must come before the tables within it.
  struct Table {
    std::string path;
    std::string fields;
    std::string tables;
  };

  std::size_t count(std::string_view /*name*/) override { return 0; }

  void tables(std::string_view name, std::size_t count,
              const std::function<void(std::size_t)>& fields) override {
    for (std::size_t index = 0; index < count; ++index) nest(name, true, [&] { fields(index); });
  }

  void put(std::string_view name, std::string_view value) {
    current_.fields += fmt::format("{} = {}\n", name, value);
  }

  void nest(std::string_view name, bool listed, const std::function<void()>& fields) {
    std::string path = (current_.path.empty() ? "" : current_.path + ".") + std::string(name);
    Table outer = std::exchange(current_, {.path = std::move(path)});
    fields();
    if (listed) outer.tables += "\n[[" + current_.path + "]]\n";
    if (!listed && !current_.fields.empty()) outer.tables += "\n[" + current_.path + "]\n";
    outer.tables += current_.fields + current_.tables;
    current_ = std::move(outer);
  }

  int format_;
  Table current_;
};

}  // namespace

std::string write_toml(int lowest_format, const Description& description) {
  Writer writer(lowest_format);
  description(writer);
  return writer.finish();
}

}  // namespace hitgrid::sandbox
