#include "graph/scene/assets.h"

/* Unless `beside` is RN_HINT_NONE, only components that also have a field with that hint count. */
static GPtrArray *list_assets(const RnSceneObject *object, RnHint hint, RnHint beside) {
    g_autoptr(GPtrArray) keys = g_ptr_array_new();
    rn_scene_object_list_components(object, keys);
    GPtrArray *paths = g_ptr_array_new();
    for (unsigned i = 0; i < keys->len; i++) {
        const RnDescriptor *descriptor = rn_scene_object_descriptor(object, keys->pdata[i]);
        const RnField *field = rn_descriptor_find_hinted(descriptor, hint);
        if (!field || (beside != RN_HINT_NONE && !rn_descriptor_find_hinted(descriptor, beside)))
            continue;
        const char *path = rn_json_as_string(rn_scene_object_get(object, keys->pdata[i], field->about.id));
        g_ptr_array_add(paths, (void *)(path ?: ""));
    }
    return paths;
}

static const char *find_asset(const RnSceneObject *object, RnHint hint, RnHint beside) {
    g_autoptr(GPtrArray) paths = list_assets(object, hint, beside);
    for (unsigned i = 0; i < paths->len; i++)
        if (*(const char *)paths->pdata[i])
            return paths->pdata[i];
    return NULL;
}

GPtrArray *rn_scene_object_list_assets(const RnSceneObject *object, RnHint hint) {
    return list_assets(object, hint, RN_HINT_NONE);
}

const char *rn_scene_object_rig_source(const RnSceneObject *object) {
    return find_asset(object, RN_HINT_RIG, RN_HINT_NONE);
}

const char *rn_scene_object_sheet_image(const RnSceneObject *object) {
    return find_asset(object, RN_HINT_IMAGE, RN_HINT_FRAME);
}
