/* Commands for what the objects of a scene or prefab hold, and for the keys at the top of a document. Those that take
 * an object change that object's document, whichever the edit has. Literals are borrowed. */
#pragma once

#include "graph/edit/history.h"
#include "graph/scene/values.h"

/* A key such as a scene's width. NULL removes it. */
void rn_edit_set_top(RnEdit edit, const char *key, JsonNode *literal);

/* A field of one of an object's components, or of the object itself if `component` is NULL. NULL, or the value that
 * it would have anyway from its prefab or by default, leaves the field out of the file. */
void rn_edit_set_field(RnEdit edit, RnSceneObject *object, const char *component, const char *field, JsonNode *literal);
/* Takes an array of RnFieldChange. */
void rn_edit_set_fields(RnEdit edit, const GArray *changes);
/* Gives a component the preset of its descriptor that has this untranslated label. */
void rn_edit_apply_preset(RnEdit edit, RnSceneObject *object, const char *component, const char *label);

/* Adds a component with those that it brings along. A second of its kind gets a label. */
void rn_edit_add_component(RnEdit edit, RnSceneObject *object, const RnDescriptor *descriptor);
/* Adds just the component with this key, unless the object has it, whether or not the scope knows it. */
void rn_edit_put_component(RnEdit edit, RnSceneObject *object, const char *key);
void rn_edit_remove_component(RnEdit edit, RnSceneObject *object, const char *key);
/* Changes what follows the # in a component's key. NULL removes it. */
bool rn_edit_label_component(RnEdit edit, RnSceneObject *object, const char *key, const char *label, GError **error);

/* For graph/edit: sets, or with NULL removes, what is at a path of keys inside an object's holder. The path ends with
 * NULL. Containers come and go as they are needed. */
void rn_edit_set_in_holder(RnEdit edit, RnSceneObject *object, const char *const *path, JsonNode *value);
