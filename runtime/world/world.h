/* A world: one play of a built game. This is all that the editor, the player and the command line need of it.
 * The same package, options and input give the same state to the bit. */
#pragma once

#include "runtime/schema/descriptor.h"
#include "runtime/schema/diagnostics.h"
#include "runtime/schema/package.h"

typedef struct RnWorld RnWorld;

typedef struct {
    guint64 seed;
    gint64 budget;     /* A tick's work; 0 means RN_DEFAULT_BUDGET. */
    const char *scene; /* To start at, or NULL for the game's own choice. */
    /* What was saved before this play, or NULL. The world never touches the disk: see rn_world_take_saves(). */
    JsonObject *saves;
    /* Both are optional, and borrow what they are given. Each problem is reported once for each node. */
    void (*print)(void *context, const char *text);
    void (*report)(void *context, const RnDiagnostic *diagnostic);
    void *context;
} RnWorldOptions;

/* Loads the game and its start scene, and runs nothing. Fails if the package is damaged or needs a later runtime. */
RnWorld *rn_world_new(RnPackage *package, const RnCatalog *catalog, const RnWorldOptions *options, GError **error);
void rn_world_free(RnWorld *world);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RnWorld, rn_world_free)

typedef enum {
    RN_STEP_DONE,
    RN_STEP_STOPPED, /* A probe stopped a run inside the tick. The next step goes on from there. */
} RnStepStatus;

/* The first step runs start, and each later one a tick. Does nothing once the play is over. */
RnStepStatus rn_world_step(RnWorld *world);

/* Whether the game has quit, or was stopped for spending its budget too often. */
bool rn_world_is_over(const RnWorld *world);
unsigned rn_world_error_count(const RnWorld *world);
guint64 rn_world_real_tick(const RnWorld *world);
const char *rn_world_name(const RnWorld *world);
/* The current scene's path. */
const char *rn_world_scene(const RnWorld *world);
RnVec2 rn_world_stage_size(const RnWorld *world);

/* Covers logical state alone: no addresses, registers or compiler choices. */
guint64 rn_world_hash(RnWorld *world);

/* The save data if it has changed since the last call, else NULL. */
JsonObject *rn_world_take_saves(RnWorld *world);
