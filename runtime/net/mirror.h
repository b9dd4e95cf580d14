/* Mirroring: how a component or service gives guests the state that it is drawn from, and that its fields do not show.
 *
 * One `mirror` hook serves both ends. It passes each piece of that state, in a fixed order, to one of these functions,
 * which on the host reads it and on a guest replaces it. The host calls the hook for each update, and sends the result
 * when that has changed; at first, only if it is not all zeros. So the hook must be quick, and change nothing there.
 * A guest must be safe with any values within the limits that the hook gives. */
#pragma once

#include "runtime/net/wire.h"

struct RnMirror {
    RnWorld *world;
    GByteArray *out;  /* On the host. */
    RnReader *reader; /* On a guest; else NULL. */
    /* It is for a guest who has seen nothing of the scene. The rest have repeated the host's actions, so state that
     * only those change need be passed only now. */
    bool is_whole;
    gint64 shift; /* From the host's time to the guest's. */
};

void rn_mirror_flag(RnMirror *mirror, bool *flag);
/* Gives what it is given, or on a guest the host's; so it suits any whole type. */
unsigned rn_mirror_count(RnMirror *mirror, unsigned count, unsigned most);
void rn_mirror_number(RnMirror *mirror, double *number, double least, double most);
/* To an eighth of a pixel. */
void rn_mirror_point(RnMirror *mirror, RnVec2 *point);
/* A time on the component's clock, or for a service on the real one. 0 stays 0. */
void rn_mirror_time(RnMirror *mirror, gint64 *tick);
/* A stored value, such as an RnText * or an RnList *. */
void rn_mirror_value(RnMirror *mirror, const RnType *type, void *place);

/* For drawing: how far it has got from the state before to the one that came at `told_at`, on the component's clock. */
double rn_mirror_blend(const RnComponent *component, gint64 told_at, double blend);

/* Has the guests call an action of a service that has RN_REACH_ALL, as if a graph had. This is for the
 * sounds and effects that components on the host's objects cause. `cause` may be NULL; a local one tells nothing. */
void rn_guests_call(RnWorld *world, const RnObject *cause, const RnDescriptor *service, const char *action,
                    const RnValue *arguments);
