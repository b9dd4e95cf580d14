/* What other components need of Sprite Renderer. */
#pragma once

#include "runtime/world/component.h"

extern const RnDescriptor rn_sprite_renderer_component;

/* Starts the Collect animation. Returns false if the object has no active sprite to play it on. */
bool rn_sprite_collect(RnObject *object);
/* Cancels any animation of the object's sprite, and undoes what one has left. */
void rn_sprite_restore(RnObject *object);
/* Mirrors the object's sprite left to right, or not, if it has one. */
void rn_sprite_set_flipped(RnObject *object, bool flipped);
bool rn_sprite_is_flipped(const RnObject *object);
/* For an animator. These do nothing, or give NULL, if the object has no sprite. */
RnText *rn_sprite_image(const RnObject *object);
void rn_sprite_show(RnObject *object, RnText *image, const char *frame);
