#include "panels/profile/profile_workspace.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "io/text/text_file.hpp"
#include "panels/cost/frame_graph.hpp"
#include "panels/kit/fields.hpp"
#include "panels/kit/report.hpp"
#include "panels/kit/words.hpp"
#include "panels/profile/zone_timeline.hpp"
#include "panels/shared/cast_list.hpp"

namespace hitgrid::sandbox {
namespace {

constexpr std::size_t strip_frames = 300;

std::string ms_text(double ms) {
  return fmt::format("{:.{}f}", ms, ms < 1 ? 3 : ms < 10 ? 2 : ms < 100 ? 1 : 0);
}

std::string setting_of(const Scene& scene) {
  return fmt::format("{} and {}, cell {:g} × {:g}, {} facings, {}", scene.a, scene.b, scene.grid.cell.width,
                     scene.grid.cell.height, scene.grid.directions, counted(scene.base_count(), "agent"));
}

class ProfileWorkspace final : public Workspace {
 public:
  const char* name() const override { return "Profile"; }

  void update(Ui& ui, bool active) override {
    // Frames from before an edit measure something else.
    if (!held_ && std::exchange(measured_, ui.world.shared_scene()) != ui.world.shared_scene()) {
      first_frame_ = ui.profiler.frame_number() + 1;
      setting_ = setting_of(ui.scene());
    }
    if (!active) return;
    rows_ = summarise(frames(ui), first_frame_);
    for (const auto& [name, side] : {std::pair{"tick A", &Scene::a}, {"tick B", &Scene::b}}) {
      const RoutineCost* cost = ui.meter.timed(ui.scene(), side);
      rows_.push_back(cost != nullptr ? summarise(name, cost->timer.samples) : ProfileRow{name});
    }
  }

  void list(Ui& ui) override {
    section("Capture");
    if (button(held_ ? "Follow live" : "Hold", true, -1)) hold(ui, !held_);
    if (button("Open the worst frame", !frames(ui).empty(), -1)) {
      hold(ui, true);
      const auto slower = [](const FrameTimes& a, const FrameTimes& b) { return a.total_ms < b.total_ms; };
      const auto first = held_->end() - static_cast<std::ptrdiff_t>(std::min(held_->size(), strip_frames));
      opened_ = std::max_element(first, held_->end(), slower) - held_->begin();
    }
    const float width = shared_width(2);
    if (button("CSV…", true, width)) save(ui, "profile.csv", profile_as_csv);
    ImGui::SameLine();
    if (button("Trace…", true, width)) save(ui, "trace.json", profile_as_trace);
    tooltip("A Chrome trace, which Perfetto opens");
    crowd_panel(ui);
  }

  void inspector(Ui& ui) override {
    section("A server's tick");
    changing_hint(ui.meter.sentence(ui.world), 3);
    budget_bar(ui, "A", &Scene::a);
    budget_bar(ui, "B", &Scene::b);
    double budget = ui.settings.tick_budget_ms;
    if (number_field("Budget (ms)", budget, 0.05, 0.05, 1000) && budget > 0)
      ui.settings.tick_budget_ms = budget;
    section("Milliseconds");
    spreads();
    section("Baseline");
    const float width = shared_width(2);
    if (button("Pin these figures", rows_.front().ms.has_value(), width)) baseline_ = {rows_, setting_};
    ImGui::SameLine();
    if (button("Forget", baseline_.has_value(), width)) baseline_.reset();
    if (!rows_.front().ms) hint("Play to measure. The figures start again after each edit.");
    hint(baseline_ ? "Pinned: " + baseline_->second
                   : "Pin, then switch an algorithm or the cell size to see how each median changes.");
  }

  void drawer(Ui& ui) override {
    const Capture& shown = frames(ui);
    if (shown.empty()) return;
    strip(ui);
    const Capture& now = frames(ui);
    const FrameTimes& frame = now[held_ ? opened_ : now.size() - 1];
    {
      const WithFont font(Font::small);
      text(fmt::format("Frame {}:  {} ms{}", grouped(static_cast<double>(frame.number)),
                       ms_text(frame.total_ms),
                       frame.gpu_ms ? ",  GPU " + ms_text(*frame.gpu_ms) + " ms" : ""));
      ImGui::SameLine();
      right_text(held_ ? "Scroll over the zones to zoom" : "Click a bar to open that frame", palette::dim);
    }
    if (held_) report::fact("opened frame", std::to_string(frame.number));
    timeline_.show(frame);
  }

  void add_actions(Ui& ui, std::vector<Action>& actions, bool /*active*/) override {
    actions.push_back(
        {"Scene/Export", "Profile as CSV…", "", [this, &ui] { save(ui, "profile.csv", profile_as_csv); }});
    actions.push_back({"Scene/Export", "Profile as a Chrome trace…", "",
                       [this, &ui] { save(ui, "trace.json", profile_as_trace); }});
  }

 private:
  const Capture& frames(const Ui& ui) const { return held_ ? *held_ : ui.profiler.frames(); }

  void hold(const Ui& ui, bool held) {
    if (!held || ui.profiler.frames().empty()) {
      held_.reset();
    } else if (!held_) {
      held_ = ui.profiler.frames();
      opened_ = held_->size() - 1;
    }
  }

  void save(Ui& ui, const std::string& file, std::string (*format)(const Capture&)) const {
    ui.ask_file({"Export the profile",
                 {file.substr(file.find('.'))},
                 file,
                 [&ui, bytes = format(frames(ui))](const std::string& path) {
                   io::write_atomically(path, bytes);
                   ui.notify("Wrote " + path);
                 }});
  }

