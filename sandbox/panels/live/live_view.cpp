#include "panels/live/live_view.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "panels/kit/fields.hpp"
#include "panels/kit/report.hpp"
#include "panels/kit/words.hpp"
#include "panels/shared/fault_view.hpp"

namespace hitgrid::sandbox {
namespace {

constexpr std::size_t most_live_warnings = 2;

std::string span_text(double seconds) {
  return seconds < 120    ? fmt::format("{:.0f} s", seconds)
         : seconds < 7200 ? fmt::format("{:.0f} min", seconds / 60)
                          : fmt::format("{:.0f} h", std::min(seconds / 3600, 1e6));
}

}  // namespace

void LiveView::follow(const ImportRequest& request) {
  auto follower = std::make_unique<StreamFollower>(request);
  ui_.open(follower->empty_scene());
  follower_ = std::move(follower);
  scene_number_ = ui_.scenes_opened();
  status_ = {};
  shown_.reset();
  cell_ = ui_.scene().grid.cell;
  at_now_ = true;
  returning_ = false;
  passed_fault_ = -unbounded;
  ui_.playback.waits_at = -unbounded;
}

bool LiveView::wants_part() const {
  if (!ui_.scene().followed) return returning_;
  if (!shown_) return true;
  if (!ui_.playback.playing) return false;
  // A past that the stream has dropped plays on to its end.
  const bool still_kept =
      status_.restarts == shown_->status.restarts && status_.kept_from <= ui_.frame().time;
  return at_now_ || still_kept || ui_.frame().time >= shown_->settled || ui_.world.at_end_of_log();
}

void LiveView::show_part(StreamPart part) {
  const std::shared_ptr<const Scene> before = ui_.world.shared_scene();
  const CellSize last_cell = std::exchange(cell_, part.scene.grid.cell);
  ui_.document.carry_on(with_later_part(*before, std::exchange(part.scene, {}), last_cell));
  const Scene& scene = *ui_.document.scene();
  for (std::optional<Slot>* slot : {&ui_.agent, &ui_.playback.pause_on_hit_of}) {
    if (*slot) *slot = scene.source->slot_of(before->id_of(**slot));
  }
  if (const SceneCast* selected = ui_.selected_cast()) {
    const auto same = std::ranges::find_if(scene.casts, [&](const SceneCast& cast) {
      return cast.id == selected->id && cast.time == selected->time;
    });
    ui_.cast =
        same != scene.casts.end() ? std::optional<std::size_t>(same - scene.casts.begin()) : std::nullopt;
  }
  ui_.world.carry_on(ui_.document.scene(), ui_.cast);
  const bool first = !shown_;
  if (!first && shown_->status.restarts != part.status.restarts) passed_fault_ = -unbounded;
  shown_ = std::move(part);
  returning_ = false;
  if (at_now_) catch_up();
  if (!first) return;
  const Box seen = ui_.world.bounds();
  ui_.fly_to(seen.grown(0.05 * length(seen.size())));
}

// It plays one interval behind the last judged cast, so that it does not stand still between two parts.
void LiveView::catch_up() {
  const double lead = std::min(shown_->interval, 2.0);
  if (ui_.frame().time < shown_->settled - 2 * lead - 0.5) ui_.world.jump_to(shown_->settled - lead);
}

void LiveView::pause_if_fault_passed() {
  const LoggedFault* next = nullptr;
  double latest = -unbounded;
  for (const LoggedFault& fault : shown_->faults.all()) {
    if (fault.moment > ui_.frame().time) continue;
    latest = std::max(latest, fault.moment);
    if (fault.moment > passed_fault_ && (next == nullptr || fault.moment < next->moment)) next = &fault;
  }
  passed_fault_ = latest;
  // The last step of a stream that has ended pauses it too.
  if (!pause_on_fault || next == nullptr || !(ui_.playback.playing || (at_now_ && ui_.world.at_end_of_log())))
    return;
  passed_fault_ = next->moment;
  ui_.playback.playing = false;
  ui_.playback.reason = next->sentence();
  go_to_fault(ui_, *next);
}

void LiveView::advance() {
  if (follower_ && ui_.scenes_opened() != scene_number_) {
    follower_.reset();
    shown_.reset();
  }
  if (!follower_) return;
  status_ = follower_->status();
  if (at_now_ && ui_.playback.playing) view_at_now_ = ui_.camera;
  if (std::optional<StreamPart> part = wants_part() ? follower_->take_part() : std::nullopt) {
    const bool jumping = returning_;
    show_part(std::move(*part));
    if (jumping) passed_fault_ = unbounded;
  }
  const bool followed = ui_.scene().followed;
  if (shown_ && followed) {
    if (ui_.faults.revision() != shown_->faults.revision()) ui_.faults = shown_->faults;
    if (!returning_) pause_if_fault_passed();
  }
  returning_ = returning_ && (ui_.playback.playing || !followed);
  at_now_ = at_now_ && (ui_.playback.playing || !shown_) && (followed || returning_);
  if (!followed || (shown_ && shown_->last)) {
    ui_.playback.waits_at.reset();
  } else if (shown_) {
    ui_.playback.waits_at = status_.state == StreamState::quiet ? unbounded : shown_->settled;
  }
}

bool LiveView::can_go_to_now() const { return follower_ && !at_now_ && !(shown_ && shown_->last); }

void LiveView::back_to_now() {
  if (!can_go_to_now()) return;
  const auto go = [this] {
    if (!follower_) return;
    if (!ui_.scene().followed) ui_.document.mark_saved({});
    at_now_ = returning_ = ui_.playback.playing = true;
    ui_.playback.reason.clear();
    ui_.cast.reset();
    ui_.agent.reset();
    ui_.camera.centre = view_at_now_.centre;
    ui_.camera.zoom = view_at_now_.zoom;
    // The part that waits is as old as the pause.
    follower_->renew_part();
  };
  ui_.scene().followed ? go() : ui_.replace_scene(go);
}

std::pair<std::string, Colour> LiveView::state_words() const {
  if (status_.state == StreamState::failed) return {"Stopped", palette::error};
  if (status_.state == StreamState::ended) return {"Ended", palette::dim};
  if (!shown_) return {"Waiting", palette::dim};
  if (!at_now_ && status_.restarts != shown_->status.restarts) return {"An earlier run", palette::accent};
  if (!at_now_) return {span_text(std::max(0.0, status_.now - ui_.frame().time)) + " ago", palette::accent};
  if (status_.state == StreamState::behind) return {"Behind", palette::missed};
  return status_.state == StreamState::quiet ? std::pair("Quiet", palette::dim)
                                             : std::pair("Live", palette::good);
}

std::string LiveView::counts_sentence() const {
  if (!shown_ && status_.casts == 0) return "No agent has come.";
  std::string sentence =
      fmt::format("{} in {}", counted(status_.faults, "fault"), counted(status_.casts, "cast"));
  if (shown_ && !at_now_ && status_.faults > shown_->status.faults)
    sentence += fmt::format(", {} since you left",
                            grouped(static_cast<double>(status_.faults - shown_->status.faults)));
  if (status_.kept_from > -unbounded)
    sentence += fmt::format(". The last {} are kept", span_text(status_.now - status_.kept_from));
  return sentence + ".";
}

std::vector<std::string> LiveView::warnings() const {
  std::vector<std::string> lines;
  if (status_.state == StreamState::failed) lines.push_back(status_.error);
  if (status_.state == StreamState::behind)
    lines.emplace_back("More has been written than is read so far, so this is not yet the present.");
  lines.insert(lines.end(), status_.notices.begin(), status_.notices.end());
  return lines;
}

void LiveView::show_bar(Box& room) {
  if (!follower_) return;
  constexpr Vec2 padding{12, 6};
  const std::vector<std::string> lines = warnings();
  const std::size_t rows = std::min(lines.size(), most_live_warnings);
  Box bar = room;
  room.min.y = bar.max.y =
      room.min.y + std::round(ImGui::GetFrameHeight() + pt(2 * padding.y) +
                              static_cast<double>(rows) * ImGui::GetTextLineHeightWithSpacing());
  begin_pane("live", bar, palette::bar, padding,
             ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
  const float controls = pt(244);
  const auto [state, colour] = state_words();
  ImGui::AlignTextToFramePadding();
  text(state, colour);
  ImGui::SameLine();
  const std::string counts = counts_sentence();
  text(elided(counts, ImGui::GetContentRegionAvail().x - controls));
  tooltip(counts);
  ImGui::SameLine(ImGui::GetWindowWidth() - controls - pt(padding.x - 8));
  const float row_top = ImGui::GetCursorPosY();
  ImGui::SetCursorPosY(row_top + (ImGui::GetFrameHeight() - ImGui::GetTextLineHeight()) / 2 - pt(1));
  check_field("Pause on a fault", pause_on_fault);
  ImGui::SetCursorPos({ImGui::GetWindowWidth() - pt(padding.x + 98), row_top});
  if (button("Back to now", can_go_to_now(), pt(98))) ui_.later([this] { back_to_now(); });
  tooltip("Goes on from the newest events (End)");

  std::string all;
  for (const std::string& line : lines) all += (all.empty() ? "" : "\n") + line;
  for (std::size_t row = 0; row < rows; ++row) {
    const std::string more =
        row + 1 == rows && lines.size() > rows ? fmt::format("  +{}", lines.size() - rows) : "";
    const WithFont font(Font::small);
    text(elided(lines[row], ImGui::GetContentRegionAvail().x - text_width(more)) + more, palette::missed);
    tooltip(all);
  }
  ImGui::End();
  report::fact("stream", state);
  report::fact("stream counts", counts);
  report::fact("stream faults", std::to_string(status_.faults));
  for (const std::string& line : lines) report::fact("stream warning", line);
}

void LiveView::add_actions(std::vector<Action>& actions) {
  if (!follower_) return;
  actions.push_back({"Tools/Time", "Back to now", "End", [this] { back_to_now(); }, can_go_to_now()});
  actions.push_back({"Tools/Time", "Pause on a fault", "", [this] { pause_on_fault = !pause_on_fault; }, true,
                     pause_on_fault});
}

}  // namespace hitgrid::sandbox
