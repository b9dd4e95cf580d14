/* Scenes and prefabs. Each is read once into a template, from which objects are copied. */
#pragma once

#include "runtime/world/cameras.h"
#include "runtime/world/component-types.h"

typedef struct {
    const char *id, *source;
    RnTag *name;
    RnObjectFields fields;
    int parent; /* An earlier object of the template, or -1. */
    GPtrArray *groups, *images;
} RnObjectTemplate;

typedef struct {
    const char *path;
    GArray *objects; /* Of RnObjectTemplate, parents before their children. */
    bool is_prefab;
    bool names_objects; /* Some component has late fields. */
    size_t bytes;       /* What a copy's components take. */
    RnVec2 size, gravity;
    RnColor background;
} RnSceneTemplate;

typedef struct {
    GHashTable *templates; /* By path. */
    GStringChunk *names;   /* Paths and ids, which objects borrow. They outlast templates, which live edits replace. */
    const char *path;      /* Of the current scene. */
    const RnSceneTemplate *next;
    GHashTable *objects_by_id; /* Of the current scene. An entry goes when its object is freed. */
    GHashTable *globals;       /* Objects, by name. */
    /* What the stage shows. Each scene sets these anew. */
    RnVec2 size, camera, previous_camera;
    double zoom, previous_zoom;
    RnCameras cameras;
    RnColor background;
    RnVec2 gravity;
} RnScene;

/* The events of rn_scene_service, in its order. */
enum {
    RN_SCENE_ENTERED,
    RN_SCENE_TRANSITION_ENDED,
};

extern const RnDescriptor rn_scene_service;

void rn_scene_init(RnScene *scene);
/* Every object must have been swept. */
void rn_scene_clear(RnWorld *world);

/* Frees every template. */
void rn_scene_forget_templates(RnWorld *world);

/* Borrows the template of a scene or prefab in the package, reading it on first use. */
const RnSceneTemplate *rn_template_get(RnWorld *world, const char *path, bool is_prefab, GError **error);
/* The same for the path in a call's first argument. Gives NULL after failing the run. */
const RnSceneTemplate *rn_call_template(RnCall *call, bool is_prefab);
/* Reads clean JSON into a template that is the caller's to free. */
RnSceneTemplate *rn_template_read(RnWorld *world, const char *path, JsonObject *json, GError **error);
void rn_template_free(RnWorld *world, RnSceneTemplate *template);
/* Adds to `images` the components that those in it require. */
void rn_images_add_required(RnWorld *world, GPtrArray *images, const RnObject *object);
RnObjectFields rn_object_default_fields(RnWorld *world);

/* Whether there is room for more objects, and for components of that size. Destroyed objects count until the tick's
 * removals free them. */
bool rn_world_has_room(const RnWorld *world, unsigned count, size_t bytes, GError **error);

/* Makes the objects of the manifest's globals. */
bool rn_scene_add_globals(RnWorld *world, GError **error);
/* Makes a scene's objects, which are not queued to start. The scene before must have been swept. */
bool rn_scene_enter(RnWorld *world, const RnSceneTemplate *scene, GError **error);
/* Retires the scene's objects, and with `globals_too` all of them. */
void rn_scene_leave(RnWorld *world, bool globals_too);

/* For a preview or a guest. The first makes one object of a template, with inert components. Once all that they may
 * name exists, the second sets their references, which it can do again later, and the third attaches them. */
RnObject *rn_object_from_template(RnWorld *world, const RnObjectTemplate *source, RnObject *parent);
void rn_object_link_components(RnObject *object, const RnObjectTemplate *source);
void rn_object_attach_components(RnObject *object);

/* These make an object at a place and queue its start. They give NULL after failing the run. */
RnObject *rn_world_spawn(RnWorld *world, const RnSceneTemplate *prefab, RnVec2 position);
RnObject *rn_world_create(RnWorld *world, RnText *name, RnVec2 position);
/* Adds a component with its defaults, and what it requires, and queues their start. It may fail the run. */
void rn_object_add_component(RnObject *object, RnComponentType *type, RnText *label);
