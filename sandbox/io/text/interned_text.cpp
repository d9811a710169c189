#include "io/text/interned_text.hpp"

#include <array>
#include <bit>
#include <mutex>
#include <vector>

namespace hitgrid::io {
namespace {

/// There may be an id for each of 16 million agents, so this is leaner than a map of nodes.
struct InternedTexts {
  std::mutex mutex;
  /// Block k holds the texts whose number is k bits wide. A text never moves, so reading one needs no lock.
  std::array<std::string*, 33> blocks{};
  std::array<std::vector<std::string>, 33> storage;
  std::vector<std::uint32_t> by_hash = std::vector<std::uint32_t>(64);  ///< Open addressing; 0 is free.
  std::uint32_t count = 0;

  InternedTexts() { add(""); }

  const std::string& operator[](std::uint32_t number) const {
    return blocks[std::bit_width(number)][number - std::bit_floor(number)];
  }

  std::uint32_t& entry_of(std::string_view text) {
    for (std::size_t place = std::hash<std::string_view>()(text);; ++place) {
      std::uint32_t& entry = by_hash[place & (by_hash.size() - 1)];
      if (entry == 0 || (*this)[entry] == text) return entry;
    }
  }

  std::uint32_t add(std::string_view text) {
    const std::size_t block = std::bit_width(count);
    if (blocks[block] == nullptr) {
      storage[block].reserve(count + (count == 0 ? 1 : 0));
      blocks[block] = storage[block].data();
    }
    storage[block].emplace_back(text);
    return count++;
  }
};

InternedTexts& interned_texts() {
  static InternedTexts texts;
  return texts;
}

}  // namespace

InternedText::InternedText(std::string_view text) {
  if (text.empty()) return;
  InternedTexts& texts = interned_texts();
  const std::scoped_lock lock(texts.mutex);
  if (texts.count > texts.by_hash.size() / 2) {
    texts.by_hash.assign(2 * texts.by_hash.size(), 0);
    for (std::uint32_t number = 1; number < texts.count; ++number) texts.entry_of(texts[number]) = number;
  }
  std::uint32_t& entry = texts.entry_of(text);
  if (entry == 0) entry = texts.add(text);
  number_ = entry;
}

const std::string& InternedText::text() const { return interned_texts()[number_]; }

}  // namespace hitgrid::io
