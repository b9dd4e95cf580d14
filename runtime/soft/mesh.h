/* The particles of a soft body, in a grid, and what holds them together. It knows nothing of objects. */
#pragma once

#include "runtime/geometry/vectors.h"
#include "runtime/schema/maxima.h"

#include <glib.h>

enum {
    RN_SOFT_LEAST_SIDE = 3,
    RN_SOFT_MOST_SIDE = 12,
    RN_SOFT_MOST_PARTICLES = RN_SOFT_MOST_SIDE * RN_SOFT_MOST_SIDE,
    RN_SOFT_MOST_RIM = 4 * (RN_SOFT_MOST_SIDE - 1),
    RN_SOFT_SUBSTEPS = 8,
};

#define RN_SOFT_SUBSTEP (1.0 / (RN_SOFT_SUBSTEPS * RN_TICKS_PER_SECOND))
/* These two are the rigid bodies' limits, in px/s and px. */
#define RN_SOFT_TOP_SPEED 6000.0
#define RN_SOFT_FARTHEST 1e7

enum {
    RN_SOFT_JELLY,
    RN_SOFT_CLOTH,
};

enum {
    RN_SOFT_BOX,
    RN_SOFT_ELLIPSE,
};

enum {
    RN_PIN_NONE,
    RN_PIN_TOP_CORNERS,
    RN_PIN_TOP_EDGE,
    RN_PIN_LEFT_EDGE,
    RN_PIN_CORNERS,
};

/* What a mesh is built from. */
typedef struct {
    int mode, shape, pinning;
    double columns, rows;
    double radius; /* 0 is the most that fits. */
} RnSoftForm;

/* What may change from one tick to the next. The ranges are those of the component's fields. */
typedef struct {
    double stiffness, area_stiffness, bend_stiffness, damping, linear_damping;
    double mass, gravity_scale, friction, restitution;
    bool continuous;
} RnSoftMaterial;

typedef struct {
    RnVec2 at, before, velocity; /* In the world. `before` is where the substep began. */
    double freedom;              /* 0 if it is pinned, else 1. */
    RnVec2 stop;                 /* The way in which something immovable has pushed it in this substep, or zero. */
    /* In the body's own frame, in the world's pixels: where it belongs, is, and was a tick ago. */
    RnVec2 rest, shown, last_shown;
} RnSoftParticle;

typedef enum {
    RN_SPRING_EDGE,
    RN_SPRING_DIAGONAL,
    RN_SPRING_BEND,
    RN_SPRING_KINDS,
} RnSpringKind;

typedef struct {
    guint8 a, b, kind;
    double length;
} RnSoftSpring;

/* Clockwise. Its two triangles meet along the line from its first corner to its third. */
typedef struct {
    guint8 corners[4];
    double areas[2]; /* Of those, at rest. */
} RnSoftCell;

typedef struct {
    RnSoftForm form;
    bool is_cloth, is_round;
    int columns, rows, count, free_count, spring_count, cell_count, rim_count;
    RnVec2 size;  /* At rest. */
    double sense; /* -1 if it is mirrored in the world, else 1. */
    double radius, area;
    RnVec2 velocity; /* The mean, as the substep began. */
    /* A bounce that is under way, for at most so many more substeps: the way out, and the speed at which it struck. */
    int bounce_substeps;
    RnVec2 bounce_normal;
    double strike_speed;
    guint8 rim[RN_SOFT_MOST_RIM]; /* Clockwise, from the top left. */
    RnSoftSpring *springs;
    RnSoftCell *cells;
    RnSoftParticle particles[];
} RnSoftMesh;

/* It has yet to be fitted and placed. Free it with g_free(). */
RnSoftMesh *rn_soft_mesh_new(const RnSoftForm *form);
/* Sets its rest shape, so that its particles' circles just fill a size. `scale` multiplies the form's radius. */
void rn_soft_mesh_fit(RnSoftMesh *mesh, RnVec2 size, double scale);
/* A particle's place in a body that reaches 1 each way. */
RnVec2 rn_soft_mesh_unit(const RnSoftMesh *mesh, int index);

/* The mean of its particles' places, and of the free ones' velocities. */
RnVec2 rn_soft_mesh_center(const RnSoftMesh *mesh);
RnVec2 rn_soft_mesh_velocity(const RnSoftMesh *mesh);
/* Each free particle keeps a share of its velocity, and gains some more. */
void rn_soft_mesh_accelerate(RnSoftMesh *mesh, double kept, RnVec2 gained);
/* The mean share by which its edges are longer or shorter than at rest. */
double rn_soft_mesh_strain(const RnSoftMesh *mesh);

/* springs.c. A substep is the first, then contacts, then the second. */
void rn_soft_mesh_advance(RnSoftMesh *mesh, const RnSoftMaterial *material, RnVec2 gravity);
void rn_soft_mesh_settle(RnSoftMesh *mesh);
/* Adds to the velocity of all its free particles, between those two. */
void rn_soft_mesh_kick(RnSoftMesh *mesh, RnVec2 normal, double speed);

static inline void rn_vec2_move(RnVec2 *point, RnVec2 way, double distance) {
    point->x += way.x * distance;
    point->y += way.y * distance;
}

/* Turns a vector clockwise by the angle of a unit vector, and back. */
static inline RnVec2 rn_vec2_turn(RnVec2 vector, RnVec2 by) {
    return (RnVec2){vector.x * by.x - vector.y * by.y, vector.x * by.y + vector.y * by.x};
}

static inline RnVec2 rn_vec2_unturn(RnVec2 vector, RnVec2 by) {
    return rn_vec2_turn(vector, (RnVec2){by.x, -by.y});
}
