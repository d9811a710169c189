#include <hitgrid/geometry/detail/checks.hpp>
#include <hitgrid/hits/detail/batch.hpp>
#include <numeric>

namespace hitgrid::detail {
namespace {

void check(const Cast& cast, std::size_t number) {
  try {
    validate(cast);
  } catch (const InputError& error) {
    throw InputError("cast " + std::to_string(number) + " of the batch: " + error.what());
  }
}

}  // namespace

void Batch::check_and_order(const Resolver&, std::span<const Cast> casts, Executor*) {
  for (std::size_t number = 0; number < casts.size(); ++number) check(casts[number], number);
  order_.resize(casts.size());
  std::iota(order_.begin(), order_.end(), 0);
}

void Batch::answer_part(const Resolver& resolver, std::span<const Cast> casts, const QueryOptions& options,
                        std::size_t part, std::size_t parts) {
  HitBuffer hits(parts_[part].slots);
  Work work;
  const Range range = part_of(casts.size(), part, parts);
  for (std::size_t turn = range.begin; turn < range.end; ++turn) {
    const std::size_t number = order_[turn];
    const std::size_t first = hits.size();
    resolver.answer({casts[number], number, options, hits, work});
    lists_[number] = {first, static_cast<std::uint32_t>(hits.size() - first),
                      static_cast<std::uint32_t>(part)};
  }
  parts_[part].work = work;
}

void Batch::run(const Resolver& resolver, std::span<const Cast> casts, const QueryOptions& options,
                Executor* executor) {
  check_count("the number of casts", casts.size());
  check_and_order(resolver, casts, executor);
  const std::size_t parts = parts_for(executor, casts.size(), resolver.indexed() ? 128 : 1, 8);
  if (parts_.size() < parts) parts_.resize(parts);
  lists_.resize(casts.size());
  total_hits_ = 0;
  try {
    run_parts(executor, parts, [&](std::size_t part) { answer_part(resolver, casts, options, part, parts); });
  } catch (...) {
    lists_.clear();
    throw;
  }
  for (std::size_t part = 0; part < parts; ++part) {
    const Work& work = parts_[part].work;
    total_hits_ += work.hits;
    if (options.work == nullptr) continue;
    options.work->cells_visited += work.cells_visited;
    options.work->agents_tested += work.agents_tested;
    options.work->hits += work.hits;
  }
}

}  // namespace hitgrid::detail
