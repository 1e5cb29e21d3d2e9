// Zaroff, for C. docs/c.md is the guide. This file is generated from bindings/c/src by cbindgen, so edit that instead.
//
// - A function returns a ZaroffStatus. If that is not ZAROFF_STATUS_OK, zaroff_last_error() says why. Nothing unwinds.
// - A pointer that you pass must be null or valid. A null one is an error, unless the function says what it means.
//   Nothing that you pass is kept, apart from a host function and its user data.
// - Texts are UTF-8. Lengths are metres, with x to the right and y down. Agents are numbered from 1, and 0 is nobody.
// - An array that you are given belongs to the game. It and its texts last until you call that function again.
// - Structs may gain fields at their ends. So pass sizeof the struct as `item_size`, and your program keeps working
//   with later versions of the library.
// - A game can be used from any thread, but from one at a time.

#ifndef ZAROFF_H
#define ZAROFF_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// What came of a call. Later versions may add more, so treat any but `ZAROFF_STATUS_OK` as a failure.
enum ZaroffStatus
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : int32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // It worked.
    ZAROFF_STATUS_OK = 0,
    // A pointer is null, a size is wrong, a text is not UTF-8 or JSON, or the game is already in a call.
    ZAROFF_STATUS_BAD_ARGUMENT = 1,
    // The run cannot do that, as with a stale agent, a NaN or a point outside the world.
    ZAROFF_STATUS_REFUSED = 2,
    // A pack, level, save or file cannot be loaded or written.
    ZAROFF_STATUS_NOT_LOADED = 3,
    // Zaroff has a bug. Free this game, since every later call on it fails too.
    ZAROFF_STATUS_BUG = 4,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum ZaroffStatus ZaroffStatus;
#else
typedef int32_t ZaroffStatus;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What has happened. Later versions may add more, so pass over any that you do not know.
enum ZaroffEventKind
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : int32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // The `agent` is in the world, whoever has put it there.
    ZAROFF_EVENT_KIND_SPAWNED = 1,
    // The `agent` has left the world.
    ZAROFF_EVENT_KIND_REMOVED = 2,
    // The engine has put the `agent`, which your game moves, somewhere else. Follow its pose.
    ZAROFF_EVENT_KIND_TELEPORTED = 3,
    // The `agent` waits for `zaroff_end_act` of the `act` with this `name`. Its arguments are the `data`.
    ZAROFF_EVENT_KIND_ACT_STARTED = 4,
    // The `agent` no longer waits for the `act` with this `name`.
    ZAROFF_EVENT_KIND_ACT_CANCELLED = 5,
    // The `agent`, or the rules, called `emit` with a `name` and `data`.
    ZAROFF_EVENT_KIND_EMITTED = 6,
    // The `agent`, or the rules, printed the `text`.
    ZAROFF_EVENT_KIND_PRINTED = 7,
    // The `text` tells of an error, whose code is the `name`. The run goes on.
    ZAROFF_EVENT_KIND_ERROR = 8,
    // The same, for a warning.
    ZAROFF_EVENT_KIND_WARNING = 9,
    // The run has taken up edited files. The `text` has any notices, a line for each.
    ZAROFF_EVENT_KIND_RELOADED = 10,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum ZaroffEventKind ZaroffEventKind;
#else
typedef int32_t ZaroffEventKind;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// Which function of `hud` has shown something. Later versions may add more.
enum ZaroffHudKind
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : int32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // It has a `name` and a `text`.
    ZAROFF_HUD_KIND_SCORE = 1,
    // It has a `text`.
    ZAROFF_HUD_KIND_BANNER = 2,
    // It has an `agent`, a `name`, and a `value` from 0 to 1.
    ZAROFF_HUD_KIND_BAR = 3,
    // It has an `agent` and a `text`.
    ZAROFF_HUD_KIND_SPEECH = 4,
    // It has `x`, `y`, a `color`, perhaps an `agent`, and its age as a `value` from 0 to 1.
    ZAROFF_HUD_KIND_FLASH = 5,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum ZaroffHudKind ZaroffHudKind;
