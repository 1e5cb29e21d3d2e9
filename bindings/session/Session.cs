// The session of session.rs, from C#. It takes the folder of the pack.

using System;
using System.Globalization;
using Zaroff;

internal static class Session
{
    private const double FenceX = 21;
    private const double TickSeconds = 0.05;
    private const string FirstLevel = "{'world': {'size': [24, 16]}, 'walls': {'shed': {'rect': [10, 6, 3, 3]}}}";
    private const string SecondLevel = "{'world': {'size': [24, 16]}, 'walls': {'barn': {'rect': [4, 4, 2, 6]}},"
        + " 'floors': {'loft': {'elevation': 3}}, 'doors': {'gate': {'line': [[18, 2], [19, 2]]}}}";

    private static string Json(string text) => text.Replace('\'', '"');

    private static void Require(bool holds, string what)
    {
        if (!holds)
        {
            throw new InvalidOperationException(what);
        }
    }

    private static void ChangeTheWorld(Game game, int tick)
    {
        switch (tick)
        {
            case 50: game.AddWall("crate", Json("{'rect': [15, 10, 2, 2]}")); break;
            case 100: game.Spawn("workers", 2, 14, heading: 0.5f, args: Json("{'tool': 'axe'}")); break;
            case 150: game.MoveWall("crate", 8, 13); break;
            case 200: game.Set("params.worker.patience=2"); break;
            case 250: game.SpawnItem("coin", 20, 14); break;
            case 300: game.SetLevel(Json(SecondLevel)); break;
            case 350: game.OpenDoor("gate", true); break;
            case 400: game.Remove(2); break;
            case 450: game.RemoveWall("crate"); break;
        }
    }

    private static void MoveBodies(Game game, Report[] reports)
    {
        int count = 0;
        foreach (Pose pose in game.Poses())
        {
            if (pose.IsMovedByGame)
            {
                float x = (float)Math.Min(pose.X + pose.VelocityX * TickSeconds, FenceX);
                float y = (float)(pose.Y + pose.VelocityY * TickSeconds);
                reports[count++] = new Report(pose.Agent, x, y, pose.VelocityX, pose.VelocityY);
            }
        }
        game.Report(reports, count);
    }

    /// <summary>Returns how many acts have been cancelled.</summary>
    private static int TakeEvents(Game game, int tick)
    {
        int cancelled = 0;
        foreach (GameEvent happened in game.Events())
        {
            Require(happened.Kind != EventKind.Error, happened.Text);
            cancelled += happened.Kind == EventKind.ActCancelled ? 1 : 0;
            if (happened.Kind == EventKind.ActStarted && happened.Agent % 3 != 2)
            {
                bool isDone = happened.Agent % 3 == 0;
                game.EndAct(happened.Agent, happened.Act, isDone, isDone ? tick.ToString(CultureInfo.InvariantCulture) : null);
            }
        }
        return cancelled;
    }

    private static Status StatusOf(Action call)
    {
        try
        {
            call();
            return Status.Ok;
        }
        catch (ZaroffException exception)
        {
            return exception.Status;
        }
    }

    private static void Main(string[] arguments)
    {
        using var project = new Project(arguments[0]);
        project.SetLevel(Json(FirstLevel));
        project.AddFunction("strength", list => list.Trim('[', ']') + "0");
        using var game = new Game(project, 7);

        var reports = new Report[16];
        int cancelled = 0;
        for (int tick = 1; tick <= 600; tick++)
        {
            ChangeTheWorld(game, tick);
            game.Step();
            MoveBodies(game, reports);
            cancelled += TakeEvents(game, tick);
            if (tick % 100 == 0)
            {
                GC.Collect();
            }
        }
        Require(StatusOf(() => game.Remove(99)) == Status.Refused, "a stale agent is refused");
        Require(game.Bones()[0].Name == "Hips" && game.Items()[0].Kind == "coin", "texts are read");

        int[] counts = { game.Poses().Count, game.Items().Count, game.Doors()[0].IsOpen ? 1 : 0, game.Bones().Count, game.Path("workers", 2, 7, 8, 7).Count };
        Console.WriteLine($"{game.Hash():x16} swings {game.Hud()[0].Text} cancelled {cancelled} counts [{string.Join(", ", counts)}]");

        game.Report(new Report(1, 1, 1, 0, 0), "loft");
        project.SetLevel(Json(SecondLevel));
        using var loaded = new Game(project, game.Save());
        Require(loaded.Tick() == 600 && loaded.Poses()[0].Floor == "loft", "a save carries on");
    }
}
