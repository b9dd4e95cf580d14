#include "runtime/input/devices.h"

#include "runtime/input/bindings.h"
#include "runtime/input/cues.h"
#include "runtime/input/players.h"
#include "runtime/input/window.h"
#include "runtime/net/room.h"
#include "runtime/world/state.h"

#include <math.h>

/* How far a stick goes to count as pressed, and comes back to count as released. The gap keeps it from chattering. */
#define PRESS_AMOUNT 0.4
#define RELEASE_AMOUNT 0.3

enum {
    EVERY_CLOCK = 1 << RN_CLOCK_GAME | 1 << RN_CLOCK_REAL,
};

typedef struct {
    RnInputEvent event;
    RnAction *action; /* If it is not NULL, the event is a press or release of this for `player`. */
    unsigned player;
} Injection;

void rn_input_event_clear(void *event) {
    g_clear_pointer(&((RnInputEvent *)event)->bytes, g_bytes_unref);
}

RnInput *rn_input_new(RnWorld *world) {
    RnInput *input = g_new0(RnInput, 1);
    input->actions = g_ptr_array_new();
    input->fed = g_array_new(FALSE, FALSE, sizeof(RnInputEvent));
    input->taken = g_array_new(FALSE, FALSE, sizeof(RnInputEvent));
    g_array_set_clear_func(input->fed, rn_input_event_clear);
    g_array_set_clear_func(input->taken, rn_input_event_clear);
    input->injected = g_array_new(FALSE, FALSE, sizeof(Injection));
    input->player_count = 1;
    input->devices[0] = input->devices[1] = RN_DEVICE_EVERY;
    rn_bindings_load(world, input);
    return input;
}

void rn_input_reload(RnWorld *world) {
    rn_bindings_load(world, world->input);
}

void rn_input_free(RnWorld *world) {
    RnInput *input = world->input;
    if (!input)
        return;
    for (unsigned i = 0; i < input->actions->len; i++) {
        RnAction *action = input->actions->pdata[i];
        rn_release(&world->heap, action->name);
        g_array_unref(action->keys);
        g_free(action);
    }
    g_ptr_array_unref(input->actions);
    g_array_unref(input->fed);
    g_array_unref(input->taken);
    g_array_unref(input->injected);
    g_free(input);
}

bool rn_input_event_is_sound(RnInputEvent event) {
    if (event.kind > RN_INPUT_NETWORK || !isfinite(event.point.x) || !isfinite(event.point.y))
        return false;
    if (event.key == RN_KEY_NONE)
        return event.kind != RN_INPUT_PRESS && event.kind != RN_INPUT_RELEASE && event.kind != RN_INPUT_PAD &&
               event.kind != RN_INPUT_TOUCH;
    if (event.kind == RN_INPUT_PAD)
        return rn_key_is_gamepad(event.key);
    return rn_key_name(event.key) && (event.kind != RN_INPUT_TOUCH || event.key >= RN_KEY_TOUCH);
}

void rn_world_feed(RnWorld *world, RnInputEvent event) {
    if (rn_input_event_is_sound(event) && !world->over)
        g_array_append_vals(world->input->fed, (RnInputEvent[]){rn_input_event_keep(event)}, 1);
}

bool rn_world_take_rumble(RnWorld *world, RnRumble *rumble) {
    int pad = g_bit_nth_lsf(world->input->has_rumble, -1);
    if (pad < 0)
        return false;
    *rumble = world->input->rumbles[pad];
    world->input->has_rumble &= ~(1u << pad);
    return true;
}

void rn_input_rumble(RnInput *input, RnRumble rumble) {
    input->rumbles[rumble.pad] = rumble;
    input->has_rumble = (rumble.pad == 0 ? 0 : input->has_rumble) | 1u << rumble.pad;
}

const RnInputEvent *rn_world_tick_input(const RnWorld *world, unsigned *count) {
    *count = world->input->taken->len;
    return (const RnInputEvent *)world->input->taken->data;
}

static void inject(RnWorld *world, Injection injection) {
    GArray *injected = world->input->injected;
    if (injected->len < RN_MAX_QUEUED_EVENTS)
        g_array_append_val(injected, injection);
    else
        rn_world_fail(world, _("The limit of %d queued events has been reached. Send fewer at once."),
                      RN_MAX_QUEUED_EVENTS);
}

