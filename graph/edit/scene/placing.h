/* Commands that put a preset or one of the project's files into a scene. They give ids as those of objects.h do. */
#pragma once

#include "graph/edit/scene/objects.h"
#include "graph/scene/presets.h"

/* Also adds the files that it uses, unless the project has them or graphs of their names. The ids leave out
 * hidden companions, such as a menu's panel of options, which would keep the first one's fields out of the inspector.
 */
GPtrArray *rn_edit_add_preset(RnEdit edit, RnProject *project, RnSceneTree *tree, const RnPreset *preset, RnVec2 at,
                              GError **error);

/* A file that is dropped on the stage. */
typedef struct {
    const char *path;
    RnVec2 at;
    RnSceneObject *onto; /* May be NULL. */
    RnVec2 size;         /* An image's; else zero. */
    const char *frame;   /* The one to show of a sprite sheet, whose size that then is; or NULL. */
} RnStageDrop;

/* A prefab gives an instance, and an asset the preset that takes its kind. A graph is added to the object that it is
 * dropped onto, or else to a new one. */
GPtrArray *rn_edit_drop_file(RnEdit edit, RnProject *project, RnSceneTree *tree, RnStageDrop drop, GError **error);
