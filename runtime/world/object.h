/* Objects. A pointer to one is good until the removals at the end of the tick; keep a handle for any longer. */
#pragma once

#include "runtime/geometry/vectors.h"
#include "runtime/world/link.h"
#include "runtime/world/pool.h"
#include "runtime/world/tags.h"
#include "runtime/world/world.h"

#include <cairo.h>

typedef struct RnBody RnBody;
typedef struct RnScript RnScript;

typedef enum {
    RN_CLOCK_GAME,    /* Stops in a pause, and follows the time scale. */
    RN_CLOCK_REAL,    /* Never stops. */
    RN_CLOCK_STOPPED, /* Never moves: the clock of what is disabled or paused by itself. */
    RN_CLOCK_COUNT,
} RnClock;

typedef enum {
    RN_LIFE_ALIVE,
    RN_LIFE_DOOMED, /* Destroyed, but earlier events and `on destroy` have yet to reach it. */
    RN_LIFE_GONE,   /* Only its fields remain, until the tick's removals. */
} RnLife;

/* Who has yet to see a change of an object's pose or size. */
enum {
    RN_DIRTY_PHYSICS = 1 << 0,
    RN_DIRTY_SPATIAL = 1 << 1,
    RN_DIRTY_POSE = RN_DIRTY_PHYSICS | RN_DIRTY_SPATIAL,
};

/* Relative to the parent. */
typedef struct {
    double x, y, rotation, scale_x, scale_y;
} RnPose;

/* The fields that a scene sets and a template copies. */
typedef struct {
    RnPose pose;
    double width, height;
    bool visible, enabled, paused, runs_while_paused, done;
} RnObjectFields;

/* What handlers touch most comes first, to share a cache line. */
struct RnObject {
    RnScript *scripts; /* Its graphs, in attachment order. */
    uint32_t dirty;
    uint8_t life;  /* RnLife. */
    uint8_t clock; /* RnClock, with the parents' settings counted. */
    bool active;   /* It and all its parents are enabled. */
    bool global;   /* It carries a global graph, and is no part of the scene. */
    RnObjectFields own;

    RnHandle handle;
    RnWorld *world;
    guint64 serial;          /* Gives creation order. */
    const char *id;          /* In the scene or prefab that it came from. */
    const char *source;      /* That one's path, or NULL. */
    RnComponent *components; /* Graphs included, in attachment order. */
    RnTag *name;
    RnTag **groups;
    uint16_t group_count, group_capacity;
    bool started;
    bool is_anchored : 1;     /* It has a UI Element, so it and its descendants are on the screen, not in the world. */
    bool keeps_real_time : 1; /* That has it run while paused. */
    bool clips : 1;           /* On the screen, its descendants show only inside its box. */
    bool sorts_as_one : 1;    /* It has an active Sorting Group. */
    bool is_lifted : 1;       /* It is being dragged, so it and its descendants are drawn over the rest. */
    bool is_local : 1;        /* Over a network each machine has its own: see reach.h. */
    bool is_private : 1;      /* A local graph made it, so other machines know nothing of it. */

    /* Fights ask after these of everyone nearby, and a walk through `components` misses the cache at each step. */
    RnComponent *health, *team;
    RnObject *parent;
    RnLink children, sibling;
    RnLink watches; /* Runs that wait for something to happen to it. */
    RnBody *body;

    bool has_previous_pose;
    RnPose previous_pose; /* A tick ago. It is kept only while the world is being drawn. */

    /* The spatial index's. */
    bool is_suspect;
    guint64 suspect_run;
    RnLink cell;
    RnVec2 indexed_position;
};

/* The events of rn_object_descriptor, in its order. */
typedef enum {
    RN_OBJECT_START,
    RN_OBJECT_STARTED,
    RN_OBJECT_TICK,
    RN_OBJECT_DESTROY,
    RN_OBJECT_CHILD_ADDED,
    RN_OBJECT_CHILD_REMOVED,
    RN_OBJECT_PARENT_CHANGED,
} RnObjectEvent;

extern const RnDescriptor rn_object_descriptor;
/* The component that puts an object on the screen: see runtime/interface/element.h. */
extern const RnDescriptor rn_ui_element_component;

/* A handle is a slot's index under the slot's generation, which goes up each time that the slot is freed. */
enum {
    RN_HANDLE_INDEX_BITS = 20
};

static inline uint32_t rn_handle_slot(RnHandle handle) {
    return handle.bits & ((1u << RN_HANDLE_INDEX_BITS) - 1);
}

typedef struct {
    RnHandle handle;
    RnObject *object;
} RnObjectSlot;

typedef struct {
    RnObjectSlot *slots;
    uint32_t slot_count, slot_capacity;
    GArray *free_slots;
    RnPool pool;
    GPtrArray *all;  /* Globals first, then in creation order. */
    GPtrArray *gone; /* To be freed at the tick's removals. */
    unsigned global_count;
    GHashTable *names, *groups; /* Of RnTag. */
    guint64 next_serial;
} RnObjects;

