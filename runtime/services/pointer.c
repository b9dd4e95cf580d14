/* Pointer: turns presses of the mouse and of fingers into taps, long presses and drags, and passes input on to
 * Selection Boxes. Each cue is dealt with as it is heard, so a whole gesture may fall within one tick. */
#include "runtime/components/pointer/draggable.h"
#include "runtime/components/pointer/interactable.h"
#include "runtime/components/pointer/selection-box.h"
#include "runtime/components/pointer/targets.h"
#include "runtime/world/hash.h"
#include "runtime/world/state.h"

enum {
    BUTTONS = RN_KEY_MOUSE_MIDDLE - RN_KEY_MOUSE_LEFT + 1,
    GESTURES = BUTTONS + RN_KEY_LIMIT - RN_KEY_TOUCH,
};

enum {
    STAGE_TAPPED
};

#define DOUBLE_TAP_SECONDS 0.3
#define LONG_PRESS_SECONDS 0.5

/* One button or finger, while it is down. */
typedef struct {
    RnKey key; /* None while it is up, or has been called off. */
    RnVec2 start, point;
    double travel;   /* The furthest that it has been from the start. */
    gint64 began;    /* On the real clock. */
    GArray *targets; /* Of RnHandle: what it landed on, from front to back. */
    RnHandle held;   /* The first of those that can be dragged. */
    RnVec2 grip;
    bool is_long, is_dragging;
    bool is_spent; /* It has been something else, and so is no tap. */
} Gesture;

typedef struct {
    RnAim aim;
    Gesture gestures[GESTURES];
    double double_tap_seconds, long_press_seconds;
} Pointer;

extern const RnDescriptor rn_pointer_service;

static Gesture *gesture_of(Pointer *self, RnKey key) {
    if (key >= RN_KEY_TOUCH)
        return &self->gestures[BUTTONS + key - RN_KEY_TOUCH];
    return rn_key_is_pointer_button(key) ? &self->gestures[key - RN_KEY_MOUSE_LEFT] : NULL;
}

static void *find_running(const Pointer *self, RnHandle object, const RnDescriptor *descriptor) {
    return rn_object_get_running(rn_world_find_object(self->aim.world, object), descriptor);
}

static RnInteractable *tappable_at(const Pointer *self, const Gesture *gesture, unsigned index) {
    return find_running(self, g_array_index(gesture->targets, RnHandle, index), &rn_interactable_component);
}

/* Dragging */

/* What it is dragging, paused or not; or NULL. */
static RnDraggable *dragged_by(const Pointer *self, const Gesture *gesture) {
    const RnObject *object = gesture->is_dragging ? rn_world_find_object(self->aim.world, gesture->held) : NULL;
    RnDraggable *draggable = object ? rn_object_get(object, &rn_draggable_component) : NULL;
    return draggable && draggable->drag.key == gesture->key ? draggable : NULL;
}

static void call_off(const Pointer *self, Gesture *gesture) {
    RnDraggable *dragged = dragged_by(self, gesture);
    if (dragged)
        rn_draggable_cancel(dragged);
    *gesture = (Gesture){.targets = gesture->targets};
}

/* Gives what it goes on dragging, or NULL. */
static RnDraggable *review_drag(Pointer *self, Gesture *gesture) {
    RnDraggable *held = find_running(self, gesture->held, &rn_draggable_component);
    const RnInteractable *tappable = find_running(self, gesture->held, &rn_interactable_component);
    held = held && rn_object_is_shown(held->base.object) ? held : NULL;
    if (gesture->is_dragging && (!held || held != dragged_by(self, gesture))) {
        call_off(self, gesture);
        return NULL;
    }
    if (!held ||
        (!gesture->is_dragging && (held->drag.key != RN_KEY_NONE || gesture->travel < held->threshold ||
                                   gesture->travel == 0 || (tappable && tappable->tap_only && !gesture->is_long))))
        return NULL;
    rn_aim_at(&self->aim, gesture->point);
    if (!gesture->is_dragging)
        rn_draggable_pick_up(held, &self->aim, gesture->key, gesture->grip);
    gesture->is_dragging = gesture->is_spent = true;
    return held;
}

