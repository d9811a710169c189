#include "io/recording/event_table.hpp"

#include <algorithm>
#include <array>

#include "io/tables/table_header.hpp"

namespace hitgrid::io {
namespace {

/// One byte of `memory` names a key. There could only be this many by spelling a column in many ways.
constexpr std::size_t most_keys = 200;

}  // namespace

void UnknownNames::add(std::string_view name) {
  ++count;
  if (names.size() < 20 && !names.contains(name.substr(0, 64))) names.emplace(name.substr(0, 64));
}

EventTable::EventTable(TableLayout layout, const std::string& path, const Conventions& conventions,
                       Notices& notices, std::function<void(TableReader&)> on_columns)
    : layout_(std::move(layout)),
      path_(path),
      conventions_(conventions),
      notices_(notices),
      on_columns_(std::move(on_columns)) {}

void EventTable::forget_columns() {
  table_.reset();
  other_keys_.clear();
}

void EventTable::find_columns(std::size_t line) {
  const std::vector<std::string> names = keys_.empty() ? std::vector<std::string>{""} : keys_;
  table_ = std::make_unique<TableReader>(
      path_, header_of(names, layout_, conventions_, {path_, line}, notices_), conventions_);
  required_.clear();
  for (const std::string_view name : layout_.required) required_.push_back(table_->column(name));
  if (on_columns_) on_columns_(*table_);
}

TableReader& EventTable::read(std::span<const JsonField> fields, std::size_t line, UnknownNames& unknown) {
  const std::size_t old_keys = keys_.size();
  row_.assign(old_keys, {});
  for (const auto& [key, value] : fields) {
    if (key == "type" || key == "needs_header") continue;
    if (const auto known = std::ranges::find(keys_, key); known != keys_.end()) {
      row_[known - keys_.begin()] = value;
    } else if (keys_.size() < most_keys && !other_keys_.contains(key) &&
               is_column_of(std::string(key), layout_, conventions_)) {
      keys_.emplace_back(key);
      row_.push_back(value);
    } else {
      unknown.add(key);
      if (other_keys_.size() < 1000 && key.size() < 100 && !other_keys_.contains(key))
        other_keys_.emplace(key);
    }
  }
  try {
    if (!table_ || keys_.size() > old_keys) find_columns(line);
  } catch (const InputError&) {
    keys_.resize(old_keys);  // A stream goes on without this line.
    throw;
  }
  table_->set_row(row_, line);
  return *table_;
}

std::string_view EventTable::missing_column() const {
  const auto blank = std::ranges::find_if(required_, [&](Column column) { return table_->blank(column); });
  return blank != required_.end() ? layout_.required[blank - required_.begin()] : std::string_view();
}

// Each field is a byte for its key, two for its size, and its text.
void EventTable::recall(std::string_view memory) {
  while (!memory.empty()) {
    const auto byte = [&](std::size_t place) {
      return std::size_t{static_cast<unsigned char>(memory[place])};
    };
    const std::size_t size = byte(1) + 256 * byte(2);
    if (row_[byte(0)].data() == nullptr) row_[byte(0)] = memory.substr(3, size);
    memory.remove_prefix(3 + size);
  }
}

void EventTable::remember(std::string& memory, Column except) {
  scratch_.clear();
  for (std::size_t key = 0; key < row_.size(); ++key) {
    const std::string_view value = row_[key];
    const Column column{static_cast<int>(key)};
    if (value.empty() || column.index == except.index) continue;
    if (value.size() > max_id_size) table_->fail(column, "it is longer than the limit of 1,024 bytes");
    const std::array lead{static_cast<char>(key), static_cast<char>(value.size() % 256),
                          static_cast<char>(value.size() / 256)};
    scratch_.append(lead.data(), lead.size()).append(value);
  }
  memory = scratch_;
}

}  // namespace hitgrid::io
