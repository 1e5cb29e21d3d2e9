// The structs and enums of zaroff.h. A struct's texts are read from the game's memory as they are asked for, so read
// them before you call again for that kind of struct, and before you dispose of the game.

#nullable enable

using System;
using System.Runtime.InteropServices;

namespace Zaroff
{
    /// <summary>What came of a call.</summary>
    public enum Status
    {
        /// <summary>It worked.</summary>
        Ok = 0,
        /// <summary>A text is not JSON, or the game is already in a call.</summary>
        BadArgument = 1,
        /// <summary>The run cannot do that, as with a stale agent, a NaN or a point outside the world.</summary>
        Refused = 2,
        /// <summary>A pack, level, save or file cannot be loaded or written.</summary>
        NotLoaded = 3,
        /// <summary>Zaroff has a bug, and this game cannot go on.</summary>
        Bug = 4,
    }

    /// <summary>A call has failed.</summary>
    public sealed class ZaroffException : Exception
    {
        internal ZaroffException(Status status, string message) : base(message) => Status = status;

        /// <summary>In what way.</summary>
        public Status Status { get; }
    }

    /// <summary>Where a living agent is.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Pose
    {
        /// <summary>Its number, counted from 1.</summary>
        public readonly uint Agent;
        /// <summary>In metres.</summary>
        public readonly float X;
        /// <summary>In metres.</summary>
        public readonly float Y;
        /// <summary>That of its floor.</summary>
        public readonly float Elevation;
        /// <summary>Metres a second. For a body that your game moves, this is what the engine asks for.</summary>
        public readonly float VelocityX;
        /// <summary>Metres a second.</summary>
        public readonly float VelocityY;
        /// <summary>Radians from +x toward +y.</summary>
        public readonly float Heading;
        /// <summary>In metres.</summary>
        public readonly float Radius;
        private readonly IntPtr _group;
        private readonly IntPtr _floor;
        private readonly byte _isMovedByGame;
        private readonly byte _isCrouching;
        private readonly byte _isOnLink;

        /// <summary>The name of its group.</summary>
        public string Group => Native.Read(_group);
        /// <summary>The name of its floor.</summary>
        public string Floor => Native.Read(_floor);
        /// <summary>Whether it is for your game to move and report.</summary>
        public bool IsMovedByGame => _isMovedByGame != 0;
        /// <summary>Whether it crouches.</summary>
        public bool IsCrouching => _isCrouching != 0;
        /// <summary>Whether it waits for the clock to take it across a link.</summary>
        public bool IsOnLink => _isOnLink != 0;
    }

    /// <summary>Where your game has moved a body to.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Report
    {
        private readonly uint _agent;
        private readonly float _x, _y, _velocityX, _velocityY, _heading;
        private readonly byte _hasHeading;
        private readonly IntPtr _floor;

        /// <summary>With no heading, the engine turns the body.</summary>
        public Report(uint agent, float x, float y, float velocityX, float velocityY, float? heading = null)
        {
            _agent = agent;
            _x = x;
            _y = y;
            _velocityX = velocityX;
            _velocityY = velocityY;
            _heading = heading ?? 0;
            _hasHeading = heading.HasValue ? (byte)1 : (byte)0;
            _floor = IntPtr.Zero;
        }

        internal Report(Report report, IntPtr floor)
        {
            this = report;
            _floor = floor;
        }
    }

    /// <summary>What has happened. Later versions may add more.</summary>
    public enum EventKind
    {
        /// <summary>The agent is in the world.</summary>
        Spawned = 1,
        /// <summary>The agent has left the world.</summary>
        Removed = 2,
        /// <summary>The engine has put a body of yours somewhere else. Follow its pose.</summary>
        Teleported = 3,
        /// <summary>The agent waits for your game to end an act. Its arguments are the data.</summary>
        ActStarted = 4,
        /// <summary>The agent no longer waits for the act.</summary>
        ActCancelled = 5,
        /// <summary>A script called emit.</summary>
        Emitted = 6,
        /// <summary>A script printed the text.</summary>
        Printed = 7,
        /// <summary>The text tells of an error. The run goes on.</summary>
        Error = 8,
        /// <summary>The text tells of a warning.</summary>
        Warning = 9,
        /// <summary>The run has taken up edited files.</summary>
        Reloaded = 10,
    }