/* Gestures */

static void take_hold(const Pointer *self, Gesture *gesture, const RnObject *object) {
    const RnDraggable *draggable = rn_object_get_running(object, &rn_draggable_component);
    RnVec2 pointer;
    if (gesture->held.bits == 0 && draggable && rn_draggable_find_pointer(draggable, &self->aim, &pointer)) {
        gesture->held = object->handle;
        gesture->grip = rn_vec2_subtract((RnVec2){object->own.pose.x, object->own.pose.y}, pointer);
    }
}

static void press(Pointer *self, Gesture *gesture, const RnCue *cue) {
    const RnWorld *world = self->aim.world;
    if (rn_cue_is_echo(world, cue))
        return;
    call_off(self, gesture);
    *gesture = (Gesture){cue->key, cue->point, cue->point, .began = world->time.now[RN_CLOCK_REAL],
                         .targets = g_array_set_size(gesture->targets, 0)};
    if (cue->key == RN_KEY_MOUSE_RIGHT || cue->key == RN_KEY_MOUSE_MIDDLE)
        return;
    rn_aim_at(&self->aim, cue->point);
    const GArray *picks = rn_aim_find_targets(&self->aim);
    for (unsigned i = 0; i < picks->len; i++) {
        const RnObject *object = g_array_index(picks, RnPick, i).object;
        g_array_append_val(gesture->targets, object->handle);
        take_hold(self, gesture, object);
    }
}

static void move(Gesture *gesture, RnVec2 point) {
    gesture->point = point;
    gesture->travel = fmax(gesture->travel, rn_vec2_distance(point, gesture->start));
}

/* A press that has not slipped taps what it landed on, even if that has since moved away. */
static void tap(Pointer *self, const Gesture *gesture, RnInteractable *tappable) {
    RnObject *object = tappable->base.object;
    bool forgives = tappable->tap_only && gesture->held.bits == object->handle.bits;
    cairo_matrix_t inwards;
    RnPick pick;
    if (gesture->travel > RN_TAP_SLOP && !forgives && !rn_aim_hits_target(&self->aim, object, &pick))
        return;
    if (object->own.done || (!rn_object_is_shown(object) && !rn_interactable_toggles_itself(tappable)) ||
        !rn_aim_to_screen(&self->aim, object, &inwards) || cairo_matrix_invert(&inwards) != CAIRO_STATUS_SUCCESS)
        return;
    rn_interactable_tap(tappable, self->aim.world_point, rn_vec2_transform(gesture->point, &inwards),
                        rn_ticks_from_seconds(self->double_tap_seconds));
}

/* Finding what is under it means asking every object, which is not done for nobody. */
static void tap_stage(Pointer *self, const Gesture *gesture) {
    RnAim *aim = &self->aim;
    const RnComponentType *type = rn_world_type(aim->world, &rn_pointer_service);
    if (!type->topics[STAGE_TAPPED] || gesture->travel > RN_TAP_SLOP)
        return;
    const GArray *picks = rn_aim_find_targets(aim);
    const RnObject *under =
        picks->len > 0 ? g_array_index(picks, RnPick, 0).object : rn_aim_find_seen(aim, true).object;
    rn_input_emit(aim->world, &rn_pointer_service, STAGE_TAPPED, false,
                  RN_VALUES(RN_NUMBER(gesture->key >= RN_KEY_TOUCH ? 0 : gesture->key - RN_KEY_MOUSE_LEFT),
                            RN_NUMBER(aim->world_point.x), RN_NUMBER(aim->world_point.y),
                            RN_OBJECT(rn_object_handle(under))));
}

