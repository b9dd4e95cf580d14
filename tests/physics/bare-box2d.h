/* Box2D with nothing around it, which is the baseline of bench-physics.c. */
#pragma once

#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

/* In pixels. A ball's diameter is its width. */
typedef struct {
    double x, y, width, height;
    bool is_ball, is_fixed;
} Piece;

typedef struct BareWorld BareWorld;

/* It has Runnel's scale, gravity, friction and iterations. */
BareWorld *bare_world_new(const Piece *pieces, unsigned count);
void bare_world_free(BareWorld *self);
void bare_world_step(BareWorld *self);
bool bare_world_is_asleep(const BareWorld *self);

#ifdef __cplusplus
}
#endif
