#include <algorithm>
#include <functional>
#include <hitgrid/c/boundary.hpp>
#include <hitgrid/geometry/checks.hpp>
#include <hitgrid/hits/detail/memory.hpp>
#include <string>

using namespace hitgrid;
using namespace hitgrid::c;

struct hitgrid_hits {
  std::vector<Cast> casts;
  std::vector<double> rewinds;
  std::uint32_t answered = 0;
  bool is_batch = false;
  HitLists lists;
  /// Otherwise: one cast, which skips the planning of a batch, or searches.
  std::vector<Slot> slots;
  std::vector<std::size_t> starts;
  std::vector<Slot> found;

  std::span<const Slot> of(std::size_t cast) const {
    return is_batch ? lists[cast] : std::span(slots).subspan(starts[cast], starts[cast + 1] - starts[cast]);
  }
  std::size_t total() const { return answered == 0 ? 0 : is_batch ? lists.total_hits() : slots.size(); }
};

namespace {

Nearest search_of(const hitgrid_nearest& search) {
  check_flags(search.flags, HITGRID_HAS_RANGE | HITGRID_HAS_CASTER | HITGRID_HAS_MASK | HITGRID_HAS_ABOVE |
                                HITGRID_HAS_BELOW);
  check_choice(search.reserved, 0, "reserved");
  const auto has = [&](std::uint32_t flag) { return (search.flags & flag) != 0; };
  return {.position = {search.x, search.y},
          .count = search.count,
          .within = has(HITGRID_HAS_RANGE) ? search.range : unbounded,
          .except = has(HITGRID_HAS_CASTER) ? search.caster : no_slot,
          .mask = has(HITGRID_HAS_MASK) ? search.mask : all_layers,
          .require_mask = search.require_mask,
          .exclude_mask = search.exclude_mask,
          .elevation = search.elevation,
          .above = has(HITGRID_HAS_ABOVE) ? search.above : unbounded,
          .below = has(HITGRID_HAS_BELOW) ? search.below : unbounded};
}

}  // namespace

hitgrid_status hitgrid_hits_create(hitgrid_hits** hits, hitgrid_error* error) {
  return guarded(error, [&] {
    required(hits, "hits") = nullptr;
    *hits = new hitgrid_hits;
  });
}

void hitgrid_hits_destroy(hitgrid_hits* hits) { delete hits; }

hitgrid_status hitgrid_index_query(const hitgrid_index* index, const hitgrid_cast* casts, uint32_t count,
                                   const hitgrid_query* options, hitgrid_hits* hits, hitgrid_error* error) {
  return guarded(error, [&] {
    required(hits, "hits").answered = 0;
    const AgentIndex& agents = required(index, "index").agents;
    check_count("the number of casts", count);
    read_casts(casts, count, hits->casts, hits->rewinds);
    QueryOptions ours = options_of(options);
    if (!hits->rewinds.empty()) ours.rewinds = hits->rewinds.data();
    hits->is_batch = count != 1;
    if (hits->is_batch) {
      agents.query(hits->casts, hits->lists, ours);
    } else {
      agents.query(hits->casts.front(), hits->slots, ours);
      hits->starts = {0, hits->slots.size()};
    }
    hits->answered = count;
  });
}

hitgrid_status hitgrid_index_nearest(const hitgrid_index* index, const hitgrid_nearest* searches,
                                     uint32_t count, const hitgrid_query* options, hitgrid_hits* hits,
                                     hitgrid_error* error) {
  return guarded(error, [&] {
    required(hits, "hits").answered = 0;
    const AgentIndex& agents = required(index, "index").agents;
    check_count("the number of searches", count);
    const QueryOptions theirs = options_of(options);
    QueryOptions ours = theirs;
    if (theirs.accept)
      ours.accept = [&](std::size_t /*cast*/, Slot slot) {
        return theirs.accept(hits->starts.size() - 1, slot);
      };
    hits->is_batch = false;
    hits->slots.clear();
    hits->starts = {0};
    for_each_element("searches", count, [&](std::size_t number) {
      const hitgrid_nearest search = read_struct(searches, "searches", number);
      ours.rewind = search.rewind;
      agents.nearest(search_of(search), hits->found, ours);
      hits->slots.insert(hits->slots.end(), hits->found.begin(), hits->found.end());
      hits->starts.push_back(hits->slots.size());
    });
    hits->answered = count;
  });
}

