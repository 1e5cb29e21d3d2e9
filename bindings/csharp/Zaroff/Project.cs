#nullable enable

using System;
using System.Collections.Generic;
using static Zaroff.Native;

namespace Zaroff
{
    /// <summary>A pack, one of its scenarios, and how to run it. Data crosses as the text of JSON.</summary>
    public sealed class Project : IDisposable
    {
        internal readonly ProjectHandle Handle;

        /// <summary>They must not be collected while a game may call them.</summary>
        internal readonly List<Callback> Callbacks = new List<Callback>();

        /// <summary>Finds a pack's folder or archive, or a scenario's file.</summary>
        public Project(string path) => Check(zaroff_project_open(Utf8(path), out Handle));

        /// <summary>From the bytes of an archive that <c>zaroff pack</c> has written. Messages use the name.</summary>
        public Project(string name, byte[] archive) =>
            Check(zaroff_project_from_archive(Utf8(name), archive, (UIntPtr)archive.Length, out Handle));

        /// <summary>Chooses another scenario of the pack than its default.</summary>
        public void SetScenario(string name) => Check(zaroff_project_scenario(Handle, Utf8(name)));

        /// <summary>Overrides a key of the scenario, as in "groups.guards.speed=2".</summary>
        public void Set(string assignment) => Check(zaroff_project_set(Handle, Utf8(assignment)));

        /// <summary>Hands over the level, with the tables that a scenario would draw it with.</summary>
        public void SetLevel(string level) => Check(zaroff_project_level(Handle, Utf8(level)));

        /// <summary>With more than 1, host functions are called on any of them, several at once.</summary>
        public void SetThreads(uint count) => Check(zaroff_project_threads(Handle, count));

        /// <summary>Gives the scripts <c>host.name(...)</c>. It takes a list. An exception is a script error.</summary>
        public void AddFunction(string name, Func<string, string?> function)
        {
            Callback callback = (_, arguments, answer) =>
            {
                try
                {
                    zaroff_answer(answer, Optional(function(Read(arguments))));
                }
                catch (Exception exception)
                {
                    zaroff_answer_error(answer, Utf8(exception.Message));
                }
            };
            Callbacks.Add(callback);
            Check(zaroff_project_function(Handle, Utf8(name), callback, IntPtr.Zero));
        }

        /// <summary>Its games go on.</summary>
        public void Dispose() => Handle.Dispose();
    }
}