void rn_input_inject(RnWorld *world, RnInputEvent event) {
    inject(world, (Injection){event});
}

void rn_input_inject_action(RnWorld *world, RnInputKind kind, RnAction *action, unsigned player) {
    inject(world, (Injection){{kind}, action, player});
}

RnAction *rn_input_find_action(const RnInput *input, const RnText *name) {
    for (unsigned i = 0; i < input->actions->len; i++)
        if (rn_text_equal(((RnAction *)input->actions->pdata[i])->name, name))
            return input->actions->pdata[i];
    return NULL;
}

RnVec2 rn_input_world_point(const RnWorld *world, RnVec2 point) {
    return rn_world_point_at(world, point, NULL);
}

RnVec2 rn_input_pointer(const RnWorld *world) {
    return rn_input_world_point(world, world->input->pointer);
}

void rn_input_emit(RnWorld *world, const RnDescriptor *service, unsigned event, bool reaches_paused,
                   const RnValue *payload) {
    const RnComponentType *type = rn_world_type(world, service);
    if (type)
        rn_world_emit(world, reaches_paused ? RN_DELIVER_TO_ALL : RN_DELIVER_TO_RUNNING, type, event, NULL, NULL,
                      payload);
}

static void emit(RnWorld *world, RnInputServiceEvent event, bool reaches_paused, const RnValue *payload) {
    rn_input_emit(world, &rn_input_service, event, reaches_paused, payload);
}

bool rn_button_set(RnButton *button, bool down) {
    if (button->down == down)
        return false;
    button->down = down;
    *(down ? &button->pressed : &button->released) = EVERY_CLOCK;
    return true;
}

bool rn_edge_is_news(const RnComponent *component, unsigned edge) {
    return edge & 1u << (component->clock == RN_CLOCK_GAME ? RN_CLOCK_GAME : RN_CLOCK_REAL);
}

static void emit_touch(RnWorld *world, RnInputServiceEvent event, RnKey finger) {
    RnVec2 point = rn_input_world_point(world, world->input->touches[finger - RN_KEY_TOUCH]);
    emit(world, event, false, RN_VALUES(RN_NUMBER(finger - RN_KEY_TOUCH + 1), RN_NUMBER(point.x), RN_NUMBER(point.y)));
}

static void emit_key(RnWorld *world, RnKey key, bool down) {
    if (key >= RN_KEY_TOUCH) {
        emit_touch(world, down ? RN_INPUT_EVENT_TOUCH_STARTED : RN_INPUT_EVENT_TOUCH_ENDED, key);
    } else if (rn_key_is_pointer_button(key)) {
        RnVec2 pointer = rn_input_pointer(world);
        emit(world, down ? RN_INPUT_EVENT_POINTER_PRESSED : RN_INPUT_EVENT_POINTER_RELEASED, false,
             RN_VALUES(RN_NUMBER(key - RN_KEY_MOUSE_LEFT), RN_NUMBER(pointer.x), RN_NUMBER(pointer.y)));
    } else {
        RnText *name = rn_text_from_string(&world->heap, rn_key_name(key));
        emit(world, down ? RN_INPUT_EVENT_KEY_PRESSED : RN_INPUT_EVENT_KEY_RELEASED, false, RN_VALUES(RN_TEXT(name)));
        rn_release(&world->heap, name);
    }
}

/* Returns whether it went down or came up. */
static bool push(RnButton *button, double amount) {
    button->amount = amount;
    return rn_button_set(button, amount >= (button->down ? RELEASE_AMOUNT : PRESS_AMOUNT));
}

/* Tells the services of a control that goes down or comes up. Gives how far the world is to see it pushed. */
static double offer_control(RnWorld *world, RnRawControl *raw, RnKey key, double amount) {
    bool down = amount >= (raw->down ? RELEASE_AMOUNT : PRESS_AMOUNT);
    if (down != raw->down) {
        RnVec2 point = key >= RN_KEY_TOUCH ? world->input->touches[key - RN_KEY_TOUCH] : world->input->pointer;
        raw->down = down;
        raw->is_taken = rn_cue_offer(world, &(RnCue){down ? RN_CUE_PRESS : RN_CUE_RELEASE, key, .point = point});
    }
    return raw->is_taken ? 0 : amount;
}