  void strip(const Ui& ui) {
    const Capture& shown = frames(ui);
    const std::size_t count = std::min(shown.size(), strip_frames);
    const std::size_t first = shown.size() - count;
    std::vector<double> totals;
    for (std::size_t index = first; index < shown.size(); ++index) totals.push_back(shown[index].total_ms);
    const Plot plot("frames", {0, ImGui::GetContentRegionAvail().y * 0.44}, {.most = strip_frames},
                    {.most = round_up(std::min(percentile(totals, 1), 3 * percentile(totals, 0.95))),
                     .words = [](double ms) { return fmt::format("{:g} ms", ms); }});
    stack_frames(plot, shown, strip_frames);
    const auto empty_places = static_cast<double>(strip_frames - count);
    if (plot.clicked()) {
      // A bar is thin, so a click means the tallest near it.
      const double place =
          (plot.mouse()->x - plot.box().min.x) / plot.box().size().x * strip_frames - empty_places;
      const auto near = [&](double offset) {
        return totals.begin() +
               static_cast<std::ptrdiff_t>(std::clamp(place + offset, 0.0, static_cast<double>(count - 1)));
      };
      hold(ui, true);
      opened_ = first + (std::max_element(near(-1), near(1) + 1) - totals.begin());
    }
    if (!held_ || opened_ < first) return;
    const double place = empty_places + static_cast<double>(opened_ - first);
    stroke_box(plot.list(), Box{plot.at(place, 1e9), plot.at(place + 1, 0)}.grown(1), palette::selected);
  }

  static void budget_bar(const Ui& ui, const char* side, std::string Scene::* routine) {
    const RoutineCost* timed = ui.meter.timed(ui.scene(), routine);
    const double ns = timed != nullptr ? timed->cost().tick_ns() : 0;
    text(side, palette::accent);
    ImGui::SameLine(pt(30));
    text(elided(ui.scene().*routine, pt(70)));
    ImGui::SameLine(pt(104));
    const double share = ns / 1e6 / ui.settings.tick_budget_ms;
    const Vec2 corner = from_im(ImGui::GetCursorScreenPos());
    fill_box(*ImGui::GetWindowDrawList(),
             {corner, corner + Vec2{ImGui::GetContentRegionAvail().x, ImGui::GetTextLineHeight()}},
             palette::canvas, pt(2));
    const std::string words =
        timed == nullptr ? "–" : fmt::format("{}, {}", duration_text(ns), percent_text(share));
    bar_cell(share, share > 1 ? palette::error : palette::good, words);
    report::fact(fmt::format("profile {}", side), words);
    tooltip("The median tick, index upkeep and casts on one thread, and its share of the budget");
  }

  void change_cell(std::size_t row) const {
    const std::optional<Spread>& before = baseline_->first[row].ms;
    if (!before || before->p50 <= 0) return;
    const double ratio = rows_[row].ms->p50 / before->p50;
    const std::string words =
        ratio >= 3 ? fmt::format("×{:.0f}", ratio) : fmt::format("{:+.0f}%", 100 * (ratio - 1));
    right_text(words, ratio > same_cost_ratio       ? palette::error
                      : ratio < 1 / same_cost_ratio ? palette::good
                                                    : palette::dim);
    report::fact(fmt::format("change of {}", rows_[row].name), words);
  }

  void spreads() const {
    const WithFont font(Font::small);
    ImGui::PushStyleVar(ImGuiStyleVar_CellPadding, ImVec2{pt(2), pt(3)});
    if (ImGui::BeginTable("spreads", baseline_ ? 6 : 5,
                          ImGuiTableFlags_SizingStretchSame | ImGuiTableFlags_RowBg)) {
      ImGui::TableSetupColumn("zone", ImGuiTableColumnFlags_WidthStretch, 1.45F);
      ImGui::TableNextColumn();
      for (const char* heading : {"p50", "p95", "p99", "worst", "change"}) {
        if (ImGui::TableGetColumnIndex() + 1 == ImGui::TableGetColumnCount()) break;
        ImGui::TableNextColumn();
        right_text(heading, palette::dim);
      }
      for (std::size_t row = 0; row < rows_.size(); ++row) {
        ImGui::TableNextRow();
        ImGui::TableNextColumn();
        const std::size_t stage =
            std::find(frame_stages.begin(), frame_stages.end(), rows_[row].name) - frame_stages.begin();
        text(rows_[row].name, stage < frame_stages.size() ? blend(palette::series[stage], palette::text, 0.25)
                                                          : palette::text);
        if (!rows_[row].ms) continue;
        for (const auto part : {&Spread::p50, &Spread::p95, &Spread::p99, &Spread::worst}) {
          ImGui::TableNextColumn();
          right_text(ms_text(*rows_[row].ms.*part));
        }
        if (baseline_ && ImGui::TableNextColumn()) change_cell(row);
      }
      ImGui::EndTable();
    }
    ImGui::PopStyleVar();
  }

  std::optional<Capture> held_;
  std::size_t opened_ = 0;
  std::shared_ptr<const Scene> measured_;
  std::int64_t first_frame_ = 0;
  std::string setting_;
  std::vector<ProfileRow> rows_ = summarise({});
  std::optional<std::pair<std::vector<ProfileRow>, std::string>> baseline_;
  ZoneTimeline timeline_;
};

}  // namespace

std::unique_ptr<Workspace> make_profile_workspace() { return std::make_unique<ProfileWorkspace>(); }

}  // namespace hitgrid::sandbox
