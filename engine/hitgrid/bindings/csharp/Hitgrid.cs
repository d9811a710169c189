// hitgrid for C#: Unity, .NET and Mono. Add this file to your project, and the library hitgrid_c beside your
// program, or in Unity under Assets/Plugins. It needs no unsafe code.
//
// Slots are yours to number, from 0. Angles are degrees: 0 is +x and 90 is +y. Many threads may read one
// object, each into its own Hits. A call that would change an object while another uses it throws instead.
using System;
using System.Collections.Generic;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;
using System.Text;
using System.Threading;
using static Hitgrid.Native;

namespace Hitgrid {
    /// <summary>The library refused a call. The message names the cause.</summary>
    public sealed class HitgridException : Exception {
        public Status Status { get; }
        internal HitgridException(Status status, string message) : base(message) { Status = status; }
    }

    public static class Library {
        public static string Release => Marshal.PtrToStringAnsi(hitgrid_release());
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct Point {
        public double X, Y;
        public Point(double x, double y) { X = x; Y = y; }
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct Cell {
        public int X, Y;
        public Cell(int x, int y) { X = x; Y = y; }
    }

    // ---- Hits ----

    /// <summary>One use of a skill, with the fields of a casts file. Caster and Target are slots.</summary>
    public struct Cast {
        public Shape Shape;
        public double X, Y, Facing, Radius, Inner, Angle, Length, Width, Back;
        /// <summary>A polygon's corners, ahead and to the left.</summary>
        public Point[] Points;
        public Stencil Stencil;
        public Point? Aim;
        public double? Range, Above, Below;
        public int? Caster, Target;
        public uint? Mask;
        public uint RequireMask, ExcludeMask;
        public int Limit;
        public Sight Sight;
        public Bodies Bodies;
        public double Elevation, ExtraReach, FacingOffset, ForwardOffset, Speed, Rewind;

        /// <summary>By how much the shape misses a body, or if negative, how deep the hit is.</summary>
        public double Gap(double x, double y, double body = 0) {
            using (var call = Call.Begin()) {
                var cast = ToNative(call);
                call.Check(hitgrid_gap(ref cast, x, y, body, out double gap, call.Error));
                return gap;
            }
        }

        /// <summary>The part of the border that is nearest to a point, such as "the left edge".</summary>
        public string BorderName(double x, double y, double body = 0) {
            using (var call = Call.Begin()) {
                var cast = ToNative(call);
                var letters = new byte[64];
                call.Check(hitgrid_border_name(ref cast, x, y, body, call.Pin(letters), 64, call.Error));
                return Call.Text(letters, 0);
            }
        }

        /// <summary>Edge cases for your own hit test: agents on and around the border and the walls.</summary>
        public Agent[] Probes(Walls walls = null, Method method = default(Method)) {
            using (var call = Call.Begin()) {
                var cast = ToNative(call);
                var how = method.ToNative();
                IntPtr among = call.ReadIfAny(walls);
                var rows = call.List<Probe>((IntPtr into, uint room, out uint count) =>
                    hitgrid_probes(ref cast, ref how, among, into, room, out count, call.Error));
                return Array.ConvertAll(rows, row => new Agent {
                    X = row.X, Y = row.Y, Body = row.Body, Layers = uint.MaxValue, Elevation = row.Elevation,
                    Height = row.Height });
            }
        }

        [StructLayout(LayoutKind.Sequential)]
        internal struct Probe { public double X, Y, Body, Elevation, Height; }

        internal hitgrid_cast ToNative(Call call) {
            if (Shape == Shape.Target && Target == null) throw new ArgumentException("a target cast needs its Target");
            return new hitgrid_cast {
                size = Size<hitgrid_cast>.Value, shape = (uint)Shape, x = X, y = Y, facing = Facing,
                radius = Radius, inner = Inner, angle = Angle, length = Length, width = Width, back = Back,
                points = call.Pin(Points), point_count = Count(Points), stencil = call.ReadIfAny(Stencil),
                flags = (Aim != null ? (uint)CastFlags.Aim : 0) | FlagsOf(Range, Caster, Mask, Above, Below),
                aim_x = Aim?.X ?? 0, aim_y = Aim?.Y ?? 0, range = Range ?? 0, above = Above ?? 0,
                below = Below ?? 0, caster = Unsigned(Caster ?? 0, "Caster"),
                target = Unsigned(Target ?? 0, "Target"), limit = Unsigned(Limit, "Limit"), mask = Mask ?? 0,
                require_mask = RequireMask, exclude_mask = ExcludeMask, sight = (uint)Sight,
                bodies = (uint)Bodies, elevation = Elevation, extra_reach = ExtraReach,
                facing_offset = FacingOffset, forward_offset = ForwardOffset, speed = Speed, rewind = Rewind };
        }
    }

    /// <summary>A search for the Count nearest agents, or with 0 all in range.</summary>
    public struct Nearest {
        public double X, Y, Elevation, Rewind;
        public int Count;
        public double? Range, Above, Below;
        /// <summary>A slot that is never found.</summary>
        public int? Caster;
        public uint? Mask;
        public uint RequireMask, ExcludeMask;

        internal hitgrid_nearest ToNative() => new hitgrid_nearest {
            size = Size<hitgrid_nearest>.Value, x = X, y = Y, count = Unsigned(Count, "Count"),
            flags = FlagsOf(Range, Caster, Mask, Above, Below), range = Range ?? 0, above = Above ?? 0,
            below = Below ?? 0, caster = Unsigned(Caster ?? 0, "Caster"), mask = Mask ?? 0,
            require_mask = RequireMask, exclude_mask = ExcludeMask, elevation = Elevation, rewind = Rewind };
    }

    /// <summary>How casts are answered. 0 is the library's default.</summary>
    public struct Method {
        public Algorithm Algorithm;
        public double CellWidth, CellHeight;
        public int Directions;
        public BakeRule Rule;

        internal hitgrid_method ToNative() => new hitgrid_method {
            size = Size<hitgrid_method>.Value, algorithm = (uint)Algorithm, cell_width = CellWidth,
            cell_height = CellHeight, directions = Unsigned(Directions, "Directions"), rule = (uint)Rule };
    }

    public struct Agent {
        public double X, Y, Body, Elevation, Height;
        public uint Layers;
    }

    /// <summary>Your own arrays, read in place during a call. Element i is the agent in slot i.</summary>
    public struct Agents {
        /// <summary>All float[] or all double[]. Only X and Y are needed.</summary>
        public Array X, Y, Body, Elevation, Height;
        public uint[] Layers;
        /// <summary>Where it is false, the slot is empty.</summary>
        public bool[] Present;
        /// <summary>To use only the start of the arrays.</summary>
        public int? Count;

        IntPtr Pin(Call call, Array array, string name, bool numbers = true) {
            if (array == null) return IntPtr.Zero;
            if (numbers && (array.GetType() != X.GetType() || !(array is float[] || array is double[])))
                throw new ArgumentException("the agents' numbers must be all float[] or all double[]", name);
            int count = Count ?? X.Length;
            if (Count == null ? array.Length != count : array.Length < count)
                throw new ArgumentException($"{name} has {array.Length} values, but {count} are needed");
            return call.Pin(array);
        }

        internal hitgrid_agents ToNative(Call call) => new hitgrid_agents {
            size = Size<hitgrid_agents>.Value, count = Unsigned(Count ?? Given(X, "X").Length, "Count"),
            stride = 0, floats = Bit(X is float[]), x = Pin(call, Given(X, "X"), "X"),
            y = Pin(call, Given(Y, "Y"), "Y"), body = Pin(call, Body, "Body"),
            elevation = Pin(call, Elevation, "Elevation"), height = Pin(call, Height, "Height"),
            layers = Pin(call, Layers, "Layers", false), present = Pin(call, Present, "Present", false) };
    }

    /// <summary>Your own filter, which runs before a limit and returns false to spare an agent.</summary>
    public delegate bool Filter(int cast, int slot);

    public struct QueryOptions {
        public bool Sorted, NearestFirst;
        public Walls Walls;
        public Lines Lines;
        public Filter Accept;
        /// <summary>By slot: at equal distance a limit keeps the lower key.</summary>
        public ulong[] TieKeys;

        /// <summary>The call must already hold the index.</summary>
        internal hitgrid_query ToNative(Call call, AgentIndex index) => new hitgrid_query {
            size = Size<hitgrid_query>.Value, sorted = Bit(Sorted), nearest_first = Bit(NearestFirst),
            walls = call.ReadIfAny(Walls), lines = (uint)Lines, tie_keys = call.Pin(index.ForEverySlot(TieKeys)),
            accept = Accept == null ? IntPtr.Zero : Call.FilterAddress, context = call.ContextFor(Accept) };
    }

    /// <summary>Why a cast hits or spares an agent.</summary>
    public struct Ruling {
        public Reason Reason;
        /// <summary>NaN where there is none.</summary>
        public double Gap;
        /// <summary>The wall in the way, or -1, and where the line meets it.</summary>
        public int Wall;
        public Point Point;

        internal static Ruling Of(hitgrid_ruling found) => new Ruling {
            Reason = (Reason)found.reason, Gap = found.gap, Wall = Signed(found.wall),
            Point = new Point(found.x, found.y) };
    }

    /// <summary>The answers to a batch. Keep one for each thread, and queries stop allocating.</summary>
    public sealed class Hits : Handle {
        ulong[] starts = new ulong[1];
        int[] slots = new int[0];
        int casts;

        public Hits() {
            using (var call = Call.Begin()) call.Check(hitgrid_hits_create(out handle, call.Error));
        }

        protected override bool ReleaseHandle() { hitgrid_hits_destroy(handle); return true; }

        /// <summary>The number of casts.</summary>
        public int Count => casts;
        /// <summary>The slots that all casts hit, one cast after the other, until the next query.</summary>
        public ArraySegment<int> All => new ArraySegment<int>(slots, 0, (int)starts[casts]);

        public ArraySegment<int> this[int cast] {
            get {
                if (cast < 0 || cast >= casts) throw new ArgumentOutOfRangeException(nameof(cast));
                return new ArraySegment<int>(slots, (int)starts[cast], (int)(starts[cast + 1] - starts[cast]));
            }
        }

        internal IntPtr Clear(Call call) {
            IntPtr room = call.Write(this);
            casts = 0;
            return room;
        }

        internal void Fetch(Call call) {
            int[] answered = Room(ref call.Numbers, 1);
            call.Check(hitgrid_hits_total(handle, call.Pin(answered), out ulong total, call.Error));
            call.Check(hitgrid_hits_copy(handle, call.Pin(Room(ref starts, answered[0] + 1)),
                call.Pin(Room(ref slots, checked((int)total))), IntPtr.Zero, total, call.Error));
            casts = answered[0];
        }
    }

    /// <summary>Agents in slots, and what answers casts among them.</summary>
    public sealed class AgentIndex : Handle {
        // One more than the highest slot that may be in use, and than any that ever was.
        int slotCount, mostSlots;

        public AgentIndex(Method method = default(Method)) {
            var how = method.ToNative();
            using (var call = Call.Begin()) call.Check(hitgrid_index_create(ref how, out handle, call.Error));
        }

        protected override bool ReleaseHandle() { hitgrid_index_destroy(handle); return true; }

        /// <summary>Replaces all agents: the fast way when most have moved.</summary>
        public void Assign(Agents agents) {
            using (var call = Call.Begin()) {
                var arrays = agents.ToNative(call);
                call.Check(hitgrid_index_assign(call.Write(this), ref arrays, call.Error));
                mostSlots = Math.Max(mostSlots, slotCount = (int)arrays.count);
            }
        }

        /// <summary>Adds or replaces one agent.</summary>
        public void Set(int slot, double x, double y, double body = 0, uint layers = 1, double elevation = 0,
                        double height = 0) {
            using (var call = Call.Begin()) {
                call.Check(hitgrid_index_set_3d(call.Write(this), Slot(slot), x, y, body, layers, elevation,
                    height, call.Error));
                mostSlots = Math.Max(mostSlots, slotCount = Math.Max(slotCount, slot + 1));
            }
        }

        public void Move(int slot, double x, double y) {
            using (var call = Call.Begin())
                call.Check(hitgrid_index_move(call.Write(this), Slot(slot), x, y, call.Error));
        }

        public void Move(int[] slots, Point[] points) {
            using (var call = Call.Begin())
                call.Check(hitgrid_index_move_many(call.Write(this), call.Pin(slots), call.Pin(points),
                    SameCount(slots, "slots", points, "points"), call.Error));
        }

        public void Remove(int slot) {
            using (var call = Call.Begin())
                call.Check(hitgrid_index_remove(call.Write(this), Slot(slot), call.Error));
        }

        public Agent? Find(int slot, double rewind = 0) {
            var found = new hitgrid_agent_state { size = Size<hitgrid_agent_state>.Value };
            using (var call = Call.Begin())
                call.Check(hitgrid_index_find(call.Read(this), Slot(slot), rewind, ref found, call.Error));
            if (found.present == 0) return null;
            return new Agent { X = found.x, Y = found.y, Body = found.body, Layers = found.layers,
                               Elevation = found.elevation, Height = found.height };
        }

        /// <summary>Allows rewinds of up to that long. A move longer than maxStep is a teleport.</summary>
        public void KeepHistory(double seconds, double? maxStep = null) {
            var history = new hitgrid_history {
                size = Size<hitgrid_history>.Value, seconds = seconds, max_step = maxStep ?? 0,
                steps = Bit(maxStep == 0) };
            using (var call = Call.Begin())
                call.Check(hitgrid_index_keep_history(call.Write(this), ref history, call.Error));
        }

        /// <summary>Call it once a tick, after the moves.</summary>
        public void Record(double time) {
            using (var call = Call.Begin()) call.Check(hitgrid_index_record(call.Write(this), time, call.Error));
        }

        public void MarkTeleports(params int[] slots) {
            using (var call = Call.Begin())
                call.Check(hitgrid_index_mark_teleports(call.Write(this), call.Pin(Given(slots, "slots")),
                    Count(slots), call.Error));
        }

        public long MemoryBytes => Bytes(hitgrid_index_memory_bytes);

        public void Query(Cast cast, Hits hits, QueryOptions options = default(QueryOptions)) {
            using (var call = Call.Begin()) {
                IntPtr room = Given(hits, "hits").Clear(call), index = call.Read(this);
                var one = cast.ToNative(call);
                var how = options.ToNative(call, this);
                call.Check(hitgrid_index_query(index, ref one, 1, ref how, room, call.Error));
                hits.Fetch(call);
            }
        }

        /// <summary>Faster than one cast at a time.</summary>
        public void Query(IReadOnlyList<Cast> casts, Hits hits, QueryOptions options = default(QueryOptions)) {
            using (var call = Call.Begin()) {
                IntPtr room = Given(hits, "hits").Clear(call), index = call.Read(this);
                uint count = call.Pack(casts);
                var how = options.ToNative(call, this);
                call.Check(hitgrid_index_query(index, ref call.Casts[0], count, ref how, room, call.Error));
                hits.Fetch(call);
            }
        }

        /// <summary>Each search's slots come nearest first, unless they are Sorted.</summary>
        public void Nearest(IReadOnlyList<Nearest> searches, Hits hits,
                            QueryOptions options = default(QueryOptions)) {
            using (var call = Call.Begin()) {
                IntPtr room = Given(hits, "hits").Clear(call), index = call.Read(this);
                int count = Given(searches, "searches").Count;
                var list = Room(ref call.Searches, count);
                for (int i = 0; i < count; ++i) list[i] = searches[i].ToNative();
                var how = options.ToNative(call, this);
                call.Check(hitgrid_index_nearest(index, ref list[0], (uint)count, ref how, room, call.Error));
                hits.Fetch(call);
            }
        }

        public Ruling Ruling(Cast cast, int slot, QueryOptions options = default(QueryOptions)) {
            using (var call = Call.Begin()) {
                IntPtr index = call.Read(this);
                var one = cast.ToNative(call);
                var how = options.ToNative(call, this);
                var found = new hitgrid_ruling { size = Size<hitgrid_ruling>.Value };
                call.Check(hitgrid_index_ruling(index, ref one, Slot(slot), ref how, ref found, call.Error));
                return Hitgrid.Ruling.Of(found);
            }
        }

        /// <summary>Pairs each slot with the cast that castNumbers names, or else with the only cast, or with
        /// the cast at its own place.</summary>
        public Ruling[] Rulings(IReadOnlyList<Cast> casts, int[] slots, int[] castNumbers = null,
                                QueryOptions options = default(QueryOptions)) {
            using (var call = Call.Begin()) {
                IntPtr index = call.Read(this);
                uint count = SameCount(slots, "slots", castNumbers ?? slots, "castNumbers"), many = call.Pack(casts);
                var how = options.ToNative(call, this);
                var found = new hitgrid_ruling[count + 1];
                found[0].size = Size<hitgrid_ruling>.Value;
                call.Check(hitgrid_index_rulings(index, ref call.Casts[0], many, call.Pin(castNumbers),
                    call.Pin(slots), count, ref how, ref found[0], call.Error));
                Array.Resize(ref found, slots.Length);
                return Array.ConvertAll(found, Hitgrid.Ruling.Of);
            }
        }

        internal ulong[] ForEverySlot(ulong[] keys) {
            if (keys != null && keys.Length < slotCount)
                throw new ArgumentException($"TieKeys has {keys.Length} values, but {slotCount} are needed");
            // A rewind may meet slots that are gone.
            if (keys != null && keys.Length < mostSlots) Array.Resize(ref keys, mostSlots);
            return keys;
        }
    }

    /// <summary>Slots for your own ids. A removed id's slot is given to another once hold seconds have passed.
    /// Find and Remove give -1 for an unknown id.</summary>
    public sealed class SlotMap : Handle {
        delegate Status ByIds(IntPtr map, IntPtr ids, uint count, IntPtr slots, byte[] error);

        public SlotMap(double hold = 0) {
            using (var call = Call.Begin()) call.Check(hitgrid_slot_map_create(hold, out handle, call.Error));
        }

        protected override bool ReleaseHandle() { hitgrid_slot_map_destroy(handle); return true; }

        public void SetTime(double time) {
            using (var call = Call.Begin())
                call.Check(hitgrid_slot_map_set_time(call.Write(this), time, call.Error));
        }

        public int[] Add(ulong[] ids) => Slots(hitgrid_slot_map_add, ids, true);
        public int[] Find(ulong[] ids) => Slots(hitgrid_slot_map_find, ids, false);
        public int[] Remove(ulong[] ids) => Slots(hitgrid_slot_map_remove, ids, true);
        public int Add(ulong id) => Add(new[] { id })[0];
        public int Find(ulong id) => Find(new[] { id })[0];
        public int Remove(ulong id) => Remove(new[] { id })[0];

        /// <summary>By slot, the id that it has or last had. They serve as TieKeys.</summary>
        public ulong[] Ids() {
            using (var call = Call.Begin()) {
                call.Check(hitgrid_slot_map_ids(call.Read(this), out IntPtr first, out uint count, call.Error));
                var ids = new ulong[count];
                for (int i = 0; i < ids.Length; ++i) ids[i] = unchecked((ulong)Marshal.ReadInt64(first, 8 * i));
                return ids;
            }
        }

        int[] Slots(ByIds function, ulong[] ids, bool changes) {
            var slots = new int[Given(ids, "ids").Length];
            using (var call = Call.Begin())
                call.Check(function(changes ? call.Write(this) : call.Read(this), call.Pin(ids), Count(ids),
                    call.Pin(slots), call.Error));
            return slots;
        }
    }

    // ---- Events ----

    /// <summary>The agent in a slot leaves or enters a place: an effect's number, the slot of the agent whose
    /// view it is, or an area's id.</summary>
    public struct AgentEvent {
        public EventKind Kind;
        public int Slot;
        public ulong Place;
    }

    /// <summary>A queue to which effects, interest, observers and trackers add.</summary>
    public sealed class Events : Handle {
        byte[] kinds;
        int[] slots;
        ulong[] places;

        public Events() {
            using (var call = Call.Begin()) call.Check(hitgrid_events_create(out handle, call.Error));
        }

        protected override bool ReleaseHandle() { hitgrid_events_destroy(handle); return true; }

        /// <summary>Empties the queue, and replaces the list's contents with its events, in order.</summary>
        public void Take(List<AgentEvent> into) {
            Given(into, "into").Clear();
            using (var call = Call.Begin()) {
                call.Check(hitgrid_events_count(call.Write(this), out ulong total, call.Error));
                int count = checked((int)total);
                call.Check(hitgrid_events_take(handle, call.Pin(Room(ref kinds, count)),
                    call.Pin(Room(ref slots, count)), call.Pin(Room(ref places, count)), total,
                    out total, call.Error));
                for (int i = 0; i < count; ++i)
                    into.Add(new AgentEvent { Kind = (EventKind)kinds[i], Slot = slots[i], Place = places[i] });
            }
        }
    }

    /// <summary>Casts that last, which you number from 0. Changes count from the next update.</summary>
    public sealed class Effects : Handle {
        public Effects() {
            using (var call = Call.Begin()) call.Check(hitgrid_effects_create(out handle, call.Error));
        }

        protected override bool ReleaseHandle() { hitgrid_effects_destroy(handle); return true; }

        /// <summary>Adds, moves or changes an effect.</summary>
        public void Set(int number, Cast cast) {
            using (var call = Call.Begin()) {
                Room(ref call.Numbers, 1)[0] = (int)Unsigned(number, "number");
                var one = cast.ToNative(call);
                call.Check(hitgrid_effects_set(call.Write(this), call.Pin(call.Numbers), ref one, 1, call.Error));
            }
        }

        public void Set(int[] numbers, IReadOnlyList<Cast> casts) {
            using (var call = Call.Begin()) {
                uint count = call.Pack(casts);
                if (Given(numbers, "numbers").Length != count)
                    throw new ArgumentException($"there are {numbers.Length} numbers, but {count} casts");
                call.Check(hitgrid_effects_set(call.Write(this), call.Pin(numbers), ref call.Casts[0], count,
                    call.Error));
            }
        }

        public void Remove(int number) {
            using (var call = Call.Begin())
                call.Check(hitgrid_effects_remove(call.Write(this), Unsigned(number, "number"), call.Error));
        }

        /// <summary>It leaves all effects, even if a newcomer has its slot by the next update.</summary>
        public void RemoveAgent(int slot) {
            using (var call = Call.Begin())
                call.Check(hitgrid_effects_remove_agent(call.Write(this), Slot(slot), call.Error));
        }

        public void Update(AgentIndex index, Events events, QueryOptions options = default(QueryOptions)) {
            using (var call = Call.Begin()) {
                IntPtr agents = call.Read(index);
                var how = options.ToNative(call, index);
                call.Check(hitgrid_effects_update(call.Write(this), agents, ref how, call.Write(events), call.Error));
            }
        }

        public int[] Inside(int number) => ListOf<uint, int>(hitgrid_effects_inside, Unsigned(number, "number"));
    }

    /// <summary>Who sees whom, where sight is mutual. Changes count from the next tick.</summary>
    public sealed class Interest : Handle {
        Interest(hitgrid_view view) {
            view.size = Size<hitgrid_view>.Value;
            using (var call = Call.Begin()) call.Check(hitgrid_interest_create(ref view, out handle, call.Error));
        }

        public static Interest InCircle(double radius, double margin = 0) =>
            new Interest(new hitgrid_view { kind = (uint)ViewKind.Circle, radius = radius, margin = margin });

        /// <summary>The 3 by 3 blocks around an agent's own. A height of 0 is the width.</summary>
        public static Interest InBlocks(double width, double height = 0, double margin = 0) =>
            new Interest(new hitgrid_view {
                kind = (uint)ViewKind.Blocks, block_width = width, block_height = height, margin = margin });

        protected override bool ReleaseHandle() { hitgrid_interest_destroy(handle); return true; }

        public void Set(int slot, double x, double y) {
            using (var call = Call.Begin())
                call.Check(hitgrid_interest_set(call.Write(this), Slot(slot), x, y, call.Error));
        }

        public void Remove(int slot) {
            using (var call = Call.Begin())
                call.Check(hitgrid_interest_remove(call.Write(this), Slot(slot), call.Error));
        }

        public void Assign(Agents agents) {
            using (var call = Call.Begin()) {
                var arrays = agents.ToNative(call);
                call.Check(hitgrid_interest_assign(call.Write(this), ref arrays, call.Error));
            }
        }

        /// <summary>One event is news for both of its agents.</summary>
        public void Tick(Events events) {
            using (var call = Call.Begin())
                call.Check(hitgrid_interest_tick(call.Write(this), call.Write(events), call.Error));
        }

        public int[] InView(int slot) => ListOf<uint, int>(hitgrid_interest_in_view, Slot(slot));
        public long MemoryBytes => Bytes(hitgrid_interest_memory_bytes);
    }

    /// <summary>Interest where only some agents observe, each in its own way.</summary>
    public sealed class Observers : Handle {
        public Observers() {
            using (var call = Call.Begin()) call.Check(hitgrid_observers_create(out handle, call.Error));
        }

        protected override bool ReleaseHandle() { hitgrid_observers_destroy(handle); return true; }

        public void Set(int slot, double x, double y, double body = 0, uint layers = 1) {
            using (var call = Call.Begin())
                call.Check(hitgrid_observers_set(call.Write(this), Slot(slot), x, y, body, layers, call.Error));
        }

        public void Move(int slot, double x, double y) {
            using (var call = Call.Begin())
                call.Check(hitgrid_observers_move(call.Write(this), Slot(slot), x, y, call.Error));
        }

        public void Remove(int slot) {
            using (var call = Call.Begin())
                call.Check(hitgrid_observers_remove(call.Write(this), Slot(slot), call.Error));
        }

        public void Assign(Agents agents) {
            using (var call = Call.Begin()) {
                var arrays = agents.ToNative(call);
                call.Check(hitgrid_observers_assign(call.Write(this), ref arrays, call.Error));
            }
        }

        /// <summary>Makes an agent an observer, or changes what it sees.</summary>
        public void Observe(int slot, double radius, double margin = 0, uint? mask = null, uint requireMask = 0,
                            uint excludeMask = 0) {
            var observer = new hitgrid_observer {
                size = Size<hitgrid_observer>.Value, slot = Slot(slot), radius = radius, margin = margin,
                flags = FlagsOf(null, null, mask, null, null), mask = mask ?? 0, require_mask = requireMask,
                exclude_mask = excludeMask };
            using (var call = Call.Begin())
                call.Check(hitgrid_observers_observe(call.Write(this), ref observer, 1, call.Error));
        }

        public void Stop(int slot) {
            using (var call = Call.Begin())
                call.Check(hitgrid_observers_stop(call.Write(this), Slot(slot), call.Error));
        }

        /// <summary>The place of each event is the observer.</summary>
        public void Tick(Events events) {
            using (var call = Call.Begin())
                call.Check(hitgrid_observers_tick(call.Write(this), call.Write(events), call.Error));
        }

        public int[] InView(int slot) => ListOf<uint, int>(hitgrid_observers_in_view, Slot(slot));
        public int[] ObserversOf(int slot) => ListOf<uint, int>(hitgrid_observers_of, Slot(slot));
        public long MemoryBytes => Bytes(hitgrid_observers_memory_bytes);
    }

    // ---- Shots in flight ----

    /// <summary>A hit, Time seconds after the shot left.</summary>
    public struct Touch {
        public int Slot;
        public double Time;
        public Point Point;
    }

    /// <summary>From a Shot cast with a speed. It keeps the walls alive.</summary>
    public sealed class Shot : Handle {
        readonly Walls walls;

        public Shot(Cast cast, Walls walls = null) {
            this.walls = walls;
            using (var call = Call.Begin()) {
                var one = cast.ToNative(call);
                call.Check(hitgrid_shot_create(ref one, call.ReadIfAny(walls), out handle, call.Error));
            }
        }

        protected override bool ReleaseHandle() { hitgrid_shot_destroy(handle); return true; }

        /// <summary>Flies the shots for one tick, in which the agents went straight from before to now. Of the
        /// options it uses the filter and the keys.</summary>
        public static void Advance(IReadOnlyList<Shot> shots, Agents before, AgentIndex now, double seconds,
                                   QueryOptions options = default(QueryOptions)) {
            using (var call = Call.Begin()) {
                int count = Given(shots, "shots").Count;
                var list = Room(ref call.Pointers, count);
                for (int i = 0; i < count; ++i) {
                    Shot shot = shots[i];
                    list[i] = call.Write(shot);
                    if (shot.walls != null && !shot.walls.IsClosed) call.Read(shot.walls);
                }
                IntPtr index = call.Read(now);
                var arrays = before.ToNative(call);
                var how = options.ToNative(call, now);
                call.Check(hitgrid_shots_advance(call.Pin(list), (uint)count, ref arrays, index, seconds, ref how,
                    call.Error));
            }
        }

        /// <summary>Once it has flown its length, met a wall or reached its limit.</summary>
        public bool Done => State().done != 0;
        public Point Position { get { var flight = State(); return new Point(flight.x, flight.y); } }
        /// <summary>Its hits in the last tick.</summary>
        public int TouchCount => (int)State().touch_count;

        public Touch GetTouch(int number) {
            var found = new hitgrid_touch { size = Size<hitgrid_touch>.Value };
            using (var call = Call.Begin())
                call.Check(hitgrid_shot_touch(call.Read(this), Unsigned(number, "number"), ref found, call.Error));
            return new Touch { Slot = (int)found.slot, Time = found.time, Point = new Point(found.x, found.y) };
        }

        hitgrid_flight State() {
            var flight = new hitgrid_flight { size = Size<hitgrid_flight>.Value };
            using (var call = Call.Begin()) call.Check(hitgrid_shot_state(call.Read(this), ref flight, call.Error));
            return flight;
        }
    }

    // ---- Walls ----

    public struct Wall {
        public WallKind Kind;
        /// <summary>Of segments, each to the next, or of a solid polygon.</summary>
        public Point[] Points;
        /// <summary>A grid, as [row, column], with its least corner at X and Y.</summary>
        public bool[,] Tiles;
        public double X, Y, TileWidth, TileHeight;
        public Blocks Blocks;
        public double? MinZ, MaxZ;

        public static Wall Segments(params Point[] points) => new Wall { Points = points };
        public static Wall Solid(params Point[] points) => new Wall { Kind = WallKind.Solid, Points = points };
        public static Wall Grid(bool[,] tiles, double tileWidth) =>
            new Wall { Kind = WallKind.Tiles, Tiles = tiles, TileWidth = tileWidth };

        internal hitgrid_wall ToNative(Call call) => new hitgrid_wall {
            size = Size<hitgrid_wall>.Value, kind = (uint)Kind, blocks = (uint)Blocks, flags = FlagsOf(MinZ, MaxZ),
            min_z = MinZ ?? 0, max_z = MaxZ ?? 0, points = call.Pin(Points), point_count = Count(Points), x = X,
            y = Y, tile_width = TileWidth, tile_height = TileHeight, tiles = call.Pin(Tiles),
            rows = (uint)(Tiles?.GetLength(0) ?? 0), columns = (uint)(Tiles?.GetLength(1) ?? 0) };
    }

    /// <summary>Which walls count for a line, and how.</summary>
    public struct LineOptions {
        public double Elevation;
        public Lines Lines;
        /// <summary>Asks about the walls that block walking, in place of sight.</summary>
        public bool Walking;

        internal hitgrid_line ToNative() => new hitgrid_line {
            size = Size<hitgrid_line>.Value, elevation = Elevation, lines = (uint)Lines, walking = Bit(Walking) };
    }

    /// <summary>Where a line stops. Column and Row are the tile of a grid, or else -1.</summary>
    public struct WallHit {
        public int Wall, Column, Row;
        public Point Point;

        internal static WallHit? Of(hitgrid_wall_hit hit) => hit.wall == NoWall ? (WallHit?)null : new WallHit {
            Wall = (int)hit.wall, Column = hit.column, Row = hit.row, Point = new Point(hit.x, hit.y) };
    }

    /// <summary>The walls of one map, for any number of indexes.</summary>
    public sealed class Walls : Handle {
        public Walls() {
            using (var call = Call.Begin()) call.Check(hitgrid_walls_create(out handle, call.Error));
        }

        protected override bool ReleaseHandle() { hitgrid_walls_destroy(handle); return true; }

        /// <summary>Returns the wall's number.</summary>
        public int Add(Wall wall) {
            using (var call = Call.Begin()) {
                var one = wall.ToNative(call);
                call.Check(hitgrid_walls_add(call.Write(this), ref one, out uint number, call.Error));
                return (int)number;
            }
        }

        /// <summary>If one is bad, none is added.</summary>
        public int[] Add(IReadOnlyList<Wall> walls) {
            using (var call = Call.Begin()) {
                var numbers = new int[Given(walls, "walls").Count];
                var list = new hitgrid_wall[numbers.Length + 1];
                for (int i = 0; i < numbers.Length; ++i) list[i] = walls[i].ToNative(call);
                call.Check(hitgrid_walls_add_many(call.Write(this), ref list[0], Count(numbers), call.Pin(numbers),
                    call.Error));
                return numbers;
            }
        }

        public void Remove(int number) {
            using (var call = Call.Begin())
                call.Check(hitgrid_walls_remove(call.Write(this), Unsigned(number, "number"), call.Error));
        }

        /// <summary>An open door does not count.</summary>
        public void SetOpen(int number, bool open) {
            using (var call = Call.Begin())
                call.Check(hitgrid_walls_set_open(call.Write(this), Unsigned(number, "number"), Bit(open),
                    call.Error));
        }

        public void SetTile(int number, int column, int row, bool solid) {
            using (var call = Call.Begin())
                call.Check(hitgrid_walls_set_tile(call.Write(this), Unsigned(number, "number"),
                    Unsigned(column, "column"), Unsigned(row, "row"), Bit(solid), call.Error));
        }

        public bool InSight(Point start, Point end, LineOptions options = default(LineOptions)) {
            var how = options.ToNative();
            using (var call = Call.Begin()) {
                call.Check(hitgrid_walls_in_sight(call.Read(this), start.X, start.Y, end.X, end.Y, ref how,
                    out uint clear, call.Error));
                return clear != 0;
            }
        }

        public bool[] InSight(Point[] starts, Point[] ends, LineOptions options = default(LineOptions)) {
            var how = options.ToNative();
            var clear = new bool[SameCount(starts, "starts", ends, "ends")];
            using (var call = Call.Begin())
                call.Check(hitgrid_walls_in_sight_many(call.Read(this), call.Pin(starts), call.Pin(ends),
                    Count(clear), ref how, call.Pin(clear), call.Error));
            return clear;
        }

        /// <summary>Null if the line is clear.</summary>
        public WallHit? First(Point start, Point end, LineOptions options = default(LineOptions)) {
            var how = options.ToNative();
            var hit = new hitgrid_wall_hit { size = Size<hitgrid_wall_hit>.Value };
            using (var call = Call.Begin())
                call.Check(hitgrid_walls_first(call.Read(this), start.X, start.Y, end.X, end.Y, ref how, ref hit,
                    call.Error));
            return WallHit.Of(hit);
        }

        public WallHit?[] First(Point[] starts, Point[] ends, LineOptions options = default(LineOptions)) {
            var how = options.ToNative();
            var hits = new hitgrid_wall_hit[SameCount(starts, "starts", ends, "ends") + 1];
            hits[0].size = Size<hitgrid_wall_hit>.Value;
            using (var call = Call.Begin())
                call.Check(hitgrid_walls_first_many(call.Read(this), call.Pin(starts), call.Pin(ends),
                    Count(starts), ref how, ref hits[0], call.Error));
            Array.Resize(ref hits, starts.Length);
            return Array.ConvertAll(hits, WallHit.Of);
        }

        /// <summary>The outline of what is in sight within reach along both axes.</summary>
        public Point[] Visible(Point eye, double reach, LineOptions options = default(LineOptions)) {
            var how = options.ToNative();
            using (var call = Call.Begin()) {
                IntPtr walls = call.Read(this);
                return call.List<Point>((IntPtr into, uint room, out uint count) => hitgrid_walls_visible(
                    walls, eye.X, eye.Y, reach, ref how, into, room, out count, call.Error));
            }
        }
    }

    // ---- Stencils ----

    public struct Drawing {
        public double Facing;
        public Cell[] Cells;
    }

    public sealed class Stencil : Handle {
        /// <summary>Each drawing also fills those of its quarter turns that have none.</summary>
        public Stencil(params Drawing[] drawings) {
            using (var call = Call.Begin()) {
                var list = new hitgrid_drawing[Given(drawings, "drawings").Length + 1];
                for (int i = 0; i < drawings.Length; ++i) {
                    Cell[] drawn = drawings[i].Cells;
                    list[i] = new hitgrid_drawing { size = Size<hitgrid_drawing>.Value, facing = drawings[i].Facing,
                                                    cells = call.Pin(drawn), count = Count(drawn) };
                }
                call.Check(hitgrid_stencil_author(ref list[0], Count(drawings), out handle, call.Error));
            }
        }

        /// <summary>Bakes the cast's shape, with the method's cell, directions and rule.</summary>
        public Stencil(Cast cast, Method method = default(Method)) {
            using (var call = Call.Begin()) {
                var one = cast.ToNative(call);
                var how = method.ToNative();
                call.Check(hitgrid_stencil_bake(ref one, ref how, out handle, call.Error));
            }
        }

        protected override bool ReleaseHandle() { hitgrid_stencil_destroy(handle); return true; }

        /// <summary>In the nearest facing.</summary>
        public Cell[] Cells(double facing = 0) => ListOf<double, Cell>(hitgrid_stencil_cells, facing);
    }

    // ---- Areas ----

    /// <summary>A polygon by its vertices, or an ellipse or a capsule by the turned box that it fills.</summary>
    public struct Area {
        public ulong Id;
        public Outline Outline;
        public Point[] Vertices;
        public double X, Y, Width, Height, Facing, Priority;
        public double? MinZ, MaxZ;

        internal hitgrid_area ToNative(Call call) => new hitgrid_area {
            size = Size<hitgrid_area>.Value, id = Id, outline = (uint)Outline, vertices = call.Pin(Vertices),
            vertex_count = Count(Vertices), x = X, y = Y, width = Width, height = Height, facing = Facing,
            priority = Priority, flags = FlagsOf(MinZ, MaxZ), min_z = MinZ ?? 0, max_z = MaxZ ?? 0 };
    }

    /// <summary>The areas of one map. Without an elevation, their ranges of height play no part.</summary>
    public sealed class Areas : Handle {
        public Areas(IReadOnlyList<Area> areas) {
            using (var call = Call.Begin()) {
                int count = Given(areas, "areas").Count;
                var list = new hitgrid_area[count + 1];
                for (int i = 0; i < count; ++i) list[i] = areas[i].ToNative(call);
                call.Check(hitgrid_areas_create(ref list[0], (uint)count, out handle, call.Error));
            }
        }

        protected override bool ReleaseHandle() { hitgrid_areas_destroy(handle); return true; }

        /// <summary>For each point, the id of the innermost area, or 0.</summary>
        public ulong[] Innermost(Point[] points, double[] elevations = null) {
            var ids = new ulong[SameCount(points, "points", (Array)elevations ?? points, "elevations")];
            using (var call = Call.Begin())
                call.Check(hitgrid_areas_innermost_3d(call.Read(this), call.Pin(points), call.Pin(elevations),
                    Count(ids), call.Pin(ids), call.Error));
            return ids;
        }

        /// <summary>The ids of all areas at a point, the innermost first.</summary>
        public ulong[] At(double x, double y, double? elevation = null) {
            using (var call = Call.Begin()) {
                IntPtr areas = call.Read(this), height = call.PinIfAny(elevation);
                return call.List<ulong>((IntPtr into, uint room, out uint count) =>
                    hitgrid_areas_at_3d(areas, x, y, height, into, room, out count, call.Error));
            }
        }

        public ArraySegment<ulong>[] At(Point[] points, double[] elevations = null) {
            var found = new ArraySegment<ulong>[SameCount(points, "points", (Array)elevations ?? points, "elevations")];
            ulong[] starts = new ulong[found.Length + 1], ids;
            ulong total = 2 * (ulong)found.Length;
            using (var call = Call.Begin()) {
                do {
                    ids = new ulong[total];
                    call.Check(hitgrid_areas_at_many(call.Read(this), call.Pin(points), call.Pin(elevations),
                        Count(points), call.Pin(starts), call.Pin(ids), total, call.Error));
                } while ((total = starts[found.Length]) > (ulong)ids.Length);
            }
            for (int i = 0; i < found.Length; ++i)
                found[i] = new ArraySegment<ulong>(ids, (int)starts[i], (int)(starts[i + 1] - starts[i]));
            return found;
        }
    }

    /// <summary>Turns moves into events. An agent leaves an area once it is more than margin outside.</summary>
    public sealed class AreaTracker : Handle {
        public AreaTracker(Areas areas, double margin = 0) {
            using (var call = Call.Begin())
                call.Check(hitgrid_tracker_create(call.Read(areas), margin, out handle, call.Error));
        }

        protected override bool ReleaseHandle() { hitgrid_tracker_destroy(handle); return true; }

        /// <summary>From its next move on, the agent is in every area that its body touches.</summary>
        public void SetBody(int slot, double body, double height = 0) {
            using (var call = Call.Begin())
                call.Check(hitgrid_tracker_set_body(call.Write(this), Slot(slot), body, height, call.Error));
        }

        /// <summary>Adds or moves one agent.</summary>
        public void Move(int slot, double x, double y, Events events, double? elevation = null) {
            using (var call = Call.Begin())
                call.Check(hitgrid_tracker_move(call.Write(this), Slot(slot), x, y, call.PinIfAny(elevation),
                    call.Write(events), call.Error));
        }

        /// <summary>The margin does not apply.</summary>
        public void Teleport(int slot, double x, double y, Events events, double? elevation = null) {
            using (var call = Call.Begin())
                call.Check(hitgrid_tracker_teleport(call.Write(this), Slot(slot), x, y, call.PinIfAny(elevation),
                    call.Write(events), call.Error));
        }

        public void Remove(int slot, Events events) {
            using (var call = Call.Begin())
                call.Check(hitgrid_tracker_remove(call.Write(this), Slot(slot), call.Write(events), call.Error));
        }

        /// <summary>Moves all agents, and removes the other slots.</summary>
        public void Update(Agents agents, Events events) {
            using (var call = Call.Begin()) {
                var arrays = agents.ToNative(call);
                call.Check(hitgrid_tracker_update(call.Write(this), ref arrays, call.Write(events), call.Error));
            }
        }

        /// <summary>Agents stay in the areas whose ids remain; the others are forgotten without an event.</summary>
        public void Reload(Areas areas) {
            using (var call = Call.Begin())
                call.Check(hitgrid_tracker_reload(call.Write(this), call.Read(areas), call.Error));
        }

        public ulong[] AreasOf(int slot) => ListOf<uint, ulong>(hitgrid_tracker_areas_of, Slot(slot));
        public int[] AgentsIn(ulong id) => ListOf<ulong, int>(hitgrid_tracker_agents_in, id);
        public long MemoryBytes => Bytes(hitgrid_tracker_memory_bytes);
    }

    // ---- Formations ----

    public struct Formation {
        public Pattern Pattern;
        public double X, Y, Facing;
        /// <summary>0 means 1.</summary>
        public double Spacing;
        /// <summary>For Custom: spacings to the left and to the back.</summary>
        public Point[] Offsets;

        /// <summary>The leader's first.</summary>
        public Point[] Slots(int count) {
            var points = new Point[Unsigned(count, "count")];
            using (var call = Call.Begin()) {
                var formation = new hitgrid_formation {
                    size = Size<hitgrid_formation>.Value, pattern = (uint)Pattern, x = X, y = Y, facing = Facing,
                    spacing = Spacing, offsets = call.Pin(Offsets), offset_count = Count(Offsets) };
                call.Check(hitgrid_formation_slots(ref formation, Count(points), call.Pin(points), call.Error));
            }
            return points;
        }

        /// <summary>For each slot, the member who takes it.</summary>
        public static int[] Assign(Point[] members, Point[] slots) {
            var takers = new int[SameCount(members, "members", slots, "slots")];
            using (var call = Call.Begin())
                call.Check(hitgrid_formation_assign(call.Pin(members), call.Pin(slots), Count(takers),
                    call.Pin(takers), call.Error));
            return takers;
        }
    }

    // ---- Plumbing ----

    /// <summary>An object in the library. Dispose frees it once the calls that are using it have ended.</summary>
    public abstract class Handle : SafeHandle {
        internal delegate Status Sizer(IntPtr owner, out ulong bytes, byte[] error);
        internal delegate Status Lister<TKey>(IntPtr owner, TKey key, IntPtr into, uint room, out uint count,
                                              byte[] error);

        // How many calls are reading it, or -1 while one is changing it.
        int users;

        internal Handle() : base(IntPtr.Zero, true) {}

        public override bool IsInvalid => handle == IntPtr.Zero;

        internal void Enter(bool writes) {
            bool added = false;
            DangerousAddRef(ref added);
            for (int seen = Volatile.Read(ref users); writes ? seen == 0 : seen >= 0; seen = Volatile.Read(ref users))
                if (Interlocked.CompareExchange(ref users, writes ? -1 : seen + 1, seen) == seen) return;
            DangerousRelease();
            throw new InvalidOperationException($"this {GetType().Name} cannot be changed while a call is using it");
        }

        internal void Leave() {
            if (Volatile.Read(ref users) < 0) Volatile.Write(ref users, 0); else Interlocked.Decrement(ref users);
            DangerousRelease();
        }

        internal long Bytes(Sizer function) {
            using (var call = Call.Begin()) {
                call.Check(function(call.Read(this), out ulong bytes, call.Error));
                return (long)bytes;
            }
        }

        internal TRow[] ListOf<TKey, TRow>(Lister<TKey> function, TKey key) where TRow : struct {
            using (var call = Call.Begin()) {
                IntPtr owner = call.Read(this);
                return call.List<TRow>((IntPtr into, uint room, out uint count) =>
                    function(owner, key, into, room, out count, call.Error));
            }
        }
    }

    /// <summary>All that one call holds: handles, pinned arrays and room. Each thread reuses its own.</summary>
    internal sealed class Call : IDisposable {
        internal delegate Status Filler(IntPtr into, uint room, out uint count);
        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        delegate int NativeFilter(IntPtr context, uint cast, uint slot);

        // IL2CPP knows this attribute by its name alone.
        [AttributeUsage(AttributeTargets.Method)]
        sealed class MonoPInvokeCallbackAttribute : Attribute {
            public MonoPInvokeCallbackAttribute(Type type) {}
        }

        static readonly NativeFilter keptFilter = RunFilter;
        public static readonly IntPtr FilterAddress = Marshal.GetFunctionPointerForDelegate(keptFilter);
        [ThreadStatic] static Stack<Call> spare;

        public readonly byte[] Error = new byte[Size<hitgrid_error>.Value];
        public hitgrid_cast[] Casts;
        public hitgrid_nearest[] Searches;
        public IntPtr[] Pointers;
        public int[] Numbers;
        readonly double[] number = new double[1];
        readonly List<GCHandle> pins = new List<GCHandle>();
        readonly List<Handle> handles = new List<Handle>();
        Filter filter;
        ExceptionDispatchInfo thrown;

        Call() {
            if (hitgrid_interface_version() != InterfaceVersion)
                throw new HitgridException(Status.Failed, $"the library is not of interface {InterfaceVersion}");
            BitConverter.GetBytes(Error.Length).CopyTo(Error, 0);
        }

        public static Call Begin() {
            spare = spare ?? new Stack<Call>();
            return spare.Count > 0 ? spare.Pop() : new Call();
        }

        public void Dispose() {
            foreach (GCHandle pin in pins) pin.Free();
            foreach (Handle held in handles) held.Leave();
            pins.Clear();
            handles.Clear();
            filter = null;
            thrown = null;
            spare.Push(this);
        }

        public void Check(Status status) {
            thrown?.Throw();
            if (status != Status.Ok)
                throw new HitgridException(status, Text(Error, (int)Marshal.OffsetOf<hitgrid_error>("message")));
        }

        public static string Text(byte[] bytes, int start) =>
            Encoding.UTF8.GetString(bytes, start, Array.IndexOf(bytes, (byte)0, start) - start);

        public IntPtr Read<T>(T held) where T : Handle => Hold(held, false);
        public IntPtr Write<T>(T held) where T : Handle => Hold(held, true);
        public IntPtr ReadIfAny(Handle held) => held == null ? IntPtr.Zero : Hold(held, false);

        IntPtr Hold<T>(T held, bool writes) where T : Handle {
            if (held == null) throw new ArgumentNullException(typeof(T).Name);
            held.Enter(writes);
            handles.Add(held);
            return held.DangerousGetHandle();
        }

        public IntPtr Pin(Array array) {
            if (array == null) return IntPtr.Zero;
            pins.Add(GCHandle.Alloc(array, GCHandleType.Pinned));
            return pins[pins.Count - 1].AddrOfPinnedObject();
        }

        public IntPtr PinIfAny(double? value) {
            number[0] = value ?? 0;
            return Pin(value == null ? null : number);
        }

        public uint Pack(IReadOnlyList<Cast> casts) {
            int count = Given(casts, "casts").Count;
            Room(ref Casts, count);
            for (int i = 0; i < count; ++i) Casts[i] = casts[i].ToNative(this);
            return (uint)count;
        }

        public T[] List<T>(Filler fill) where T : struct {
            for (var rows = new T[64];;) {
                Check(fill(Pin(rows), Count(rows), out uint count));
                bool fitted = count <= rows.Length;
                Array.Resize(ref rows, (int)count);
                if (fitted) return rows;
            }
        }

        public IntPtr ContextFor(Filter accept) {
            if (accept == null) return IntPtr.Zero;
            filter = accept;
            pins.Add(GCHandle.Alloc(this));
            return GCHandle.ToIntPtr(pins[pins.Count - 1]);
        }

        // No exception can pass through C. After one, the rest of the call spares everybody.
        [MonoPInvokeCallback(typeof(NativeFilter))]
        static int RunFilter(IntPtr context, uint cast, uint slot) {
            var call = (Call)GCHandle.FromIntPtr(context).Target;
            try {
                return call.thrown == null && call.filter((int)cast, (int)slot) ? 1 : 0;
            } catch (Exception error) {
                call.thrown = ExceptionDispatchInfo.Capture(error);
                return 0;
            }
        }
    }

    internal static class Size<T> where T : struct {
        public static readonly uint Value = (uint)Marshal.SizeOf<T>();
    }

    internal static partial class Native {
        const string Name = "hitgrid_c";

        public static uint Bit(bool value) => value ? 1u : 0u;
        public static uint Count(Array array) => (uint)(array?.Length ?? 0);
        public static uint Slot(int slot) => Unsigned(slot, "slot");
        public static int Signed(uint number) => unchecked((int)number);

        public static uint Unsigned(int number, string name) {
            if (number < 0) throw new ArgumentOutOfRangeException(name, number, "it cannot be negative");
            return (uint)number;
        }

        /// <summary>Never empty, so that its first element can be passed.</summary>
        public static T[] Room<T>(ref T[] array, int count) {
            if (array == null || array.Length <= count) array = new T[count + count / 2 + 1];
            return array;
        }

        public static T Given<T>(T value, string name) where T : class {
            if (value == null) throw new ArgumentNullException(name);
            return value;
        }

        public static uint SameCount(Array first, string firstName, Array second, string secondName) {
            if (Given(first, firstName).Length != Given(second, secondName).Length)
                throw new ArgumentException($"there are {first.Length} {firstName}, but {second.Length} {secondName}");
            return Count(first);
        }

        public static uint FlagsOf(double? minZ, double? maxZ) =>
            (uint)((minZ != null ? HeightFlags.MinZ : 0) | (maxZ != null ? HeightFlags.MaxZ : 0));

        public static uint FlagsOf(double? range, int? caster, uint? mask, double? above, double? below) =>
            (uint)((range != null ? CastFlags.Range : 0) | (caster != null ? CastFlags.Caster : 0) |
                   (mask != null ? CastFlags.Mask : 0) | (above != null ? CastFlags.Above : 0) |
                   (below != null ? CastFlags.Below : 0));
    }

    // ---- From here on, generate.py writes this file from hitgrid.h. ----

    public enum Status { Ok = 0, BadInput = 1, NoMemory = 2, Failed = 3 }
    public enum Shape {
        Circle = 0, Ring = 1, Fan = 2, Rect = 3, Cross = 4, Target = 5, Stencil = 6, Polygon = 7, Sphere = 8,
        Shot = 9, Chain = 10 }
    [Flags] internal enum CastFlags { Aim = 1, Range = 2, Caster = 4, Mask = 8, Above = 16, Below = 32 }
    [Flags] internal enum HeightFlags { MinZ = 1, MaxZ = 2 }
    public enum Sight { Centre = 0, Caster = 1, Both = 2, Path = 3, None = 4 }
    public enum Bodies { Full = 0, None = 1, Reach = 2 }
    public enum Lines { Exact = 0, Centres = 1, Bresenham = 2, Floor = 3 }
    public enum Algorithm { Exact = 0, Snapped = 1, Stencil = 2 }
    public enum BakeRule { Centre = 0, Touch = 1, Cover = 2 }
    public enum Reason {
        None = 0, OutOfRange = 1, NotTarget = 2, Caster = 3, Mask = 4, Outside = 5, TooHigh = 6, TooLow = 7,
        Wall = 8, PathBlocked = 9, NotAccepted = 10, Limit = 11, RequireMask = 12, ExcludeMask = 13,
        Absent = 14 }
    public enum EventKind { Leave = 0, Enter = 1 }
    public enum ViewKind { Circle = 0, Blocks = 1 }
    public enum WallKind { Segments = 0, Solid = 1, Tiles = 2 }
    public enum Blocks { All = 0, Walking = 1, Shots = 2 }
    public enum Outline { Polygon = 0, Ellipse = 1, Capsule = 2 }
    public enum Pattern { Staggered = 0, Line = 1, Column = 2, Wedge = 3, Custom = 4 }

    [StructLayout(LayoutKind.Sequential)]
    internal struct hitgrid_error {
        public uint size;
        [MarshalAs(UnmanagedType.ByValArray, SizeConst = 252)]
        public byte[] message;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct hitgrid_cast {
        public uint size;
        public uint shape;
        public double x;
        public double y;
        public double facing;
        public double radius;
        public double inner;
        public double angle;
        public double length;
        public double width;
        public double back;
        public double aim_x;
        public double aim_y;
        public double range;
        public uint flags;
        public uint caster;
        public uint target;
        public uint mask;
        public uint limit;
        public uint reserved;
        public IntPtr stencil;
        public IntPtr points;
        public uint point_count;
        public uint reserved_2;
        public double elevation;
        public double above;
        public double below;
        public uint sight;
        public uint bodies;
        public double extra_reach;
        public double facing_offset;
        public double forward_offset;
        public double speed;
        public uint require_mask;
        public uint exclude_mask;
        public double rewind;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct hitgrid_method {
        public uint size;
        public uint algorithm;
        public double cell_width;
        public double cell_height;
        public uint directions;
        public uint rule;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct hitgrid_agents {
        public uint size;
        public uint count;
        public uint stride;
        public uint floats;
        public IntPtr x;
        public IntPtr y;
        public IntPtr body;
        public IntPtr layers;
        public IntPtr present;
        public IntPtr elevation;
        public IntPtr height;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct hitgrid_query {
        public uint size;
        public uint sorted;
        public IntPtr accept;
        public IntPtr context;
        public IntPtr tie_keys;
        public IntPtr walls;
        public uint lines;
        public uint nearest_first;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct hitgrid_nearest {
        public uint size;
        public uint count;
        public double x;
        public double y;
        public double range;
        public uint flags;
        public uint caster;
        public uint mask;
        public uint require_mask;
        public uint exclude_mask;
        public uint reserved;
        public double elevation;
        public double above;
        public double below;
        public double rewind;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct hitgrid_history {
        public uint size;
        public uint steps;
        public double seconds;
        public double max_step;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct hitgrid_agent_state {
        public uint size;
        public uint present;
        public double x;
        public double y;
        public double body;
        public double elevation;
        public double height;
        public uint layers;
        public uint reserved;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct hitgrid_ruling {
        public uint size;
        public uint reason;
        public double gap;
        public double x;
        public double y;
        public uint wall;
        public uint reserved;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct hitgrid_view {
        public uint size;
        public uint kind;
        public double radius;
        public double block_width;
        public double block_height;
        public double margin;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct hitgrid_observer {
        public uint size;
        public uint slot;
        public double radius;
        public double margin;
        public uint flags;
        public uint mask;
        public uint require_mask;
        public uint exclude_mask;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct hitgrid_flight {
        public uint size;
        public uint done;
        public double x;
        public double y;
        public uint touch_count;
        public uint reserved;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct hitgrid_touch {
        public uint size;
        public uint slot;
        public double time;
        public double x;
        public double y;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct hitgrid_wall {
        public uint size;
        public uint kind;
        public uint blocks;
        public uint flags;
        public double min_z;
        public double max_z;
        public double x;
        public double y;
        public double tile_width;
        public double tile_height;
        public uint columns;
        public uint rows;
        public ulong point_count;
        public IntPtr points;
        public IntPtr tiles;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct hitgrid_line {
        public uint size;
        public uint lines;
        public double elevation;
        public uint walking;
        public uint reserved;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct hitgrid_wall_hit {
        public uint size;
        public uint wall;
        public double x;
        public double y;
        public int column;
        public int row;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct hitgrid_drawing {
        public uint size;
        public uint count;
        public double facing;
        public IntPtr cells;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct hitgrid_area {
        public uint size;
        public uint outline;
        public ulong id;
        public double priority;
        public double x;
        public double y;
        public double width;
        public double height;
        public double facing;
        public IntPtr vertices;
        public uint vertex_count;
        public uint reserved;
        public double min_z;
        public double max_z;
        public uint flags;
        public uint reserved_2;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct hitgrid_formation {
        public uint size;
        public uint pattern;
        public double x;
        public double y;
        public double facing;
        public double spacing;
        public IntPtr offsets;
        public uint offset_count;
        public uint reserved;
    }

    internal static partial class Native {
        public const uint InterfaceVersion = 1;
        public const uint NoWall = 0xFFFFFFFF;
        public const uint NoSlot = 0xFFFFFFFF;
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern uint hitgrid_interface_version();
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern IntPtr hitgrid_release();
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status hitgrid_index_create(
            ref hitgrid_method method, out IntPtr index, [In, Out] byte[] error);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern void hitgrid_index_destroy(IntPtr index);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status hitgrid_index_set(
            IntPtr index, uint slot, double x, double y, double body, uint layers, [In, Out] byte[] error);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status hitgrid_index_set_3d(
            IntPtr index, uint slot, double x, double y, double body, uint layers, double elevation,
            double height, [In, Out] byte[] error);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status hitgrid_index_move(
            IntPtr index, uint slot, double x, double y, [In, Out] byte[] error);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status hitgrid_index_move_many(
            IntPtr index, IntPtr slots, IntPtr points, uint count, [In, Out] byte[] error);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status hitgrid_index_remove(IntPtr index, uint slot, [In, Out] byte[] error);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status hitgrid_index_assign(
            IntPtr index, ref hitgrid_agents agents, [In, Out] byte[] error);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status hitgrid_index_find(
            IntPtr index, uint slot, double rewind, ref hitgrid_agent_state agent, [In, Out] byte[] error);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status hitgrid_index_memory_bytes(
            IntPtr index, out ulong bytes, [In, Out] byte[] error);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status hitgrid_index_keep_history(
            IntPtr index, ref hitgrid_history history, [In, Out] byte[] error);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status hitgrid_index_record(IntPtr index, double time, [In, Out] byte[] error);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status hitgrid_index_mark_teleports(
            IntPtr index, IntPtr slots, uint count, [In, Out] byte[] error);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status hitgrid_hits_create(out IntPtr hits, [In, Out] byte[] error);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern void hitgrid_hits_destroy(IntPtr hits);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status hitgrid_index_query(
            IntPtr index, ref hitgrid_cast casts, uint count, ref hitgrid_query options, IntPtr hits,
            [In, Out] byte[] error);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status hitgrid_index_nearest(
            IntPtr index, ref hitgrid_nearest searches, uint count, ref hitgrid_query options, IntPtr hits,
            [In, Out] byte[] error);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status hitgrid_hits_of(
            IntPtr hits, uint cast, out IntPtr slots, out uint count, [In, Out] byte[] error);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status hitgrid_hits_total(
            IntPtr hits, IntPtr casts, out ulong total, [In, Out] byte[] error);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status hitgrid_hits_copy(
            IntPtr hits, IntPtr starts, IntPtr slots, IntPtr casts, ulong room, [In, Out] byte[] error);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status hitgrid_hits_view(
            IntPtr hits, out IntPtr slots, IntPtr starts, IntPtr counts, [In, Out] byte[] error);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status hitgrid_gap(
            ref hitgrid_cast cast, double x, double y, double body, out double gap, [In, Out] byte[] error);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status hitgrid_index_ruling(
            IntPtr index, ref hitgrid_cast cast, uint slot, ref hitgrid_query options,
            ref hitgrid_ruling ruling, [In, Out] byte[] error);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status hitgrid_index_rulings(
            IntPtr index, ref hitgrid_cast casts, uint cast_count, IntPtr cast_numbers, IntPtr slots,
            uint count, ref hitgrid_query options, ref hitgrid_ruling rulings, [In, Out] byte[] error);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status hitgrid_slot_map_create(
            double hold, out IntPtr map, [In, Out] byte[] error);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern void hitgrid_slot_map_destroy(IntPtr map);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status hitgrid_slot_map_set_time(
            IntPtr map, double time, [In, Out] byte[] error);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status hitgrid_slot_map_add(
            IntPtr map, IntPtr ids, uint count, IntPtr slots, [In, Out] byte[] error);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status hitgrid_slot_map_find(
            IntPtr map, IntPtr ids, uint count, IntPtr slots, [In, Out] byte[] error);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status hitgrid_slot_map_remove(
            IntPtr map, IntPtr ids, uint count, IntPtr slots, [In, Out] byte[] error);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status hitgrid_slot_map_ids(
            IntPtr map, out IntPtr ids, out uint count, [In, Out] byte[] error);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status hitgrid_events_create(out IntPtr events, [In, Out] byte[] error);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern void hitgrid_events_destroy(IntPtr events);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status hitgrid_events_count(
            IntPtr events, out ulong count, [In, Out] byte[] error);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status hitgrid_events_take(
            IntPtr events, IntPtr kinds, IntPtr slots, IntPtr places, ulong room, out ulong count,
            [In, Out] byte[] error);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status hitgrid_effects_create(out IntPtr effects, [In, Out] byte[] error);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern void hitgrid_effects_destroy(IntPtr effects);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status hitgrid_effects_set(
            IntPtr effects, IntPtr numbers, ref hitgrid_cast casts, uint count, [In, Out] byte[] error);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status hitgrid_effects_remove(
            IntPtr effects, uint number, [In, Out] byte[] error);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status hitgrid_effects_remove_agent(
            IntPtr effects, uint slot, [In, Out] byte[] error);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status hitgrid_effects_update(
            IntPtr effects, IntPtr index, ref hitgrid_query options, IntPtr events, [In, Out] byte[] error);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status hitgrid_effects_inside(
            IntPtr effects, uint number, IntPtr slots, uint room, out uint count, [In, Out] byte[] error);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status hitgrid_interest_create(
            ref hitgrid_view view, out IntPtr interest, [In, Out] byte[] error);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern void hitgrid_interest_destroy(IntPtr interest);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status hitgrid_interest_set(
            IntPtr interest, uint slot, double x, double y, [In, Out] byte[] error);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status hitgrid_interest_remove(
            IntPtr interest, uint slot, [In, Out] byte[] error);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status hitgrid_interest_assign(
            IntPtr interest, ref hitgrid_agents agents, [In, Out] byte[] error);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status hitgrid_interest_tick(
            IntPtr interest, IntPtr events, [In, Out] byte[] error);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status hitgrid_interest_in_view(
            IntPtr interest, uint slot, IntPtr slots, uint room, out uint count, [In, Out] byte[] error);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status hitgrid_interest_memory_bytes(
            IntPtr interest, out ulong bytes, [In, Out] byte[] error);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status hitgrid_observers_create(out IntPtr observers, [In, Out] byte[] error);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern void hitgrid_observers_destroy(IntPtr observers);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status hitgrid_observers_set(
            IntPtr observers, uint slot, double x, double y, double body, uint layers,
            [In, Out] byte[] error);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status hitgrid_observers_move(
            IntPtr observers, uint slot, double x, double y, [In, Out] byte[] error);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status hitgrid_observers_remove(
            IntPtr observers, uint slot, [In, Out] byte[] error);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status hitgrid_observers_assign(
            IntPtr observers, ref hitgrid_agents agents, [In, Out] byte[] error);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status hitgrid_observers_observe(
            IntPtr observers, ref hitgrid_observer list, uint count, [In, Out] byte[] error);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status hitgrid_observers_stop(
            IntPtr observers, uint slot, [In, Out] byte[] error);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status hitgrid_observers_tick(
            IntPtr observers, IntPtr events, [In, Out] byte[] error);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status hitgrid_observers_in_view(
            IntPtr observers, uint slot, IntPtr slots, uint room, out uint count, [In, Out] byte[] error);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status hitgrid_observers_of(
            IntPtr observers, uint slot, IntPtr slots, uint room, out uint count, [In, Out] byte[] error);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status hitgrid_observers_memory_bytes(
            IntPtr observers, out ulong bytes, [In, Out] byte[] error);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status hitgrid_shot_create(
            ref hitgrid_cast cast, IntPtr walls, out IntPtr shot, [In, Out] byte[] error);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern void hitgrid_shot_destroy(IntPtr shot);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status hitgrid_shots_advance(
            IntPtr shots, uint count, ref hitgrid_agents before, IntPtr now, double seconds,
            ref hitgrid_query options, [In, Out] byte[] error);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status hitgrid_shot_state(
            IntPtr shot, ref hitgrid_flight flight, [In, Out] byte[] error);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status hitgrid_shot_touch(
            IntPtr shot, uint number, ref hitgrid_touch touch, [In, Out] byte[] error);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status hitgrid_walls_create(out IntPtr walls, [In, Out] byte[] error);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern void hitgrid_walls_destroy(IntPtr walls);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status hitgrid_walls_add(
            IntPtr walls, ref hitgrid_wall wall, out uint number, [In, Out] byte[] error);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status hitgrid_walls_add_many(
            IntPtr walls, ref hitgrid_wall list, uint count, IntPtr numbers, [In, Out] byte[] error);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status hitgrid_walls_remove(IntPtr walls, uint number, [In, Out] byte[] error);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status hitgrid_walls_set_open(
            IntPtr walls, uint number, uint open, [In, Out] byte[] error);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status hitgrid_walls_set_tile(
            IntPtr walls, uint number, uint column, uint row, uint solid, [In, Out] byte[] error);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status hitgrid_walls_in_sight(
            IntPtr walls, double from_x, double from_y, double to_x, double to_y, ref hitgrid_line options,
            out uint in_sight, [In, Out] byte[] error);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status hitgrid_walls_first(
            IntPtr walls, double from_x, double from_y, double to_x, double to_y, ref hitgrid_line options,
            ref hitgrid_wall_hit hit, [In, Out] byte[] error);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status hitgrid_walls_in_sight_many(
            IntPtr walls, IntPtr starts, IntPtr ends, uint count, ref hitgrid_line options, IntPtr in_sight,
            [In, Out] byte[] error);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status hitgrid_walls_first_many(
            IntPtr walls, IntPtr starts, IntPtr ends, uint count, ref hitgrid_line options,
            ref hitgrid_wall_hit hits, [In, Out] byte[] error);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status hitgrid_walls_visible(
            IntPtr walls, double x, double y, double reach, ref hitgrid_line options, IntPtr points,
            uint room, out uint count, [In, Out] byte[] error);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status hitgrid_stencil_author(
            ref hitgrid_drawing drawings, uint count, out IntPtr stencil, [In, Out] byte[] error);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status hitgrid_stencil_bake(
            ref hitgrid_cast cast, ref hitgrid_method method, out IntPtr stencil, [In, Out] byte[] error);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern void hitgrid_stencil_destroy(IntPtr stencil);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status hitgrid_stencil_cells(
            IntPtr stencil, double facing, IntPtr cells, uint room, out uint count, [In, Out] byte[] error);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status hitgrid_probes(
            ref hitgrid_cast cast, ref hitgrid_method method, IntPtr walls, IntPtr probes, uint room,
            out uint count, [In, Out] byte[] error);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status hitgrid_border_name(
            ref hitgrid_cast cast, double x, double y, double body, IntPtr letters, uint room,
            [In, Out] byte[] error);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status hitgrid_areas_create(
            ref hitgrid_area list, uint count, out IntPtr areas, [In, Out] byte[] error);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern void hitgrid_areas_destroy(IntPtr areas);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status hitgrid_areas_innermost(
            IntPtr areas, IntPtr points, uint count, IntPtr ids, [In, Out] byte[] error);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status hitgrid_areas_at(
            IntPtr areas, double x, double y, IntPtr ids, uint room, out uint count, [In, Out] byte[] error);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status hitgrid_areas_innermost_3d(
            IntPtr areas, IntPtr points, IntPtr elevations, uint count, IntPtr ids, [In, Out] byte[] error);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status hitgrid_areas_at_3d(
            IntPtr areas, double x, double y, IntPtr elevation, IntPtr ids, uint room, out uint count,
            [In, Out] byte[] error);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status hitgrid_areas_at_many(
            IntPtr areas, IntPtr points, IntPtr elevations, uint count, IntPtr starts, IntPtr ids, ulong room,
            [In, Out] byte[] error);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status hitgrid_tracker_create(
            IntPtr areas, double margin, out IntPtr tracker, [In, Out] byte[] error);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern void hitgrid_tracker_destroy(IntPtr tracker);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status hitgrid_tracker_move(
            IntPtr tracker, uint slot, double x, double y, IntPtr elevation, IntPtr events,
            [In, Out] byte[] error);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status hitgrid_tracker_teleport(
            IntPtr tracker, uint slot, double x, double y, IntPtr elevation, IntPtr events,
            [In, Out] byte[] error);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status hitgrid_tracker_remove(
            IntPtr tracker, uint slot, IntPtr events, [In, Out] byte[] error);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status hitgrid_tracker_set_body(
            IntPtr tracker, uint slot, double body, double height, [In, Out] byte[] error);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status hitgrid_tracker_update(
            IntPtr tracker, ref hitgrid_agents agents, IntPtr events, [In, Out] byte[] error);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status hitgrid_tracker_reload(
            IntPtr tracker, IntPtr areas, [In, Out] byte[] error);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status hitgrid_tracker_areas_of(
            IntPtr tracker, uint slot, IntPtr ids, uint room, out uint count, [In, Out] byte[] error);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status hitgrid_tracker_agents_in(
            IntPtr tracker, ulong id, IntPtr slots, uint room, out uint count, [In, Out] byte[] error);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status hitgrid_tracker_memory_bytes(
            IntPtr tracker, out ulong bytes, [In, Out] byte[] error);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status hitgrid_formation_slots(
            ref hitgrid_formation formation, uint count, IntPtr points, [In, Out] byte[] error);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status hitgrid_formation_assign(
            IntPtr members, IntPtr slots, uint count, IntPtr takers, [In, Out] byte[] error);
    }
}
