#include "scenes/scenes.hpp"

namespace hitgrid::sandbox {

std::vector<Area> town_areas() {
  return {
      {.id = 1,
       .name = "Chang'an",
       .vertices = {{-760, -520}, {-80, -640}, {700, -560}, {820, 60}, {640, 600}, {-160, 680}, {-800, 480}}},
      {.id = 2,
       .name = "West Market",
       .vertices = {{-520, -170}, {-110, -200}, {-60, -20}, {-90, 190}, {-380, 250}, {-560, 110}}},
      {.id = 3, .name = "Tea House", .vertices = {{-365, 70}, {-265, 60}, {-255, 150}, {-355, 165}}},
      {.id = 4,
       .name = "Palace",
       .vertices = {{110, -185}, {600, -195}, {620, 330}, {330, 350}, {320, 195}, {120, 180}}},
      {.id = 5,
       .name = "Lotus Pond",
       .vertices = {{135, -140}, {175, -168}, {250, -165}, {285, -125}, {235, -92}, {160, -98}}},
      {.id = 6, .name = "South Gate", .vertices = {{-140, -600}, {100, -590}, {90, -400}, {-130, -410}}},
  };
}

}  // namespace hitgrid::sandbox
