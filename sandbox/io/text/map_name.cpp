#include "io/text/map_name.hpp"

#include <deque>
#include <mutex>
#include <unordered_map>

namespace hitgrid::io {
namespace {

struct InternedNames {
  std::mutex mutex;
  std::deque<std::string> texts{""};  ///< A deque never moves its elements.
  std::unordered_map<std::string_view, std::uint32_t> numbers;
};

InternedNames& interned_names() {
  static InternedNames names;
  return names;
}

}  // namespace

MapName::MapName(std::string_view text) {
  if (text.empty()) return;
  InternedNames& names = interned_names();
  const std::scoped_lock lock(names.mutex);
  if (const auto found = names.numbers.find(text); found != names.numbers.end()) {
    number_ = found->second;
    return;
  }
  number_ = static_cast<std::uint32_t>(names.texts.size());
  names.numbers.emplace(names.texts.emplace_back(text), number_);
}

const std::string& MapName::text() const {
  InternedNames& names = interned_names();
  const std::scoped_lock lock(names.mutex);
  return names.texts[number_];
}

}  // namespace hitgrid::io
