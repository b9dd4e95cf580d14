/* Tanks of liquid, for its tests and its benchmark. Scenes are JSON with ' for ". */
#pragma once

#include "runtime/components/simulation/fluid.h"
#include "tests/runtime/pictures.h"

/* The top of a tank's floor, and the inside of its left wall. */
enum {
    FLOOR = 700,
    LEFT = 100,
};

typedef struct {
    double width;
    RnVec2 fill;         /* The size of "water", which starts in the left corner. */
    const char *fields;  /* Of its Fluid 2D. */
    const char *objects; /* Each after a comma. */
    const char *scene;   /* Keys of that, each before a comma. */
} Tank;

#define BODY(id, place, shape, body) \
    ", {'id': '" id "', " place ", 'components': {'shape2d': {" shape "}, 'rigidBody2d': {" body "}}}"

char *tank_scene(Tank tank);
/* It has started. */
Play *tank_open(Tank tank);
RnObject *object_in(RnWorld *world, const char *id);
RnFluid *water_in(RnWorld *world);

void add_look_tests(void);