void rn_objects_init(RnObjects *objects);
/* Every object must have been swept. */
void rn_objects_clear(RnObjects *objects);
/* Frees the objects that are gone. No event may be queued. */
void rn_objects_sweep(RnWorld *world);
/* Removes the objects that are gone from an array, keeping its order. */
void rn_objects_drop_gone(GPtrArray *array);

/* The object, even if it was destroyed earlier in this tick; or NULL. Any bits are safe. */
static inline RnObject *rn_objects_get(const RnObjects *objects, RnHandle handle) {
    uint32_t index = rn_handle_slot(handle);
    if (index >= objects->slot_count || objects->slots[index].handle.bits != handle.bits)
        return NULL;
    return objects->slots[index].object;
}

/* The object if it exists, else NULL. */
RnObject *rn_world_find_object(const RnWorld *world, RnHandle handle);

static inline bool rn_object_exists(const RnObject *object) {
    return object && object->life == RN_LIFE_ALIVE;
}

/* Whether searches by group, component or distance count it. */
static inline bool rn_object_is_searchable(const RnObject *object) {
    return object->life == RN_LIFE_ALIVE && object->active && !object->global;
}

/* Whether it is part of the game's interface, whose "world" positions no camera moves. They are stage pixels, until the
 * player scales the interface. */
static inline bool rn_object_is_on_screen(const RnObject *object) {
    while (object && !object->is_anchored)
        object = object->parent;
    return object != NULL;
}

static inline RnHandle rn_object_handle(const RnObject *object) {
    return object ? object->handle : RN_NONE;
}

static inline const char *rn_object_name(const RnObject *object) {
    return rn_text_string(object->name->text);
}

/* Makes an object with no components or groups. See rn_world_spawn() for a whole one; it checks the limits. A global
 * is given no id. */
RnObject *rn_object_new(RnWorld *world, const char *id, RnTag *name, const RnObjectFields *fields, RnObject *parent);
/* Queues the start of whatever on it has yet to start. */
void rn_object_queue_start(RnObject *object);
/* Destroys it and its descendants. Their `on destroy` is queued. */
void rn_object_destroy(RnObject *object);
/* Ends its components and runs, and those of others that wait for it, with no `on destroy`. */
void rn_object_retire(RnObject *object);

void rn_object_rename(RnObject *object, RnText *name);
bool rn_object_in_group(const RnObject *object, const RnText *group);
/* The caller checks RN_MAX_GROUPS. */
void rn_object_join(RnObject *object, RnTag *group);
void rn_object_leave(RnObject *object, const RnText *group);

/* Passes a change of `enabled`, `paused` or `runs_while_paused` on to its components and descendants. */
void rn_object_refresh(RnObject *object);

/* Takes it out of play, so that it collides with nothing, or brings it back. */
void rn_object_set_done(RnObject *object, bool done);

/* The first of its descendants that exists and has that name, or NULL. It charges the budget. */
RnObject *rn_object_find_inside(const RnObject *object, const char *name);
/* Moves it under another object, or under none. Returns why it cannot, translated, or NULL. */
const char *rn_object_set_parent(RnObject *object, RnObject *parent, bool keep_world_pose);

/* Transforms. Whoever changes a pose or size from C calls rn_object_moved() afterwards. */
void rn_object_moved(RnObject *object);
cairo_matrix_t rn_pose_matrix(const RnPose *pose);
/* From the object's own space to the world's. A NULL object gives the identity. */
cairo_matrix_t rn_object_matrix(const RnObject *object);
RnVec2 rn_object_world_position(const RnObject *object);
/* Its scale times that of all its parents. A NULL object gives 1. */
RnVec2 rn_object_world_scale(const RnObject *object);
/* The box in its own space that it takes up, or that a component with an `extent` hook does. */
RnBounds rn_object_own_box(const RnObject *object);
/* Half of its box's sides as the world sees them, were it upright. They are never above a million pixels. */
RnVec2 rn_object_half_size(const RnObject *object);
/* The part of the screen that its ancestors let it show in. */
RnBounds rn_object_clip(const RnObject *object);
double rn_object_world_rotation(const RnObject *object);
/* These change nothing if a parent is scaled to nothing or beyond all numbers. */
void rn_object_set_world_position(RnObject *object, RnVec2 position);
void rn_object_set_world_rotation(RnObject *object, double degrees);
/* A point of the world in the object's own space, or false if it has no such point. */
bool rn_object_to_local(const RnObject *object, RnVec2 point, RnVec2 *local);

/* Whether it is `ancestor`, or is inside that. A NULL object is in nothing. */
static inline bool rn_object_is_within(const RnObject *object, const RnObject *ancestor) {
    while (object && object != ancestor)
        object = object->parent;
    return object != NULL;
}
