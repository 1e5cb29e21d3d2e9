// The session of session.rs, from C. It also tries what a program can get wrong.

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "zaroff.h"

#define MOST_AGENTS 16

static const double FENCE_X = 21.0;
static const double TICK_SECONDS = 0.05;
static const char *const FIRST_LEVEL = "{\"world\": {\"size\": [24, 16]}, \"walls\": {\"shed\": {\"rect\": [10, 6, 3, 3]}}}";
static const char *const SECOND_LEVEL = "{\"world\": {\"size\": [24, 16]}, \"walls\": {\"barn\": {\"rect\": [4, 4, 2, 6]}},"
                                        " \"floors\": {\"loft\": {\"elevation\": 3}},"
                                        " \"doors\": {\"gate\": {\"line\": [[18, 2], [19, 2]]}}}";

static void require(bool holds, int line) {
    if (!holds) {
        (void)fprintf(stderr, "session.c:%d does not hold. The last error is: %s\n", line, zaroff_last_error());
        exit(1);
    }
}

#define REQUIRE(condition) require(condition, __LINE__)
#define CHECK(call) REQUIRE((call) == ZAROFF_STATUS_OK)
#define FAILS(call, status, words) REQUIRE((call) == (status) && strstr(zaroff_last_error(), words))

static void strength(void *game, const char *arguments, ZaroffAnswer *answer) {
    char result[32];
    REQUIRE(snprintf(result, sizeof result, "%ld", strtol(arguments + 1, NULL, 10) * 10) > 0);
    CHECK(zaroff_answer(answer, result));
    FAILS(zaroff_step(*(ZaroffGame **)game), ZAROFF_STATUS_BAD_ARGUMENT, "already in a call");
}

static ZaroffStatus change_the_world(ZaroffGame *game, int tick) {
    uint32_t number = 0;
    switch (tick) {
    case 50: return zaroff_add_wall(game, "crate", "{\"rect\": [15, 10, 2, 2]}");
    case 100: return zaroff_spawn(game, "workers", 2, 14, NULL, 0.5F, "{\"tool\": \"axe\"}", NULL, &number);
    case 150: return zaroff_move_wall(game, "crate", 8, 13);
    case 200: return zaroff_set(game, "params.worker.patience=2");
    case 250: return zaroff_spawn_item(game, "coin", 20, 14, NULL, &number);
    case 300: return zaroff_set_level(game, SECOND_LEVEL);
    case 350: return zaroff_open_door(game, "gate", true);
    case 400: return zaroff_remove(game, 2);
    case 450: return zaroff_remove_wall(game, "crate");
    default: return ZAROFF_STATUS_OK;
    }
}

static void move_bodies(ZaroffGame *game) {
    const ZaroffPose *poses = NULL;
    size_t count = 0;
    CHECK(zaroff_poses(game, 1, sizeof *poses, &poses, &count));
    REQUIRE(count <= MOST_AGENTS);
    ZaroffReport reports[MOST_AGENTS];
    size_t reported = 0;
    for (const ZaroffPose *pose = poses; pose < poses + count; pose++) {
        if (pose->is_moved_by_game) {
            reports[reported++] = (ZaroffReport){
                .agent = pose->agent,
                .x = (float)fmin(pose->x + pose->velocity_x * TICK_SECONDS, FENCE_X),
                .y = (float)(pose->y + pose->velocity_y * TICK_SECONDS),
                .velocity_x = pose->velocity_x,
                .velocity_y = pose->velocity_y,
            };
        }
    }
    CHECK(zaroff_report(game, reports, reported, sizeof *reports));
}

// Returns how many acts have been cancelled.
static int take_events(ZaroffGame *game, int tick) {
    const ZaroffEvent *events = NULL;
    size_t count = 0;
    int cancelled = 0;
    char damage[32];
    REQUIRE(snprintf(damage, sizeof damage, "%d", tick) > 0);
    CHECK(zaroff_events(game, sizeof *events, &events, &count));
    for (const ZaroffEvent *event = events; event < events + count; event++) {
        REQUIRE(event->kind != ZAROFF_EVENT_KIND_ERROR);
        cancelled += event->kind == ZAROFF_EVENT_KIND_ACT_CANCELLED;
        if (event->kind == ZAROFF_EVENT_KIND_ACT_STARTED && event->agent % 3 != 2) {
            bool is_done = event->agent % 3 == 0;
            REQUIRE(strcmp(event->name, "swing") == 0 && strstr(event->data, "\"force\":"));
            CHECK(zaroff_end_act(game, event->agent, event->act, is_done, is_done ? damage : NULL));
        }
    }
    return cancelled;
}

