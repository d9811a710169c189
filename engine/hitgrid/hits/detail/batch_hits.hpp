#pragma once

#include <hitgrid/hits/agent_index.hpp>
#include <hitgrid/hits/detail/hit_buffer.hpp>

namespace hitgrid::detail {

/// The lists of hits of a batch. Each part of it writes into a buffer of its own, so parts may run together.
class BatchHits {
 public:
  void start(std::size_t lists, std::size_t parts) {
    total_hits_ = 0;
    if (parts_.size() < parts) parts_.resize(parts);
    for (Part& part : parts_) part.work = {};
    lists_.resize(lists);
  }
  /// Once every part has set its work. Adds that to `total`, if there is one.
  void finish(Work* total) {
    for (const Part& part : parts_) {
      total_hits_ += part.work.hits;
      if (total == nullptr) continue;
      total->cells_visited += part.work.cells_visited;
      total->agents_tested += part.work.agents_tested;
      total->hits += part.work.hits;
    }
  }
  void clear() {
    lists_.clear();
    total_hits_ = 0;
  }

  HitBuffer buffer(std::size_t part) { return HitBuffer(parts_[part].slots); }
  Work& work(std::size_t part) { return parts_[part].work; }
  void end_list(std::size_t list, std::size_t part, std::size_t first, std::size_t end) {
    lists_[list] = {first, static_cast<std::uint32_t>(end - first), static_cast<std::uint32_t>(part)};
  }

  std::size_t size() const { return lists_.size(); }
  std::size_t total_hits() const { return total_hits_; }
  std::span<const Slot> operator[](std::size_t list) const {
    return {parts_[lists_[list].part].slots.data() + lists_[list].first, lists_[list].count};
  }
  std::span<Slot> operator[](std::size_t list) {
    return {parts_[lists_[list].part].slots.data() + lists_[list].first, lists_[list].count};
  }

 private:
  struct List {
    std::size_t first = 0;
    std::uint32_t count = 0;
    std::uint32_t part = 0;
  };
  struct Part {
    std::vector<Slot> slots;
    Work work;
  };

  std::vector<List> lists_;
  std::vector<Part> parts_;
  std::size_t total_hits_ = 0;
};

}  // namespace hitgrid::detail
