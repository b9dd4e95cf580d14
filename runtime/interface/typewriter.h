/* Words that appear a letter at a time. */
#pragma once

#include "runtime/render/items.h"
#include "runtime/world/component.h"

typedef struct {
    double speed; /* Letters a second, or 0 for all at once. */
    bool is_typing;
    unsigned length;
    double typed; /* In letters times ticks a second, which adds up exactly for a whole speed. */
} RnTypewriter;

// clang-format off
#define RN_FIELD_REVEAL_SPEED(type, initial) \
    {{"revealSpeed", N_("Reveal Speed"), N_("How many letters appear each second. With 0 they all show at once."), \
      &rn_type_number, .maximum = 10000, .default_number = (initial)}, \
     .offset = offsetof(type, typewriter) + offsetof(RnTypewriter, speed)}
// clang-format on

static inline void rn_typewriter_start(RnTypewriter *self, unsigned length) {
    *self = (RnTypewriter){self->speed, self->speed > 0, length};
}

/* Returns whether that has shown the last letter. */
static inline bool rn_typewriter_tick(RnTypewriter *self) {
    if (!self->is_typing)
        return false;
    self->typed += self->speed;
    self->is_typing = self->speed > 0 && self->typed < (double)self->length * RN_TICKS_PER_SECOND;
    return !self->is_typing;
}

static inline unsigned rn_typewriter_count(const RnTypewriter *self) {
    return self->is_typing ? (unsigned)(self->typed / RN_TICKS_PER_SECOND) : self->length;
}

/* Has a text item show what has been typed, and move its waves by the component's clock. */
static inline void rn_typewriter_apply(const RnTypewriter *self, const RnComponent *component, double blend,
                                       RnItem *item) {
    item->font.is_typing = self->is_typing;
    item->font.typed = self->is_typing ? rn_typewriter_count(self) : 0;
    if (item->font.is_rich)
        item->font.seconds = ((double)rn_component_now(component) + blend) / RN_TICKS_PER_SECOND;
}

static inline guint64 rn_typewriter_hash(const RnTypewriter *self, guint64 hash) {
    return self->is_typing ? rn_hash_mix(hash, (guint64)self->typed + 1) : hash;
}