#else
typedef int32_t ZaroffHudKind;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// Where a host function leaves its result.
typedef struct ZaroffAnswer ZaroffAnswer;

// One run of a scenario.
typedef struct ZaroffGame ZaroffGame;

// A pack, one of its scenarios, and how to run it. Any number of games can be started from one.
typedef struct ZaroffProject ZaroffProject;

// Where your game has moved a body to. Start from all zeros.
typedef struct ZaroffReport {
    // Whose it is.
    uint32_t agent;
    // In metres.
    float x;
    // In metres.
    float y;
    // Metres a second.
    float velocity_x;
    // Metres a second.
    float velocity_y;
    // In radians. It counts only with `has_heading`.
    float heading;
    // Whether your game turns the body too. Otherwise the engine does.
    bool has_heading;
    // The name of the floor that it has gone to, or null to stay on its own.
    const char *floor;
} ZaroffReport;

// One thing that has happened. What its kind does not have is 0, an empty text, or the JSON "null".
typedef struct ZaroffEvent {
    // What it is.
    ZaroffEventKind kind;
    // Whom it is about.
    uint32_t agent;
    // The number of an act.
    uint32_t act;
    // Of the act, the emitted event or the kind of error.
    const char *name;
    // For people to read.
    const char *text;
    // JSON.
    const char *data;
} ZaroffEvent;

// A function that scripts call as `host.name(...)`. `arguments` is a JSON list. It gives its result to `zaroff_answer`
// or `zaroff_answer_error`, or else returns nil. It must not unwind or jump out, and it cannot call into its own game.
typedef void (*ZaroffFunction)(void *user_data, const char *arguments, struct ZaroffAnswer *answer);

// One corner of a path.
typedef struct ZaroffWaypoint {
    // In metres.
    float x;
    // In metres.
    float y;
    // The name of its floor.
    const char *floor;
    // The name of the link that leads to it, or null if it is walked to.
    const char *link;
} ZaroffWaypoint;

// Where a living agent is.
typedef struct ZaroffPose {
    // Its number, counted from 1.
    uint32_t agent;
    // In metres.
    float x;
    // In metres.
    float y;
    // That of its floor, in metres.
    float elevation;
    // Metres a second. For a body that your game moves, from a step until its report this is what the engine asks for.
    float velocity_x;
    // Metres a second.
    float velocity_y;
    // Radians from +x toward +y.
    float heading;
    // In metres.
    float radius;
    // The name of its group. It lasts as long as the game.
    const char *group;
    // The name of its floor. It lasts as long as the game.
    const char *floor;
    // Whether it is for your game to move and report.
    bool is_moved_by_game;
    // Whether it crouches.
    bool is_crouching;
    // Whether it waits for the clock to take it across a link.
    bool is_on_link;
} ZaroffPose;

// Where an item is.
typedef struct ZaroffItem {
    // Its number.
    uint32_t item;
    // The agent that carries it, or 0.
    uint32_t holder;
    // In metres.
    float x;
    // In metres.
    float y;
    // Metres above the ground floor.
    float elevation;
    // As the scenario calls it.
    const char *kind;
    // The name of its floor.
    const char *floor;
} ZaroffItem;

// Where a door is.
typedef struct ZaroffDoor {
    // As the level calls it.
    const char *name;
    // What it turns about.
    float hinge_x;
    // What it turns about.
    float hinge_y;
    // Its other end, as it stands now.
    float tip_x;
    // Its other end, as it stands now.
    float tip_y;
    // Whether it is open far enough to pass.
    bool is_open;
    // Whether agents are kept from opening it.
    bool is_locked;
} ZaroffDoor;

