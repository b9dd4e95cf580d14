/* Editing the scenes of a Fixture. JSON in these tests is written with ' for ". */
#pragma once

#include "graph/edit/scene/placing.h"
#include "graph/edit/scene/prefabs.h"
#include "tests/editor/fixture.h"

typedef struct {
    Fixture *fixture;
    RnSceneTree *tree; /* Of the main scene, until another is opened. */
    GPtrArray *chosen;
    GError *error;
} Scene;

/* Takes the main scene's objects, then other files as fixture_new() does. The graph "main" is empty unless given. */
Scene *scene_new(const char *objects, ...) G_GNUC_NULL_TERMINATED;
void scene_free(Scene *scene);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Scene, scene_free)

void scene_open(Scene *scene, const char *path);
/* It must exist. */
RnSceneObject *scene_get(Scene *scene, const char *id);
/* The objects with these ids, which have spaces between them. The array lasts until the next call. */
GPtrArray *scene_choose(Scene *scene, const char *ids);

RnEdit scene_begin(Scene *scene);
/* Ends the step, which must have no error, and makes a new tree. Frees `ids`, which may be NULL. */
void scene_end(Scene *scene, GPtrArray *ids);
/* Takes back a step whose error must mention `words`. */
void scene_refuses(Scene *scene, const char *words);
void scene_set(Scene *scene, const char *id, const char *component, const char *field, const char *json);

/* "a(b c) d" for the whole tree. */
char *scene_outline(Scene *scene);
/* An object's entry or overrides on one line, without its children. */
char *scene_own(Scene *scene, const char *id);
/* Each problem of the project on a line. */
char *scene_problems(Scene *scene);
