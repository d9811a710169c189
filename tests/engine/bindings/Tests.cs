// Each public method is a test. csharp_test.py runs them.
using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using System.Threading;
using Hitgrid;

static class Tests {
    static int Main() {
        var tests = typeof(Tests).GetMethods(BindingFlags.Public | BindingFlags.Static);
        int failed = 0;
        foreach (MethodInfo test in tests) {
            try {
                test.Invoke(null, null);
            } catch (TargetInvocationException error) {
                Console.WriteLine($"{test.Name}: {error.InnerException}");
                ++failed;
            }
        }
        Console.WriteLine($"{tests.Length - failed} passed");
        return failed;
    }

    static void Same(string wanted, params object[] found) {
        string text = Text(found);
        if (text != wanted) throw new Exception($"wanted [{wanted}], found [{text}]");
    }

    static string Text(object value) {
        if (value is Point point) return Text(new[] { point.X, point.Y });
        if (value is Cell cell) return $"{cell.X} {cell.Y}";
        if (value is double number) return FormattableString.Invariant($"{Math.Round(number, 3) + 0}");
        if (value is AgentEvent it) return $"{it.Slot}{(it.Kind == EventKind.Enter ? ">" : "<")}{it.Place}";
        if (value is string || !(value is System.Collections.IEnumerable list)) return value?.ToString() ?? "null";
        return string.Join(" ", list.Cast<object>().Select(Text));
    }

    static void Throws<T>(string words, Action action) where T : Exception {
        try {
            action();
        } catch (T error) when (error.Message.Contains(words)) {
            return;
        }
        throw new Exception($"no {typeof(T).Name} about {words}");
    }

    static Point P(double x, double y) => new Point(x, y);
    static readonly Agents Five = new Agents {
        X = new float[] { 0, 4, 0, -4, 30 }, Y = new float[] { 0, 0, 4, 0, 0 }, Layers = new uint[] { 1, 2, 4, 8, 3 } };
    static readonly QueryOptions Sorted = new QueryOptions { Sorted = true };
    static readonly Cast Nova = new Cast { Radius = 5 };

    static AgentIndex World() {
        var index = new AgentIndex();
        index.Assign(Five);
        return index;
    }

    static int[] Hit(AgentIndex index, Cast cast, QueryOptions? options = null) {
        using (var hits = new Hits()) {
            index.Query(cast, hits, options ?? Sorted);
            return hits[0].ToArray();
        }
    }

    static List<AgentEvent> Taken(Events events) {
        var list = new List<AgentEvent>();
        events.Take(list);
        return list;
    }

    public static void EveryFieldOfACastCountsAloneAndInABatch() {
        var cases = new Dictionary<Cast, string> {
            [new Cast { Radius = 1, X = 4 }] = "1",
            [new Cast { Radius = 1, Y = 4 }] = "2",
            [new Cast { Shape = Shape.Ring, Radius = 4, Inner = 1 }] = "1 2 3",
            [new Cast { Shape = Shape.Fan, Radius = 5, Angle = 90, Facing = 90 }] = "0 2",
            [new Cast { Shape = Shape.Fan, Radius = 5, Angle = 9, FacingOffset = 180 }] = "0 3",
            [new Cast { Shape = Shape.Rect, Length = 3, Width = 2, Back = 4 }] = "0 3",
            [new Cast { Shape = Shape.Target, Radius = 5, Target = 2 }] = "2",
            [new Cast { Shape = Shape.Polygon, Points = new[] { P(1, 0), P(5, 1), P(5, -1) } }] = "1",
            [new Cast { Radius = 1, Aim = P(30, 0), Range = 30 }] = "4",
            [new Cast { Radius = 1, Aim = P(30, 0), Range = 29 }] = "",
            [new Cast { Radius = 5, Caster = 0, Mask = 7 }] = "1 2",
            [new Cast { Radius = 50, RequireMask = 3 }] = "4",
            [new Cast { Radius = 50, ExcludeMask = 3 }] = "2 3",
            [new Cast { Radius = 5, Limit = 2 }] = "0 1",
            [new Cast { Radius = 5, Elevation = 3, Below = 2 }] = "",
            [new Cast { Radius = 5, Elevation = -3, Above = 2 }] = "",
            [new Cast { ForwardOffset = 29, ExtraReach = 1 }] = "4" };
        using (var index = World())
        using (var hits = new Hits()) {
            index.Query(cases.Keys.ToList(), hits, Sorted);
            Same(Text(cases.Count), hits.Count);
            int number = 0;
            foreach (var each in cases) {
                Same(each.Value, Hit(index, each.Key));
                Same(each.Value, hits[number++]);
            }
            Same(Text(cases.Values.Where(text => text != "")), hits.All);
            index.Query(new Cast[0], hits);
            Same("0 0", hits.Count, hits.All.Count);
        }
    }