// One joint of an agent's figure, in the world. World (x, y) is (x, z) here, and y is up.
typedef struct ZaroffBone {
    // Whose it is.
    uint32_t agent;
    // The place of its parent among its own agent's bones, or -1.
    int32_t parent;
    // For a person, as Godot's humanoid has it, such as "Hips".
    const char *name;
    // In metres.
    float position[3];
    // A quaternion, as x, y, z and w.
    float rotation[4];
} ZaroffBone;

// One thing that the pack shows of its game now. What its kind does not have is 0, or an empty text.
typedef struct ZaroffHudItem {
    // What it is.
    ZaroffHudKind kind;
    // Whom it is shown on.
    uint32_t agent;
    // Of the score or the bar.
    const char *name;
    // What it says.
    const char *text;
    // From 0 to 1.
    float value;
    // In metres.
    float x;
    // In metres.
    float y;
    // Red, green, blue and alpha.
    uint8_t color[4];
} ZaroffHudItem;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Says where the bodies that your game moves have really gone. One that is refused does not hold up the others.
ZaroffStatus zaroff_report(struct ZaroffGame *game, const struct ZaroffReport *reports, size_t count, size_t item_size);

// Adds an agent, and gives its number. `floor` may be null, for its group's own. `args` and `public_data` are JSON
// objects that are laid over its group's, or null.
ZaroffStatus zaroff_spawn(struct ZaroffGame *game,
                          const char *group,
                          float x,
                          float y,
                          const char *floor,
                          float heading,
                          const char *args,
                          const char *public_data,
                          uint32_t *agent);

// Takes an agent out of the world.
ZaroffStatus zaroff_remove(struct ZaroffGame *game, uint32_t agent);

// Adds an item of one of the scenario's kinds, and gives its number. `floor` may be null, for the ground.
ZaroffStatus zaroff_spawn_item(struct ZaroffGame *game,
                               const char *kind,
                               float x,
                               float y,
                               const char *floor,
                               uint32_t *item);

// Takes an item out of the world.
ZaroffStatus zaroff_remove_item(struct ZaroffGame *game, uint32_t item);

// Ends an act that an event has told of, as done or as failed. `result` is JSON, or null.
ZaroffStatus zaroff_end_act(struct ZaroffGame *game, uint32_t agent, uint32_t act, bool is_done, const char *result);

// Holds a body at a position and a heading from the next step on, as a player's.
ZaroffStatus zaroff_place(struct ZaroffGame *game, uint32_t agent, float x, float y, float heading);

// Hands a body that was placed back to its own drives.
ZaroffStatus zaroff_release(struct ZaroffGame *game, uint32_t agent);

// Hands over the whole level again, as for `zaroff_project_level`. This reloads the pack.
ZaroffStatus zaroff_set_level(struct ZaroffGame *game, const char *level);

// Adds a wall. `keys` is a JSON object of what a scenario would give it, as in {"rect": [4, 2, 1, 3]}.
ZaroffStatus zaroff_add_wall(struct ZaroffGame *game, const char *name, const char *keys);

// Puts a wall's middle at another point of its floor.
ZaroffStatus zaroff_move_wall(struct ZaroffGame *game, const char *name, float x, float y);

// Takes away a wall.
ZaroffStatus zaroff_remove_wall(struct ZaroffGame *game, const char *name);

// Adds a place. `keys` is as for `zaroff_add_wall`.
ZaroffStatus zaroff_add_place(struct ZaroffGame *game, const char *name, const char *keys);

// Takes away a place.
ZaroffStatus zaroff_remove_place(struct ZaroffGame *game, const char *name);

// Starts a door opening or closing, even if it is locked.
ZaroffStatus zaroff_open_door(struct ZaroffGame *game, const char *name, bool is_open);

// Locks or unlocks a door.
ZaroffStatus zaroff_lock_door(struct ZaroffGame *game, const char *name, bool is_locked);

// Sends an agent a message. `data` is JSON, or null.
ZaroffStatus zaroff_send(struct ZaroffGame *game, uint32_t agent, const char *name, const char *data);

