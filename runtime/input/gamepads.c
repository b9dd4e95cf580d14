#include "runtime/input/gamepads.h"

#include "runtime/schema/maxima.h"

#include <libmanette.h>
#include <linux/input-event-codes.h>
#include <math.h>

/* A stick at rest is never quite in the middle. */
#define DEAD_ZONE 0.2

enum {
    CONTROL_COUNT = RN_KEY_TOUCH - RN_KEY_PAD,
    MAX_RUMBLE_MS = G_MAXINT16, /* The kernel's limit. */
};

typedef struct {
    RnGamepads *owner;
    ManetteDevice *device;
    RnVec2 sticks[2];
    double pushes[CONTROL_COUNT];
} Pad;

struct RnGamepads {
    void (*handler)(void *context, RnInputEvent event);
    void *context;
    ManetteMonitor *monitor;
    GPtrArray *pads;
    double pushes[RN_MAX_PADS][CONTROL_COUNT]; /* As last told. */
};

static void tell_push(const RnGamepads *self, unsigned pad, unsigned control) {
    self->handler(self->context,
                  (RnInputEvent){RN_INPUT_PAD, RN_KEY_PAD + control, {self->pushes[pad][control], pad + 1}});
}

static void tell_count(const RnGamepads *self) {
    self->handler(self->context, (RnInputEvent){RN_INPUT_PAD_COUNT, .point = {self->pads->len}});
}

/* When one is unplugged, those after it take lower numbers. */
static void tell_changes(RnGamepads *self) {
    for (unsigned pad = 0; pad < RN_MAX_PADS; pad++) {
        for (unsigned control = 0; control < CONTROL_COUNT; control++) {
            double amount = pad < self->pads->len ? ((Pad *)self->pads->pdata[pad])->pushes[control] : 0;
            if (amount != self->pushes[pad][control]) {
                self->pushes[pad][control] = amount;
                tell_push(self, pad, control);
            }
        }
    }
}

/* One pad */

static void push(Pad *pad, RnKey key, double amount) {
    pad->pushes[key - RN_KEY_PAD] = CLAMP(amount, 0, 1);
}

/* `key` is the way that a negative value goes, and the next key is the opposite one. */
static void push_either(Pad *pad, RnKey key, double value) {
    push(pad, key, -value);
    push(pad, key + 1, value);
}

/* The dead zone is round, so that a stick does not cling to its axes, and what is left is stretched to start at 0. */
static void move_stick(Pad *pad, bool is_right, bool is_vertical, double value) {
    RnVec2 *stick = &pad->sticks[is_right];
    *(is_vertical ? &stick->y : &stick->x) = value;
    double length = hypot(stick->x, stick->y);
    double scale = length > DEAD_ZONE ? (MIN(length, 1) - DEAD_ZONE) / (1 - DEAD_ZONE) / length : 0;
    RnKey first = is_right ? RN_KEY_RIGHT_STICK : RN_KEY_LEFT_STICK;
    push_either(pad, first, stick->x * scale);
    push_either(pad, first + 2, stick->y * scale);
}

static void on_button(Pad *pad, ManetteEvent *event) {
    static const guint16 cross[] = {BTN_DPAD_LEFT, BTN_DPAD_RIGHT, BTN_DPAD_UP, BTN_DPAD_DOWN};
    guint16 code = 0;
    manette_event_get_button(event, &code);
    RnKey key = code >= BTN_SOUTH && rn_key_is_gamepad(code) ? code : RN_KEY_NONE;
    for (unsigned i = 0; i < G_N_ELEMENTS(cross); i++)
        key = code == cross[i] ? RN_KEY_PAD + i : key;
    if (key != RN_KEY_NONE)
        push(pad, key, manette_event_get_event_type(event) == MANETTE_EVENT_BUTTON_PRESS);
    tell_changes(pad->owner);
}

