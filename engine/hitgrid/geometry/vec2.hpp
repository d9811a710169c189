#pragma once

#include <cmath>
#include <limits>

namespace hitgrid {

/// A point or an offset on the ground plane, in the game's own units.
struct Vec2 {
  double x = 0;
  double y = 0;

  friend constexpr bool operator==(Vec2, Vec2) = default;
};

constexpr Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
constexpr Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
constexpr Vec2 operator*(Vec2 a, double factor) { return {a.x * factor, a.y * factor}; }
constexpr double dot(Vec2 a, Vec2 b) { return a.x * b.x + a.y * b.y; }
/// Positive when `b` lies to the left of `a`.
constexpr double cross(Vec2 a, Vec2 b) { return a.x * b.y - a.y * b.x; }
/// `a` after a quarter turn from +x towards +y.
constexpr Vec2 left_of(Vec2 a) { return {-a.y, a.x}; }
/// `a` after the turn that takes +x to the unit vector `forward`.
constexpr Vec2 turned_by(Vec2 a, Vec2 forward) { return forward * a.x + left_of(forward) * a.y; }
inline double length(Vec2 a) { return std::sqrt(dot(a, a)); }
inline double distance(Vec2 a, Vec2 b) { return length(a - b); }

/// A closed box along the axes. It starts empty.
struct Box {
  Vec2 min{std::numeric_limits<double>::infinity(), std::numeric_limits<double>::infinity()};
  Vec2 max{-std::numeric_limits<double>::infinity(), -std::numeric_limits<double>::infinity()};

  constexpr bool empty() const { return min.x > max.x || min.y > max.y; }
  constexpr Vec2 size() const { return max - min; }
  constexpr Vec2 centre() const { return (min + max) * 0.5; }
  constexpr bool contains(Vec2 p) const {
    return p.x >= min.x && p.x <= max.x && p.y >= min.y && p.y <= max.y;
  }
  constexpr bool overlaps(const Box& other) const {
    return min.x <= other.max.x && other.min.x <= max.x && min.y <= other.max.y && other.min.y <= max.y;
  }
  constexpr Box grown(double margin) const {
    return {min - Vec2{margin, margin}, max + Vec2{margin, margin}};
  }
  constexpr void include(Vec2 p) {
    min = {p.x < min.x ? p.x : min.x, p.y < min.y ? p.y : min.y};
    max = {p.x > max.x ? p.x : max.x, p.y > max.y ? p.y : max.y};
  }

  friend constexpr bool operator==(const Box&, const Box&) = default;
};

}  // namespace hitgrid
