/* A moment: a play as it stood at one tick, as plain data for the editor to show. The present and the past are both
 * shown from these. What the functions give may borrow from the moment, and so must not outlast it. */
#pragma once

#include "runtime/render/display-list.h"
#include "runtime/schema/brain.h"

typedef struct RnMoment RnMoment;

void rn_moment_free(RnMoment *moment);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RnMoment, rn_moment_free)

/* The real tick. */
unsigned rn_moment_tick(const RnMoment *moment);
/* The game as it was then, with the assets that its picture needs. */
RnPackage *rn_moment_package(const RnMoment *moment);
/* Replaces the list's contents. Returns false if it has no picture, as a moment of the present does not. */
bool rn_moment_draw(const RnMoment *moment, RnDisplayList *list);

typedef struct {
    RnHandle handle, parent;
    const char *name;
    const char *source, *id; /* The scene or prefab that it came from, and its id there; or empty. */
    bool is_global, is_active;
} RnSeenObject;

/* Globals first, and then in creation order. */
const RnSeenObject *rn_moment_objects(RnMoment *moment, unsigned *count);
/* NULL if there is none. */
const RnSeenObject *rn_moment_find_object(RnMoment *moment, RnHandle handle);
/* Of RnSeenObject: those that have the graph in `file`, or have just run its nodes. */
GPtrArray *rn_moment_users(RnMoment *moment, const char *file);

typedef struct {
    char *id;
    const RnField *field; /* Of a built-in component; else NULL. */
    char *text;           /* As `print` would have it. */
    bool is_whole;        /* Nothing has been left out of the text. */
    RnTypeKind kind;
    RnValue scalar; /* Of a bool, number, colour, object or vec2. */
} RnSeenValue;

typedef struct {
    char *key;                      /* RN_OBJECT_ID, "timer#reload", or a graph's name. */
    const RnDescriptor *descriptor; /* If it is built in. */
    const char *file;               /* If it is a graph. */
    GPtrArray *values;              /* Of RnSeenValue. */
} RnSeenComponent;

/* Of RnSeenComponent: the object's own fields, unless it is a global, and then its components in order. */
GPtrArray *rn_moment_components(RnMoment *moment, RnHandle object);

#define RN_NEVER G_MAXUINT

typedef struct {
    unsigned age;        /* Ticks since it last ran or gave a value, or RN_NEVER. */
    GHashTable *exits;   /* From the ids of exits that were taken to their ages, as pointers. */
    GHashTable *values;  /* From the ids of outputs to RnSeenValue. */
    unsigned wait_count; /* Runs that wait in it. */
    double seconds_left; /* Of the first of them to be due, or below 0 if none has a time. */
} RnSeenNode;

/* From ids to RnSeenNode, for the nodes of a graph that have done something for an object. */
GHashTable *rn_moment_nodes(RnMoment *moment, RnHandle object, const char *file);

typedef struct {
    RnHandle object;
    const RnOrigin *origin;
    double seconds_left; /* Below 0 if it has no time. */
} RnSeenWait;

/* Of RnSeenWait, by object. There may be more than a moment lists, which `total` counts. */
GArray *rn_moment_waits(RnMoment *moment, unsigned *total);

/* Brains */

typedef struct {
    /* An active state is Running. Of a transition, it is Taken or says what kept it from firing. */
    RnVerdict verdict;
    gint64 age;   /* Ticks since then: 0 if it is of the brain's latest tick. An active state's is its time so far. */
    char *excuse; /* For a transition that did not fire, a translated sentence; else NULL. */
} RnSeenVerdict;

typedef struct {
    const char *from, *to; /* States' names. `from` is empty at the start. */
    char *why;             /* "start", "travel", "request" or "transition N". */
    const char *node;      /* The transition's id, or NULL. */
    double seconds;
} RnSeenChange;

typedef struct {
    char *key;         /* Of the component that has its blackboard. */
    GHashTable *nodes; /* From ids to RnSeenVerdict, for those of the file's nodes that have run or are active. */
    GArray *history;   /* Of RnSeenChange, oldest first. */
} RnSeenBrain;

/* Of RnSeenBrain: the object's brains that run `file`, themselves or as a subtree. */
GPtrArray *rn_moment_brains(RnMoment *moment, RnHandle object, const char *file);
