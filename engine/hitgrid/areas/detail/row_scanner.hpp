#pragma once

#include <hitgrid/areas/detail/map_state.hpp>
#include <hitgrid/areas/scanline.hpp>

namespace hitgrid::detail {

/// Works out rows of a scanline table, from the bottom up. The outlines say where the answer may change, and
/// the exact index says what it is in between, so the table cannot disagree with the index at a centre.
class RowScanner {
 public:
  RowScanner(const MapState& map, CellSize cell);

  /// The rows whose centre line some outline reaches, in order.
  const std::vector<RowBand>& occupied() const { return occupied_; }
  /// No table has more runs than this.
  double most_runs() const { return most_runs_; }

  /// Fills `runs`, and returns the last row known to have the same. Rows must rise from call to call.
  std::int64_t scan(std::int64_t row, std::vector<AreaRun>& runs);
  void rewind();

 private:
  /// An edge or a curve, and the rows that it reaches.
  struct OutlinePart {
    RowBand rows;
    const Outline* outline;
    std::size_t edge;
  };

  void add_part(const Box& bounds, const Outline& outline, std::size_t edge);
  void add_breaks(const OutlinePart& part, double y);
  std::int64_t last_alike(const OutlinePart& part, std::int64_t row) const;

  const MapState& map_;
  CellSize cell_;
  std::vector<OutlinePart> parts_;  ///< By first row.
  std::vector<RowBand> occupied_;
  double most_runs_ = 0;
  std::size_t next_ = 0;
  std::vector<OutlinePart> active_;
  std::vector<std::int64_t> breaks_;
};

/// Whether the outline holds the centre of any cell. Takes time by the rows that it spans.
bool holds_a_centre(const Area& area, CellSize cell);

}  // namespace hitgrid::detail