static void release(Pointer *self, Gesture *gesture) {
    RnDraggable *dragged = review_drag(self, gesture);
    rn_aim_at(&self->aim, gesture->point);
    if (dragged) {
        rn_draggable_drop(dragged, &self->aim);
    } else if (gesture->key != RN_KEY_NONE && !gesture->is_spent) {
        /* This is first, while what a reaction will hide is still there. */
        tap_stage(self, gesture);
        for (unsigned i = 0; i < gesture->targets->len; i++)
            if (tappable_at(self, gesture, i))
                tap(self, gesture, tappable_at(self, gesture, i));
    }
    call_off(self, gesture);
}

static void hold(Pointer *self, Gesture *gesture) {
    gint64 held_for = self->aim.world->time.now[RN_CLOCK_REAL] - gesture->began;
    if (gesture->is_long || held_for < rn_ticks_from_seconds(self->long_press_seconds))
        return;
    gesture->is_long = true;
    if (gesture->is_dragging || gesture->travel > RN_TAP_SLOP)
        return;
    RnVec2 pointer = rn_input_world_point(self->aim.world, gesture->point);
    for (unsigned i = 0; i < gesture->targets->len; i++)
        if (tappable_at(self, gesture, i))
            gesture->is_spent |= rn_interactable_long_press(tappable_at(self, gesture, i), pointer);
}

/* Hooks */

static void hear_gestures(Pointer *self, const RnCue *cue) {
    Gesture *own = gesture_of(self, cue->key);
    if (cue->kind == RN_CUE_PRESS && own)
        press(self, own, cue);
    else if (cue->kind == RN_CUE_RELEASE && own && own->key != RN_KEY_NONE)
        release(self, own);
    for (Gesture *gesture = self->gestures; gesture < self->gestures + GESTURES; gesture++) {
        if (cue->kind == RN_CUE_CANCEL)
            call_off(self, gesture);
        else if (cue->kind == RN_CUE_MOVE && gesture->key != RN_KEY_NONE &&
                 (own ? gesture == own : gesture->key < RN_KEY_TOUCH))
            move(gesture, cue->point);
    }
}

static bool hear(RnWorld *world, void *state, const RnCue *cue) {
    Pointer *self = state;
    const GPtrArray *boxes = rn_world_instances(world, &rn_selection_box_component);
    bool is_taken = false;
    for (unsigned i = 0; i < boxes->len; i++)
        is_taken |= rn_selection_box_hear(boxes->pdata[i], cue, &self->aim);
    if (!is_taken)
        hear_gestures(self, cue);
    return is_taken;
}

/* What is dragged follows here, once a tick, and so keeps under the pointer when only the camera moves. */
static void tick(RnWorld *world, void *state) {
    Pointer *self = state;
    for (Gesture *gesture = self->gestures; gesture < self->gestures + GESTURES; gesture++) {
        if (gesture->key == RN_KEY_NONE)
            continue;
        hold(self, gesture);
        RnDraggable *dragged = review_drag(self, gesture);
        if (dragged)
            rn_draggable_follow(dragged, &self->aim);
    }
}

static void leave_scene(RnWorld *world, void *state) {
    hear_gestures(state, &(RnCue){RN_CUE_CANCEL});
}

static void draw(const RnWorld *world, const void *state, RnDisplayList *list, double blend) {
    const GPtrArray *boxes = rn_world_instances(world, &rn_selection_box_component);
    for (unsigned i = 0; i < boxes->len; i++)
        rn_selection_box_draw(boxes->pdata[i], list);
}

static guint64 hash_state(RnWorld *world, const void *state, guint64 hash) {
    const Pointer *self = state;
    for (const Gesture *gesture = self->gestures; gesture < self->gestures + GESTURES; gesture++) {
        if (gesture->key == RN_KEY_NONE)
            continue;
        hash = rn_hash_number(rn_hash_point(rn_hash_mix(hash, gesture->key), gesture->start), gesture->travel);
        hash = rn_hash_mix(rn_hash_mix(rn_hash_mix(hash, gesture->began), gesture->held.bits), gesture->is_spent);
    }
    return hash;
}

static void init(RnWorld *world, void *state) {
    Pointer *self = state;
    rn_aim_init(&self->aim, world);
    self->double_tap_seconds = DOUBLE_TAP_SECONDS;
    self->long_press_seconds = LONG_PRESS_SECONDS;
    for (unsigned i = 0; i < GESTURES; i++)
        self->gestures[i].targets = g_array_new(FALSE, FALSE, sizeof(RnHandle));
}

