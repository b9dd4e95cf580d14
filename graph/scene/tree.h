/* The objects of a scene or prefab as they are in play: each instance has its prefab's parts, with its overrides.
 * A tree is a snapshot. It may be read while a step changes its document, but calls for a new one afterwards.
 *
 * An object's JSON, and an instance's override for one of its parts, are both called holders: they hold fields,
 * "components", and the keys of the inherited components that are "removed". docs/files.md has the format. */
#pragma once

#include "graph/project/project.h"
#include "runtime/schema/anchoring.h"

enum {
    /* Leaves room, within RN_MAX_NESTING, for the values of the innermost object. */
    RN_MAX_OBJECT_DEPTH = 90,
    RN_MAX_PREFAB_DEPTH = 32,
};

/* Keys of an object that only the editor reads. */
#define RN_KEY_LOCKED "locked"
#define RN_KEY_HIDDEN "hiddenInEditor"

/* Why an instance has no parts. */
typedef enum {
    RN_PREFAB_FINE,
    RN_PREFAB_MISSING, /* Or broken. */
    RN_PREFAB_CIRCULAR,
    RN_PREFAB_TOO_LARGE,
} RnPrefabFault;

typedef struct RnSceneTree RnSceneTree;
typedef struct RnSceneObject RnSceneObject;

struct RnSceneObject {
    RnSceneTree *tree;
    char *id; /* A part's is INSTANCE/PART. */
    RnSceneObject *parent;
    unsigned index, end; /* Its descendants are the objects after it, up to `end`. */
    unsigned depth;
    JsonObject *entry;       /* In the document; NULL for a part. */
    RnSceneObject *instance; /* The entry with a "prefab" that it is or is a part of; or NULL. */
    RnSceneObject *source;   /* What it is a copy of, in the prefab's own tree; or NULL. */
    JsonObject *base;        /* What it inherits from that, with references remapped. */
    RnPrefabFault fault;
    /* Private. */
    RnAnchoring anchoring;
    RnVec2 anchored_size; /* Its own width and height when it got that. */
    JsonObject *merged, *heritage, *draft;
    bool heritage_names_objects;
    guint64 version;
};

struct RnSceneTree {
    const RnProject *project;
    const RnScope *scope;
    RnDocument *document;
    GPtrArray *objects; /* Parents first. */
    /* Private. */
    GHashTable *by_id, *prefabs;
    GPtrArray *drafted;
    RnPrefabFault fault;
    bool is_open;
};

/* Borrows all three. Without a scope, references are not remapped. Any other kind of document has no objects. */
RnSceneTree *rn_scene_tree_new(const RnProject *project, const RnScope *scope, const RnDocument *document);
void rn_scene_tree_free(RnSceneTree *tree);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RnSceneTree, rn_scene_tree_free)

/* The first with this id, or NULL. Either argument may be NULL. */
RnSceneObject *rn_scene_tree_find(const RnSceneTree *tree, const char *id);
/* Whether it is the prefab at `path`, or has an instance of it however deep. */
bool rn_scene_tree_uses(const RnSceneTree *tree, const char *path);

static inline RnSceneObject *rn_scene_tree_at(const RnSceneTree *tree, unsigned index) {
    return tree->objects->pdata[index];
}

static inline bool rn_scene_object_is_part(const RnSceneObject *object) {
    return !object->entry;
}

static inline bool rn_scene_object_has_children(const RnSceneObject *object) {
    return object->end > object->index + 1;
}

/* An object counts as inside itself. */
static inline bool rn_scene_object_is_inside(const RnSceneObject *object, const RnSceneObject *outer) {
    return object->index >= outer->index && object->index < outer->end;
}

/* Those of `objects` that are not inside another of them, in the tree's order. */
GPtrArray *rn_scene_outermost(const GPtrArray *objects);
