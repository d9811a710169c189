#pragma once

#include <cstddef>
#include <cstring>

namespace hitgrid {

/// One float or double field of the caller's own array of structs, read in place:
/// `Numbers(&players[0].x, sizeof(Player))`.
class Numbers {
 public:
  Numbers() = default;
  Numbers(const float* first, std::size_t stride = sizeof(float)) : first_(first), stride_(stride) {}
  Numbers(const double* first, std::size_t stride = sizeof(double))
      : first_(first), stride_(stride), doubles_(true) {}

  explicit operator bool() const { return first_ != nullptr; }
  const void* first() const { return first_; }
  std::size_t stride() const { return stride_; }
  bool holds_doubles() const { return doubles_; }

  double operator[](std::size_t index) const { return doubles_ ? read<double>(index) : read<float>(index); }

 private:
  template <class Number>
  double read(std::size_t index) const {
    Number value;
    std::memcpy(&value, static_cast<const char*>(first_) + index * stride_, sizeof value);
    return value;
  }

  const void* first_ = nullptr;
  std::size_t stride_ = 0;
  bool doubles_ = false;
};

/// The same for a field of one fixed type.
template <class Value>
class Strided {
 public:
  Strided() = default;
  Strided(const Value* first, std::size_t stride = sizeof(Value)) : first_(first), stride_(stride) {}

  explicit operator bool() const { return first_ != nullptr; }

  Value operator[](std::size_t index) const {
    Value value;
    std::memcpy(&value, static_cast<const char*>(first_) + index * stride_, sizeof value);
    return value;
  }

 private:
  const void* first_ = nullptr;
  std::size_t stride_ = 0;
};

}  // namespace hitgrid
