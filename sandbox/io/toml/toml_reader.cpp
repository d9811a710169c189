#include <fmt/format.h>
#include <toml++/toml.h>
#include <utf8.h>

#include <algorithm>
#include <charconv>
#include <cstdlib>
#include <istream>
#include <sstream>

#include "io/toml/archive.hpp"
#include "io/toml/parse_toml.hpp"

namespace hitgrid::sandbox {
namespace {

class Reader final : public Archive {
 public:
  Reader(const std::string& path, const toml::table& root) : path_(path), current_{&root} {}

  bool reading() const override { return true; }
  bool has(std::string_view name) const override { return current_.table->contains(name); }
  [[noreturn]] void fail(std::string_view name, std::string_view cause) const override {
    const toml::node* node = current_.table->get(name);
    fail_at(node != nullptr ? *node : *current_.table, name, cause);
  }

  void field(std::string_view name, bool& value) override { take(name, value); }
  void field(std::string_view name, double& value) override { take(name, value); }
  void field(std::string_view name, std::string& value) override { take(name, value); }
  void field(std::string_view name, std::int64_t& value) override { take(name, value); }
  void field(std::string_view name, std::vector<double>& values) override { take(name, values); }
  void field(std::string_view name, Rows& rows) override { take(name, rows); }
  void field(std::string_view name, std::vector<std::string>& values) override { take(name, values); }
  void field(std::string_view name, io::Id& value) override { take(name, value); }
  void field(std::string_view name, std::vector<io::Id>& values) override { take(name, values); }

  void table(std::string_view name, const std::function<void()>& fields) override {
    if (const toml::node* node = ask_for(name)) enter(*node, name, fields);
  }

  void refuse_unknown_fields() const {
    for (const auto& [key, node] : *current_.table) {
      if (std::find(current_.asked.begin(), current_.asked.end(), key.str()) == current_.asked.end()) {
        fail_at(node, key.str(), "is not a field here; check its spelling");
      }
    }
  }

 private:
  struct Table {
    const toml::table* table;
    std::vector<std::string> asked;
  };

  [[noreturn]] void fail_at(const toml::node& node, std::string_view name, std::string_view cause) const {
    io::fail({path_, node.source().begin.line},
             name.empty() ? std::string(cause) : fmt::format("{} {}", name, cause));
  }

  const toml::node* ask_for(std::string_view name) {
    current_.asked.emplace_back(name);
    return current_.table->get(name);
  }

  template <class Value>
  void take(std::string_view name, Value& value) {
    if (const toml::node* node = ask_for(name)) convert(*node, name, value);
  }

  template <class Value>
  Value exactly(const toml::node& node, std::string_view name, std::string_view cause) const {
    const std::optional<Value> value = node.value_exact<Value>();
    if (!value) fail_at(node, name, cause);
    return *value;
  }

  void convert(const toml::node& node, std::string_view name, bool& value) const {
    value = exactly<bool>(node, name, "must be true or false");
  }
  void convert(const toml::node& node, std::string_view name, std::string& value) const {
    const auto text = exactly<std::string>(node, name, "must be text in quotes");
    value.clear();
    for (auto at = text.begin(); at != text.end();) {
      const auto start = at;
      const std::uint32_t byte = utf8::next(at, text.end()) - raw_byte_base;
      value += byte >= 0x80 && byte <= 0xFF ? std::string{static_cast<char>(byte)} : std::string(start, at);
    }
  }
  void convert(const toml::node& node, std::string_view name, std::int64_t& value) const {
    value = exactly<std::int64_t>(node, name, "must be a whole number");
  }
  void convert(const toml::node& node, std::string_view name, double& value) const {
    value = node.is_integer() ? static_cast<double>(node.as_integer()->get())
                              : exactly<double>(node, name, "must be a number");
    if (!std::isfinite(value)) fail_at(node, name, "must be a finite number");
  }

  void convert(const toml::node& node, std::string_view name, io::Id& id) const {
    const std::string text =
        node.is_integer() ? std::to_string(node.as_integer()->get()) : node.value_or(std::string());
    if (text.empty() || text.size() > io::max_id_size)
      fail_at(node, name, "must be a whole number, or a text of 1 to 1,024 bytes");
    id = io::typed_id(text);
  }

  template <class Item>
  void convert(const toml::node& node, std::string_view name, std::vector<Item>& items) const {
    if (!node.is_array()) fail_at(node, name, "must be a list in brackets");
    items.clear();
    for (const toml::node& item : *node.as_array()) convert(item, name, items.emplace_back());
  }

  std::size_t count(std::string_view name) override {
    const toml::node* node = ask_for(name);
    if (node == nullptr) return 0;
    if (!node->is_array()) fail_at(*node, name, "must be a list of tables, each headed with double brackets");
    return node->as_array()->size();
  }

