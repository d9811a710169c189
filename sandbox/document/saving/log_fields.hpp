#pragma once

#include "document/log_origin.hpp"
#include "io/toml/archive.hpp"

namespace hitgrid::sandbox {

/// The fields of the table `log`. Its paths lead from the folder of `scene_path`, unless that is empty.
void describe(Archive& archive, LogOrigin& origin, const std::string& scene_path);

/// The table `conventions`, unless they are ours.
void describe_conventions(Archive& archive, io::Conventions& conventions);

/// The fields `open_doors` and `door_maps`, unless no door is open.
void describe_open_doors(Archive& archive, io::DoorHistory::Open& open);

/// The lists `note` and `doors`.
void describe_log_events(Archive& archive, Scene& scene);

/// How a scene's casts differ from those of its log.
struct CastChanges {
  std::vector<io::Id> left_out;  ///< Of the log's casts. Sorted.
  std::vector<SceneCast> own;
};
/// `read` is sorted by id.
CastChanges changes_of(std::span<const SceneCast> read, std::span<const SceneCast> casts);
std::vector<SceneCast> with_changes(std::span<const SceneCast> read, CastChanges changes);

}  // namespace hitgrid::sandbox