/* Triggers come as axes, and the cross as a hat, only from a pad that libmanette has no mapping for. */
static void on_axis(Pad *pad, ManetteEvent *event) {
    guint16 axis;
    double value;
    if (!manette_event_get_absolute(event, &axis, &value) || !isfinite(value))
        return;
    if (axis == ABS_X || axis == ABS_Y || axis == ABS_RX || axis == ABS_RY)
        move_stick(pad, axis >= ABS_RX, axis == ABS_Y || axis == ABS_RY, value);
    else if (axis == ABS_Z || axis == ABS_RZ)
        push(pad, axis == ABS_Z ? BTN_TL2 : BTN_TR2, value);
    tell_changes(pad->owner);
}

static void on_hat(Pad *pad, ManetteEvent *event) {
    guint16 axis;
    gint8 value;
    if (manette_event_get_hat(event, &axis, &value) && (axis == ABS_HAT0X || axis == ABS_HAT0Y))
        push_either(pad, axis == ABS_HAT0X ? RN_KEY_PAD : RN_KEY_PAD + 2, value);
    tell_changes(pad->owner);
}

static void add_pad(RnGamepads *self, ManetteDevice *device) {
    Pad *pad = g_new(Pad, 1);
    *pad = (Pad){self, g_object_ref(device)};
    g_ptr_array_add(self->pads, pad);
    g_signal_connect_swapped(device, "button-press-event", G_CALLBACK(on_button), pad);
    g_signal_connect_swapped(device, "button-release-event", G_CALLBACK(on_button), pad);
    g_signal_connect_swapped(device, "absolute-axis-event", G_CALLBACK(on_axis), pad);
    g_signal_connect_swapped(device, "hat-axis-event", G_CALLBACK(on_hat), pad);
}

static void free_pad(void *data) {
    Pad *pad = data;
    g_signal_handlers_disconnect_by_data(pad->device, pad);
    g_object_unref(pad->device);
    g_free(pad);
}

/* All of them */

static void on_connected(RnGamepads *self, ManetteDevice *device) {
    add_pad(self, device);
    tell_count(self);
}

/* What it held is let go, or the hero would run on for ever. */
static void on_disconnected(RnGamepads *self, ManetteDevice *device) {
    for (unsigned i = self->pads->len; i-- > 0;)
        if (((Pad *)self->pads->pdata[i])->device == device)
            g_ptr_array_remove_index(self->pads, i);
    tell_changes(self);
    tell_count(self);
}

RnGamepads *rn_gamepads_new(void (*handler)(void *context, RnInputEvent event), void *context) {
    RnGamepads *self = g_new(RnGamepads, 1);
    *self = (RnGamepads){handler, context, manette_monitor_new(), g_ptr_array_new_with_free_func(free_pad)};
    g_autoptr(ManetteMonitorIter) present = manette_monitor_iterate(self->monitor);
    for (ManetteDevice *device; manette_monitor_iter_next(present, &device);)
        add_pad(self, device);
    g_signal_connect_swapped(self->monitor, "device-connected", G_CALLBACK(on_connected), self);
    g_signal_connect_swapped(self->monitor, "device-disconnected", G_CALLBACK(on_disconnected), self);
    return self;
}

void rn_gamepads_free(RnGamepads *self) {
    g_signal_handlers_disconnect_by_data(self->monitor, self);
    g_ptr_array_unref(self->pads);
    g_object_unref(self->monitor);
    g_free(self);
}

void rn_gamepads_repeat(RnGamepads *self) {
    if (self->pads->len > 0)
        tell_count(self);
    for (unsigned pad = 0; pad < RN_MAX_PADS; pad++)
        for (unsigned control = 0; control < CONTROL_COUNT; control++)
            if (self->pushes[pad][control] > 0)
                tell_push(self, pad, control);
}

void rn_gamepads_rumble(RnGamepads *self, RnRumble rumble) {
    for (unsigned i = 0; i < self->pads->len; i++) {
        ManetteDevice *device = ((Pad *)self->pads->pdata[i])->device;
        /* To the kernel, a length of 0 means for ever. */
        if ((rumble.pad == 0 || rumble.pad == i + 1) && manette_device_has_rumble(device))
            manette_device_rumble(device, (guint16)(rumble.heavy * G_MAXUINT16), (guint16)(rumble.light * G_MAXUINT16),
                                  (guint16)CLAMP(rumble.seconds * 1000, 1, MAX_RUMBLE_MS));
    }
}
