/* What the interface remembers of the player's input: the state of the Interface service. */
#pragma once

#include "runtime/input/cues.h"
#include "runtime/interface/element.h"

/* A pointer button or a finger that is down on an element. */
typedef struct {
    RnHandle element;
    RnVec2 point; /* Where it came down, or has scrolled to. */
    bool scrolls; /* It has been handed on to the list that the element is in. */
} RnElementGrip;

typedef struct {
    RnHandle focus, hovered;
    RnElementGrip grips[1 + RN_KEY_LIMIT - RN_KEY_TOUCH]; /* The pointer's, then each finger's. */
    RnCue repeated;                                       /* The press that repeats while it is held. */
    gint64 next_repeat;                                   /* A real tick, or 0. */
    double scale;     /* The player's. It waits while a slider for it is held, which would move under the pointer. */
    bool has_pointer; /* It has moved or been pressed. */
    bool uses_touch;  /* A finger came after the latest key. */
} RnInterface;

extern const RnDescriptor rn_interface_service;

RnInterface *rn_world_interface(const RnWorld *world);
/* The element of the object that a handle names, or NULL. */
RnElement *rn_world_find_element(const RnWorld *world, RnHandle handle);
/* What the player has the interface enlarged by. */
double rn_interface_scale(const RnWorld *world);
/* Charges a call that looks through every element. */
void rn_interface_charge(RnCall *call);
/* A point of the stage as the interface measures it, at the player's scale. */
RnVec2 rn_interface_point(const RnWorld *world, RnVec2 point);

/* focus.c. Both `hear` functions return whether the interface takes the cue. */
bool rn_focus_hear(RnWorld *world, RnInterface *interface, const RnCue *cue);
/* Takes the focus from what can no longer have it, gives it to what asks for it, and repeats a held key. */
void rn_focus_tick(RnWorld *world, RnInterface *interface);
/* `element` may be NULL. */
void rn_focus_set(RnWorld *world, RnElement *element);
/* The same, and scrolls it into view. It does nothing and returns false for NULL. */
bool rn_focus_go_to(RnWorld *world, RnElement *element);
bool rn_element_can_focus(const RnElement *element, const RnElement *modal);
bool rn_element_has_focus(const RnElement *element);

/* pointing.c */
bool rn_pointing_hear(RnWorld *world, RnInterface *interface, const RnCue *cue);
/* Follows elements that have moved or gone under a pointer that is still. */
void rn_pointing_tick(RnWorld *world, RnInterface *interface);
bool rn_element_is_hovered(const RnElement *element);
bool rn_element_is_held(const RnElement *element);
