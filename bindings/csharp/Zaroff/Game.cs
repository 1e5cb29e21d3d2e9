#nullable enable

using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using static Zaroff.Native;

namespace Zaroff
{
    /// <summary>
    /// One run of a scenario. Data crosses as the text of JSON. What is refused throws a <see cref="ZaroffException"/>.
    /// A list that you are given is filled again by your next call of the same method.
    /// </summary>
    public sealed class Game : IDisposable
    {
        private readonly GameHandle _handle;
        private readonly Callback[] _callbacks;
        private readonly List<Pose> _poses = new List<Pose>();
        private readonly List<GameEvent> _events = new List<GameEvent>();
        private readonly List<Item> _items = new List<Item>();
        private readonly List<Door> _doors = new List<Door>();
        private readonly List<Bone> _bones = new List<Bone>();
        private readonly List<HudItem> _hud = new List<HudItem>();
        private readonly List<Waypoint> _path = new List<Waypoint>();

        /// <summary>Starts a run. The same seed and calls give the same run.</summary>
        public Game(Project project, ulong seed)
        {
            Check(zaroff_game_new(project.Handle, seed, out _handle));
            _callbacks = project.Callbacks.ToArray();
        }

        /// <summary>Carries on from the bytes of <see cref="Save"/>.</summary>
        public Game(Project project, byte[] save)
        {
            Check(zaroff_game_load(project.Handle, save, (UIntPtr)save.Length, out _handle));
            _callbacks = project.Callbacks.ToArray();
        }

        /// <summary>Ends the run, its recording and its listening.</summary>
        public void Dispose()
        {
            _handle.Dispose();
            GC.KeepAlive(_callbacks);
        }

        /// <summary>Advances by one tick.</summary>
        public void Step() => Check(zaroff_step(_handle));

        /// <summary>Takes up edited files and serves windows, in a frame for which your game is paused.</summary>
        public void Poll() => Check(zaroff_poll(_handle));

        /// <summary>Reloads whenever the files are edited.</summary>
        public void WatchFiles() => Check(zaroff_watch_files(_handle));

        /// <summary>Reads the files again now.</summary>
        public void Reload() => Check(zaroff_reload(_handle));

        /// <summary>Records into a file for <c>zaroff open</c> or, with null, stops.</summary>
        public void Record(string? path) => Check(zaroff_record(_handle, Optional(path)));

        /// <summary>Lets <c>zaroff open --attach</c> in, and watches the files.</summary>
        public void Listen(ushort port = 0) => Check(zaroff_listen(_handle, port));

        /// <summary>Sets a key of the scenario, as in "params.guard.pace=2".</summary>
        public void Set(string assignment) => Check(zaroff_set(_handle, Utf8(assignment)));

        /// <summary>The whole state of the run. It holds no scripts, level or params.</summary>
        public byte[] Save()
        {
            Check(zaroff_save(_handle, out IntPtr bytes, out UIntPtr length));
            var save = new byte[(int)length];
            Marshal.Copy(bytes, save, 0, save.Length);
            return save;
        }

        /// <summary>Says where the bodies that your game moves have really gone, in the first reports of an array.</summary>
        public void Report(Report[] reports, int count)
        {
            if (count < 0 || count > reports.Length)
            {
                throw new ArgumentOutOfRangeException(nameof(count));
            }
            Check(zaroff_report(_handle, reports, (UIntPtr)count, SizeOf<Report>()));
        }

        /// <summary>Reports one body that has gone to another floor.</summary>
        public unsafe void Report(Report report, string floor)
        {
            fixed (byte* name = Utf8(floor))
            {
                Report(new[] { new Report(report, (IntPtr)name) }, 1);
            }
        }

        /// <summary>Adds an agent, and returns its number.</summary>
        public uint Spawn(string group, float x, float y, string? floor = null, float heading = 0, string? args = null, string? publicData = null)
        {
            Check(zaroff_spawn(_handle, Utf8(group), x, y, Optional(floor), heading, Optional(args), Optional(publicData), out uint agent));
            return agent;
        }

        /// <summary>Takes an agent out of the world.</summary>
        public void Remove(uint agent) => Check(zaroff_remove(_handle, agent));

        /// <summary>Adds an item, and returns its number.</summary>
        public uint SpawnItem(string kind, float x, float y, string? floor = null)
        {
            Check(zaroff_spawn_item(_handle, Utf8(kind), x, y, Optional(floor), out uint item));
            return item;
        }

        /// <summary>Takes an item out of the world.</summary>
        public void RemoveItem(uint item) => Check(zaroff_remove_item(_handle, item));

        /// <summary>Ends an act that an event has told of, as done or as failed.</summary>
        public void EndAct(uint agent, uint act, bool isDone, string? result = null) => Check(zaroff_end_act(_handle, agent, act, isDone, Optional(result)));

        /// <summary>Holds a body where it is put, as a player's.</summary>
        public void Place(uint agent, float x, float y, float heading) => Check(zaroff_place(_handle, agent, x, y, heading));

        /// <summary>Hands a body that was placed back to its own drives.</summary>
        public void Release(uint agent) => Check(zaroff_release(_handle, agent));

        /// <summary>Hands over the whole level again.</summary>
        public void SetLevel(string level) => Check(zaroff_set_level(_handle, Utf8(level)));

        /// <summary>Adds a wall, from the keys that a scenario would give it.</summary>
        public void AddWall(string name, string keys) => Check(zaroff_add_wall(_handle, Utf8(name), Utf8(keys)));

        /// <summary>Puts a wall's middle at another point.</summary>
        public void MoveWall(string name, float x, float y) => Check(zaroff_move_wall(_handle, Utf8(name), x, y));

