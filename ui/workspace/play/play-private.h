/* What the files of the play share. */
#pragma once

#include "runtime/schema/i18n.h"
#include "ui/widgets/job.h"
#include "ui/workspace/play/play.h"
#include "ui/workspace/workspace.h"

struct RnSession {
    RnDebugger *debugger;
    char *scene;
    RnPlay *play;                  /* NULL until it starts. */
    RnDiagnostics *early_problems; /* Those reported before then. */
};

typedef struct {
    unsigned count;
    unsigned sent; /* How many have been sent into the room as it is now. */
    RnNetworkOptions line;
    RnPackage *package; /* What the host played when it was last looked at, and on which port. */
    unsigned port;
    gint64 calm_time;
} RnGuests;

struct _RnPlay {
    GObject parent;
    RnWorkspace *workspace; /* NULL once it is closed. */
    RnSeats *seats;
    RnViewport *viewport; /* That of the first seat. */
    RnGuests guests;
    RnTraps *traps;
    RnSession *session; /* NULL while it is stopped, like the debugger. */
    RnDebugger *debugger;
    RnPackage *package; /* The viewport's. */
    double speed;
    bool pauses_after_tick;
    unsigned entry;
    RnPlayNews news;
    unsigned news_source;
    GHashTable *dimmed;

    /* looking.c */
    RnMoment *moment;
    RnHandle watched, selected;
    bool is_marked;      /* The designer has pointed at an object, so it has a frame even while the game runs. */
    bool is_of_no_scene; /* The selected object was spawned, or is a global. */
    gint64 next_frame, next_glance;

    /* past.c */
    unsigned past_tick; /* RN_NEVER in the present. */
    RnDisplayList *picture;
    bool is_rewinding;
    double progress;
    unsigned past_source;

    /* live-edit.c */
    bool is_stale, needs_build;
    bool was_edited; /* Since rn_play_prepare(). */
    unsigned build_source;
    RnJob *build_job;

    /* timing.c */
    bool is_profiling;
    GArray *frame_times;
    gint64 frame_start, tick_time;
};

/* play.c */
void rn_play_announce(RnPlay *self, RnPlayNews news);
void rn_play_note(RnPlay *self, const char *text, RnPlace place);

/* stepping.c */
/* An RnStepper. */
bool rn_play_take_step(void *data);
/* Does what the end of a step or an edit calls for. */
void rn_play_take_halt(RnPlay *self, RnHalt halt);

/* guests.c. The first comes before the viewport is given the world, and the second whenever it has a new one. */
void rn_play_seat_guests(RnPlay *self, RnCompany company);
void rn_play_open_room(RnPlay *self);
/* Has them follow the host: into its room, to its build, and in pausing. */
void rn_play_tend_guests(RnPlay *self);
void rn_play_step_guests(RnPlay *self);
void rn_play_dismiss_guests(RnPlay *self);

/* timing.c */
void rn_play_time_frames(RnPlay *self);

/* looking.c */
/* Takes a moment if the present shows, and chooses the objects again. */
void rn_play_look(RnPlay *self);
/* Only the first half of that. */
void rn_play_take_moment(RnPlay *self);
void rn_play_follow_selection(RnPlay *self);

/* past.c */
void rn_play_leave_past(RnPlay *self);

/* live-edit.c */
void rn_play_rebuild(RnPlay *self);
void rn_play_stop_rebuilding(RnPlay *self);
RnPackage *rn_session_build(void *session, const RnConsoleRequest *request, GError **error);