static void free_state(RnWorld *world, void *state) {
    Pointer *self = state;
    rn_aim_clear(&self->aim);
    for (unsigned i = 0; i < GESTURES; i++)
        g_array_unref(self->gestures[i].targets);
}

/* Nodes */

static Pointer *pointer_of(const RnWorld *world) {
    return rn_world_service(world, &rn_pointer_service);
}

static RnValue get_double_tap_time(void *world) {
    return RN_NUMBER(pointer_of(world)->double_tap_seconds);
}

static void set_double_tap_time(void *world, RnValue seconds) {
    pointer_of(world)->double_tap_seconds = seconds.number;
}

static RnValue get_long_press_time(void *world) {
    return RN_NUMBER(pointer_of(world)->long_press_seconds);
}

static void set_long_press_time(void *world, RnValue seconds) {
    pointer_of(world)->long_press_seconds = seconds.number;
}

static void find_target(RnCall *call) {
    RnWorld *world = call->context;
    RnAim *aim = &pointer_of(world)->aim;
    call->heap->budget -= 8 * (gint64)(rn_world_instances(world, &rn_interactable_component)->len +
                                       rn_world_instances(world, &rn_draggable_component)->len + 1);
    rn_aim_at(aim, world->input->pointer);
    const GArray *picks = rn_aim_find_targets(aim);
    call->results[0] = RN_OBJECT(picks->len > 0 ? g_array_index(picks, RnPick, 0).object->handle : RN_NONE);
}

static const RnField fields[] = {
    {{"doubleTapTime", N_("Double Tap Time"), N_("How soon a second tap has to follow the first."), &rn_type_number,
      RN_UNIT_SECONDS, .maximum = 10, .default_number = DOUBLE_TAP_SECONDS},
     .set = set_double_tap_time,
     .get = get_double_tap_time},
    {{"longPressTime", N_("Long Press Time"), N_("How long a press lasts before it is a long one."), &rn_type_number,
      RN_UNIT_SECONDS, .minimum = 0.05, .maximum = 10, .default_number = LONG_PRESS_SECONDS},
     .set = set_long_press_time,
     .get = get_long_press_time},
    {{0}},
};

static const RnMember members[] = {
    {"target", N_("Object Under Pointer"), N_("The Interactable or Draggable that a press would now reach, or none."),
     "hover mouse over pick", RN_MEMBER_VALUE,
     .results = RN_PARAMETERS({"object", N_("Object"), NULL, &rn_type_object}), .call = find_target},
    {0},
};

static const RnEvent events[] = {
    [STAGE_TAPPED] = {"stageTapped", N_("Stage Tap"),
                      N_("A button or finger was pressed and let go in one place, anywhere but on a control."),
                      "click ground move order",
                      RN_PARAMETERS(
                          {"button", N_("Button"), N_("A finger counts as the left."), &rn_type_text,
                           .choices = RN_CHOICES("left", "right", "middle")},
                          RN_PARAMETERS_XY(RN_UNIT_PIXELS),
                          {"targetId", N_("Object"), N_("What is under the pointer, or none."), &rn_type_object}),
                      1},
    {0},
};

const RnDescriptor rn_pointer_service = {
    .id = "Pointer",
    .label = N_("Pointer"),
    .help = N_("Taps anywhere on the stage, what is under the pointer, and the timing of gestures."),
    .category = N_("Input"),
    .icon = "input-mouse-symbolic",
    .kind = RN_DESCRIPTOR_SERVICE,
    .fields = fields,
    .members = members,
    .events = events,
    .size = sizeof(Pointer),
    .service_hooks = &(const RnServiceHooks){.init = init,
                                             .hear = hear,
                                             .tick = tick,
                                             .leave_scene = leave_scene,
                                             .draw = draw,
                                             .hash = hash_state,
                                             .free = free_state},
};
