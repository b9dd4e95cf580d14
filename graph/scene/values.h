/* What the objects of a tree hold. A `component` is a key such as "timer#reload", or NULL for the object itself.
 * A `field` such as "overrides.sight" is one variable of the component's brain. */
#pragma once

#include "graph/scene/tree.h"

/* These take a holder, or NULL, and give NULL if it has none. */
JsonObject *rn_object_components(JsonObject *holder);
JsonObject *rn_holder_find_component(JsonObject *holder, const char *key);
const char *rn_object_id(JsonObject *holder);
JsonNode *rn_holder_get(JsonObject *holder, const char *component, const char *field);
bool rn_holder_removes(JsonObject *holder, const char *component);
/* Whether a holder's key gives its place in the document, and so is no value of the object. */
bool rn_holder_key_is_outline(const char *key);
/* Moves the keys that open further lines of a file after the others, which then share the first. */
void rn_holder_put_in_order(JsonObject *holder);

/* A new literal, [x, y]. */
JsonNode *rn_vec2_to_literal(RnVec2 point);

/* What its document says about it; NULL for a part with no overrides. */
JsonObject *rn_scene_object_own(const RnSceneObject *object);
/* Its own value or else the one that it inherits, as typed; NULL if it has the default. */
JsonNode *rn_scene_object_get(const RnSceneObject *object, const char *component, const char *field);
/* The same as a new, clean literal, which is the default in place of one that is missing or wrong. */
JsonNode *rn_scene_object_read(const RnSceneObject *object, const char *component, const RnParameter *about);
double rn_scene_object_number(const RnSceneObject *object, const char *component, const char *field, double otherwise);
/* Whether it or an ancestor has RN_KEY_LOCKED or RN_KEY_HIDDEN set. */
bool rn_scene_object_is_marked(const RnSceneObject *object, const char *key);
const char *rn_scene_object_title(const RnSceneObject *object);
bool rn_scene_object_has(const RnSceneObject *object, const char *component);
/* Whether each of them does. */
bool rn_scene_objects_have(const GPtrArray *objects, const char *component);
/* Appends the keys of its components, in their order. They are borrowed. */
void rn_scene_object_list_components(const RnSceneObject *object, GPtrArray *keys);
/* Whether it has one of these kinds of component, or has another that brings one along. `ids` ends with NULL. */
bool rn_scene_object_gets(const RnSceneObject *object, const char *const *ids);
/* Whether it has that component from its prefab. */
bool rn_scene_object_inherits(const RnSceneObject *object, const char *component);
/* NULL for an unknown component. The tree must have a scope. */
const RnDescriptor *rn_scene_object_descriptor(const RnSceneObject *object, const char *component);
/* The graph that a component is, or NULL. */
RnDocument *rn_scene_object_graph(const RnSceneObject *object, const char *component);
/* NULL for an unknown field. */
const RnField *rn_scene_object_field(const RnSceneObject *object, const char *component, const char *field);
/* The brain that a component names, or NULL. */
const RnDescriptor *rn_scene_object_brain(const RnSceneObject *object, const char *component);
/* A descriptor's first field with a hint, or NULL. The descriptor may be NULL too. */
const RnField *rn_descriptor_find_hinted(const RnDescriptor *descriptor, RnHint hint);

/* All its fields and components in one holder, whose outline keys mean nothing. Borrowed until it next changes. */
JsonObject *rn_scene_object_values(RnSceneObject *object);
/* A hash of those values and its id. */
guint64 rn_scene_object_version(RnSceneObject *object);
/* For graph/edit, after changing its holder. */
void rn_scene_object_touch(RnSceneObject *object);

/* A value that a field is to have. */
typedef struct {
    RnSceneObject *object;
    const char *component, *field; /* Borrowed. */
    JsonNode *literal;
} RnFieldChange;

/* An array of them. Adding takes the literal. */
GArray *rn_field_changes_new(void);
void rn_field_changes_add(GArray *changes, RnSceneObject *object, const char *component, const char *field,
                          JsonNode *literal);
/* Makes the tree read as if the changes had been made, in place of any tried before, and leaves the document alone.
 * NULL goes back to the document. */
void rn_scene_tree_try(RnSceneTree *tree, const GArray *changes);

/* Whether a component's fields are as the `when` of a gizmo or caution asks. */
bool rn_scene_object_meets(const RnSceneObject *object, const char *component, const char *when);
bool rn_caution_applies(const RnCaution *caution, const RnSceneObject *object, const char *component);
