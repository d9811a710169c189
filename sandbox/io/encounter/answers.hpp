#pragma once

#include <map>
#include <span>

#include "io/encounter/encounter.hpp"
#include "io/tables/table_reader.hpp"
#include "io/tables/table_writer.hpp"

namespace hitgrid::io {

/// Whom each cast of an encounter hit, in the order of its casts.
class Answers {
 public:
  explicit Answers(std::size_t casts = 0) : lists_(casts) {}

  /// Once for each cast that hits, in any order of casts. The slots must rise.
  void set(std::size_t cast, std::span<const Slot> slots);
  /// Those whom the server left out for a reason of its own. The slots must rise.
  void set_spared(std::size_t cast, std::vector<Slot> slots);
  std::span<const Slot> spared(std::size_t cast) const;
  void reserve(std::size_t hits) { slots_.reserve(hits); }

  std::size_t size() const { return lists_.size(); }
  std::size_t total_hits() const { return slots_.size(); }
  std::span<const Slot> operator[](std::size_t cast) const {
    return std::span(slots_).subspan(lists_[cast].first, lists_[cast].count);
  }

  friend bool operator==(const Answers& a, const Answers& b);

 private:
  struct List {
    std::size_t first = 0;
    std::size_t count = 0;
  };
  std::vector<List> lists_;
  std::vector<Slot> slots_;
  std::map<std::size_t, std::vector<Slot>> spared_;
};

TableLayout answer_layout();

/// A table `cast,agent[,spared]`, in any row order. A blank agent means no hit. An id that the encounter
/// lacks is refused.
Answers read_answers(const TextFile& file, const Encounter& encounter, const Conventions& conventions,
                     Notices& notices);

/// `cast,agent`, sorted.
std::string write_answers(const Answers& answers, const Encounter& encounter,
                          TableFormat format = TableFormat::csv);
/// The same in pieces, since hits can far outweigh the files that they come from.
void write_answers(const Answers& answers, const Encounter& encounter, TableFormat format,
                   const TextSink& sink);

}  // namespace hitgrid::io
