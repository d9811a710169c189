#pragma once

#include <cmath>
#include <hitgrid/geometry/strided.hpp>
#include <hitgrid/hits/detail/memory.hpp>

namespace hitgrid::detail {

/// One number for each slot, without loss: in floats for as long as every value is one, else in doubles.
class Column {
 public:
  std::size_t size() const { return wide_ ? doubles_.size() : floats_.size(); }
  double operator[](std::size_t index) const { return wide_ ? doubles_[index] : floats_[index]; }

  bool holds_doubles() const { return wide_; }
  const float* floats() const { return floats_.data(); }
  const double* doubles() const { return doubles_.data(); }
  Numbers numbers() const { return wide_ ? Numbers(doubles()) : Numbers(floats()); }
  void* data() { return wide_ ? static_cast<void*>(doubles_.data()) : floats_.data(); }

  /// Makes room for `count` values, which are then to be written.
  void reset(std::size_t count, bool wide) {
    wide_ = wide;
    if (wide) {
      size_for_overwrite(doubles_, count);
      floats_ = std::vector<float>();
    } else {
      size_for_overwrite(floats_, count);
      doubles_ = std::vector<double>();
    }
  }

  void grow(std::size_t count, float filler) {
    if (wide_) {
      grow_to(doubles_, count, static_cast<double>(filler));
    } else {
      grow_to(floats_, count, filler);
    }
  }

  void set(std::size_t index, double value) {
    if (!wide_ && static_cast<float>(value) != value && !std::isnan(value)) {
      doubles_.assign(floats_.begin(), floats_.end());
      floats_ = std::vector<float>();
      wide_ = true;
    }
    if (wide_) {
      doubles_[index] = value;
    } else {
      floats_[index] = static_cast<float>(value);
    }
  }

  std::size_t memory_bytes() const { return bytes_of(floats_, doubles_); }

 private:
  std::vector<float> floats_;
  std::vector<double> doubles_;
  bool wide_ = false;
};

}  // namespace hitgrid::detail