static void make_mistakes(const ZaroffProject *project, ZaroffGame *game) {
    const ZaroffReport lost = {.agent = 1, .x = NAN};
    const ZaroffPose *poses = NULL;
    ZaroffProject *missing = NULL;
    ZaroffGame *damaged = NULL;
    size_t count = 0;
    FAILS(zaroff_step(NULL), ZAROFF_STATUS_BAD_ARGUMENT, "`game` is null");
    FAILS(zaroff_remove(game, 0), ZAROFF_STATUS_REFUSED, "is not in the world");
    FAILS(zaroff_report(game, &lost, 1, sizeof lost), ZAROFF_STATUS_REFUSED, "NaN");
    FAILS(zaroff_report(game, NULL, 1, sizeof lost), ZAROFF_STATUS_BAD_ARGUMENT, "is null");
    FAILS(zaroff_poses(game, 1, sizeof(void *), &poses, &count), ZAROFF_STATUS_BAD_ARGUMENT, "sizeof(ZaroffPose)");
    FAILS(zaroff_spawn(game, "dogs", 1, 1, NULL, 0, NULL, NULL, NULL), ZAROFF_STATUS_BAD_ARGUMENT, "`agent` is null");
    FAILS(zaroff_send(game, 1, "hail", "{oops"), ZAROFF_STATUS_BAD_ARGUMENT, "is not JSON");
    FAILS(zaroff_send(game, 1, "\xff", NULL), ZAROFF_STATUS_BAD_ARGUMENT, "is not UTF-8");
    FAILS(zaroff_project_open("no such pack", &missing), ZAROFF_STATUS_NOT_LOADED, "no such pack");
    FAILS(zaroff_game_load(project, (const uint8_t *)"junk", 4, &damaged), ZAROFF_STATUS_NOT_LOADED, "save");
}

// As a program would that was built with a later header.
static void ask_with_larger_structs(ZaroffGame *game) {
    typedef struct {
        ZaroffPose known;
        uint64_t added;
    } LaterPose;
    const ZaroffPose *poses = NULL;
    size_t count = 0;
    CHECK(zaroff_poses(game, 1, sizeof(LaterPose), &poses, &count));
    const LaterPose *later = (const LaterPose *)poses;
    REQUIRE(later[1].known.agent == 3 && later[1].added == 0 && strcmp(later[1].known.group, "workers") == 0);
}

static void save_and_load(ZaroffProject *project, ZaroffGame *game) {
    const uint8_t *save = NULL;
    size_t length = 0;
    ZaroffGame *loaded = NULL;
    uint64_t tick = 0;
    CHECK(zaroff_save(game, &save, &length));
    CHECK(zaroff_project_level(project, SECOND_LEVEL));
    CHECK(zaroff_game_load(project, save, length, &loaded));
    CHECK(zaroff_tick(loaded, &tick));
    REQUIRE(tick == 600);
    zaroff_game_free(loaded);
}

static void print_outcome(ZaroffGame *game, int cancelled) {
    const ZaroffPose *poses = NULL;
    const ZaroffItem *items = NULL;
    const ZaroffDoor *doors = NULL;
    const ZaroffBone *bones = NULL;
    const ZaroffWaypoint *path = NULL;
    const ZaroffHudItem *hud = NULL;
    size_t counts[6] = {0};
    uint64_t hash = 0;
    CHECK(zaroff_poses(game, 1, sizeof *poses, &poses, &counts[0]));
    CHECK(zaroff_items(game, sizeof *items, &items, &counts[1]));
    CHECK(zaroff_doors(game, sizeof *doors, &doors, &counts[2]));
    CHECK(zaroff_bones(game, 1, sizeof *bones, &bones, &counts[3]));
    CHECK(zaroff_path(game, "workers", 2, 7, NULL, 8, 7, NULL, sizeof *path, &path, &counts[4]));
    CHECK(zaroff_hud(game, sizeof *hud, &hud, &counts[5]));
    CHECK(zaroff_hash(game, &hash));
    REQUIRE(counts[2] == 1 && counts[5] == 1);
    printf("%016" PRIx64 " swings %s cancelled %d counts [%zu, %zu, %d, %zu, %zu]\n", hash, hud->text, cancelled,
           counts[0], counts[1], doors->is_open, counts[3], counts[4]);
}

int main(int argument_count, char **arguments) {
    ZaroffProject *project = NULL;
    ZaroffGame *game = NULL;
    REQUIRE(argument_count == 2);
    CHECK(zaroff_project_open(arguments[1], &project));
    CHECK(zaroff_project_level(project, FIRST_LEVEL));
    CHECK(zaroff_project_function(project, "strength", strength, (void *)&game));
    CHECK(zaroff_game_new(project, 7, &game));

    int cancelled = 0;
    for (int tick = 1; tick <= 600; tick++) {
        CHECK(change_the_world(game, tick));
        CHECK(zaroff_step(game));
        move_bodies(game);
        cancelled += take_events(game, tick);
    }
    make_mistakes(project, game);
    ask_with_larger_structs(game);
    save_and_load(project, game);
    print_outcome(game, cancelled);
    zaroff_game_free(game);
    zaroff_project_free(project);
    return 0;
}
