#pragma once

#include <functional>
#include <hitgrid/hits/agent_index.hpp>
#include <memory>
#include <string>

namespace hitgrid::sandbox {

/// A routine at work on one set of agents.
class Solver {
 public:
  virtual ~Solver() = default;

  /// Replaces the agents, and copies what it needs of them.
  virtual void assign(const AgentArrays& agents, Executor* executor) = 0;
  virtual void query(std::span<const Cast> casts, const QueryOptions& options, Executor* executor) = 0;
  /// Whom that cast of the last query hit.
  virtual std::span<const Slot> hits(std::size_t cast) const = 0;
  /// The engine's index behind it, if there is one.
  virtual const AgentIndex* index() const { return nullptr; }
};

enum class RoutineKind { exact, approximate, known_wrong, plugin };

/// Anything that can answer casts: one of the engine's algorithms, a known-wrong routine or the user's
/// plugin.
struct Routine {
  std::string name;
  std::string summary;
  RoutineKind kind = RoutineKind::exact;
  bool indexed = false;  ///< False when every cast looks at every agent.
  std::function<std::unique_ptr<Solver>(const BakeOptions& grid)> start;
};

/// One of the engine's algorithms.
Routine routine_of(Algorithm algorithm);

/// The engine's algorithms in their order, then the known-wrong routines, then any plugin.
class Routines {
 public:
  Routines();
  ~Routines();

  std::span<const Routine> all() const;
  const Routine* find(std::string_view name) const;
  /// Throws an InputError that lists the known names.
  const Routine& named(std::string_view name) const;

  /// Adds or replaces the routine "plugin". Throws InputError and keeps the old one if the library is unfit.
  /// Solvers already started keep the code that they began with.
  void load_plugin(const std::string& path);
  /// True if the plugin's file had changed and is now loaded again. Throws as `load_plugin` does, once a
  /// change.
  bool reload_plugin_if_rebuilt();
  /// How often a plugin has been loaded, so that whoever keeps a solver can tell that it is old.
  std::uint64_t plugin_loads() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace hitgrid::sandbox
