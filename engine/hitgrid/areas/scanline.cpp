#include <bit>
#include <hitgrid/areas/detail/row_scanner.hpp>
#include <hitgrid/geometry/checks.hpp>

namespace hitgrid {
namespace {

[[noreturn]] void refuse(CellSize cell, const std::string& what) {
  throw InputError("with cells of " + to_text(cell.width) + " by " + to_text(cell.height) +
                   ", the scanline table would pass the limit of 16 million " + what + "; use larger cells");
}

std::int64_t height_of(RowBand band) { return band.last_row - band.first_row + 1; }

/// Refuses at once a table that is far past the limit, judging by evenly spread rows.
void check_estimate(detail::RowScanner& scanner, std::int64_t rows, CellSize cell) {
  const std::int64_t stride = rows / 512 + 1;
  if (scanner.most_runs() <= max_count || stride == 1) return;
  std::vector<AreaRun> runs;
  std::size_t estimate = 0;
  std::int64_t skip = 0;
  for (const RowBand& band : scanner.occupied()) {
    for (; skip < height_of(band); skip += stride) {
      const std::size_t previous = runs.size();
      scanner.scan(band.first_row + skip, runs);
      // The rows between two samples count as the smaller one, so one busy row cannot inflate the estimate.
      estimate += std::min(previous, runs.size()) * stride;
      if (estimate > max_count + max_count / 16) refuse(cell, "runs");
    }
    skip -= height_of(band);
  }
  scanner.rewind();
}

}  // namespace

struct ScanlineTable::State {
  /// A stretch of `columns` and `areas`. It begins with a run of no area from minus infinity.
  struct Row {
    std::uint32_t first = 0;
    std::uint32_t count = 1;
  };
  /// Consecutive elements of `rows`. Wide gaps between areas lie between blocks, and cost nothing.
  struct Block {
    RowBand band;
    std::size_t offset = 0;
  };

  Row row_at(std::int64_t number) const {
    const Block* block = blocks.data();
    if (blocks.size() != 1) {
      const auto found =
          std::ranges::lower_bound(blocks, number, {}, [](const Block& each) { return each.band.last_row; });
      if (found == blocks.end()) return {};
      block = &*found;
    }
    if (number < block->band.first_row || number > block->band.last_row) return {};
    return rows[block->offset + (number - block->band.first_row)];
  }

  Row store(const std::vector<AreaRun>& runs) {
    if (runs.empty()) return {};
    const Row row{static_cast<std::uint32_t>(columns.size()), static_cast<std::uint32_t>(runs.size() + 1)};
    columns.push_back(columns.front());
    areas.push_back(no_area);
    for (const AreaRun& run : runs) {
      columns.push_back(static_cast<double>(run.column));
      areas.push_back(run.area);
    }
    search_steps = std::max(search_steps, static_cast<int>(std::bit_width(runs.size())));
    return row;
  }

  void add_band(detail::RowScanner& scanner, RowBand band, std::int64_t widest_gap) {
    if (blocks.empty() || band.first_row - blocks.back().band.last_row > widest_gap) {
      blocks.push_back({band, rows.size()});
    }
    Block& block = blocks.back();
    block.band.last_row = band.last_row;
    rows.resize(block.offset + (band.first_row - block.band.first_row));
    std::vector<AreaRun> runs;
    std::vector<AreaRun> previous;
    Row stored;
    for (std::int64_t row = band.first_row; row <= band.last_row;) {
      const std::int64_t alike = std::min(scanner.scan(row, runs), band.last_row) - row + 1;
      run_count += runs.size() * alike;
      row_count += runs.empty() ? 0 : alike;
      if (run_count > max_count) refuse(cell, "runs");
      if (runs != previous) stored = store(runs);
      rows.insert(rows.end(), alike, stored);
      runs.swap(previous);
      row += alike;
    }
  }

  CellSize cell;
  std::vector<Block> blocks;
  std::vector<Row> rows;
  /// As doubles, which hold every column exactly and spare a lookup its rounding down.
  std::vector<double> columns{-std::numeric_limits<double>::infinity()};
  std::vector<AreaIndex> areas{no_area};
  int search_steps = 0;
  std::size_t row_count = 0;
  std::size_t run_count = 0;
};

ScanlineTable::ScanlineTable(const AreaMap& map, CellSize cell) {
  validate(cell);
  detail::RowScanner scanner(detail::MapState::of(map), cell);
  std::int64_t rows = 0;
  for (const RowBand& band : scanner.occupied()) rows += height_of(band);
  if (rows > static_cast<std::int64_t>(max_count)) refuse(cell, "rows");
  check_estimate(scanner, rows, cell);

  auto state = std::make_shared<State>();
  state->cell = cell;
  for (const RowBand& band : scanner.occupied()) {
    // Filling narrow gaps at most doubles the rows, and leaves most maps with one block.
    state->add_band(scanner, band, (rows + 256) / std::ssize(scanner.occupied()));
  }
  state->rows.shrink_to_fit();
  state->columns.shrink_to_fit();
  state->areas.shrink_to_fit();
  state_ = std::move(state);
}

AreaIndex ScanlineTable::innermost(Vec2 point) const {
  const State& state = *state_;
  const double x = point.x / state.cell.width;
  const double y = point.y / state.cell.height;
  if (!(std::abs(y) < 1e18)) return no_area;
  const auto whole = static_cast<std::int64_t>(y);
  const State::Row row = state.row_at(whole - (y < static_cast<double>(whole) ? 1 : 0));
  // Every row takes the same number of steps, so the search has no branch to mispredict.
  const double* columns = state.columns.data();
  std::size_t run = row.first;
  std::size_t count = row.count;
  for (int step = 0; step < state.search_steps; ++step) {
    const std::size_t half = count / 2;
    run = x >= columns[run + half] ? run + half : run;
    count -= half;
  }
  return state.areas[run];
}

std::vector<AreaRun> ScanlineTable::runs(std::int64_t row) const {
  const State::Row stored = state_->row_at(row);
  std::vector<AreaRun> found;
  for (std::size_t run = stored.first + 1; run < stored.first + stored.count; ++run) {
    found.push_back({static_cast<std::int64_t>(state_->columns[run]), state_->areas[run]});
  }
  return found;
}

std::vector<RowBand> ScanlineTable::bands() const {
  std::vector<RowBand> found;
  for (const State::Block& block : state_->blocks) {
    std::uint32_t previous = 0;
    for (std::int64_t row = block.band.first_row; row <= block.band.last_row; ++row) {
      const std::uint32_t first = state_->rows[block.offset + (row - block.band.first_row)].first;
      if (first != 0 && first != previous) found.push_back({row, row});
      if (first != 0) found.back().last_row = row;
      previous = first;
    }
  }
  return found;
}

CellSize ScanlineTable::cell() const { return state_->cell; }

std::size_t ScanlineTable::row_count() const { return state_->row_count; }

std::size_t ScanlineTable::run_count() const { return state_->run_count; }

std::size_t ScanlineTable::memory_bytes() const {
  return sizeof(State) + state_->blocks.capacity() * sizeof(State::Block) +
         state_->rows.capacity() * sizeof(State::Row) + state_->columns.capacity() * sizeof(double) +
         state_->areas.capacity() * sizeof(AreaIndex);
}

}  // namespace hitgrid