    public static void AgentsAreEditedAndFound() {
        using (var index = new AgentIndex()) {
            index.Assign(new Agents { X = new double[] { 6, 0, 0 }, Y = new double[3], Body = new double[] { 1, 0, 0 },
                                      Present = new[] { true, false, true }, Count = 2 });
            Same("0", Hit(index, Nova));
            Same("", Hit(index, new Cast { Radius = 5, Bodies = Bodies.None }));
            index.Set(7, 1, 2, 3, 4, 5, 6);
            index.Move(7, 2, 1);
            Agent agent = index.Find(7).Value;
            Same("2 1 3 4 5 6", agent.X, agent.Y, agent.Body, agent.Layers, agent.Elevation, agent.Height);
            index.Move(new[] { 0 }, new[] { P(50, 0) });
            index.Remove(7);
            Same(" null True", Hit(index, Nova), index.Find(7), index.MemoryBytes > 0);
        }
    }

    public static void FiltersKeysOrderAndNearest() {
        using (var index = World())
        using (var hits = new Hits()) {
            var one = new Cast { Radius = 5, Caster = 0, Limit = 1 };
            Same("3", Hit(index, one, new QueryOptions { TieKeys = new ulong[] { 9, 9, 9, 1, 9 } }));
            Same("2", Hit(index, one, new QueryOptions { Accept = (cast, slot) => { GC.Collect(); return slot != 1; } }));
            Same("1 0", Hit(index, new Cast { X = 3, Radius = 3 }, new QueryOptions { NearestFirst = true }));
            index.Nearest(new[] { new Nearest { X = 20, Count = 2 }, new Nearest { Y = 3, Range = 3.5, Caster = 2 } }, hits);
            Same("4 1 | 0", hits[0], "|", hits[1]);
        }
    }

    public static void ACastRewinds() {
        using (var index = World()) {
            index.KeepHistory(2);
            index.Record(0);
            index.Move(new[] { 1, 2 }, new[] { P(14, 0), P(0, 14) });
            index.MarkTeleports(2);
            index.Record(1);
            Same("0 2 3", Hit(index, new Cast { Radius = 5, Rewind = 0.5 }));
            Same("9", index.Find(1, 0.5).Value.X);
        }
    }

    public static void WallsGapsAndReasons() {
        using (var index = World())
        using (var walls = new Walls()) {
            int door = walls.Add(Wall.Segments(P(2, -1), P(2, 1)));
            var options = new QueryOptions { Sorted = true, Walls = walls };
            Ruling ruling = index.Ruling(Nova, 1, options);
            Same("Wall -1 0 2 0", ruling.Reason, ruling.Gap, ruling.Wall, ruling.Point);
            Same("None -1 Outside -1", index.Rulings(new[] { Nova }, new[] { 0, 4 }).Select(it => $"{it.Reason} {it.Wall}"));
            Same("0 1 2 3", Hit(index, new Cast { Radius = 5, Sight = Sight.None }, options));
            Same("False False True", walls.InSight(P(0, 0), P(4, 0)), walls.InSight(new Point[2], new[] { P(4, 0), P(0, 4) }));
            walls.SetOpen(door, true);
            Same("0 1 2 3", Hit(index, Nova, options));
            walls.Remove(door);
            var pit = Wall.Solid(P(-3, -1), P(-2, -1), P(-2, 1));
            pit.Blocks = Blocks.Walking;
            int[] numbers = walls.Add(new[] { Wall.Grid(new[,] { { false, false, true }, { false, false, false } }, 10), pit });
            WallHit hit = walls.First(P(5, 5), P(35, 5)).Value;
            Same("0 20 5 2 0", hit.Wall, hit.Point, hit.Column, hit.Row);
            walls.SetTile(numbers[0], 2, 0, false);
            var walking = new LineOptions { Walking = true };
            Same("null 1", walls.First(new Point[2], new[] { P(35, 5), P(-4, 0) }, walking).Select(it => it?.Wall));
            Same("9", walls.Visible(P(0, 0), 9).Max(point => point.X));
            Same("1.5 the rim", Nova.Gap(7, 0, 0.5), Nova.BorderName(7, 0));
            Same("True", Nova.Probes().Count(probe => Math.Abs(Nova.Gap(probe.X, probe.Y, probe.Body)) < 1e-4) > 40);
        }
    }

