#include "solvers/routine.hpp"

#include <algorithm>
#include <chrono>
#include <thread>

#include "solvers/known_wrong.hpp"
#include "solvers/plugin_library.hpp"
#include "solvers/plugin_routine.hpp"
#include "solvers/wrong_shots.hpp"

namespace hitgrid::sandbox {
namespace {

/// A file that has not changed for this long is taken to be finished.
constexpr std::chrono::milliseconds settling_time{30};

class EngineSolver final : public Solver {
 public:
  explicit EngineSolver(const Method& method) : index_(method) {}

  void assign(const AgentArrays& agents, Executor* executor) override { index_.assign(agents, executor); }
  void query(std::span<const Cast> casts, const QueryOptions& options, Executor* executor) override {
    index_.query(casts, hits_, options, executor);
  }
  std::span<const Slot> hits(std::size_t cast) const override { return hits_[cast]; }
  const AgentIndex* index() const override { return &index_; }

 private:
  AgentIndex index_;
  HitLists hits_;
};

}  // namespace

Routine routine_of(Algorithm algorithm) {
  const AlgorithmInfo& info = info_of(algorithm);
  return {.name = std::string(info.name),
          .summary = std::string(info.summary),
          .kind = info.follows_hit_rule ? RoutineKind::exact : RoutineKind::approximate,
          .indexed = info.indexed,
          .start = [algorithm](const BakeOptions& grid) {
            return std::make_unique<EngineSolver>(Method{algorithm, grid});
          }};
}

struct Routines::State {
  std::vector<Routine> routines;
  std::string plugin_path;
  std::string plugin_stamp;
  std::uint64_t plugin_loads = 0;
};

Routines::Routines() : state_(std::make_unique<State>()) {
  std::vector<Routine>& routines = state_->routines;
  for (const AlgorithmInfo& info : algorithms()) routines.push_back(routine_of(info.algorithm));
  for (Routine& routine : known_wrong_routines()) routines.push_back(std::move(routine));
  for (Routine& routine : wrong_shot_routines()) routines.push_back(std::move(routine));
  routines.reserve(routines.size() + 1);  // References to routines outlast the loading of a plugin.
}

Routines::~Routines() = default;

std::span<const Routine> Routines::all() const { return state_->routines; }

const Routine* Routines::find(std::string_view name) const {
  const auto found = std::ranges::find(state_->routines, name, &Routine::name);
  return found == state_->routines.end() ? nullptr : &*found;
}

const Routine& Routines::named(std::string_view name) const {
  if (const Routine* routine = find(name)) return *routine;
  if (name == "plugin") throw InputError("the algorithm plugin needs a library; name one with --plugin");
  std::string known;
  for (const Routine& routine : all()) known += (known.empty() ? "" : ", ") + routine.name;
  throw InputError("there is no algorithm \"" + std::string(name) + "\"; choose from " + known);
}

void Routines::load_plugin(const std::string& path) {
  std::string stamp = stamp_of_file(path);
  Routine plugin = plugin_routine(path);
  if (state_->routines.back().kind != RoutineKind::plugin) state_->routines.emplace_back();
  state_->routines.back() = std::move(plugin);
  state_->plugin_path = path;
  state_->plugin_stamp = std::move(stamp);
  ++state_->plugin_loads;
}

std::uint64_t Routines::plugin_loads() const { return state_->plugin_loads; }

bool Routines::reload_plugin_if_rebuilt() {
  const std::string path = state_->plugin_path;
  if (path.empty()) return false;
  // A linker removes the file before it writes the new one.
  const std::string stamp = stamp_of_file(path);
  if (stamp.empty() || stamp == state_->plugin_stamp) return false;
  std::this_thread::sleep_for(settling_time);
  if (stamp_of_file(path) != stamp) return false;
  state_->plugin_stamp = stamp;
  load_plugin(path);
  return true;
}

}  // namespace hitgrid::sandbox
