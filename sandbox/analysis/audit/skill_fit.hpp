#pragma once

#include "analysis/audit/size_fit.hpp"
#include "io/encounter/answers.hpp"

namespace hitgrid::sandbox {

/// The casts that have one skill's name, shape and rule.
struct SkillCasts {
  std::string name;                  ///< Without a skill, the shape in words: "fan, radius 100, angle 45"
  std::vector<std::uint32_t> casts;  ///< Places in `Encounter::casts`.
};

/// The most used first. Stencils, chains and shots in flight have no one border, and are left out.
std::vector<SkillCasts> skills_in(const io::Encounter& encounter);

/// An agent as one cast met it.
struct SkillPoint {
  Agent agent;  ///< In the shape's own frame: x ahead, y to the left.
  double extra_reach = 0;
  bool answered = false;
  bool declared_hit = false;
  std::uint32_t cast = 0;
  Slot slot = 0;
};

struct SizeFit {
  ShapeSize size;
  double declared = 0;
  double fitted = 0;
  /// The sizes that fit as well, with the others as fitted. An end that no answer limits is absent.
  std::optional<double> least;
  std::optional<double> most;
};

struct SkillFit {
  std::string name;
  std::size_t casts = 0;  ///< That gave points: all, unless they are very many.
  Cast declared;          ///< At the origin, facing +x.
  Cast fitted;
  std::vector<SizeFit> sizes;
  /// The server's hits, and the agents near the shape that it missed though no filter or limit spared them.
  std::vector<SkillPoint> points;
  std::size_t hits = 0;
  std::size_t wrong_as_declared = 0;
  std::size_t wrong_as_fitted = 0;

  /// Around both shapes, the cast's own place, and the points that are near them.
  Box bounds() const;
  /// "radius 110 (declared 100)", for those that differ.
  std::string changes() const;
  /// What the fit shows, in a sentence.
  std::string verdict() const;
};

/// The sizes that give the most of the server's answers. A declared size is kept unless another does better.
SkillFit fit_skill(const io::Encounter& encounter, const io::Answers& answers, const SkillCasts& skill,
                   CellSize cell = {});

}  // namespace hitgrid::sandbox