/* `pad` counts from 0, and matters only for a gamepad's control. */
static void set_control(RnWorld *world, unsigned pad, RnKey key, double amount) {
    RnInput *input = world->input;
    bool is_on_pad = rn_key_is_gamepad(key);
    amount = offer_control(world, &input->raw[is_on_pad ? pad : 0][key], key, amount);
    RnButton *own = is_on_pad ? &input->pads[pad][key - RN_KEY_PAD] : &input->keys[key];
    if (own->amount == amount)
        return;
    if (is_on_pad)
        push(own, amount);
    for (unsigned i = 0; is_on_pad && i < RN_MAX_PADS; i++)
        amount = MAX(amount, input->pads[i][key - RN_KEY_PAD].amount);
    if (push(&input->keys[key], amount))
        emit_key(world, key, input->keys[key].down);
    for (unsigned i = 0; i < input->actions->len; i++)
        rn_players_update_action(world, input->actions->pdata[i]);
}

static void set_key(RnWorld *world, RnKey key, double amount) {
    set_control(world, 0, key, amount);
}

static void release_all(RnWorld *world) {
    rn_cue_offer(world, &(RnCue){RN_CUE_CANCEL, .point = world->input->pointer});
    for (RnKey key = 0; key < RN_KEY_LIMIT; key++)
        for (unsigned pad = 0; pad < (rn_key_is_gamepad(key) ? RN_MAX_PADS : 1); pad++)
            set_control(world, pad, key, 0);
}

static void touch(RnWorld *world, RnKey finger, RnVec2 point) {
    RnVec2 *known = &world->input->touches[finger - RN_KEY_TOUCH];
    bool has_moved = world->input->raw[0][finger].down && (known->x != point.x || known->y != point.y);
    *known = point;
    set_key(world, finger, 1);
    if (has_moved)
        rn_cue_offer(world, &(RnCue){RN_CUE_MOVE, finger, .point = point});
    if (has_moved && world->input->keys[finger].down)
        emit_touch(world, RN_INPUT_EVENT_TOUCH_MOVED, finger);
}

/* A game that pauses when its gamepad goes has to hear it come back. */
static void count_pads(RnWorld *world, unsigned count) {
    for (unsigned *known = &world->input->pad_count; *known != count;) {
        bool is_more = count > *known;
        *known += is_more ? 1 : -1;
        emit(world, is_more ? RN_INPUT_EVENT_PAD_CONNECTED : RN_INPUT_EVENT_PAD_DISCONNECTED, true,
             RN_VALUES(RN_NUMBER(*known)));
    }
    rn_players_share(world);
}

static void move_pointer(RnWorld *world, RnVec2 point) {
    RnInput *input = world->input;
    if (input->pointer.x == point.x && input->pointer.y == point.y)
        return;
    input->pointer = point;
    rn_cue_offer(world, &(RnCue){RN_CUE_MOVE, .point = point});
    point = rn_input_pointer(world);
    emit(world, RN_INPUT_EVENT_POINTER_MOVED, false, RN_VALUES(RN_NUMBER(point.x), RN_NUMBER(point.y)));
}

static void turn_wheel(RnWorld *world, RnVec2 notches) {
    const double most = 1000;
    RnInput *input = world->input;
    if (rn_cue_offer(world, &(RnCue){RN_CUE_SCROLL, .point = notches}))
        return;
    RnVec2 turn = {CLAMP(notches.x, -most, most), CLAMP(notches.y, -most, most)};
    input->wheel += turn.y;
    for (RnClock clock = 0; clock < RN_CLOCK_COUNT; clock++)
        input->turns[clock] = rn_vec2_add(input->turns[clock], turn);
    emit(world, RN_INPUT_EVENT_SCROLLED, false, RN_VALUES(RN_NUMBER(notches.x), RN_NUMBER(notches.y)));
}

