/* Turns what the devices do into the world's input events. */
#include "ui/view/viewport-private.h"

/* Keys and the pointer */

static void set_typing(RnViewport *self, bool is_typing) {
    if (self->is_typing == is_typing)
        return;
    self->is_typing = is_typing;
    if (is_typing) {
        gtk_im_context_set_client_widget(self->input_method, GTK_WIDGET(self));
        gtk_im_context_focus_in(self->input_method);
    } else {
        gtk_im_context_focus_out(self->input_method);
        gtk_im_context_set_client_widget(self->input_method, NULL);
    }
}

static void stop_typing(RnViewport *self) {
    set_typing(self, false);
}

static void on_letters(RnViewport *self, const char *letters) {
    for (; *letters; letters = g_utf8_next_char(letters))
        feed(self, (RnInputEvent){RN_INPUT_LETTER, .point.x = g_utf8_get_char(letters)});
}

/* An input method swallows keys, so it hears them only while the game has a text input to fill. */
static bool is_typed(RnViewport *self, GtkEventController *keys) {
    bool wants_letters = self->world && !self->paused && rn_world_wants_letters(self->world);
    if (wants_letters && !self->input_method) {
        self->input_method = gtk_im_multicontext_new();
        g_object_set_data_full(G_OBJECT(keys), "input-method", self->input_method, g_object_unref);
        g_signal_connect_swapped(self->input_method, "commit", G_CALLBACK(on_letters), self);
    }
    set_typing(self, wants_letters);
    return wants_letters &&
           gtk_im_context_filter_keypress(self->input_method, gtk_event_controller_get_current_event(keys));
}

static gboolean on_key_pressed(RnViewport *self, unsigned keyval, unsigned keycode, GdkModifierType state,
                               GtkEventController *keys) {
    if (is_typed(self, keys))
        return TRUE;
    RnKey key = rn_key_from_keycode(keycode);
    feed(self, (RnInputEvent){RN_INPUT_PRESS, key});
    /* Ctrl+Tab is the way out of a game that uses Tab. */
    return self->world && key != RN_KEY_NONE && !(state & GDK_CONTROL_MASK);
}

static void on_key_released(RnViewport *self, unsigned keyval, unsigned keycode, GdkModifierType state) {
    feed(self, (RnInputEvent){RN_INPUT_RELEASE, rn_key_from_keycode(keycode)});
}

static void on_focus_left(RnViewport *self) {
    stop_typing(self);
    feed(self, (RnInputEvent){RN_INPUT_RELEASE_ALL});
}

static RnVec2 stage_point(RnViewport *self, double x, double y) {
    return rn_stage_from_window(rn_world_stage_size(self->world), size_of(self), (RnVec2){x, y});
}

static void on_motion(RnViewport *self, double x, double y) {
    if (self->world)
        feed(self, (RnInputEvent){RN_INPUT_POINTER, .point = stage_point(self, x, y)});
}

static RnKey key_of_button(GtkGestureSingle *gesture) {
    unsigned button = gtk_gesture_single_get_button(gesture);
    return button == GDK_BUTTON_PRIMARY     ? RN_KEY_MOUSE_LEFT
           : button == GDK_BUTTON_SECONDARY ? RN_KEY_MOUSE_RIGHT
                                            : RN_KEY_MOUSE_MIDDLE;
}

static void press_pointer(RnViewport *self, double x, double y, RnKey button, GdkModifierType state) {
    gtk_widget_grab_focus(GTK_WIDGET(self));
    if (self->world && !self->game && (self->paused || state & GDK_CONTROL_MASK)) {
        rn_viewport_pick(self, (RnVec2){x, y});
        return;
    }
    on_motion(self, x, y);
    feed(self, (RnInputEvent){RN_INPUT_PRESS, button});
}

static void on_button_down(RnViewport *self, double x, double y, GtkGestureSingle *gesture) {
    press_pointer(self, x, y, key_of_button(gesture),
                  gtk_event_controller_get_current_event_state(GTK_EVENT_CONTROLLER(gesture)));
}

static void on_button_up(RnViewport *self, double x, double y, GtkGestureSingle *gesture) {
    feed(self, (RnInputEvent){RN_INPUT_RELEASE, key_of_button(gesture)});
}

static gboolean on_scroll(RnViewport *self, double x, double y) {
    feed(self, (RnInputEvent){RN_INPUT_SCROLL, .point = {x, y}});
    return TRUE;
}

/* Fingers. The first is the pointer too. GTK's drags would let go of it as soon as a second came down. */

/* Gives the count of fingers if there is none. */
static unsigned find_finger(RnViewport *self, GdkEventSequence *sequence, bool is_new) {
    unsigned count = G_N_ELEMENTS(self->fingers), first_free = count;
    for (unsigned i = 0; i < count; i++) {
        if (self->fingers[i].is_down && self->fingers[i].sequence == sequence)
            return i;
        first_free = self->fingers[i].is_down ? first_free : MIN(first_free, i);
    }
    return is_new ? first_free : count;
}

