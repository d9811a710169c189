#include <hitgrid/c/boundary.hpp>
#include <hitgrid/geometry/checks.hpp>
#include <hitgrid/hits/agent_index.hpp>
#include <limits>

using namespace hitgrid;
using namespace hitgrid::c;

struct hitgrid_hits {
  std::vector<Cast> casts;
  std::vector<Slot> single;  ///< One cast skips the planning of a batch.
  HitLists lists;
  std::uint32_t answered = 0;
};

hitgrid_status hitgrid_index_create(const hitgrid_method* method, hitgrid_index** index,
                                    hitgrid_error* error) {
  return guarded(error, [&] {
    required(index, "index") = nullptr;
    *index = new hitgrid_index{AgentIndex(method_of(method))};
  });
}

void hitgrid_index_destroy(hitgrid_index* index) { delete index; }

hitgrid_status hitgrid_index_set(hitgrid_index* index, uint32_t slot, double x, double y, double body,
                                 uint32_t layers, hitgrid_error* error) {
  return guarded(error, [&] { required(index, "index").agents.set(slot, {{x, y}, body, layers}); });
}

hitgrid_status hitgrid_index_set_3d(hitgrid_index* index, uint32_t slot, double x, double y, double body,
                                    uint32_t layers, double elevation, double height, hitgrid_error* error) {
  return guarded(
      error, [&] { required(index, "index").agents.set(slot, {{x, y}, body, layers, elevation, height}); });
}

hitgrid_status hitgrid_index_remove(hitgrid_index* index, uint32_t slot, hitgrid_error* error) {
  return guarded(error, [&] { required(index, "index").agents.remove(slot); });
}

hitgrid_status hitgrid_index_assign(hitgrid_index* index, const hitgrid_agents* agents,
                                    hitgrid_error* error) {
  return guarded(error, [&] { required(index, "index").agents.assign(agent_arrays_of(agents)); });
}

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
    hits->casts.clear();
    for (std::uint32_t cast = 0; cast < count; ++cast) {
      hits->casts.push_back(cast_of(read_struct(casts, "casts", cast)));
    }
    if (count == 1) {
      agents.query(hits->casts.front(), hits->single, options_of(options));
    } else {
      agents.query(hits->casts, hits->lists, options_of(options));
    }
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
    const std::span<const Slot> found = hits->answered == 1 ? hits->single : hits->lists[cast];
    required(slots, "slots") = found.data();
    *count = static_cast<std::uint32_t>(found.size());
  });
}

hitgrid_status hitgrid_gap(const hitgrid_cast* cast, double x, double y, double body, double* gap,
                           hitgrid_error* error) {
  return guarded(error, [&] {
    const Cast ours = cast_of(read_struct(cast, "cast"));
    if (ours.shape.kind == ShapeKind::stencil) throw InputError("a stencil cast has no gap");
    validate(ours);
    validate(Agent{{x, y}, body});
    required(gap, "gap") = hit_gap(ours, {{x, y}, body}).value_or(std::numeric_limits<double>::infinity());
  });
}

hitgrid_status hitgrid_index_ruling(const hitgrid_index* index, const hitgrid_cast* cast, uint32_t slot,
                                    const hitgrid_query* options, hitgrid_ruling* ruling,
                                    hitgrid_error* error) {
  static_assert(static_cast<int>(Reason::limit) == HITGRID_REASON_LIMIT);
  return guarded(error, [&] {
    const AgentIndex& agents = required(index, "index").agents;
    const Cast ours = cast_of(read_struct(cast, "cast"));
    const Ruling found = agents.ruling(ours, slot, options_of(options));
    write_struct(ruling, "ruling",
                 {.reason = static_cast<std::uint32_t>(found.reason),
                  .gap = hit_gap(ours, *agents.find(slot)).value_or(std::numeric_limits<double>::quiet_NaN()),
                  .x = found.blocker.point.x,
                  .y = found.blocker.point.y,
                  .wall = found.blocker.wall});
  });
}