// Tells the rules, as `agent:emit` does. `data` is JSON, or null.
ZaroffStatus zaroff_emit(struct ZaroffGame *game, uint32_t agent, const char *name, const char *data);

// Has an agent make a sound that carries `range` metres.
ZaroffStatus zaroff_sound(struct ZaroffGame *game, uint32_t agent, const char *name, float range);

// What has happened since the last call, in order.
ZaroffStatus zaroff_events(struct ZaroffGame *game, size_t item_size, const struct ZaroffEvent **events, size_t *count);

// Loads a project, and starts a run. The same seed and calls give the same run. Free it with `zaroff_game_free`.
ZaroffStatus zaroff_game_new(const struct ZaroffProject *project, uint64_t seed, struct ZaroffGame **game);

// Like `zaroff_game_new`, but it carries on from the bytes of `zaroff_save`.
ZaroffStatus zaroff_game_load(const struct ZaroffProject *project,
                              const uint8_t *save,
                              size_t length,
                              struct ZaroffGame **game);

// Frees a game, or does nothing with null. That ends its recording, and it stops listening.
void zaroff_game_free(struct ZaroffGame *game);

// Advances by one tick, and does what `zaroff_poll` does.
ZaroffStatus zaroff_step(struct ZaroffGame *game);

// Takes up edited files, and serves windows. It never waits. Call it in each frame for which your game is paused.
ZaroffStatus zaroff_poll(struct ZaroffGame *game);

// Reloads whenever the pack's files are edited, from now on.
ZaroffStatus zaroff_watch_files(struct ZaroffGame *game);

// Reads the pack's files again now. If they do not load, nothing changes.
ZaroffStatus zaroff_reload(struct ZaroffGame *game);

// Writes all that is done to the run from now on into a file, for `zaroff open`. A null path ends the recording.
ZaroffStatus zaroff_record(struct ZaroffGame *game, const char *path);

// Lets `zaroff open --attach` show and change the run, for this user on this computer alone, and watches the files.
// With a port of 0, the system chooses one.
ZaroffStatus zaroff_listen(struct ZaroffGame *game, uint16_t port);

// Sets a param or another key of the scenario, as in "params.guard.pace=2". This reloads the pack.
ZaroffStatus zaroff_set(struct ZaroffGame *game, const char *assignment);

// The whole state of the run, for `zaroff_game_load`. It holds no scripts, level or params.
ZaroffStatus zaroff_save(struct ZaroffGame *game, const uint8_t **save, size_t *length);

// Finds a pack's folder or archive, or a scenario's file. Free the project with `zaroff_project_free`.
ZaroffStatus zaroff_project_open(const char *path, struct ZaroffProject **project);

// Like `zaroff_project_open`, from the bytes of an archive that `zaroff pack` has written. Messages call it `name`.
ZaroffStatus zaroff_project_from_archive(const char *name,
                                         const uint8_t *archive,
                                         size_t length,
                                         struct ZaroffProject **project);

// Chooses another scenario of the pack than its default.
ZaroffStatus zaroff_project_scenario(struct ZaroffProject *project, const char *name);

// Overrides a key of the scenario, as in "groups.guards.speed=2".
ZaroffStatus zaroff_project_set(struct ZaroffProject *project, const char *assignment);

// Hands over the level for `[world] map = "host"`, as JSON with the tables that a scenario would draw it with.
ZaroffStatus zaroff_project_level(struct ZaroffProject *project, const char *level);

// Thinks and moves on this many threads. Results do not depend on it. With more than 1, host functions are called on
// any of them, several at once.
ZaroffStatus zaroff_project_threads(struct ZaroffProject *project, uint32_t count);

// Gives the scripts `host.name(...)`. `user_data` is passed on, and must outlast every game of this project.
ZaroffStatus zaroff_project_function(struct ZaroffProject *project,
                                     const char *name,
                                     ZaroffFunction function,
                                     void *user_data);

