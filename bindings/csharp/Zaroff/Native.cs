// The functions of zaroff.h, and how texts and arrays cross to them.

#nullable enable

using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Text;

namespace Zaroff
{
    internal sealed class ProjectHandle : SafeHandle
    {
        public ProjectHandle() : base(IntPtr.Zero, true) { }

        public override bool IsInvalid => handle == IntPtr.Zero;

        protected override bool ReleaseHandle()
        {
            Native.zaroff_project_free(handle);
            return true;
        }
    }

    internal sealed class GameHandle : SafeHandle
    {
        public GameHandle() : base(IntPtr.Zero, true) { }

        public override bool IsInvalid => handle == IntPtr.Zero;

        protected override bool ReleaseHandle()
        {
            Native.zaroff_game_free(handle);
            return true;
        }
    }

    internal static unsafe class Native
    {
        private const string Library = "zaroff_c";

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        public delegate void Callback(IntPtr userData, IntPtr arguments, IntPtr answer);

        public static void Check(Status status)
        {
            if (status != Status.Ok)
            {
                throw new ZaroffException(status, Read(zaroff_last_error()));
            }
        }

        public static byte[] Utf8(string text) => Encoding.UTF8.GetBytes(text + "\0");

        public static byte[]? Optional(string? text) => text == null ? null : Utf8(text);

        public static string Read(IntPtr text)
        {
            int length = 0;
            while (text != IntPtr.Zero && ((byte*)text)[length] != 0)
            {
                length++;
            }
            return length == 0 ? "" : Encoding.UTF8.GetString((byte*)text, length);
        }

        public static UIntPtr SizeOf<T>() where T : unmanaged => (UIntPtr)sizeof(T);

        /// <summary>Fills a list again, which makes no garbage once it is large enough.</summary>
        public static List<T> Refill<T>(List<T> list, IntPtr items, UIntPtr count) where T : unmanaged
        {
            list.Clear();
            for (int index = 0; index < (int)count; index++)
            {
                list.Add(((T*)items)[index]);
            }
            return list;
        }