    public static void AShotFliesAndOutlivesItsWalls() {
        var walls = new Walls();
        walls.Add(Wall.Segments(P(10, -1), P(10, 1)));
        using (var index = World())
        using (var shot = new Shot(new Cast { Shape = Shape.Shot, Length = 40, Speed = 10, Caster = 0 }, walls)) {
            walls.Dispose();
            Shot.Advance(new[] { shot }, Five, index, 0.5);
            Touch touch = shot.GetTouch(0);
            Same("False 5 0 1 1 0.4 4 0", shot.Done, shot.Position, shot.TouchCount, touch.Slot, touch.Time, touch.Point);
            Shot.Advance(new[] { shot }, Five, index, 5);
            Same("True 10 0 0", shot.Done, shot.Position, shot.TouchCount);
        }
    }

    public static void StencilsAreDrawnAndBaked() {
        var method = new Method { CellWidth = 4 };
        using (var drawn = new Stencil(new Drawing { Cells = new[] { new Cell(1, 0) } }))
        using (var baked = new Stencil(new Cast { Radius = 20 }, method))
        using (var index = new AgentIndex(method)) {
            index.Assign(Five);
            Same("0 1 81", drawn.Cells(90), baked.Cells().Length);
            var cast = new Cast { Shape = Shape.Stencil, Stencil = drawn };
            Same("1", Hit(index, cast));
            drawn.Dispose();
            Throws<ObjectDisposedException>("", () => Hit(index, cast));
        }
    }

    public static void AreasAndTheirTracker() {
        var town = new Area { Id = 7, Vertices = new[] { P(-9, -9), P(9, -9), P(9, 9), P(-9, 9) } };
        var well = new Area { Id = 8, Outline = Outline.Ellipse, X = 4, Width = 2, Height = 2, MaxZ = 1 };
        using (var areas = new Areas(new[] { town, well }))
        using (var fewer = new Areas(new[] { town }))
        using (var tracker = new AreaTracker(areas, 1))
        using (var events = new Events()) {
            Same("8 7 0", areas.Innermost(new[] { P(4, 0), P(4, 0), P(30, 0) }, new double[] { 0, 2, 0 }));
            Same("8 7 | 7 | 8 7 7", areas.At(4, 0), "|", areas.At(4, 0, 2), "|", areas.At(new[] { P(4, 0), P(0, 0) }));
            tracker.Move(1, 4, 0, events);
            tracker.Move(1, 5.5, 0, events);
            Same("1>7 1>8 8 7", Taken(events), tracker.AreasOf(1));
            tracker.Teleport(1, 5.5, 0, events);
            tracker.Remove(1, events);
            Same("1<8 1<7", Taken(events));
            tracker.Reload(fewer);
            tracker.Update(Five, events);
            Same("4 0 1 2 3 True", Taken(events).Count, tracker.AgentsIn(7).OrderBy(slot => slot), tracker.MemoryBytes > 0);
            tracker.SetBody(4, 25);
            tracker.Move(4, 30, 0, events);
            Same("4>7", Taken(events));
        }
    }

    public static void EffectsRaiseEvents() {
        using (var index = World())
        using (var effects = new Effects())
        using (var events = new Events()) {
            effects.Set(2, new Cast { X = 4, Radius = 1 });
            effects.Set(new[] { 3 }, new[] { new Cast { X = 30, Radius = 1 } });
            effects.Update(index, events);
            Same("1>2 4>3 1", Taken(events), effects.Inside(2));
            effects.RemoveAgent(1);
            effects.Remove(3);
            effects.Update(index, events);
            Same("1<2 1>2 4<3", Taken(events));
        }
    }

    public static void InterestAndObservers() {
        using (var circle = Interest.InCircle(4.5))
        using (var blocks = Interest.InBlocks(100))
        using (var observers = new Observers())
        using (var events = new Events()) {
            circle.Assign(Five);
            circle.Remove(3);
            circle.Set(4, 0, -3);
            circle.Tick(events);
            Same("3 1 2 4 True", Taken(events).Count, circle.InView(0).OrderBy(slot => slot), circle.MemoryBytes > 0);
            blocks.Assign(Five);
            blocks.Tick(events);
            Same("10", Taken(events).Count);
            observers.Assign(Five);
            observers.Set(5, 9, 0, 4, 2);
            observers.Remove(1);
            observers.Observe(0, 5, mask: 2);
            observers.Tick(events);
            Same("5>0 5 0 True", Taken(events), observers.InView(0), observers.ObserversOf(5), observers.MemoryBytes > 0);
            observers.Move(5, 20, 0);
            observers.Stop(0);
            observers.Tick(events);
            Same("5<0", Taken(events));
        }
    }

