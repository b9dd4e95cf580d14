#include "runtime/render/list-private.h"

enum {
    MOST_LAYERS = 64 /* Further names all share the last. */
};

typedef struct {
    RnMaterial material;
    size_t normal_map;
} StoredMaterial;

static unsigned find_layer(RnDisplayList *list, const char *name, size_t length) {
    GPtrArray *known = list->layer_names;
    for (unsigned i = 0; i < known->len; i++)
        if (strlen(known->pdata[i]) == length && g_ascii_strncasecmp(known->pdata[i], name, length) == 0)
            return i;
    if (known->len < MOST_LAYERS)
        g_ptr_array_add(known, g_strndup(name, length));
    return known->len - 1;
}

RnLightLayers rn_display_list_light_layers(RnDisplayList *list, const char *names) {
    RnLightLayers layers = 0;
    for (unsigned i = 0; i < MOST_LAYERS && *(names += strspn(names, ", ")); i++) {
        size_t whole = strcspn(names, ","), length = whole;
        while (names[length - 1] == ' ')
            length--;
        layers |= length == 1 && *names == '*' ? G_MAXUINT64 : (RnLightLayers)1 << find_layer(list, names, length);
        names += whole;
    }
    return layers ? layers : RN_DEFAULT_LIGHT_LAYER;
}

void rn_display_list_add_light(RnDisplayList *list, const RnLight *light) {
    RnBounds reach = rn_bounds_around(light->at, (RnVec2){light->range, light->range});
    bool is_seen = list->keeps_all;
    for (unsigned i = 0; i < list->view.shot_count; i++)
        is_seen |= rn_bounds_meet(reach, rn_shot_reach(&list->view.shots[i], list->view.stage_size));
    if (is_seen && list->lights->len < RN_MAX_LIGHTS)
        g_array_append_vals(list->lights, light, 1);
}

bool rn_display_list_add_side(RnDisplayList *list, const RnBlocker *side) {
    return list->blockers->len < RN_MAX_BLOCKER_SIDES && g_array_append_vals(list->blockers, side, 1);
}

void rn_display_list_add_blocker(RnDisplayList *list, RnBlocker side, const cairo_matrix_t *matrix,
                                 const RnVec2 *points, unsigned count) {
    if (list->blockers->len + count > RN_MAX_BLOCKER_SIDES)
        return;
    double area = 0;
    for (unsigned i = 0; i < count; i++)
        area += rn_vec2_cross(points[i], points[(i + 1) % count]);
    bool is_clockwise = area * rn_matrix_area(matrix) > 0;
    for (unsigned i = 0; i < count; i++) {
        side.from = rn_vec2_transform(points[is_clockwise ? i : (i + 1) % count], matrix);
        side.to = rn_vec2_transform(points[is_clockwise ? (i + 1) % count : i], matrix);
        side.is_last = i + 1 == count;
        g_array_append_val(list->blockers, side);
    }
}

RnShotLook *rn_display_list_edit_look(RnDisplayList *list, unsigned shot) {
    return &g_array_index(g_array_set_size(list->looks, list->view.shot_count), RnShotLook, shot);
}

void rn_display_list_set_material(RnDisplayList *list, const RnMaterial *material, const char *normal_map) {
    StoredMaterial stored = {*material, rn_display_list_keep_string(list, normal_map)};
    rn_display_list_placement(list)->material = (guint32)rn_display_list_keep(list, &stored, sizeof stored);
    list->view.has_materials = true;
}

const RnLight *rn_display_list_lights(const RnDisplayList *list, unsigned *count) {
    *count = list->lights->len;
    return (const RnLight *)list->lights->data;
}

const RnBlocker *rn_display_list_blockers(const RnDisplayList *list, unsigned *count) {
    *count = list->blockers->len;
    return (const RnBlocker *)list->blockers->data;
}

const RnShotLook *rn_display_list_look(const RnDisplayList *list, unsigned shot) {
    static const RnShotLook plain;
    return shot < list->looks->len ? &g_array_index(list->looks, RnShotLook, shot) : &plain;
}

const RnMaterial *rn_display_list_material(const RnDisplayList *list, const RnPlacement *placement,
                                           const char **normal_map) {
    const StoredMaterial *stored = (const StoredMaterial *)(list->arena->data + placement->material);
    if (placement->material == 0)
        return NULL;
    *normal_map = (const char *)list->arena->data + stored->normal_map;
    return &stored->material;
}

bool rn_display_list_is_lit(const RnDisplayList *list, unsigned shot) {
    const RnShotLook *look = rn_display_list_look(list, shot);
    return list->lights->len > 0 || list->view.has_materials || look->is_hdr || look->bloom.intensity > 0 ||
           look->darkness[0] != 0 || look->darkness[1] != 0 || look->darkness[2] != 0;
}

guint rn_display_list_hash_lighting(const RnDisplayList *list) {
    GArray *const arrays[] = {list->lights, list->blockers, list->looks};
    guint hash = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(arrays); i++) {
        g_autoptr(GBytes) bytes =
            g_bytes_new_static(arrays[i]->data, (size_t)arrays[i]->len * g_array_get_element_size(arrays[i]));
        hash = 31 * hash + g_bytes_hash(bytes);
    }
    return hash;
}