  void tables(std::string_view name, std::size_t count,
              const std::function<void(std::size_t)>& fields) override {
    for (std::size_t index = 0; index < count; ++index) {
      enter(*current_.table->get(name)->as_array()->get(index), name, [&] { fields(index); });
    }
  }

  void enter(const toml::node& node, std::string_view name, const std::function<void()>& fields) {
    if (!node.is_table()) fail_at(node, name, "must be a table");
    Table outer = std::exchange(current_, {node.as_table()});
    try {
      fields();
    } catch (const InputError& error) {
      // The engine's own checks know no place.
      if (std::string_view(error.what()).starts_with(path_)) throw;
      fail_at(node, "", error.what());
    }
    refuse_unknown_fields();
    current_ = std::move(outer);
  }

  const std::string& path_;
  Table current_;
};

// The last character of the string that opens at `at`, in any of TOML's four kinds of quotes.
std::size_t end_of_string(std::string_view text, std::size_t at) {
  const char quote = text[at];
  const std::string triple(3, quote);
  const std::size_t marks = text.substr(at, 3) == triple ? 3 : 1;
  for (at += marks; at < text.size(); ++at) {
    if (quote == '"' && text[at] == '\\') {
      ++at;
    } else if (marks == 1 && text[at] == quote) {
      return at;
    } else if (text.substr(at, 3) == triple) {
      return std::min(text.find_first_not_of(quote, at), text.size()) - 1;
    }
  }
  return text.size();
}

// toml++ limits the nesting of values, but recurses without limit through a key such as a.a.a.a.
void refuse_deep_keys(const io::TextFile& file) {
  const std::string_view text = file.text;
  std::vector<std::size_t> open{0};  // The depth inside each open bracket.
  std::size_t depth = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char letter = text[at];
    if (letter == '"' || letter == '\'') at = end_of_string(text, at);
    if (letter == '#') at = std::min(text.find('\n', at), text.size()) - 1;
    if (letter == '.') ++depth;
    if (letter == '[' || letter == '{') open.push_back(++depth);
    if ((letter == ']' || letter == '}') && open.size() > 1) open.pop_back();
    if (letter == ',' || letter == '\n') depth = open.back();
    if (depth >= io::max_nesting) {
      const auto line = static_cast<std::size_t>(std::count(text.begin(), text.begin() + at, '\n')) + 1;
      io::refuse_nesting({file.path, line});
    }
  }
}

// toml++ allocates in functions that may not throw, so it aborts when memory runs out. This feeds it text
// only while there is room for what the next part can need: its nodes, and the doubling of a list, which
// takes 16 bytes for each item of two bytes or more.
class TextWhileMemoryLasts final : public std::stringbuf {
 public:
  explicit TextWhileMemoryLasts(const std::string& text) : std::stringbuf(text, std::ios::in) {}
  bool ran_out() const { return ran_out_; }

 private:
  std::streamsize xsgetn(char* target, std::streamsize count) override {
    constexpr std::size_t part = 8192;
    if (const auto read = static_cast<std::size_t>(gptr() - eback()); read >= checked_ && !ran_out_) {
      checked_ = read + part;
      void* volatile room = std::malloc(256 * part + 8 * read);
      ran_out_ = room == nullptr;
      std::free(room);
    }
    return ran_out_ ? 0 : std::stringbuf::xsgetn(target, count);
  }

  std::size_t checked_ = 0;
  bool ran_out_ = false;
};

}  // namespace

toml::table parse_toml(const io::TextFile& file, std::string_view kind) {
  refuse_deep_keys(file);
  toml::table root;
  TextWhileMemoryLasts text(file.text);
  try {
    std::istream stream(&text);
    root = toml::parse(stream);
    if (text.ran_out()) throw std::bad_alloc();
  } catch (const toml::parse_error& error) {
    if (text.ran_out()) throw std::bad_alloc();
    io::fail({file.path, error.source().begin.line},
             fmt::format("this is damaged, or not a {} file: {}", kind, error.description()));
  }
  return root;
}

void read_toml(const io::TextFile& file, std::string_view kind, int format, const Description& description) {
  const toml::table root = parse_toml(file, kind);
  Reader reader(file.path, root);
  Archive& archive = reader;
  if (!archive.has("format"))
    io::fail({file.path}, fmt::format("this is not a {} file: it has no format line", kind));
  std::int64_t found = 0;
  archive.field("format", found);
  if (found < 1) archive.fail("format", "must be 1 or more");
  if (found > format) {
    archive.fail("format", fmt::format("{} is newer than this hitgrid, which reads up to {}; update it",
                                       found, format));
  }
  description(archive);
  reader.refuse_unknown_fields();
}

}  // namespace hitgrid::sandbox
