/* What the viewport's two files share. */
#pragma once

#include "runtime/audio/audio.h"
#include "runtime/input/gamepads.h"
#include "runtime/render/renderer.h"
#include "ui/view/pacer.h"
#include "ui/view/viewport.h"

typedef struct RnGame RnGame;

struct _RnViewport {
    GtkWidget parent;
    RnGame *game; /* NULL while it is driven. */
    RnWorld *world;
    RnStepper step;
    void *step_context;
    RnPackage *package;
    const RnDisplayList *picture;
    RnHandle highlight;
    double speed;
    RnQuality quality;
    RnRenderer *renderer;
    RnAudio *audio;
    RnDisplayList *list;
    RnPacer pacer;
    unsigned tick_callback;
    bool paused, is_aside;
    RnVec2 natural_size;
    RnNetwork *network;
    RnNetworkOptions network_options;
    unsigned network_timeout;

    GtkIMContext *input_method; /* NULL until it is needed. The key controller owns it. */
    bool is_typing;
    bool has_opened_gamepads, has_rumbled;
    RnGamepads *gamepads;
    /* What GDK calls each finger that is down. */
    struct {
        bool is_down;
        GdkEventSequence *sequence;
    } fingers[RN_KEY_LIMIT - RN_KEY_TOUCH];
};

static inline RnVec2 size_of(RnViewport *self) {
    return (RnVec2){gtk_widget_get_width(GTK_WIDGET(self)), gtk_widget_get_height(GTK_WIDGET(self))};
}

static inline void feed(RnViewport *self, RnInputEvent event) {
    if (self->world)
        rn_world_feed(self->world, event);
}

/* viewport.c. Emits "picked" for a point of the widget. */
void rn_viewport_pick(RnViewport *self, RnVec2 point);

/* viewport-input.c */
void rn_viewport_listen(RnViewport *self);
/* Tells the world of the gamepads, once they are open. */
void rn_viewport_repeat_gamepads(RnViewport *self);
/* After a frame's ticks: opens the gamepads if need be, and passes on any rumble. */
void rn_viewport_serve_gamepads(RnViewport *self);
void rn_viewport_stop_rumble(RnViewport *self);
