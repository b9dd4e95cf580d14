/* A soft body: a mesh that belongs to an object. The mesh lives in the world, and the object follows it. If anything
 * else moves, turns or resizes the object, the mesh is carried along. */
#pragma once

#include "runtime/render/items.h"
#include "runtime/soft/mesh.h"
#include "runtime/world/component.h"

typedef struct RnSoftSolver RnSoftSolver;

enum {
    RN_MAX_SOFT_BODIES = 256
};

/* An object's box in the world. */
typedef struct {
    RnVec2 center, axis; /* The axis is the unit vector along its width. */
    RnVec2 size;
    double sense; /* -1 if it is mirrored, else 1. */
} RnSoftFrame;

/* It is part of a component's struct, whose fields are its first three members. */
typedef struct {
    RnSoftForm form;
    RnSoftMaterial material;
    RnVec2 first_velocity;

    RnObject *object;
    RnSoftMesh *mesh; /* NULL until it is first needed. */
    /* The object as it was when the two last agreed. */
    RnSoftFrame frame;
    RnPose pose;
    RnSoftFrame home; /* Where its first step began, once it `has_home`. */
    bool has_home, is_joined;
    double bracing;   /* The mass that it acted with in the last step, if that was more than its own; else 0. */
    RnVec2 inherited; /* The velocity of the rigid body whose place it takes. */
} RnSoftBody;

/* Gives its mesh, which it builds or carries along if the form or the object has changed. */
RnSoftMesh *rn_soft_body_prepare(RnSoftBody *body);
/* Puts it back at home, in its rest shape and with its first velocity. */
void rn_soft_body_reset(RnSoftBody *body);
/* After a step: the first puts the object where the mesh is. The second notes how the mesh lies in the object, which
 * must wait until the object's parents have moved too. */
void rn_soft_body_lead(RnSoftBody *body);
void rn_soft_body_show(RnSoftBody *body);
/* Frees the mesh, so that it starts afresh. */
void rn_soft_body_clear(RnSoftBody *body);

/* solver.c. While it is in the world's solver it takes part in each step. Either does nothing if it has been done
 * already. Joining returns false if there are too many. */
bool rn_soft_body_join(RnSoftBody *body);
void rn_soft_body_leave(RnSoftBody *body);

/* skin.c. Draws an image item bent as the body is, or for any other item the body's outline in that one's colour. */
void rn_soft_body_draw(const RnSoftBody *body, RnDisplayList *list, RnItem item, bool shows_mesh, double blend);
