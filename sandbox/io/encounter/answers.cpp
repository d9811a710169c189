#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "io/encounter/answers.hpp"
#include "io/tables/table_reader.hpp"

namespace hitgrid::io {
namespace {

/// Pairs of a cast's position and a slot. The spared go into `spared`, by cast.
std::vector<std::pair<std::uint32_t, Slot>> read_pairs(TableReader& table, const Encounter& encounter,
                                                       std::map<std::size_t, std::vector<Slot>>& spared) {
  const Column spared_column = table.column("spared");
  const Column cast_column = table.column("cast");
  const Column agent_column = table.column("agent");
  std::vector<std::pair<std::uint32_t, Slot>> pairs;
  while (table.next()) {
    const Id cast_id = table.id(cast_column);
    const auto cast = std::ranges::lower_bound(encounter.casts, cast_id, {}, &CastRecord::id);
    if (cast == encounter.casts.end() || cast->id != cast_id) {
      table.fail(cast_column, fmt::format("there is no cast {} among the casts", to_text(cast_id)));
    }
    if (table.blank(agent_column)) continue;
    const Id agent_id = table.id(agent_column);
    const Slot slot = encounter.slot_of(agent_id);
    if (slot == no_slot && is_placeholder(agent_id)) continue;
    if (slot == no_slot) {
      table.fail(agent_column, fmt::format("there is no agent {} among the agents", to_text(agent_id)));
    }
    const auto number = static_cast<std::uint32_t>(cast - encounter.casts.begin());
    if (table.blank(spared_column)) {
      pairs.emplace_back(number, slot);
    } else {
      spared[number].push_back(slot);
    }
  }
  return pairs;
}

/// Numbers need no quotes, so these rows bypass TableWriter, which would take most of the time of `hitgrid
/// hits`.
void write_csv_rows(const Answers& answers, const Encounter& encounter, const TextSink& sink) {
  constexpr std::ptrdiff_t piece_size = 1 << 16;
  std::vector<char> buffer(piece_size + 2 * (max_id_size + 1));
  char* const start = buffer.data();
  char* end = start;
  std::vector<Id> hit;
  for (std::size_t cast = 0; cast < answers.size(); ++cast) {
    // Fetching the ids in a loop of their own lets the cache misses overlap.
    hit.resize(answers[cast].size());
    std::ranges::transform(answers[cast], hit.begin(), [&](Slot slot) { return encounter.ids[slot]; });
    const std::string lead = to_text(encounter.casts[cast].id) + ',';
    for (const Id agent : hit) {
      end = write_text(std::copy(lead.begin(), lead.end(), end), agent);
      *end++ = '\n';
      if (end - start >= piece_size) sink({start, std::exchange(end, start)});
    }
  }
  sink({start, end});
}

}  // namespace

void Answers::set(std::size_t cast, std::span<const Slot> slots) {
  lists_[cast] = {slots_.size(), slots.size()};
  slots_.insert(slots_.end(), slots.begin(), slots.end());
}

void Answers::set_spared(std::size_t cast, std::vector<Slot> slots) {
  if (!slots.empty()) spared_[cast] = std::move(slots);
}

std::span<const Slot> Answers::spared(std::size_t cast) const {
  const auto found = spared_.find(cast);
  return found != spared_.end() ? std::span<const Slot>(found->second) : std::span<const Slot>();
}

TableLayout answer_layout() { return {{"cast", "agent"}, {}, {"spared"}}; }

bool operator==(const Answers& a, const Answers& b) {
  if (a.size() != b.size()) return false;
  for (std::size_t cast = 0; cast < a.size(); ++cast) {
    if (!std::ranges::equal(a[cast], b[cast])) return false;
  }
  return true;
}

Answers read_answers(const TextFile& file, const Encounter& encounter, const Conventions& conventions,
                     Notices& notices) {
  TableReader table(file, answer_layout(), conventions, notices);
  std::map<std::size_t, std::vector<Slot>> spared;
  std::vector<std::pair<std::uint32_t, Slot>> pairs = read_pairs(table, encounter, spared);
  std::ranges::sort(pairs);
  const auto repeats = std::ranges::unique(pairs);
  if (!repeats.empty()) {
    notices.push_back(fmt::format("{}: rows that repeat an answer count once ({})", to_text(Place{file.path}),
                                  repeats.size()));
  }
  Answers answers(encounter.casts.size());
  std::vector<Slot> slots;
  for (auto pair = pairs.begin(); pair != repeats.begin();) {
    const std::uint32_t cast = pair->first;
    for (slots.clear(); pair != repeats.begin() && pair->first == cast; ++pair) slots.push_back(pair->second);
    answers.set(cast, slots);
  }
  for (auto& [cast, left_out] : spared) {
    std::ranges::sort(left_out);
    answers.set_spared(cast, std::move(left_out));
  }
  return answers;
}

void write_answers(const Answers& answers, const Encounter& encounter, TableFormat format,
                   const TextSink& sink) {
  TableWriter table({"cast", "agent"}, format);
  if (format == TableFormat::csv && std::ranges::all_of(encounter.ids, &Id::is_number) &&
      std::ranges::all_of(encounter.casts, &Id::is_number, &CastRecord::id)) {
    sink(table.finish());
    write_csv_rows(answers, encounter, sink);
    return;
  }
  for (std::size_t cast = 0; cast < answers.size(); ++cast) {
    for (const Slot slot : answers[cast]) table.id(encounter.casts[cast].id).id(encounter.ids[slot]);
    if (cast % 256 == 0 || answers[cast].size() > 256) sink(table.take());
  }
  sink(table.finish());
}

std::string write_answers(const Answers& answers, const Encounter& encounter, TableFormat format) {
  std::string text;
  write_answers(answers, encounter, format, [&](std::string_view piece) { text += piece; });
  return text;
}

}  // namespace hitgrid::io