// Gives a host function's result, as JSON. If that is not JSON, the script gets an error.
ZaroffStatus zaroff_answer(struct ZaroffAnswer *answer, const char *result);

// Has a host function fail, which is an error at the line of the script that called it.
ZaroffStatus zaroff_answer_error(struct ZaroffAnswer *answer, const char *message);

// Frees a project, or does nothing with null. Its games go on.
void zaroff_project_free(struct ZaroffProject *project);

// Ticks since the start.
ZaroffStatus zaroff_tick(struct ZaroffGame *game, uint64_t *tick);

// The simulated seconds that one step stands for.
ZaroffStatus zaroff_tick_seconds(struct ZaroffGame *game, float *seconds);

// Whether the rules have called the game finished.
ZaroffStatus zaroff_is_finished(struct ZaroffGame *game, bool *is_finished);

// A hash of the whole state. Two runs of one pack with equal hashes will go on alike.
ZaroffStatus zaroff_hash(struct ZaroffGame *game, uint64_t *hash);

// What an agent is doing, as in "guard:pursue/chase:run"; or "idle".
// The text lasts until the next call of this, `zaroff_public` or `zaroff_metrics`.
ZaroffStatus zaroff_activity(struct ZaroffGame *game, uint32_t agent, const char **activity);

// An agent's `public` table, as a JSON object. It lasts as the text of `zaroff_activity` does.
ZaroffStatus zaroff_public(struct ZaroffGame *game, uint32_t agent, const char **json);

// What the rules' `metrics` returns, as a JSON object. It lasts as the text of `zaroff_activity` does.
ZaroffStatus zaroff_metrics(struct ZaroffGame *game, const char **json);

// The corners of the path that an agent of a group would take, after its start. There are none if there is no way.
// Either floor may be null, for the ground.
ZaroffStatus zaroff_path(struct ZaroffGame *game,
                         const char *group,
                         float from_x,
                         float from_y,
                         const char *from_floor,
                         float to_x,
                         float to_y,
                         const char *to_floor,
                         size_t item_size,
                         const struct ZaroffWaypoint **waypoints,
                         size_t *count);

// Whether one agent sees another now.
ZaroffStatus zaroff_can_see(struct ZaroffGame *game, uint32_t watcher, uint32_t other, bool *sees);

// Whether nothing that blocks sight lies between two points of a floor, at a person's eye height. `floor` may be null.
ZaroffStatus zaroff_line_of_sight(struct ZaroffGame *game,
                                  float from_x,
                                  float from_y,
                                  float to_x,
                                  float to_y,
                                  const char *floor,
                                  bool *is_clear);

// The living agents, in order. `blend` goes from 0, for where each was before the last step, to 1, for where it is.
ZaroffStatus zaroff_poses(struct ZaroffGame *game,
                          float blend,
                          size_t item_size,
                          const struct ZaroffPose **poses,
                          size_t *count);

// The items, in order.
ZaroffStatus zaroff_items(struct ZaroffGame *game, size_t item_size, const struct ZaroffItem **items, size_t *count);

// The doors.
ZaroffStatus zaroff_doors(struct ZaroffGame *game, size_t item_size, const struct ZaroffDoor **doors, size_t *count);

// The bones of every agent, in order. `blend` is as for `zaroff_poses`.
ZaroffStatus zaroff_bones(struct ZaroffGame *game,
                          float blend,
                          size_t item_size,
                          const struct ZaroffBone **bones,
                          size_t *count);

// The scores and the banner, then what each agent shows, then the flashes.
ZaroffStatus zaroff_hud(struct ZaroffGame *game, size_t item_size, const struct ZaroffHudItem **items, size_t *count);

// Why the last call on this thread that failed did so. It lasts until another fails.
const char *zaroff_last_error(void);

// The version of the library, such as "0.1.0".
const char *zaroff_version(void);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ZAROFF_H */
