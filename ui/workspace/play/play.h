/* The game as it plays in a window, under a debugger. Each workspace has one, which lasts from play to play. Panels
 * know this and not one another.
 *
 * Signals:
 *   changed (RnPlayNews)        before the next frame, with all that has happened since the last
 *   started ()                  at once, before anything is written
 *   stopping ()                 at once, while the debugger is still there
 *   halted ()                   a run has stopped at a node
 *   written (RnPlayLine *)      something for the console; it may come from inside a tick
 *   asked (RnQuestion *)        the designer wants to know why */
#pragma once

#include "runtime/debug/debugger.h"
#include "ui/workspace/play/seats.h"
#include "ui/workspace/play/traps.h"

typedef struct _RnWorkspace RnWorkspace;

#define RN_TYPE_PLAY (rn_play_get_type())
G_DECLARE_FINAL_TYPE(RnPlay, rn_play, RN, PLAY, GObject)

typedef enum {
    RN_PLAY_NEWS_FRAME = 1 << 0,  /* Another moment shows. */
    RN_PLAY_NEWS_GLANCE = 1 << 1, /* The same, but no more often than words can be read. */
    RN_PLAY_NEWS_STATE = 1 << 2,  /* Or which object is watched or selected, or a setting. */
    RN_PLAY_NEWS_TRAPS = 1 << 3,
    RN_PLAY_NEWS_ALL = 0xf,
} RnPlayNews;

typedef enum {
    RN_PLAY_STOPPED,
    RN_PLAY_RUNNING,
    RN_PLAY_PAUSED,
    RN_PLAY_HALTED, /* Inside a tick. */
    RN_PLAY_OVER,   /* The game has quit, and stays to be looked into. */
    RN_PLAY_PAST,
    RN_PLAY_REWINDING,
} RnPlayState;

typedef struct {
    const char *text;
    RnPlace place;
    bool is_note;                /* It is the editor's, and not printed by the game. */
    const RnDiagnostic *problem; /* If it is one. */
} RnPlayLine;

typedef struct {
    const char *title;
    RnInquiry *inquiry; /* A handler takes it. */
} RnQuestion;

/* Borrows the workspace, which must close it. */
RnPlay *rn_play_new(RnWorkspace *workspace);
void rn_play_close(RnPlay *self);
/* Call it once, before any game starts. */
void rn_play_set_seats(RnPlay *self, RnSeats *seats);
/* Adds the "win" actions that control a game once it has started. */
void rn_play_add_actions(RnPlay *self, GtkApplicationWindow *window);

/* Starting and stopping */

/* A watchable build that has been loaded and has not started. Any thread may load one. `scene` is the one that it was
 * built to start at, and like `saves` may be NULL. */
typedef struct RnSession RnSession;
RnSession *rn_session_load(RnPackage *package, const char *scene, JsonObject *saves, GError **error);
void rn_session_free(RnSession *session);

/* Call it as the build begins. A large project can be edited before it has started, and must then catch up. */
void rn_play_prepare(RnPlay *self);

/* Who joins the game over loopback, and what their lines add each way. */
typedef struct {
    unsigned guest_count;
    unsigned delay_ms;
    double loss;
} RnCompany;

/* Takes the session, in place of any other. */
void rn_play_start(RnPlay *self, RnSession *session, RnCompany company);
void rn_play_stop(RnPlay *self);
RnPlayState rn_play_state(RnPlay *self);
/* NULL while it is stopped. */
RnDebugger *rn_play_debugger(RnPlay *self);

/* Stepping. Each leaves the past, other than stepping a tick. */

void rn_play_set_paused(RnPlay *self, bool is_paused);
void rn_play_step_tick(RnPlay *self);
void rn_play_stride(RnPlay *self, RnStride stride);
void rn_play_set_speed(RnPlay *self, double speed);
double rn_play_speed(RnPlay *self);

RnTraps *rn_play_traps(RnPlay *self);
/* Of RnStackEntry, and empty unless it is halted. One of them is the chosen entry. */
GPtrArray *rn_play_stack(RnPlay *self);
bool rn_play_is_stopped_at(RnPlay *self, const char *file, const char *node);
unsigned rn_play_entry(RnPlay *self);
/* Also shows its node. */
void rn_play_choose_entry(RnPlay *self, unsigned entry);

/* Gives the value of a formula, or runs an action and gives NULL with no error. */
char *rn_play_try(RnPlay *self, const char *line, GError **error);

/* Looking */

/* The present or the past. It is NULL while the game is stopped, and lasts until the main loop has its next turn. */
RnMoment *rn_play_moment(RnPlay *self);
/* The object for which the current graph is shown, or none. */
RnHandle rn_play_watched(RnPlay *self);
void rn_play_watch(RnPlay *self, RnHandle object);
/* The object that the outline and inspector show, or none. */
RnHandle rn_play_selected(RnPlay *self);
/* Selects it in its scene too, if it is of one, and turns to a graph of its own. */
void rn_play_select(RnPlay *self, RnHandle object);
/* The same for a node or the graph itself, as `object` has it; which may be none. */
void rn_play_reveal(RnPlay *self, RnHandle object, const char *file, const char *node);

/* The past */

/* The tick that is done or under way, and the one that is shown or on its way. */
unsigned rn_play_last_tick(RnPlay *self);
unsigned rn_play_shown_tick(RnPlay *self);
/* Pauses. Any from the last on is the present. */
void rn_play_show_tick(RnPlay *self, unsigned tick);
/* Plays on from the tick that is shown, and forgets what followed. */
void rn_play_resume_here(RnPlay *self);
/* From 0 to 1 while a moment or a rewind is being worked out, and otherwise below 0. */
double rn_play_progress(RnPlay *self);

/* Each is about the time up to the shown moment. */
void rn_play_ask_about_change(RnPlay *self, RnHandle object, const char *key, const char *field);
void rn_play_ask_about_silence(RnPlay *self, const char *file, const char *node);

/* Editing */

/* Whether the project has errors, and so the game is as it was before them. */
bool rn_play_is_stale(RnPlay *self);

/* Profiling */

/* In milliseconds: the game's ticks, and all else that the window did for the frame. */
typedef struct {
    double ticks, rest;
} RnFrameTime;

enum {
    RN_FRAME_TIMES = 120
};

/* Turning it on starts it afresh. */
void rn_play_set_profiling(RnPlay *self, bool is_on);
/* NULL unless it is on and there is a game. */
const RnProfile *rn_play_profile(RnPlay *self);
/* Of RnFrameTime, oldest first. */
const GArray *rn_play_frame_times(RnPlay *self);

/* From files to the sets of nodes that the canvas dims, or NULL. It keeps a reference. */
void rn_play_set_dimmed(RnPlay *self, GHashTable *by_file);
GHashTable *rn_play_dimmed(RnPlay *self, const char *file);
