#pragma once

#include <cstdint>
#include <functional>
#include <hitgrid/geometry/vec2.hpp>
#include <optional>
#include <span>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "io/text/id.hpp"
#include "io/text/text_file.hpp"

namespace hitgrid::sandbox {

/// TOML must be UTF-8, but a file's name need not be. A byte that is not is written as this private-use
/// character plus its value, and read back as the byte.
inline constexpr char32_t raw_byte_base = 0x10FE00;

/// Reads or writes TOML from one description of the fields, so that the two cannot drift apart.
/// Reading leaves an absent field as it is, and refuses a field that nothing asks for.
class Archive {
 public:
  using Rows = std::vector<std::vector<double>>;

  virtual ~Archive() = default;

  virtual bool reading() const = 0;
  /// Always false while writing.
  virtual bool has(std::string_view name) const = 0;
  /// Throws an InputError with the file and the line of that field, or of the current table.
  [[noreturn]] virtual void fail(std::string_view name, std::string_view cause) const = 0;

  virtual void field(std::string_view name, bool& value) = 0;
  virtual void field(std::string_view name, double& value) = 0;
  virtual void field(std::string_view name, std::string& value) = 0;
  virtual void field(std::string_view name, std::int64_t& value) = 0;
  virtual void field(std::string_view name, std::vector<double>& values) = 0;
  virtual void field(std::string_view name, Rows& rows) = 0;
  virtual void field(std::string_view name, std::vector<std::string>& values) = 0;
  virtual void field(std::string_view name, io::Id& value) = 0;
  virtual void field(std::string_view name, std::vector<io::Id>& values) = 0;

  void field(std::string_view name, Vec2& point);
  void field(std::string_view name, Box& box);
  void field(std::string_view name, std::vector<Vec2>& points);
  void field(std::string_view name, std::uint64_t& value);

  template <class Whole>
    requires std::is_integral_v<Whole>
  void field(std::string_view name, Whole& value) {
    auto wide = static_cast<std::int64_t>(value);
    field(name, wide);
    if (!std::in_range<Whole>(wide)) fail(name, "is out of range");
    value = static_cast<Whole>(wide);
  }

  template <class Value>
  void field(std::string_view name, std::optional<Value>& value) {
    if (has(name)) value.emplace();
    if (value) field(name, *value);
  }

  /// Not written while it has its default.
  template <class Value>
  void field_unless_default(std::string_view name, Value& value,
                            const std::type_identity_t<Value>& fallback = {}) {
    if (reading() || !(value == fallback)) field(name, value);
  }

  /// Says that what is being written needs this format or a later one. A file gets the lowest format that
  /// holds it, so that older versions open all that they can.
  virtual void require_format(int /*format*/) {}

  /// A field that came with `format`. At its default it is not written, and so does not need that format.
  template <class Value>
  void field_since(int format, std::string_view name, Value& value,
                   const std::type_identity_t<Value>& fallback = {}) {
    if (!reading() && value == fallback) return;
    require_format(format);
    field(name, value);
  }

  /// An enum by name; `names` are in the order of its values.
  template <class Enum>
  void choice(std::string_view name, Enum& value, const std::vector<std::string_view>& names) {
    value = static_cast<Enum>(choose(name, static_cast<std::size_t>(value), names));
  }

  /// An enum that came with `format`. Its first value is the default, which is not written.
  template <class Enum>
  void choice_since(int format, std::string_view name, Enum& value, std::span<const std::string_view> names) {
    if (!reading() && value == Enum{}) return;
    require_format(format);
    choice(name, value, {names.begin(), names.end()});
  }

  /// A `[name]` table. Reading skips an absent one.
  virtual void table(std::string_view name, const std::function<void()>& fields) = 0;

  /// A `[[name]]` table for each item.
  template <class Item, class Fields>
  void list(std::string_view name, std::vector<Item>& items, const Fields& fields) {
    if (reading()) items.assign(count(name), Item{});
    tables(name, items.size(), [&](std::size_t index) { fields(items[index]); });
  }

 protected:
  virtual std::size_t count(std::string_view name) = 0;
  virtual void tables(std::string_view name, std::size_t count,
                      const std::function<void(std::size_t)>& fields) = 0;

 private:
  std::size_t choose(std::string_view name, std::size_t current, const std::vector<std::string_view>& names);
};

using Description = std::function<void(Archive&)>;

/// Puts `format` first: `lowest_format`, unless the description requires a later one.
std::string write_toml(int lowest_format, const Description& description);
/// Refuses a file whose `format` is later than this one, and says what `kind` of file it expected.
void read_toml(const io::TextFile& file, std::string_view kind, int format, const Description& description);

}  // namespace hitgrid::sandbox