        [DllImport(Library)] public static extern IntPtr zaroff_last_error();
        [DllImport(Library)] public static extern void zaroff_project_free(IntPtr project);
        [DllImport(Library)] public static extern void zaroff_game_free(IntPtr game);
        [DllImport(Library)] public static extern Status zaroff_project_open(byte[] path, out ProjectHandle project);
        [DllImport(Library)] public static extern Status zaroff_project_from_archive(byte[] name, byte[] archive, UIntPtr length, out ProjectHandle project);
        [DllImport(Library)] public static extern Status zaroff_project_scenario(ProjectHandle project, byte[] name);
        [DllImport(Library)] public static extern Status zaroff_project_set(ProjectHandle project, byte[] assignment);
        [DllImport(Library)] public static extern Status zaroff_project_level(ProjectHandle project, byte[] level);
        [DllImport(Library)] public static extern Status zaroff_project_threads(ProjectHandle project, uint count);
        [DllImport(Library)] public static extern Status zaroff_project_function(ProjectHandle project, byte[] name, Callback function, IntPtr userData);
        [DllImport(Library)] public static extern Status zaroff_answer(IntPtr answer, byte[]? result);
        [DllImport(Library)] public static extern Status zaroff_answer_error(IntPtr answer, byte[] message);
        [DllImport(Library)] public static extern Status zaroff_game_new(ProjectHandle project, ulong seed, out GameHandle game);
        [DllImport(Library)] public static extern Status zaroff_game_load(ProjectHandle project, byte[] save, UIntPtr length, out GameHandle game);
        [DllImport(Library)] public static extern Status zaroff_step(GameHandle game);
        [DllImport(Library)] public static extern Status zaroff_poll(GameHandle game);
        [DllImport(Library)] public static extern Status zaroff_watch_files(GameHandle game);
        [DllImport(Library)] public static extern Status zaroff_reload(GameHandle game);
        [DllImport(Library)] public static extern Status zaroff_record(GameHandle game, byte[]? path);
        [DllImport(Library)] public static extern Status zaroff_listen(GameHandle game, ushort port);
        [DllImport(Library)] public static extern Status zaroff_set(GameHandle game, byte[] assignment);
        [DllImport(Library)] public static extern Status zaroff_save(GameHandle game, out IntPtr save, out UIntPtr length);
        [DllImport(Library)] public static extern Status zaroff_report(GameHandle game, Report[] reports, UIntPtr count, UIntPtr itemSize);
        [DllImport(Library)] public static extern Status zaroff_spawn(GameHandle game, byte[] group, float x, float y, byte[]? floor, float heading, byte[]? args, byte[]? publicData, out uint agent);
        [DllImport(Library)] public static extern Status zaroff_remove(GameHandle game, uint agent);
        [DllImport(Library)] public static extern Status zaroff_spawn_item(GameHandle game, byte[] kind, float x, float y, byte[]? floor, out uint item);
        [DllImport(Library)] public static extern Status zaroff_remove_item(GameHandle game, uint item);
        [DllImport(Library)] public static extern Status zaroff_end_act(GameHandle game, uint agent, uint act, [MarshalAs(UnmanagedType.U1)] bool isDone, byte[]? result);
        [DllImport(Library)] public static extern Status zaroff_place(GameHandle game, uint agent, float x, float y, float heading);
        [DllImport(Library)] public static extern Status zaroff_release(GameHandle game, uint agent);
        [DllImport(Library)] public static extern Status zaroff_set_level(GameHandle game, byte[] level);
        [DllImport(Library)] public static extern Status zaroff_add_wall(GameHandle game, byte[] name, byte[] keys);
        [DllImport(Library)] public static extern Status zaroff_move_wall(GameHandle game, byte[] name, float x, float y);
        [DllImport(Library)] public static extern Status zaroff_remove_wall(GameHandle game, byte[] name);
        [DllImport(Library)] public static extern Status zaroff_add_place(GameHandle game, byte[] name, byte[] keys);
        [DllImport(Library)] public static extern Status zaroff_remove_place(GameHandle game, byte[] name);
        [DllImport(Library)] public static extern Status zaroff_open_door(GameHandle game, byte[] name, [MarshalAs(UnmanagedType.U1)] bool isOpen);
        [DllImport(Library)] public static extern Status zaroff_lock_door(GameHandle game, byte[] name, [MarshalAs(UnmanagedType.U1)] bool isLocked);
        [DllImport(Library)] public static extern Status zaroff_send(GameHandle game, uint agent, byte[] name, byte[]? data);
        [DllImport(Library)] public static extern Status zaroff_emit(GameHandle game, uint agent, byte[] name, byte[]? data);
        [DllImport(Library)] public static extern Status zaroff_sound(GameHandle game, uint agent, byte[] name, float range);
        [DllImport(Library)] public static extern Status zaroff_poses(GameHandle game, float blend, UIntPtr itemSize, out IntPtr items, out UIntPtr count);
        [DllImport(Library)] public static extern Status zaroff_bones(GameHandle game, float blend, UIntPtr itemSize, out IntPtr items, out UIntPtr count);
        [DllImport(Library)] public static extern Status zaroff_items(GameHandle game, UIntPtr itemSize, out IntPtr items, out UIntPtr count);
        [DllImport(Library)] public static extern Status zaroff_doors(GameHandle game, UIntPtr itemSize, out IntPtr items, out UIntPtr count);
        [DllImport(Library)] public static extern Status zaroff_hud(GameHandle game, UIntPtr itemSize, out IntPtr items, out UIntPtr count);
        [DllImport(Library)] public static extern Status zaroff_events(GameHandle game, UIntPtr itemSize, out IntPtr items, out UIntPtr count);
        [DllImport(Library)] public static extern Status zaroff_tick(GameHandle game, out ulong tick);
        [DllImport(Library)] public static extern Status zaroff_tick_seconds(GameHandle game, out float seconds);
        [DllImport(Library)] public static extern Status zaroff_is_finished(GameHandle game, out byte isFinished);
        [DllImport(Library)] public static extern Status zaroff_hash(GameHandle game, out ulong hash);
        [DllImport(Library)] public static extern Status zaroff_activity(GameHandle game, uint agent, out IntPtr activity);
        [DllImport(Library)] public static extern Status zaroff_public(GameHandle game, uint agent, out IntPtr json);
        [DllImport(Library)] public static extern Status zaroff_metrics(GameHandle game, out IntPtr json);
        [DllImport(Library)] public static extern Status zaroff_path(GameHandle game, byte[] group, float fromX, float fromY, byte[]? fromFloor, float toX, float toY, byte[]? toFloor, UIntPtr itemSize, out IntPtr items, out UIntPtr count);
        [DllImport(Library)] public static extern Status zaroff_can_see(GameHandle game, uint watcher, uint other, out byte sees);
        [DllImport(Library)] public static extern Status zaroff_line_of_sight(GameHandle game, float fromX, float fromY, float toX, float toY, byte[]? floor, out byte isClear);
    }
}