static bool find_point(RnViewport *self, GdkEvent *event, graphene_point_t *point) {
    GtkNative *native = gtk_widget_get_native(GTK_WIDGET(self));
    double x, y, left, top;
    gtk_native_get_surface_transform(native, &left, &top);
    return gdk_event_get_position(event, &x, &y) &&
           gtk_widget_compute_point(GTK_WIDGET(native), GTK_WIDGET(self), &GRAPHENE_POINT_INIT(x - left, y - top),
                                    point);
}

static gboolean on_event(RnViewport *self, GdkEvent *event) {
    GdkEventType type = gdk_event_get_event_type(event);
    bool is_down = type == GDK_TOUCH_BEGIN || type == GDK_TOUCH_UPDATE;
    if (!is_down && type != GDK_TOUCH_END && type != GDK_TOUCH_CANCEL)
        return GDK_EVENT_PROPAGATE;
    unsigned finger = find_finger(self, gdk_event_get_event_sequence(event), type == GDK_TOUCH_BEGIN);
    if (finger == G_N_ELEMENTS(self->fingers))
        return GDK_EVENT_STOP;
    self->fingers[finger].is_down = is_down;
    self->fingers[finger].sequence = gdk_event_get_event_sequence(event);
    graphene_point_t point;
    if (!is_down) {
        feed(self, (RnInputEvent){RN_INPUT_RELEASE, RN_KEY_TOUCH + finger});
        if (finger == 0)
            feed(self, (RnInputEvent){RN_INPUT_RELEASE, RN_KEY_MOUSE_LEFT});
    } else if (self->world && find_point(self, event, &point)) {
        feed(self, (RnInputEvent){RN_INPUT_TOUCH, RN_KEY_TOUCH + finger, stage_point(self, point.x, point.y)});
        if (finger == 0 && type == GDK_TOUCH_BEGIN)
            press_pointer(self, point.x, point.y, RN_KEY_MOUSE_LEFT, gdk_event_get_modifier_state(event));
        else if (finger == 0)
            on_motion(self, point.x, point.y);
    }
    return GDK_EVENT_STOP;
}

/* Gamepads */

/* Every program hears every gamepad, so a game that is behind another must ignore its presses. */
static void on_gamepad(void *self, RnInputEvent event) {
    GtkRoot *root = gtk_widget_get_root(self);
    bool is_in_front = !RN_VIEWPORT(self)->is_aside && GTK_IS_WINDOW(root) && gtk_window_is_active(GTK_WINDOW(root));
    if (is_in_front || event.kind == RN_INPUT_PAD_COUNT || event.point.x == 0)
        feed(self, event);
}

void rn_viewport_repeat_gamepads(RnViewport *self) {
    if (self->gamepads)
        rn_gamepads_repeat(self->gamepads);
}

void rn_viewport_serve_gamepads(RnViewport *self) {
    /* Looking for devices takes a while, so it waits until there has been a first frame to show. */
    if (!self->has_opened_gamepads && rn_world_real_tick(self->world) > 0) {
        self->has_opened_gamepads = true;
        self->gamepads = rn_gamepads_new(on_gamepad, self);
        rn_viewport_repeat_gamepads(self);
    }
    RnRumble rumble;
    while (self->gamepads && rn_world_take_rumble(self->world, &rumble) && !self->paused) {
        self->has_rumbled = true;
        rn_gamepads_rumble(self->gamepads, rumble);
    }
}

void rn_viewport_stop_rumble(RnViewport *self) {
    if (self->has_rumbled)
        rn_gamepads_rumble(self->gamepads, (RnRumble){0});
    self->has_rumbled = false;
}

/* Setting up */

static GtkEventController *listen(RnViewport *self, void *controller, const char *signal, GCallback handler) {
    g_signal_connect_swapped(controller, signal, handler, self);
    gtk_widget_add_controller(GTK_WIDGET(self), controller);
    return controller;
}

void rn_viewport_listen(RnViewport *self) {
    GtkEventController *keys = listen(self, gtk_event_controller_key_new(), "key-pressed", G_CALLBACK(on_key_pressed));
    g_signal_connect_swapped(keys, "key-released", G_CALLBACK(on_key_released), self);
    g_signal_connect(self, "unrealize", G_CALLBACK(stop_typing), NULL);
    GtkEventController *focus = listen(self, gtk_event_controller_focus_new(), "leave", G_CALLBACK(on_focus_left));
    g_signal_connect_swapped(focus, "enter", G_CALLBACK(rn_viewport_repeat_gamepads), self);
    gtk_event_controller_set_propagation_phase(
        listen(self, gtk_event_controller_legacy_new(), "event", G_CALLBACK(on_event)), GTK_PHASE_CAPTURE);
    listen(self, gtk_event_controller_motion_new(), "motion", G_CALLBACK(on_motion));
    listen(self, gtk_event_controller_scroll_new(GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES), "scroll",
           G_CALLBACK(on_scroll));
    /* A drag, unlike a click, ends however far the pointer has gone, so no button sticks. */
    for (unsigned button = GDK_BUTTON_PRIMARY; button <= GDK_BUTTON_SECONDARY; button++) {
        GtkEventController *drag = listen(self, gtk_gesture_drag_new(), "drag-begin", G_CALLBACK(on_button_down));
        gtk_gesture_single_set_button(GTK_GESTURE_SINGLE(drag), button);
        g_signal_connect_swapped(drag, "drag-end", G_CALLBACK(on_button_up), self);
    }
}