hitgrid_status hitgrid_hits_of(const hitgrid_hits* hits, uint32_t cast, const uint32_t** slots,
                               uint32_t* count, hitgrid_error* error) {
  return guarded(error, [&] {
    required(count, "count") = 0;
    if (cast >= required(hits, "hits").answered) {
      throw InputError("the last query answered no cast number " + std::to_string(cast));
    }
    const std::span<const Slot> found = hits->of(cast);
    required(slots, "slots") = found.data();
    *count = static_cast<std::uint32_t>(found.size());
  });
}

hitgrid_status hitgrid_hits_total(const hitgrid_hits* hits, uint32_t* casts, uint64_t* total,
                                  hitgrid_error* error) {
  return guarded(error, [&] {
    required(casts, "casts") = required(hits, "hits").answered;
    required(total, "total") = hits->total();
  });
}

hitgrid_status hitgrid_hits_copy(const hitgrid_hits* hits, uint64_t* starts, uint32_t* slots, uint32_t* casts,
                                 uint64_t room, hitgrid_error* error) {
  return guarded(error, [&] {
    const std::size_t total = required(hits, "hits").total();
    if ((slots != nullptr || casts != nullptr) && room < total)
      throw InputError("there is room for " + std::to_string(room) + " hits, but there are " +
                       std::to_string(total));
    std::size_t written = 0;
    for (std::uint32_t cast = 0; cast < hits->answered; ++cast) {
      // A batch's lists lie in the order in which it answered them, so the processor cannot guess the next.
      const std::span<const Slot> later = hits->of(std::min(cast + 8, hits->answered - 1));
      for (std::size_t hit = 0; hit < std::min<std::size_t>(later.size(), 128); hit += 16)
        detail::prefetch(&later[hit]);
      const std::span<const Slot> found = hits->of(cast);
      if (starts != nullptr) starts[cast] = written;
      if (slots != nullptr) std::ranges::copy(found, slots + written);
      if (casts != nullptr) std::fill_n(casts + written, found.size(), cast);
      written += found.size();
    }
    if (starts != nullptr) starts[hits->answered] = written;
  });
}

hitgrid_status hitgrid_hits_view(hitgrid_hits* hits, const uint32_t** slots, uint64_t* starts,
                                 uint32_t* counts, hitgrid_error* error) {
  return guarded(error, [&] {
    const auto firsts = array_of(starts, required(hits, "hits").answered, "starts");
    const auto sizes = array_of(counts, hits->answered, "counts");
    std::span<const Slot> lowest;
    std::uint64_t end = 0;
    for (std::size_t cast = 0; cast < firsts.size(); ++cast) {
      const std::span<const Slot> found = hits->of(cast);
      firsts[cast] = reinterpret_cast<std::uintptr_t>(found.data()) / sizeof(Slot);
      sizes[cast] = static_cast<std::uint32_t>(found.size());
      if (found.empty()) continue;
      if (lowest.empty() || std::less<>()(found.data(), lowest.data())) lowest = found;
      end = std::max<std::uint64_t>(end, firsts[cast] + found.size());
    }
    const std::uint64_t begin = reinterpret_cast<std::uintptr_t>(lowest.data()) / sizeof(Slot);
    if (end - begin == hits->total()) {
      for (std::size_t cast = 0; cast < firsts.size(); ++cast)
        firsts[cast] = sizes[cast] > 0 ? firsts[cast] - begin : 0;
      required(slots, "slots") = lowest.data();
      return;
    }
    // The lists do not lie side by side, which HitLists never promises.
    hits->found.clear();
    for (std::size_t cast = 0; cast < firsts.size(); ++cast) {
      firsts[cast] = hits->found.size();
      hits->found.insert(hits->found.end(), hits->of(cast).begin(), hits->of(cast).end());
    }
    required(slots, "slots") = hits->found.data();
  });
}