    public static void IdsAndFormations() {
        using (var map = new SlotMap(1)) {
            Same("0 1 1 -1", map.Add(new[] { ulong.MaxValue, 5UL }), map.Find(5), map.Find(6));
            Same("1 2", map.Remove(5), map.Add(6));
            map.SetTime(2);
            Same($"1 {ulong.MaxValue} 7 6", map.Add(7), map.Ids());
        }
        Same("1 0 -1 0", new Formation { Pattern = Pattern.Column, X = 1, Spacing = 2 }.Slots(2));
        Same("0 2 1", Formation.Assign(new[] { P(0, 0), P(5, 0), P(-5, 0) }, new[] { P(0, 1), P(-5, 1), P(5, 1) }));
        Same("3", Library.Release.Split('.').Length);
    }

    public static void MistakesAreExceptionsAndLeaveTheIndexUsable() {
        var index = World();
        Throws<HitgridException>("radius", () => Hit(index, new Cast { Radius = double.NaN }));
        Throws<HitgridException>("shape", () => Hit(index, new Cast { Shape = (Shape)99 }));
        Throws<HitgridException>("stencil", () => Hit(index, new Cast { Shape = Shape.Stencil }));
        Throws<ArgumentException>("Target", () => Hit(index, new Cast { Shape = Shape.Target }));
        Throws<ArgumentException>("Limit", () => Hit(index, new Cast { Limit = -1 }));
        Throws<ArgumentException>("TieKeys has 1", () => Hit(index, Nova, new QueryOptions { TieKeys = new ulong[1] }));
        Throws<ArgumentException>("Y has 1", () => index.Assign(new Agents { X = new float[2], Y = new float[1] }));
        Throws<ArgumentException>("X has 2", () => index.Assign(new Agents { X = new float[2], Y = new float[2], Count = 3 }));
        Throws<ArgumentException>("float[]", () => index.Assign(new Agents { X = new double[2], Y = new float[2] }));
        Throws<ArgumentException>("float[]", () => index.Assign(new Agents { X = new int[2], Y = new int[2] }));
        Throws<ArgumentException>("2 slots", () => index.Move(new int[2], new Point[1]));
        Throws<ArgumentNullException>("X", () => index.Assign(new Agents()));
        Throws<ArgumentNullException>("hits", () => index.Query(Nova, null));
        Throws<ArgumentNullException>("Areas", () => new AreaTracker(null));
        Throws<FormatException>("mine", () => Hit(index, Nova, new QueryOptions {
            Accept = (cast, slot) => throw new FormatException("mine") }));
        Throws<InvalidOperationException>("changed", () => Hit(index, Nova, new QueryOptions {
            Accept = (cast, slot) => { index.Remove(slot); return true; } }));
        Same("0 1 2 3", Hit(index, Nova, new QueryOptions {
            Sorted = true, Accept = (cast, slot) => { index.Dispose(); return true; } }));
        Throws<ObjectDisposedException>("", () => Hit(index, Nova));
        index.Dispose();
    }

    public static void ThreadsQueryWhileAnotherChangesAndDisposes() {
        for (int round = 0; round < 10; ++round) {
            var index = World();
            int wrong = 0, answered = 0;
            var threads = Enumerable.Range(0, 3).Select(number => new Thread(() => {
                for (;; Thread.Yield()) {
                    try {
                        if (number == 0) index.Assign(Five);
                        else if (Hit(index, Nova).Length != 4) Interlocked.Increment(ref wrong);
                        else Interlocked.Increment(ref answered);
                    } catch (ObjectDisposedException) {
                        return;
                    } catch (InvalidOperationException) {}
                }
            })).ToList();
            threads.ForEach(thread => thread.Start());
            SpinWait.SpinUntil(() => Volatile.Read(ref answered) + Volatile.Read(ref wrong) > 20);
            index.Dispose();
            threads.ForEach(thread => thread.Join());
            Same("0", wrong);
        }
    }

    public static void ATickAllocatesNothing() {
        using (var index = World())
        using (var hits = new Hits()) {
            var casts = new List<Cast> { Nova, Nova };
            long before = 0;
            for (int tick = 0; tick < 100; ++tick) {
                if (tick == 1) before = GC.GetAllocatedBytesForCurrentThread();
                index.Assign(Five);
                index.Query(casts, hits);
            }
            long allocated = GC.GetAllocatedBytesForCurrentThread() - before;
            Same("0", allocated);
        }
    }
}
