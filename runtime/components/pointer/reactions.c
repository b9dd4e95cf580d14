/* What a tap does with no graph. */
#include "runtime/components/audio/playing.h"
#include "runtime/components/pointer/interactable.h"
#include "runtime/components/rendering/sprite-renderer.h"
#include "runtime/library/library.h"
#include "runtime/particles/spawn.h"
#include "runtime/world/state.h"

enum {
    REACTION_TICKS = 24,
    POP_FRAMES = RN_AUDIO_RATE / 10,
};

#define BOUNCE_SWELL 0.25
/* Over all that a designer draws in the world. */
#define SPARKLE_ORDER 1e12

/* Poses */

static void put_on(RnReaction *reaction, RnObject *object, double progress) {
    RnPose *pose = &object->own.pose;
    double left = 1 - progress, swell = 1 + BOUNCE_SWELL * rn_sin_degrees(360 * progress) * left;
    reaction->wobble.plain = *pose;
    if (reaction->kind == RN_REACTION_SPIN) {
        pose->rotation += 360 * (1 - left * left);
    } else if (reaction->kind == RN_REACTION_BOUNCE && isfinite(swell * pose->scale_x + swell * pose->scale_y)) {
        pose->scale_x *= swell;
        pose->scale_y *= swell;
    }
    reaction->wobble.shown = *pose;
}

/* Takes the reaction off the pose, and then puts it on as it is at `progress`, unless that is its end. */
static void show(RnInteractable *self, double progress) {
    RnObject *object = self->base.object;
    const bool is_covered = rn_motion_lift_wobble(object);
    rn_wobble_remove(&self->reaction.wobble, object);
    if (progress < 1)
        put_on(&self->reaction, object, progress);
    if (is_covered)
        rn_motion_restore_wobble(object);
}

void rn_reaction_stop(RnInteractable *self) {
    if (self->reaction.kind != RN_REACTION_NONE && rn_object_exists(self->base.object))
        show(self, 1);
    self->reaction = (RnReaction){0};
}

void rn_reaction_tick(RnComponent *component) {
    RnInteractable *self = (RnInteractable *)component;
    if (self->reaction.kind == RN_REACTION_NONE)
        return;
    double progress = (double)(rn_component_now(component) - self->reaction.began) / REACTION_TICKS;
    if (progress < 1)
        show(self, progress);
    else
        rn_reaction_stop(self);
}

/* Sounds */

/* A tone that rises by an octave as it dies away. */
static RnSound *make_pop(void) {
    gint16 *samples = g_new(gint16, 2 * (size_t)POP_FRAMES);
    for (size_t i = 0; i < POP_FRAMES; i++) {
        double seconds = (double)i / RN_AUDIO_RATE, progress = (double)i / POP_FRAMES;
        double loudness = 0.4 * fmin(1, 20 * progress) * (1 - progress) * (1 - progress);
        samples[2 * i] = samples[2 * i + 1] =
            (gint16)(G_MAXINT16 * loudness * rn_sin_degrees(360 * 520 * seconds * (1 + progress / 2)));
    }
    g_autoptr(GBytes) bytes = g_bytes_new_take(samples, 2 * sizeof(gint16) * POP_FRAMES);
    return rn_sound_new_from_samples(bytes, RN_AUDIO_RATE);
}

static void play_sound(const RnInteractable *self) {
    RnAudio *output = rn_world_audio(self->base.object->world);
    if (rn_length(self->sound) > 0) {
        rn_component_play_sound(&self->base, rn_text_string(self->sound));
    } else if (output) {
        g_autoptr(RnSound) pop = make_pop();
        rn_audio_play(output, RN_VOICE_EFFECTS, pop, (RnVoiceSettings){1, 1});
    }
}

/* The rest */

/* It is done at once, so that it cannot be collected again as it fades. */
static void collect(RnObject *object) {
    object->own.visible &= rn_sprite_collect(object);
    rn_object_set_done(object, true);
}

static void toggle(const RnInteractable *self) {
    RnObject *object = self->base.object;
    RnObject *target = self->toggled.bits != 0 ? rn_world_find_object(object->world, self->toggled) : object;
    if (target)
        target->own.visible = !target->own.visible;
}

/* It is of one size however the object is scaled, and outlives that. */
static void sparkle(const RnInteractable *self, RnVec2 own_point) {
    const RnObject *object = self->base.object;
    const cairo_matrix_t matrix = rn_object_matrix(object);
    rn_vfx_spawn(object->world, "sparkle", rn_vec2_transform(own_point, &matrix),
                 &(RnVfxManner){.scale = 1,
                                .order = SPARKLE_ORDER,
                                .cause = object,
                                .tint = self->sparkle_color,
                                .on_screen = rn_object_is_on_screen(object),
                                .runs_while_paused = self->base.clock == RN_CLOCK_REAL});
}

void rn_reaction_start(RnInteractable *self, RnVec2 own_point) {
    RnReactionKind kind = (RnReactionKind)self->tap_action;
    if (kind == RN_REACTION_SOUND) {
        play_sound(self);
    } else if (kind == RN_REACTION_SPARKLE) {
        sparkle(self, own_point);
    } else if (kind == RN_REACTION_COLLECT) {
        collect(self->base.object);
    } else if (kind == RN_REACTION_TOGGLE) {
        toggle(self);
    } else if (kind != RN_REACTION_NONE) {
        rn_reaction_stop(self);
        self->reaction = (RnReaction){kind, rn_component_now(&self->base)};
    }
}
