/* What a component is, and all that one needs of the world. docs/components.md walks through writing one. */
#pragma once

#include "runtime/geometry/vectors.h"
#include "runtime/schema/i18n.h"
#include "runtime/schema/maxima.h"
#include "runtime/world/object.h"

typedef struct RnBodyPlan RnBodyPlan;
typedef struct RnComponentType RnComponentType;
typedef struct RnDisplayList RnDisplayList;
typedef struct RnMirror RnMirror;
typedef struct RnPen RnPen;
typedef struct RnTouch RnTouch;
typedef struct RnWidgetHooks RnWidgetHooks;

/* The start of every component's struct. The rest is zeroed, apart from its fields. */
struct RnComponent {
    RnObject *object;
    RnComponentType *type;
    RnComponent *next;
    RnText *label;
    gint64 clock_offset; /* Keeps its time unbroken when it moves to another clock. */
    uint32_t dirty;      /* Takes the `dirty_mask` of fields that are written. */
    bool enabled;
    bool active : 1;  /* It and its object are enabled, and it has not been removed. */
    bool started : 1; /* A component starts when it is first active. */
    bool removed : 1;
    uint8_t clock; /* RnClock. */
    uint8_t beat;  /* The bit of its clock while it ticks, else 0. */
};

/* They are optional. Events that a hook raises are delivered when it returns. */
struct RnComponentHooks {
    /* Its fields are set, and so are those of all that was made with it. It must raise no events. */
    void (*attach)(RnComponent *component);
    /* Before its object's `on start`. A spawner has had the chance to set its fields. */
    void (*start)(RnComponent *component);
    /* It became active or inactive, or its clock stopped, started or changed. Removal makes it inactive. */
    void (*changed)(RnComponent *component);
    void (*tick)(RnComponent *component);
    /* After physics and its events, for what follows other objects. */
    void (*late_tick)(RnComponent *component);
    /* Stops its activity, because the brain that awaited it has moved on. One that has timed actions must have this. */
    void (*cancel)(RnComponent *component);
    /* Its object began or ceased to touch another. It is told even while it is inactive. */
    void (*touch)(RnComponent *component, const RnTouch *touch);
    /* A character has walked into its object, or stands on it. The normal points at the character, which is in the
     * middle of a move. */
    void (*bumped)(RnComponent *component, RnObject *character, RnVec2 normal);
    /* It moves its object itself, and something throws it: its velocity along `direction` is to become `speed`. */
    void (*launch)(RnComponent *component, RnVec2 direction, double speed);
    /* Adds its part to its object's physical body. */
    void (*plan_body)(RnComponent *component, RnBodyPlan *plan);
    /* It must change no state. `blend` is as in rn_world_draw(). */
    void (*draw)(const RnComponent *component, RnDisplayList *list, double blend);
    /* How far above its place its object is drawn. Play knows nothing of that. */
    double (*altitude)(const RnComponent *component, double blend);
    /* The box that it takes up in its object's own space, if that is not the object's. A camera can stay inside it. */
    RnBounds (*extent)(const RnComponent *component);
    /* Whether it shows something at a point of its object's own space, which the interface then counts as part of the
     * object. The answer must be the same on every machine. */
    bool (*holds_point)(const RnComponent *component, RnVec2 point);
    /* Draws its part of the physics debug overlay. It must change no state. */
    void (*sketch)(const RnComponent *component, RnPen *pen);
    /* Folds in the state that its fields do not show. */
    guint64 (*hash)(const RnComponent *component, guint64 hash);
    /* Passes what guests need to draw it, and its fields do not show, through runtime/net/mirror.h. */
    void (*mirror)(RnComponent *component, RnMirror *mirror);
    /* A sentence for the designer on what keeps one of its events from coming, or NULL if nothing does. */
    char *(*explain_silence)(const RnComponent *component, unsigned event);
    /* A live edit has replaced the package, so a file that it has read may have changed. */
    void (*follow_files)(RnComponent *component, const RnPackage *before);
    /* Frees what it holds besides its fields. */
    void (*free)(RnComponent *component);
    /* What makes it a control of the game's interface: see runtime/interface/element.h. */
    const RnWidgetHooks *widget;
    /* It walks its object about, so pathfinding does not take that for scenery. */
    bool is_character;
};

void rn_component_set_enabled(void *component, RnValue enabled);

#define RN_FIELD_ENABLED                                                                                \
    {                                                                                                   \
        {"enabled", N_("Enabled"), N_("While this is off, the component does nothing."), &rn_type_bool, \
         .default_number = true},                                                                       \
            .offset = offsetof(RnComponent, enabled), .set = rn_component_set_enabled                   \
    }