static void apply(RnWorld *world, RnInputEvent event) {
    const RnValue *point = RN_VALUES(RN_NUMBER(event.point.x), RN_NUMBER(event.point.y));
    switch (event.kind) {
    case RN_INPUT_PRESS:
    case RN_INPUT_RELEASE:
        set_key(world, event.key, event.kind == RN_INPUT_PRESS);
        break;
    case RN_INPUT_RELEASE_ALL:
        release_all(world);
        break;
    case RN_INPUT_POINTER:
        move_pointer(world, event.point);
        break;
    case RN_INPUT_SCROLL:
        turn_wheel(world, event.point);
        break;
    case RN_INPUT_FULLSCREEN:
        rn_window_hear_fullscreen(world, event.point.x != 0, event.point.y != 0);
        break;
    case RN_INPUT_WINDOW:
        if (world->input->window_size.x != event.point.x || world->input->window_size.y != event.point.y)
            emit(world, RN_INPUT_EVENT_RESIZED, true, point);
        world->input->window_size = event.point;
        break;
    case RN_INPUT_PAD:
        set_control(world, (unsigned)CLAMP(event.point.y, 1, RN_MAX_PADS) - 1, event.key, CLAMP(event.point.x, 0, 1));
        break;
    case RN_INPUT_PAD_COUNT:
        count_pads(world, (unsigned)CLAMP(event.point.x, 0, RN_MAX_PADS));
        break;
    case RN_INPUT_TOUCH:
        touch(world, event.key, event.point);
        break;
    case RN_INPUT_NETWORK:
        rn_room_hear(world, event);
        break;
    case RN_INPUT_LETTER:
        if (event.point.x >= 1 && event.point.x <= G_MAXINT32 && g_unichar_validate((gunichar)event.point.x))
            rn_cue_offer(world, &(RnCue){RN_CUE_LETTER, .letter = (gunichar)event.point.x});
        break;
    }
}

void rn_input_push_action(RnWorld *world, RnAction *action, double amount) {
    push(&action->on_screen, amount);
    rn_players_update_action(world, action);
}

static void apply_action(RnWorld *world, Injection injection) {
    bool down = injection.event.kind == RN_INPUT_PRESS, is_held = injection.action->injected & 1u << injection.player;
    RnCue cue = {down ? RN_CUE_PRESS : RN_CUE_RELEASE, .action = injection.action, .point = world->input->pointer};
    if ((down && is_held) || rn_cue_offer(world, &cue))
        return;
    injection.action->injected &= ~(1u << injection.player);
    injection.action->injected |= (unsigned)down << injection.player;
    rn_players_update_action(world, injection.action);
}

static void forget_edges(RnButton *buttons, size_t count, unsigned clocks) {
    for (RnButton *button = buttons; button < buttons + count; button++) {
        button->pressed &= ~clocks;
        button->released &= ~clocks;
    }
}

void rn_input_begin_tick(RnWorld *world) {
    RnInput *input = world->input;
    forget_edges(input->keys, RN_KEY_LIMIT, input->seen);
    for (unsigned pad = 0; pad < RN_MAX_PADS; pad++)
        forget_edges(input->pads[pad], G_N_ELEMENTS(input->pads[pad]), input->seen);
    for (unsigned i = 0; i < input->actions->len; i++)
        forget_edges(((RnAction *)input->actions->pdata[i])->buttons, RN_MAX_PLAYERS + 1, input->seen);
    for (RnClock clock = 0; clock < RN_CLOCK_COUNT; clock++)
        if (input->seen & 1u << clock)
            input->turns[clock] = (RnVec2){0};
    rn_room_forget_edges(world, input->seen);
    input->seen = world->time.paused || world->time.scale == 0 ? EVERY_CLOCK : world->time.advancing;
    if (!(world->time.advancing & 1u << RN_CLOCK_REAL))
        return;

    GArray *arrived = input->fed;
    input->fed = g_array_set_size(input->taken, 0);
    input->taken = arrived;
    for (unsigned i = 0; i < arrived->len; i++)
        apply(world, g_array_index(arrived, RnInputEvent, i));
    for (unsigned i = 0; i < input->injected->len; i++) {
        Injection injection = g_array_index(input->injected, Injection, i);
        if (injection.action)
            apply_action(world, injection);
        else
            apply(world, injection.event);
    }
    g_array_set_size(input->injected, 0);
    rn_room_begin_tick(world);
}

guint64 rn_input_hash(const RnInput *input, guint64 hash) {
    for (RnKey key = 0; key < RN_KEY_LIMIT; key++)
        if (input->keys[key].amount > 0)
            hash = rn_hash_mix(hash, key | (guint64)((1 - input->keys[key].amount) * G_MAXUINT32) << 32);
    for (unsigned i = 0; i < input->actions->len; i++)
        if (((RnAction *)input->actions->pdata[i])->injected)
            hash = rn_hash_mix(hash, RN_KEY_LIMIT + i);
    return hash;
}
