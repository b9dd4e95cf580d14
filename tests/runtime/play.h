/* Plays of small projects that tests spell out. */
#pragma once

#include "graph/build/build.h"
#include "runtime/world/inspect.h"
#include "runtime/world/object.h"
#include "tests/support/folders.h"
#include "tests/support/texts.h"

typedef struct {
    RnPackage *package;
    RnWorld *world;
    GString *printed;
    RnDiagnostics *problems;
} Play;

/* A scene of one object, "a", that has these components and the graph "main". */
#define SCENE_WITH(components) \
    "main.scene.json", "{\"objects\": [{\"id\": \"a\", \"components\": {" components "\"main\": {}}}]}"

/* The project must have no errors. `options` may be NULL. */
RnPackage *package_build(const char *const *files, const RnCompileOptions *options);
/* A package with no code. The scene is JSON with ' for ". */
RnPackage *package_of_scene(const char *scene);
void package_set_text(RnPackage *package, const char *name, const char *text);

/* These take the package, and run nothing. */
Play *play_open(RnPackage *package, RnWorldOptions options);
Play *play_new(const char *const *files);
/* A play of package_of_scene() that has taken some steps. */
Play *play_of_scene(const char *scene, unsigned steps);
void play_free(Play *play);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Play, play_free)

/* The scene's object with this id, or NULL. */
RnObject *play_find(const Play *play, const char *id);

/* The first step of a play is its start. */
void play_step(Play *play, unsigned count);
/* Compares what has been printed since the last call. */
void play_expect(Play *play, const char *printed);
