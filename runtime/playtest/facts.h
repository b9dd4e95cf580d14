/* Facts: the values of a moment, each as something that a playtest can expect. */
#pragma once

#include "runtime/debug/moment.h"

typedef struct {
    char *title;     /* "Hero › Health › Hp" */
    char *value;     /* As it is shown. */
    char *reading;   /* Flow that gives it: `find("Hero").health.hp`. */
    char *condition; /* Flow that is true if it has that value. */
    bool is_bool;
    /* How well it sums up a play if the player brought it about, from 1 up. */
    unsigned weight;
    bool is_played; /* It would be otherwise had the player done nothing. */
    bool is_chosen;
} RnFact;

/* Of RnFact, for the scene, the globals, and the objects that Find Object can reach; in a crowd, only for the first of
 * those and `favourite`. */
GPtrArray *rn_facts_new(RnMoment *moment, const char *scene, RnHandle favourite);
bool rn_facts_equal(const GPtrArray *a, const GPtrArray *b);

/* Marks the facts that differ from those of an idle play, and adds that its other objects are gone. Then puts the most
 * telling first, and chooses a few. */
void rn_facts_rank(GPtrArray *facts, RnMoment *moment, const GPtrArray *idle_facts, RnMoment *idle_moment);

/* Adds what goes between the quotes of a text in Flow. */
void rn_flow_append_text(GString *out, const char *text);