/* The Set Enabled action, for components whose catalog entry has one. */
void rn_component_act_set_enabled(void *component, RnCall *call);

#define RN_MEMBER_SET_ENABLED                                                                                     \
    {                                                                                                             \
        "setEnabled", N_("Set Enabled"), N_("Switches the component on or off."),                                 \
            .parameters = RN_PARAMETERS({"enabled", N_("Enabled"), NULL, &rn_type_bool, .default_number = true}), \
            .act = rn_component_act_set_enabled                                                                   \
    }

/* Values for results and payloads. None of these retains. */
#define RN_NUMBER(value) ((RnValue){.number = (value)})
#define RN_BOOL(value) ((RnValue){.number = (value) ? 1 : 0})
#define RN_OBJECT(value) ((RnValue){.object = (value)})
#define RN_TEXT(value) ((RnValue){.text = (value)})
#define RN_VEC2(value) ((RnValue){.vec2 = (value)})
#define RN_VALUES(...) ((const RnValue[]){__VA_ARGS__})

#define RN_PARAMETERS_XY(unit)                       \
    {"x", N_("X"), NULL, &rn_type_number, (unit)}, { \
        "y", N_("Y"), NULL, &rn_type_number, (unit)  \
    }
// clang-format off
#define RN_PARAMETERS_HERE \
    {"x", N_("X"), NULL, &rn_type_number, RN_UNIT_PIXELS, RN_HINT_HERE}, \
    {"y", N_("Y"), NULL, &rn_type_number, RN_UNIT_PIXELS, RN_HINT_HERE}
// clang-format on

/* The object's component of a built-in type that has no label, or NULL. */
void *rn_object_get(const RnObject *object, const RnDescriptor *descriptor);
/* The same, if it is active. */
void *rn_object_get_active(const RnObject *object, const RnDescriptor *descriptor);
/* Of RnComponent: a built-in type's, oldest first. Those that have been removed are inactive. The catalog must have it.
 */
const GPtrArray *rn_world_instances(const RnWorld *world, const RnDescriptor *descriptor);

RnHeap *rn_component_heap(const RnComponent *component);
/* Borrows a file of the game, or gives NULL. */
GBytes *rn_component_asset(const RnComponent *component, const RnText *path);
/* Replaces a text field, borrowing `text`. */
void rn_component_set_text(const RnComponent *component, RnText **field, RnText *text);

/* The tick on its clock. Durations are deadlines on it. */
gint64 rn_component_now(const RnComponent *component);
/* Whether it is active and its clock is going, and it is not dormant. */
bool rn_component_is_running(const RnComponent *component);
/* Whether this machine is a guest, and only the host runs it: see runtime/world/reach.h. */
bool rn_component_is_dormant(const RnComponent *component);

/* Whether it is in a game, and not on the editor's stage, where nothing starts. */
static inline bool rn_component_is_in_play(const RnComponent *component) {
    return component->started || rn_component_is_dormant(component);
}

/* The nearest whole number, and no less than 0. Longer times than any play lasts are cut short. */
static inline gint64 rn_ticks_round(double ticks) {
    const double longest = 1e15;
    return ticks > 0 ? (gint64)(MIN(ticks, longest) + 0.5) : 0;
}

static inline gint64 rn_ticks_from_seconds(double seconds) {
    return rn_ticks_round(seconds * RN_TICKS_PER_SECOND);
}

/* These queue an event, given its index in the descriptor's `events`. `payload` is borrowed, and has every entry. */
void rn_component_emit(const RnComponent *component, unsigned event, const RnValue *payload);
void rn_object_emit(RnObject *object, RnObjectEvent event, const RnValue *payload);
void rn_service_emit(RnWorld *world, const RnDescriptor *service, unsigned event, const RnValue *payload);

/* Something that takes time, and that runs can await. It is part of a component's struct. */
typedef struct {
    RnComponent *component;
    bool running;
} RnActivity;

/* A timed action calls this for what it starts. Those who await the action then wait for the activity's end; if the
 * action begins nothing, they are interrupted at once. To replace an activity, end it first. */
void rn_activity_begin(RnComponent *component, RnActivity *activity);
/* Does nothing unless it is running. Removing the component ends it too, as unfinished. */
void rn_activity_end(const RnComponent *component, RnActivity *activity, bool finished);

/* Tells the designer of a mistake in how it is set up, once for each wording. */
void rn_component_warn(const RnComponent *component, const char *format, ...) G_GNUC_PRINTF(2, 3);
