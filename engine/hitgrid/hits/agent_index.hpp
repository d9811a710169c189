#pragma once

#include <cstdint>
#include <functional>
#include <hitgrid/geometry/executor.hpp>
#include <hitgrid/geometry/strided.hpp>
#include <hitgrid/hits/cast.hpp>
#include <hitgrid/hits/method.hpp>
#include <hitgrid/hits/reason.hpp>
#include <memory>
#include <span>
#include <vector>

namespace hitgrid {

/// The caller's own agents, read in place. Element i goes to slot i.
struct AgentArrays {
  std::size_t count = 0;
  Numbers x{};
  Numbers y{};
  Numbers body{};                   ///< Optional: 0.
  Strided<std::uint32_t> layers{};  ///< Optional: 1.
  Strided<std::uint8_t>
      present{};        ///< Optional. Where it is 0, the slot is empty and its other fields unread.
  Numbers elevation{};  ///< Optional: 0.
  Numbers height{};     ///< Optional: 0.
};

/// A view of the agents, which must outlive it.
AgentArrays arrays_from(std::span<const Agent> agents);

/// What queries cost. Each query adds to it.
struct Work {
  std::uint64_t cells_visited = 0;
  std::uint64_t agents_tested = 0;
  std::uint64_t hits = 0;
};

struct QueryOptions {
  /// The game's own filter (alive, hostile). It runs before `limit`, and is given the cast's place
  /// in its batch, or 0 for a single cast. A batch on an executor calls it from several threads.
  std::function<bool(std::size_t cast, Slot slot)> accept{};
  /// By slot: at equal distance `limit` keeps the lower key. Without keys, the lower slot.
  Strided<std::uint64_t> tie_keys{};
  /// Sorts each cast's hits by slot. Otherwise a shot's and a chain's come in their order, and others in one
  /// that is unspecified but repeatable.
  bool sorted = false;
  Work* work = nullptr;
  /// Agents out of sight are spared, before `accept` and `limit`. Not owned.
  const Walls* walls = nullptr;
  TileLine lines = TileLine::exact;
  /// In place of `sorted`: orders each cast's hits by their distance from where the shape stands, with ties
  /// as for `limit`. A shot's and a chain's keep their own order.
  bool nearest_first = false;
  /// Meets the agents as they were this many seconds before the last `record`. 0 is as they are now.
  double rewind = 0;
  /// By cast: each one's own rewind, in place of that one.
  Numbers rewinds{};
};

/// How much of the past an index keeps.
struct HistoryOptions {
  double seconds = 0;  ///< The longest rewind. 0 keeps nothing.
  /// A longer move between two records is a teleport. With 0 every move is one.
  double max_step = unbounded;
};

/// A search for the agents whose positions are nearest to a point. The filters are those of a `Cast`.
struct Nearest {
  Vec2 position{};
  std::uint32_t count = 1;  ///< 0 finds all that are `within`.
  double within = unbounded;
  Slot except = no_slot;
  std::uint32_t mask = all_layers;
  std::uint32_t require_mask = 0;
  std::uint32_t exclude_mask = 0;
  double elevation = 0;
  double above = unbounded;
  double below = unbounded;
};

/// The answers to a batch of casts. Reuse one, and batches stop allocating.
class HitLists {
 public:
  HitLists();
  HitLists(HitLists&&) noexcept;
  HitLists& operator=(HitLists&&) noexcept;
  ~HitLists();

  /// The number of casts.
  std::size_t size() const;
  /// Whom that cast hit. Valid until the next batch.
  std::span<const Slot> operator[](std::size_t cast) const;
  std::size_t total_hits() const;

 private:
  friend class AgentIndex;
  struct State;
  std::unique_ptr<State> state_;
};

/// Agents in numbered slots, and the index that one method needs to answer casts among them.
/// Const calls are safe from many threads at once. A bad value throws InputError and changes nothing.
class AgentIndex {
 public:
  explicit AgentIndex(const Method& method = {});
  AgentIndex(AgentIndex&&) noexcept;
  AgentIndex& operator=(AgentIndex&&) noexcept;
  ~AgentIndex();

  /// Adds or replaces one agent. These three are cheap enough to call between any two casts.
  void set(Slot slot, const Agent& agent);
  /// Keeps all else of the agent. The slot must be in use.
  void move(Slot slot, Vec2 position);
  /// Does nothing to an empty slot.
  void remove(Slot slot);

  /// Replaces all agents: the fast way when most have moved.
  void assign(const AgentArrays& agents, Executor* executor = nullptr);
  void assign(std::span<const Agent> agents, Executor* executor = nullptr);

  /// Lag compensation. From now on `record` keeps the agents for that long. Forgets what was recorded.
  void keep_history(const HistoryOptions& options);
  /// Notes that the agents stood as they do now at this time, which must not be before the last one. Call it
  /// once a tick, after the moves. Between two records an agent goes straight, and exists if it is in both
  /// and was not removed in between.
  void record(double time, Executor* executor = nullptr);
  /// The agent's move since the last record was a teleport: it stayed where it was until the next one.
  void mark_teleport(Slot slot);

  /// Replaces the contents of `hits` with the slots that the cast hits.
  void query(const Cast& cast, std::vector<Slot>& hits, const QueryOptions& options = {}) const;
  /// Faster than one cast at a time. Hits and their order are the same with any executor, or none.
  void query(std::span<const Cast> casts, HitLists& hits, const QueryOptions& options = {},
             Executor* executor = nullptr) const;

  /// Replaces the contents of `found`, the nearest first unless `sorted`. Exact under every method.
  void nearest(const Nearest& search, std::vector<Slot>& found, const QueryOptions& options = {}) const;

  /// Why the cast hits or spares the agent in a slot, by the hit rule and with `accept` and `limit`. Under a
  /// `limit` it costs a query, and then an approximate algorithm decides who comes first.
  Ruling ruling(const Cast& cast, Slot slot, const QueryOptions& options = {}) const;
  /// The same for many slots, with at most one query. Replaces the contents of `found`.
  void rulings(const Cast& cast, std::span<const Slot> slots, std::vector<Ruling>& found,
               const QueryOptions& options = {}) const;
  /// By how much the cast misses that agent, or if negative, how deep the hit is. Nothing for a stencil, a
  /// throw out of range or a slot that was empty.
  std::optional<double> gap(const Cast& cast, Slot slot, double rewind = 0) const;

  /// The ground whose agents a query for this cast tests, as the index's cells or rows of them, for display.
  /// A batch may test less. Empty for an algorithm without an index.
  std::vector<Box> visited_cells(const Cast& cast) const;

  std::optional<Agent> find(Slot slot) const;
  /// The agent as a cast with this rewind meets it.
  std::optional<Agent> find(Slot slot, double rewind) const;
  /// The number of slots in use.
  std::size_t size() const;
  const Method& method() const;
  std::size_t memory_bytes() const;

 private:
  friend class Shot;
  void near_line(Vec2 from, Vec2 to, double reach, std::vector<Slot>& found) const;

  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace hitgrid
