/* The inside of the page of playtests, for the files of this folder. */
#pragma once

#include "runtime/playtest/playtest.h"
#include "runtime/playtest/transcript.h"
#include "runtime/schema/i18n.h"
#include "ui/playtests/playtests.h"
#include "ui/widgets/job.h"
#include "ui/widgets/list.h"

/* What running all of the playtests reached. */
typedef struct {
    GHashTable *unreached; /* As rn_playtests_unreached() gives it; or NULL. */
    unsigned node_count, reached_count;
} RnReached;

struct _RnPlaytests {
    RnPanel parent;
    RnRowList *list;
    GtkLabel *summary;
    AdwButtonContent *run_content;
    GActionMap *actions; /* The window's. */

    GHashTable *results;  /* From paths to RnPlaytestResult. */
    bool is_outdated;     /* The project has been edited since they were run. */
    bool may_be_outdated; /* Something has changed, and the news of what has yet to come. */
    RnJob *job;           /* NULL unless playtests are running. */
    char *running;        /* The path of the one that is. */
    RnReached reach;
    bool shows_unreached;

    RnDebugger *debugger;
    RnRecording *recording; /* Of the latest play, once that has no debugger. */
    unsigned shown_tick;
    RnHandle selected;
};

/* playtests.c */
void rn_playtests_show(RnPlaytests *self);
void rn_playtests_enable(RnPlaytests *self, const char *action, bool is_enabled);
/* Adds a playtest as rn_edit_add_playtest() does, and opens it. Gives NULL after saying why not. */
RnDocument *rn_playtests_add(RnPlaytests *self, const char *name, const char *text, char **formulas);

/* running.c. Runs one playtest, or with NULL all, in place of any that are running. */
void rn_playtests_run(RnPlaytests *self, const char *path);
void rn_playtests_stop(RnPlaytests *self);

/* keeping.c */
void rn_playtests_add_keeping_actions(RnPlaytests *self);

/* expectations.c. Asks what a playtest that is made from the transcript, which it takes, should expect. */
void rn_playtests_ask_for_expectations(RnPlaytests *page, RnTranscript *transcript);
