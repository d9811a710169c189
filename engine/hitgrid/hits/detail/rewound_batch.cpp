#include <algorithm>
#include <hitgrid/geometry/checks.hpp>
#include <hitgrid/hits/detail/rewound_batch.hpp>
#include <hitgrid/hits/detail/rewound_world.hpp>
#include <hitgrid/hits/detail/tasks.hpp>

namespace hitgrid::detail {

void RewoundBatch::check(const History& history, std::span<const Cast> casts, const QueryOptions& options) {
  check_count("the number of casts", casts.size());
  for (std::size_t number = 0; number < casts.size(); ++number) {
    try {
      if (!is_obviously_valid(casts[number])) validate(casts[number]);
      history.moment(rewind_of(options, number));
    } catch (const InputError& error) {
      throw InputError("cast " + std::to_string(number) + " of the batch: " + error.what());
    }
  }
}

void RewoundBatch::run(const Resolver& present, const History& history, std::span<const Cast> casts,
                       const QueryOptions& options, Executor* executor) {
  const std::size_t parts = parts_for(executor, casts.size(), 32, 8);
  const auto answer_part = [&](std::size_t part) {
    HitBuffer hits = lists_.buffer(part);
    Work work;
    const Range range = part_of(casts.size(), part, parts);
    for (const auto& [time, y, number] : std::span(order_).subspan(range.begin, range.size())) {
      const std::size_t first = hits.size();
      const CastQuery query{casts[number], number, options, hits, work};
      const std::optional<Moment> past = history.moment(rewind_of(options, number));
      past ? RewoundWorld(present, *past).answer(query) : present.answer(query);
      lists_.end_list(number, part, first, hits.size());
    }
    lists_.work(part) = work;
  };
  try {
    order_.clear();
    for (std::uint32_t number = 0; number < casts.size(); ++number) {
      const Snapshot* const snapshot = history.moment(rewind_of(options, number)).value_or(Moment{}).before;
      order_.emplace_back(snapshot != nullptr ? snapshot->time : unlimited, landing_point(casts[number]).y,
                          number);
    }
    std::ranges::sort(order_);
    lists_.start(casts.size(), parts);
    run_parts(executor, parts, answer_part);
  } catch (...) {
    lists_.clear();
    throw;
  }
  lists_.finish(options.work);
}

}  // namespace hitgrid::detail
