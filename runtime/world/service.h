/* Services that keep state, or take part in a tick. Such a descriptor has a `size` and `service_hooks`. */
#pragma once

#include "runtime/world/component.h"

typedef struct RnCue RnCue;

/* They are optional, and services are called in catalog order. Events that one raises are delivered when it returns. */
struct RnServiceHooks {
    /* The state is zeroed. The world has its input and saves, and has yet to enter a scene. It must raise no events. */
    void (*init)(RnWorld *world, void *state);
    /* Input, before the world sees it: see input/cues.h. Returns whether it takes that for itself. */
    bool (*hear)(RnWorld *world, void *state, const RnCue *cue);
    /* At its place among the components, in each pass. `world->time.advancing` has the clocks that move in it. */
    void (*tick)(RnWorld *world, void *state);
    /* Before a scene starts, at the end of each step, and after each change to a preview. It must raise no events. */
    void (*arrange)(RnWorld *world, void *state);
    /* An object is being destroyed, and its `on destroy` has been queued. A change of scene does not count. */
    void (*lose_object)(RnWorld *world, void *state, RnObject *object);
    /* The scene's objects have been retired, and another scene comes next. */
    void (*leave_scene)(RnWorld *world, void *state);
    /* After all objects. It must change no state, and call rn_display_list_begin_layer() before it adds items. */
    void (*draw)(const RnWorld *world, const void *state, RnDisplayList *list, double blend);
    /* Folds in the state that its fields do not show. */
    guint64 (*hash)(RnWorld *world, const void *state, guint64 hash);
    /* As a component's, for a service whose reach is not the usual. */
    void (*mirror)(RnWorld *world, void *state, RnMirror *mirror);
    /* Every object has gone. */
    void (*free)(RnWorld *world, void *state);
};

typedef struct {
    const RnServiceHooks *hooks;
    void *state;
} RnService;

/* A service's state. The catalog must have it. */
void *rn_world_service(const RnWorld *world, const RnDescriptor *service);

void rn_services_init(RnWorld *world);
void rn_services_arrange(RnWorld *world);
void rn_services_lose_object(RnObject *object);
void rn_services_leave_scene(RnWorld *world);
void rn_services_draw(const RnWorld *world, RnDisplayList *list, double blend);
guint64 rn_services_hash(RnWorld *world, guint64 hash);
void rn_services_clear(RnWorld *world);