        /// <summary>Takes away a wall.</summary>
        public void RemoveWall(string name) => Check(zaroff_remove_wall(_handle, Utf8(name)));

        /// <summary>Adds a place, from the keys that a scenario would give it.</summary>
        public void AddPlace(string name, string keys) => Check(zaroff_add_place(_handle, Utf8(name), Utf8(keys)));

        /// <summary>Takes away a place.</summary>
        public void RemovePlace(string name) => Check(zaroff_remove_place(_handle, Utf8(name)));

        /// <summary>Starts a door opening or closing.</summary>
        public void OpenDoor(string name, bool isOpen) => Check(zaroff_open_door(_handle, Utf8(name), isOpen));

        /// <summary>Locks or unlocks a door.</summary>
        public void LockDoor(string name, bool isLocked) => Check(zaroff_lock_door(_handle, Utf8(name), isLocked));

        /// <summary>Sends an agent a message.</summary>
        public void Send(uint agent, string name, string? data = null) => Check(zaroff_send(_handle, agent, Utf8(name), Optional(data)));

        /// <summary>Tells the rules, as <c>agent:emit</c> does.</summary>
        public void Emit(uint agent, string name, string? data = null) => Check(zaroff_emit(_handle, agent, Utf8(name), Optional(data)));

        /// <summary>Has an agent make a sound that carries some metres.</summary>
        public void Sound(uint agent, string name, float range) => Check(zaroff_sound(_handle, agent, Utf8(name), range));

        /// <summary>The living agents. The blend goes from 0, for before the last step, to 1, for now.</summary>
        public IReadOnlyList<Pose> Poses(float blend = 1)
        {
            Check(zaroff_poses(_handle, blend, SizeOf<Pose>(), out IntPtr items, out UIntPtr count));
            return Refill(_poses, items, count);
        }

        /// <summary>The joints of every figure.</summary>
        public IReadOnlyList<Bone> Bones(float blend = 1)
        {
            Check(zaroff_bones(_handle, blend, SizeOf<Bone>(), out IntPtr items, out UIntPtr count));
            return Refill(_bones, items, count);
        }

        /// <summary>What has happened since the last call.</summary>
        public IReadOnlyList<GameEvent> Events()
        {
            Check(zaroff_events(_handle, SizeOf<GameEvent>(), out IntPtr items, out UIntPtr count));
            return Refill(_events, items, count);
        }

        /// <summary>The items.</summary>
        public IReadOnlyList<Item> Items()
        {
            Check(zaroff_items(_handle, SizeOf<Item>(), out IntPtr items, out UIntPtr count));
            return Refill(_items, items, count);
        }

        /// <summary>The doors.</summary>
        public IReadOnlyList<Door> Doors()
        {
            Check(zaroff_doors(_handle, SizeOf<Door>(), out IntPtr items, out UIntPtr count));
            return Refill(_doors, items, count);
        }

        /// <summary>What the pack shows of its game.</summary>
        public IReadOnlyList<HudItem> Hud()
        {
            Check(zaroff_hud(_handle, SizeOf<HudItem>(), out IntPtr items, out UIntPtr count));
            return Refill(_hud, items, count);
        }

        /// <summary>The corners of the path that an agent of a group would take. There are none if there is no way.</summary>
        public IReadOnlyList<Waypoint> Path(string group, float fromX, float fromY, float toX, float toY, string? fromFloor = null, string? toFloor = null)
        {
            Check(zaroff_path(_handle, Utf8(group), fromX, fromY, Optional(fromFloor), toX, toY, Optional(toFloor), SizeOf<Waypoint>(), out IntPtr items, out UIntPtr count));
            return Refill(_path, items, count);
        }

        /// <summary>Ticks since the start.</summary>
        public ulong Tick()
        {
            Check(zaroff_tick(_handle, out ulong tick));
            return tick;
        }

        /// <summary>The simulated seconds that one step stands for.</summary>
        public float TickSeconds()
        {
            Check(zaroff_tick_seconds(_handle, out float seconds));
            return seconds;
        }

        /// <summary>Whether the rules have called the game finished.</summary>
        public bool IsFinished()
        {
            Check(zaroff_is_finished(_handle, out byte isFinished));
            return isFinished != 0;
        }

        /// <summary>A hash of the whole state.</summary>
        public ulong Hash()
        {
            Check(zaroff_hash(_handle, out ulong hash));
            return hash;
        }

        /// <summary>What an agent is doing, as in "guard:pursue/chase:run".</summary>
        public string Activity(uint agent)
        {
            Check(zaroff_activity(_handle, agent, out IntPtr text));
            return Read(text);
        }

        /// <summary>An agent's public table.</summary>
        public string Public(uint agent)
        {
            Check(zaroff_public(_handle, agent, out IntPtr json));
            return Read(json);
        }

        /// <summary>What the rules' metrics returns.</summary>
        public string Metrics()
        {
            Check(zaroff_metrics(_handle, out IntPtr json));
            return Read(json);
        }

        /// <summary>Whether one agent sees another now.</summary>
        public bool CanSee(uint watcher, uint other)
        {
            Check(zaroff_can_see(_handle, watcher, other, out byte sees));
            return sees != 0;
        }

        /// <summary>Whether nothing that blocks sight lies between two points of a floor.</summary>
        public bool LineOfSight(float fromX, float fromY, float toX, float toY, string? floor = null)
        {
            Check(zaroff_line_of_sight(_handle, fromX, fromY, toX, toY, Optional(floor), out byte isClear));
            return isClear != 0;
        }
    }
}