    /// <summary>One thing that has happened.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct GameEvent
    {
        /// <summary>What it is.</summary>
        public readonly EventKind Kind;
        /// <summary>Whom it is about, or 0.</summary>
        public readonly uint Agent;
        /// <summary>The number of an act.</summary>
        public readonly uint Act;
        private readonly IntPtr _name;
        private readonly IntPtr _text;
        private readonly IntPtr _data;

        /// <summary>Of the act, the emitted event or the kind of error.</summary>
        public string Name => Native.Read(_name);
        /// <summary>For people to read.</summary>
        public string Text => Native.Read(_text);
        /// <summary>JSON.</summary>
        public string Data => Native.Read(_data);
    }

    /// <summary>Where an item is.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Item
    {
        /// <summary>No later item has it.</summary>
        public readonly uint Number;
        /// <summary>The agent that carries it, or 0.</summary>
        public readonly uint Holder;
        /// <summary>In metres.</summary>
        public readonly float X;
        /// <summary>In metres.</summary>
        public readonly float Y;
        /// <summary>Metres above the ground floor.</summary>
        public readonly float Elevation;
        private readonly IntPtr _kind;
        private readonly IntPtr _floor;

        /// <summary>As the scenario calls it.</summary>
        public string Kind => Native.Read(_kind);
        /// <summary>The name of its floor.</summary>
        public string Floor => Native.Read(_floor);
    }

    /// <summary>Where a door is.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Door
    {
        private readonly IntPtr _name;
        /// <summary>What it turns about.</summary>
        public readonly float HingeX;
        /// <summary>What it turns about.</summary>
        public readonly float HingeY;
        /// <summary>Its other end.</summary>
        public readonly float TipX;
        /// <summary>Its other end.</summary>
        public readonly float TipY;
        private readonly byte _isOpen;
        private readonly byte _isLocked;

        /// <summary>As the level calls it.</summary>
        public string Name => Native.Read(_name);
        /// <summary>Whether it is open far enough to pass.</summary>
        public bool IsOpen => _isOpen != 0;
        /// <summary>Whether agents are kept from opening it.</summary>
        public bool IsLocked => _isLocked != 0;
    }

    /// <summary>One joint of an agent's figure, in the world. World (x, y) is (x, z) here, and y is up.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Bone
    {
        /// <summary>Its number, counted from 1.</summary>
        public readonly uint Agent;
        /// <summary>The place of its parent among its own agent's bones, or -1.</summary>
        public readonly int Parent;
        private readonly IntPtr _name;
        /// <summary>In metres.</summary>
        public readonly float X, Y, Z;
        /// <summary>A quaternion.</summary>
        public readonly float RotationX, RotationY, RotationZ, RotationW;

        /// <summary>Such as Hips.</summary>
        public string Name => Native.Read(_name);
    }

    /// <summary>Which function of hud has shown something.</summary>
    public enum HudKind
    {
        /// <summary>It has a name and a text.</summary>
        Score = 1,
        /// <summary>It has a text.</summary>
        Banner = 2,
        /// <summary>It has an agent, a name and a value.</summary>
        Bar = 3,
        /// <summary>It has an agent and a text.</summary>
        Speech = 4,
        /// <summary>It has a position, a colour, and its age as a value.</summary>
        Flash = 5,
    }

    /// <summary>One thing that the pack shows of its game now.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct HudItem
    {
        /// <summary>What it is.</summary>
        public readonly HudKind Kind;
        /// <summary>Whom it is shown on, or 0.</summary>
        public readonly uint Agent;
        private readonly IntPtr _name;
        private readonly IntPtr _text;
        /// <summary>From 0 to 1.</summary>
        public readonly float Value;
        /// <summary>In metres.</summary>
        public readonly float X;
        /// <summary>In metres.</summary>
        public readonly float Y;
        /// <summary>Of a flash.</summary>
        public readonly byte Red, Green, Blue, Alpha;

        /// <summary>Of the score or the bar.</summary>
        public string Name => Native.Read(_name);
        /// <summary>What it says.</summary>
        public string Text => Native.Read(_text);
    }

    /// <summary>One corner of a path.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Waypoint
    {
        /// <summary>In metres.</summary>
        public readonly float X;
        /// <summary>In metres.</summary>
        public readonly float Y;
        private readonly IntPtr _floor;
        private readonly IntPtr _link;

        /// <summary>The name of its floor.</summary>
        public string Floor => Native.Read(_floor);
        /// <summary>The link that leads to it, or null if it is walked to.</summary>
        public string? Link => _link == IntPtr.Zero ? null : Native.Read(_link);
    }
}
